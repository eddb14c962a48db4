package discord

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"sync"
	"time"
)

// advice is the answer of GET /gateway/bot.
type advice struct {
	URL    string     `json:"url"`
	Shards int        `json:"shards"`
	Limit  startLimit `json:"session_start_limit"`
}

// startLimit counts identifies. Discord resets the token of a bot that spends the day's total.
type startLimit struct {
	Total       int   `json:"total"`
	Remaining   int   `json:"remaining"`
	ResetAfter  int64 `json:"reset_after"` // milliseconds
	Concurrency int   `json:"max_concurrency"`
}

// delay is how long to hold back the next identify. Half of the day's total is free to use, a tenth
// is never touched, and the rest is spread over the time left, so that a bot still comes back soon
// after a crash loop has been mended.
func (l startLimit) delay() (wait time.Duration, spent bool) {
	if l.Total == 0 || l.Remaining > l.Total/2 {
		return 0, false // a proxy that identifies for us may give no total
	}
	left, spare := time.Duration(l.ResetAfter)*time.Millisecond, l.Remaining-l.Total/10
	if spare <= 0 {
		return left, true
	}
	return left / time.Duration(spare), false
}

// A budget says when a shard may identify. It goes by Discord's own count, which outlives the
// process and covers the bot's other processes too.
type budget struct {
	gateway *Gateway
	slots   []slot // as many as may identify at once

	// This lock and the slots' are held while waiting. All shards stop together, so none is left stuck.
	mu    sync.Mutex
	last  advice
	asked time.Time
}

// A slot spaces out the identifies of the shards that share it.
type slot struct {
	sync.Mutex
	used time.Time
}

// newBudget also returns how many shards Discord recommends.
func newBudget(ctx context.Context, g *Gateway) (*budget, int, error) {
	b := &budget{gateway: g}
	first, err := b.advice(ctx)
	b.slots = make([]slot, max(first.Limit.Concurrency, 1))
	return b, max(first.Shards, 1), err
}

// advice asks Discord until it answers, unless it has only just done so.
func (b *budget) advice(ctx context.Context) (advice, error) {
	client, retries := b.gateway.Client, b.gateway.newBackOff()
	for time.Since(b.asked) >= b.gateway.timing.identifyGap {
		var fresh advice
		err := client.call(ctx, request{op: "find the gateway", method: http.MethodGet, path: "/gateway/bot", into: &fresh})
		switch {
		case ctx.Err() != nil:
			return advice{}, ctx.Err()
		case err == nil && fresh.URL != "":
			b.last, b.asked = fresh, time.Now()
			return fresh, nil
		case errors.Is(err, ErrBadToken):
			return advice{}, ErrBadToken
		case b.asked.IsZero() && (err == nil || KindOf(err) == Rejected):
			return advice{}, errors.Join(fmt.Errorf("%s names no gateway: check the API's URL", client.api.Redacted()), err)
		}
		wait := max(retries.NextBackOff(), RetryAfter(err))
		client.log.Warn().Err(err).Dur("retry_in", wait).Msg("cannot reach Discord")
		if err := sleep(ctx, wait); err != nil {
			return advice{}, err
		}
	}
	return b.last, nil
}

// take waits until a shard may identify, and returns the gateway's URL.
func (b *budget) take(ctx context.Context, shard int) (string, error) {
	slot := &b.slots[shard%len(b.slots)]
	slot.Lock()
	defer slot.Unlock()
	if err := sleep(ctx, time.Until(slot.used.Add(b.gateway.timing.identifyGap))); err != nil {
		return "", err
	}
	url, err := b.spend(ctx)
	slot.used = time.Now()
	return url, err
}

func (b *budget) spend(ctx context.Context) (string, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	for {
		advice, err := b.advice(ctx)
		if err != nil {
			return "", err
		}
		wait, spent := advice.Limit.delay()
		if spent {
			wait = max(wait, b.gateway.timing.identifyGap)
		}
		if wait > 0 {
			b.gateway.Client.log.Warn().Int("identifies_left", advice.Limit.Remaining).Stringer("wait", wait.Round(time.Second)).
				Msg("the bot has connected too often today; waiting, so that Discord does not reset its token")
		}
		if err := sleep(ctx, wait); err != nil {
			return "", err
		}
		if !spent {
			b.last.Limit.Remaining--
			return advice.URL, nil
		}
	}
}
