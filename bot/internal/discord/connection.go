package discord

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"github.com/bwmarrin/discordgo"
	"github.com/gorilla/websocket"
)

var errOpenTimeout = errors.New("the gateway did not get ready in time")

// A connection is one Session on one link. Both are dropped when it ends.
type connection struct {
	*shard
	url      string
	ctx      context.Context // its cause is why the connection ended
	end      context.CancelCauseFunc
	opened   atomic.Bool
	deadline *time.Timer // for getting ready

	mu      sync.Mutex // held during each event, so that none is handled after the end
	link    *link
	upSince time.Time
}

// connect lasts as long as the connection does. upSince is zero if it never got ready.
func (s *shard) connect(ctx context.Context, url string) (upSince time.Time, cause error) {
	c := &connection{shard: s, url: url}
	c.ctx, c.end = context.WithCancelCause(ctx)
	c.deadline = time.AfterFunc(s.gateway.timing.open, func() { c.end(errOpenTimeout) })
	defer c.deadline.Stop()

	session := c.newSession()
	go func() {
		if err := session.Open(); err != nil {
			c.end(err)
		}
		c.opened.Store(true)
	}()
	<-c.ctx.Done()

	// Session.Close would sleep a second. It runs by itself, unawaited, once the socket has gone.
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.link != nil {
		c.link.hangUp(ctx.Err() != nil && !c.upSince.IsZero())
	}
	if !c.upSince.IsZero() {
		s.gateway.countDown(s.id, s.count, 1)
	}
	return c.upSince, context.Cause(c.ctx)
}

func (c *connection) newSession() *discordgo.Session {
	s := newSession("Bot " + c.gateway.Client.token)
	s.ShardID, s.ShardCount = c.id, c.count
	s.Client = &http.Client{Transport: gatewayAt(c.url)}
	s.Dialer = &websocket.Dialer{
		NetDialContext:    c.dialer("http"),
		NetDialTLSContext: c.dialer("https"),
	}
	if c.gateway.WatchPosts {
		s.Identify.Intents |= discordgo.IntentsGuildMessages
	}
	return s
}

// gatewayAt answers a Session's GET /gateway without the network: the only way to tell it where to dial.
func gatewayAt(url string) roundTripFunc {
	return func(*http.Request) (*http.Response, error) {
		body, err := json.Marshal(advice{URL: url})
		return &http.Response{StatusCode: http.StatusOK, Body: io.NopCloser(bytes.NewReader(body))}, err
	}
}

func (c *connection) dialer(scheme string) func(ctx context.Context, network, address string) (net.Conn, error) {
	return func(_ context.Context, _, address string) (net.Conn, error) {
		socket, err := c.gateway.dial(c.ctx, scheme, address)
		if err != nil {
			return nil, err
		}
		c.mu.Lock()
		defer c.mu.Unlock()
		if err := c.ctx.Err(); err != nil {
			return nil, errors.Join(err, socket.Close())
		}
		c.link = &link{Conn: socket, in: bufio.NewReader(socket), end: c.end, handle: c.handle, opened: &c.opened, resume: c.resumePacket()}
		return c.link, nil
	}
}

// resumePacket returns nil if there is no session to resume.
func (c *connection) resumePacket() []byte {
	if c.session.id == "" {
		return nil
	}
	type resume struct {
		Token    string `json:"token"`
		Session  string `json:"session_id"`
		Sequence int64  `json:"seq"`
	}
	packet, _ := json.Marshal(struct { // strings and numbers always encode
		Op   int    `json:"op"`
		Data resume `json:"d"`
	}{opResume, resume{"Bot " + c.gateway.Client.token, c.session.id, c.session.sequence}})
	return packet
}
