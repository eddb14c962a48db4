package courier

import (
	"context"
	"sync"
	"time"

	"tribo/store"
)

// A queue hands games to workers in the order they were added. A game is in it at most once, and
// is never with two workers, so its size is bounded by the number of games.
type queue struct {
	mu     sync.Mutex
	order  []store.GameID
	queued map[store.GameID]bool // in order, or waiting for its worker to finish
	busy   map[store.GameID]bool
	timers map[store.GameID]timer
	wake   chan struct{}
}

type timer struct {
	*time.Timer
	at time.Time
}

func newQueue() *queue {
	return &queue{
		queued: map[store.GameID]bool{}, busy: map[store.GameID]bool{}, timers: map[store.GameID]timer{},
		wake: make(chan struct{}, 1),
	}
}

func (q *queue) add(id store.GameID) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.queued[id] {
		return
	}
	if q.queued[id] = true; !q.busy[id] {
		q.order = append(q.order, id)
		q.signal()
	}
}

// addAfter adds a game after a delay, unless it is due sooner already.
func (q *queue) addAfter(id store.GameID, delay time.Duration) {
	q.mu.Lock()
	defer q.mu.Unlock()
	at := time.Now().Add(delay)
	old, set := q.timers[id]
	if q.queued[id] || set && !old.at.After(at) {
		return
	}
	if set {
		old.Stop()
	}
	q.timers[id] = timer{at: at, Timer: time.AfterFunc(delay, func() {
		q.mu.Lock()
		delete(q.timers, id)
		q.mu.Unlock()
		q.add(id)
	})}
}

func (q *queue) signal() {
	select {
	case q.wake <- struct{}{}:
	default:
	}
}

func (q *queue) take() (id store.GameID, ok bool) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if len(q.order) == 0 {
		return id, false
	}
	id, q.order = q.order[0], q.order[1:]
	delete(q.queued, id)
	if q.busy[id] = true; len(q.order) > 0 {
		q.signal()
	}
	return id, true
}

func (q *queue) done(id store.GameID) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if delete(q.busy, id); q.queued[id] {
		q.order = append(q.order, id)
	}
}

// work visits games until ctx is done. A visit returns how soon to come back, or zero.
func (q *queue) work(ctx context.Context, visit func(context.Context, store.GameID) time.Duration) {
	for ctx.Err() == nil {
		id, ok := q.take()
		if !ok {
			select {
			case <-q.wake:
			case <-ctx.Done():
			}
			continue
		}
		if again := visit(ctx, id); again > 0 {
			q.addAfter(id, again)
		}
		q.done(id)
	}
}

func (q *queue) depth() int {
	q.mu.Lock()
	defer q.mu.Unlock()
	return len(q.queued) + len(q.busy) + len(q.timers)
}
