package discord

import (
	"crypto/tls"
	"time"
)

// Hurry shortens a gateway's waits. A zero open deadline is one that a test will never reach.
func (g *Gateway) Hurry(open, identifyGap, retry time.Duration) {
	if open == 0 {
		open = time.Hour
	}
	g.timing = timing{open: open, identifyGap: identifyGap, retry: retry, maxRetry: 20 * retry, steady: time.Hour}
}

// Trust sets the gateway's TLS configuration.
func (g *Gateway) Trust(config *tls.Config) { g.tls = config }

// SpentBuckets counts the rate limits that the client remembers.
func (c *Client) SpentBuckets() int { return len(c.buckets.empty) }

// RoundTripFunc lets a test stand in for the network.
type RoundTripFunc = roundTripFunc
