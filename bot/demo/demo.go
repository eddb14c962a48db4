// Package demo is the practice table: the real bot on the local Discord, behind a web page.
package demo

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strconv"
	"time"

	"github.com/rs/zerolog"
	"golang.org/x/sync/errgroup"
)

// Config says how the practice table runs.
type Config struct {
	// Path names a database in which the games outlast the run. Without one they are thrown away.
	Path string
	// Port is on 127.0.0.1. Zero is any that is free.
	Port int
	Log  zerolog.Logger
	// Ready, if set, is given the page's address once the games are set up.
	Ready func(url string)
}

// Run serves the practice table until ctx is done.
func Run(ctx context.Context, c Config) (err error) {
	socket, err := net.Listen("tcp", net.JoinHostPort("127.0.0.1", strconv.Itoa(c.Port)))
	if err != nil {
		return fmt.Errorf("%w; choose another port", err)
	}
	defer socket.Close()
	if c.Path == "" {
		dir, err := os.MkdirTemp("", "tribo-demo-")
		if err != nil {
			return err
		}
		defer os.RemoveAll(dir)
		c.Path = filepath.Join(dir, "practice.db")
	}
	p, err := open(c.Path, time.Now, c.Log)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, p.close()) }()

	server := &http.Server{Handler: newSite(p, c.Log), ReadTimeout: time.Minute, WriteTimeout: 2 * patience}
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error {
		if err := server.Serve(socket); !errors.Is(err, http.ErrServerClosed) {
			return err
		}
		return nil
	})
	if c.Ready != nil {
		c.Ready("http://" + socket.Addr().String())
	}
	var failure error
	select {
	case <-ctx.Done():
	case failure = <-p.failed:
	}
	return errors.Join(failure, server.Close(), group.Wait())
}
