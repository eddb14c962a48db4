package discord

import (
	"maps"
	"net/http"
	"sync"
	"time"
)

// A bucket is what Discord limits: one kind of request to one channel.
type bucket struct{ op, channel string }

// buckets remembers the rate limits that are spent, and only those, so it stays small.
type buckets struct {
	mu      sync.Mutex
	global  time.Time
	empty   map[bucket]time.Time // until when
	sweepAt int                  // the size at which to drop those that have refilled
}

// wait returns how long a bucket is known to stay empty.
func (b *buckets) wait(key bucket, now time.Time) time.Duration {
	b.mu.Lock()
	defer b.mu.Unlock()
	return max(0, b.global.Sub(now), b.empty[key].Sub(now))
}

// learn takes in an answer's headers and its error, if it had one.
func (b *buckets) learn(key bucket, now time.Time, header http.Header, failure *Error) {
	var wait time.Duration
	if header.Get("X-RateLimit-Remaining") == "0" {
		wait = seconds(header.Get("X-RateLimit-Reset-After"))
	}
	if failure != nil {
		wait = max(wait, failure.RetryAfter)
	}
	if wait == 0 {
		return
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	if failure != nil && failure.global {
		b.global = now.Add(failure.RetryAfter)
		return
	}
	if len(b.empty) >= b.sweepAt {
		maps.DeleteFunc(b.empty, func(_ bucket, until time.Time) bool { return !until.After(now) })
		b.sweepAt = 2*len(b.empty) + 64
	}
	b.empty[key] = now.Add(wait)
}
