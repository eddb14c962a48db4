package discord

import (
	"bufio"
	"cmp"
	"context"
	"crypto/tls"
	"encoding/base64"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"

	"golang.org/x/net/proxy"
)

// dial opens the gateway's socket, through the proxy that REST would use for that address. The
// WebSocket library could tunnel too, but it would put TLS above a [link], which must read the frames.
func (g *Gateway) dial(ctx context.Context, scheme, address string) (net.Conn, error) {
	target := &url.URL{Scheme: scheme, Host: address}
	via, err := g.Client.proxyFor(target)
	if err != nil {
		return nil, err
	}
	socket, err := g.dialVia(ctx, via, address)
	if err != nil || scheme == "http" {
		return socket, err
	}
	return g.secure(ctx, socket, target.Hostname())
}

func (c *Client) proxyFor(target *url.URL) (*url.URL, error) {
	if t, ok := c.transport.(*http.Transport); ok && t.Proxy != nil {
		return t.Proxy(&http.Request{URL: target})
	}
	return nil, nil
}

func (g *Gateway) dialVia(ctx context.Context, via *url.URL, address string) (net.Conn, error) {
	direct := &net.Dialer{}
	if via == nil {
		return direct.DialContext(ctx, "tcp", address)
	}
	if via.Scheme != "http" && via.Scheme != "https" {
		dialer, err := proxy.FromURL(via, direct)
		if socks, ok := dialer.(proxy.ContextDialer); ok {
			return socks.DialContext(ctx, "tcp", address)
		}
		return nil, errors.Join(errors.New("the proxy's address must start with http, https or socks5"), err)
	}
	socket, err := direct.DialContext(ctx, "tcp", net.JoinHostPort(via.Hostname(), cmp.Or(via.Port(), via.Scheme)))
	if err == nil && via.Scheme == "https" {
		socket, err = g.secure(ctx, socket, via.Hostname())
	}
	if err != nil {
		return nil, fmt.Errorf("reach the proxy: %w", err)
	}
	defer context.AfterFunc(ctx, func() { _ = socket.Close() })()
	if err := tunnel(socket, via.User, address); err != nil {
		return nil, errors.Join(err, socket.Close())
	}
	return socket, nil
}

// tunnel asks an HTTP proxy to connect a socket to an address.
func tunnel(socket net.Conn, user *url.Userinfo, address string) error {
	connect := &http.Request{Method: http.MethodConnect, URL: &url.URL{Opaque: address}, Host: address, Header: http.Header{}}
	if user != nil {
		password, _ := user.Password()
		connect.Header.Set("Proxy-Authorization", "Basic "+base64.StdEncoding.EncodeToString([]byte(user.Username()+":"+password)))
	}
	if err := connect.Write(socket); err != nil {
		return err
	}
	// The buffer takes nothing that is not the proxy's, since the gateway never speaks first.
	response, err := http.ReadResponse(bufio.NewReader(socket), connect) //nolint:bodyclose // its body is the tunnel
	if err != nil {
		return fmt.Errorf("read the proxy's answer: %w", err)
	}
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("the proxy refused a tunnel to the gateway: %s", response.Status)
	}
	return nil
}

func (g *Gateway) secure(ctx context.Context, socket net.Conn, host string) (net.Conn, error) {
	config := cmp.Or(g.tls, &tls.Config{}).Clone()
	config.ServerName = host
	secured := tls.Client(socket, config)
	if err := secured.HandshakeContext(ctx); err != nil {
		_ = socket.Close()
		return nil, err
	}
	return secured, nil
}
