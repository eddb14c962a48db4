package outbox

import (
	"context"
	"sync"
	"time"
)

// A queue hands jobs to workers in the order they were added. A job is in it at most once, and
// is never with two workers, so its size is bounded by the number of distinct jobs.
type queue[Job comparable] struct {
	mu     sync.Mutex
	order  []Job
	queued map[Job]bool // in order, or waiting for its worker to finish
	busy   map[Job]bool
	timers map[Job]timer
	wake   chan struct{}
}

type timer struct {
	*time.Timer
	at time.Time
}

func newQueue[Job comparable]() *queue[Job] {
	return &queue[Job]{
		queued: map[Job]bool{}, busy: map[Job]bool{}, timers: map[Job]timer{},
		wake: make(chan struct{}, 1),
	}
}

func (q *queue[Job]) add(job Job) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.queued[job] {
		return
	}
	q.queued[job] = true
	if !q.busy[job] {
		q.order = append(q.order, job)
		q.signal()
	}
}

// addAfter adds a job after a delay, unless it is due sooner already.
func (q *queue[Job]) addAfter(job Job, delay time.Duration) {
	q.mu.Lock()
	defer q.mu.Unlock()
	at := time.Now().Add(delay)
	old, set := q.timers[job]
	if q.queued[job] || set && !old.at.After(at) {
		return
	}
	if set {
		old.Stop()
	}
	q.timers[job] = timer{at: at, Timer: time.AfterFunc(delay, func() {
		q.mu.Lock()
		delete(q.timers, job)
		q.mu.Unlock()
		q.add(job)
	})}
}

func (q *queue[Job]) signal() {
	select {
	case q.wake <- struct{}{}:
	default:
	}
}

func (q *queue[Job]) take() (job Job, ok bool) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if len(q.order) == 0 {
		return job, false
	}
	job, q.order = q.order[0], q.order[1:]
	delete(q.queued, job)
	q.busy[job] = true
	if len(q.order) > 0 {
		q.signal()
	}
	return job, true
}

func (q *queue[Job]) done(job Job) {
	q.mu.Lock()
	defer q.mu.Unlock()
	delete(q.busy, job)
	if q.queued[job] {
		q.order = append(q.order, job)
	}
}

// work does jobs until ctx is done. A visit returns how soon to come back, or zero.
func (q *queue[Job]) work(ctx context.Context, visit func(Job) time.Duration) {
	for ctx.Err() == nil {
		job, ok := q.take()
		if !ok {
			select {
			case <-q.wake:
			case <-ctx.Done():
			}
			continue
		}
		if again := visit(job); again > 0 {
			q.addAfter(job, again)
		}
		q.done(job)
	}
}

// depth counts the jobs that are queued, under way or put off, each once.
func (q *queue[Job]) depth() int {
	q.mu.Lock()
	defer q.mu.Unlock()
	n := len(q.order) + len(q.busy)
	for job := range q.timers {
		if !q.queued[job] && !q.busy[job] {
			n++
		}
	}
	return n
}
