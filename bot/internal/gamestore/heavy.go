package gamestore

import (
	"sync"

	"tribo/engine"
)

// Bounds on heavy work, such as reading an upload or writing a long export.
const (
	maxHeavy        = 2   // pieces that run at once, each of another guild
	maxHeavyWaiting = 10  // of one guild
	maxHeavyGuilds  = 100 // that have some running or waiting
)

// heavyWork shares a few turns among the guilds, so that memory is bounded and no guild can take
// them all. Its zero value is ready.
type heavyWork struct {
	mu     sync.Mutex
	turns  chan struct{}
	guilds map[string]*heavyQueue
}

type heavyQueue struct {
	// first is full while a piece runs, or is the guild's next to.
	first  chan struct{}
	length int
}

// Heavy waits for a turn at work that takes much time or memory, or refuses if too much is waiting.
// Never call it under a lock.
func (s *Store) Heavy(guild string) (done func(), _ error) {
	h := &s.heavy
	q := h.join(guild)
	if q == nil {
		return nil, engine.Refuse("Tribo is busy with other files. Try again in a minute.")
	}
	q.first <- struct{}{}
	h.turns <- struct{}{}
	return func() {
		<-h.turns
		<-q.first
		h.leave(guild, q)
	}, nil
}

// join returns nil if there is no room to wait.
func (h *heavyWork) join(guild string) *heavyQueue {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.guilds == nil {
		h.turns, h.guilds = make(chan struct{}, maxHeavy), map[string]*heavyQueue{}
	}
	q := h.guilds[guild]
	if q == nil && len(h.guilds) < maxHeavyGuilds {
		q = &heavyQueue{first: make(chan struct{}, 1)}
		h.guilds[guild] = q
	}
	if q == nil || q.length > maxHeavyWaiting {
		return nil
	}
	q.length++
	return q
}

func (h *heavyWork) leave(guild string, q *heavyQueue) {
	h.mu.Lock()
	defer h.mu.Unlock()
	q.length--
	if q.length == 0 {
		delete(h.guilds, guild)
	}
}
