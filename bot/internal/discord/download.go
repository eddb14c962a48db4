package discord

import (
	"context"
	"errors"
	"io"
	"net/http"
	"net/url"
	"slices"
)

const opDownload = "download"

// ErrTooLarge is the cause of a download's error when the file is over the caller's limit.
var ErrTooLarge = errors.New("the file is too large")

var (
	errForeignHost = errors.New("the file is not on one of Discord's hosts")
	fileHosts      = []string{"cdn.discordapp.com", "media.discordapp.net"}
)

// Download fetches a user's upload of at most maxBytes. It asks only Discord's file hosts and the
// API's own, also when redirected, and sends them no token.
func (c *Client) Download(ctx context.Context, a Attachment, maxBytes int64) ([]byte, error) {
	if a.Size > maxBytes {
		return nil, because(opDownload, Rejected, ErrTooLarge)
	}
	ctx, cancel := context.WithTimeout(ctx, transferTimeout)
	defer cancel()
	r, err := http.NewRequestWithContext(ctx, http.MethodGet, a.URL, nil)
	if err != nil {
		return nil, because(opDownload, Rejected, errForeignHost)
	}
	response, err := (&http.Client{Transport: roundTripFunc(c.fetchFile)}).Do(r)
	if errors.Is(err, errForeignHost) {
		return nil, because(opDownload, Rejected, errForeignHost)
	} else if err != nil {
		return nil, lost(ctx, opDownload, err)
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		failure := &Error{Op: opDownload, Kind: Expired, Status: response.StatusCode}
		if kind := kindOfStatus(failure.Status); kind == Temporary || kind == RateLimited {
			failure.Kind = Temporary
		}
		return nil, failure
	}
	data, err := io.ReadAll(http.MaxBytesReader(nil, response.Body, maxBytes))
	if _, over := errors.AsType[*http.MaxBytesError](err); over {
		return nil, because(opDownload, Rejected, ErrTooLarge)
	} else if err != nil {
		return nil, lost(ctx, opDownload, err)
	}
	return data, nil
}

// fetchFile checks the host in the transport, which every redirect passes through.
func (c *Client) fetchFile(r *http.Request) (*http.Response, error) {
	if !c.servesFiles(r.URL) {
		return nil, errForeignHost
	}
	return c.transport.RoundTrip(r)
}

func (c *Client) servesFiles(u *url.URL) bool {
	return u.Scheme == "https" && slices.Contains(fileHosts, u.Host) || u.Scheme == c.api.Scheme && u.Host == c.api.Host
}

type roundTripFunc func(*http.Request) (*http.Response, error)

func (f roundTripFunc) RoundTrip(r *http.Request) (*http.Response, error) { return f(r) }
