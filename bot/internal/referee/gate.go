package referee

import (
	"sync"
	"time"
)

// A gate turns away interactions that come twice, and users who come too often. It forgets in
// generations, so its memory is bounded whatever it has seen.
type gate struct {
	rate int

	mu           sync.Mutex
	seen, before map[string]bool
	minute       time.Time
	uses         map[string]int
}

// generation is how many interactions are remembered at the least.
const generation = 4096

func newGate(rate int) *gate {
	return &gate{rate: rate, seen: map[string]bool{}, uses: map[string]int{}}
}

// first reports whether an interaction has not been seen before.
func (g *gate) first(interaction string) bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.seen[interaction] || g.before[interaction] {
		return false
	}
	if len(g.seen) == generation {
		g.before, g.seen = g.seen, make(map[string]bool, generation)
	}
	g.seen[interaction] = true
	return true
}

// allow counts a use, and reports whether the user is within the rate.
func (g *gate) allow(user string, now time.Time) bool {
	if g.rate <= 0 {
		return true
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	if now.Sub(g.minute).Abs() >= time.Minute {
		g.minute, g.uses = now, map[string]int{}
	}
	g.uses[user]++
	return g.uses[user] <= g.rate
}
