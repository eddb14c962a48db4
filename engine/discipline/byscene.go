package discipline

import (
	"maps"
	"slices"

	"tribo/engine"
)

// byScene splits an amount by the place in whose scene it arose.
type byScene map[engine.Place]int

func (b byScene) total() (all int) {
	for _, n := range b {
		all += n
	}
	return all
}

func (b *byScene) add(place engine.Place, n int) {
	if *b == nil {
		*b = byScene{}
	}
	if n > 0 {
		(*b)[place] += n
	}
}

// take removes up to n, from one place before the others, and returns what it took.
func (b byScene) take(first engine.Place, n int) (taken byScene) {
	for _, place := range append([]engine.Place{first}, slices.Sorted(maps.Keys(b))...) {
		part := min(n, b[place])
		taken.add(place, part)
		n -= part
		if b[place] == part {
			delete(b, place)
		} else {
			b[place] -= part
		}
	}
	return taken
}

// drop removes the places that have ended, and returns what they held.
func (b byScene) drop(ended func(engine.Place) bool) int {
	before := b.total()
	maps.DeleteFunc(b, func(place engine.Place, _ int) bool { return ended(place) })
	return before - b.total()
}
