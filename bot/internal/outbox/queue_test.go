package outbox

import (
	"context"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
)

func TestAJobIsQueuedOnceAndHasOneWorker(t *testing.T) {
	q := newQueue[string]()
	for _, job := range []string{"a", "b", "a"} {
		q.add(job)
	}
	take := func() string {
		job, _ := q.take()
		return job
	}
	assert.Equal(t, "a", take())
	q.add("a")
	assert.Equal(t, []string{"b", ""}, []string{take(), take()}, "a waits for its worker")
	q.done("a")
	assert.Equal(t, "a", take())
	assert.Equal(t, 2, q.depth())
}

func TestAJobComesAtTheSoonestTimeAskedFor(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		q, began := newQueue[string](), time.Now()
		for _, delay := range []time.Duration{time.Hour, time.Second, time.Minute} {
			q.addAfter("a", delay)
		}
		ctx, cancel := context.WithTimeout(t.Context(), 2*time.Hour)
		defer cancel()
		var visits []time.Duration
		q.work(ctx, func(string) time.Duration {
			visits = append(visits, time.Since(began))
			return time.Duration(2-len(visits)) * 5 * time.Second // once more, and then never
		})
		assert.Equal(t, []time.Duration{time.Second, 6 * time.Second}, visits)
		assert.Zero(t, q.depth())
	})
}
