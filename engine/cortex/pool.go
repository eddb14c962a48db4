package cortex

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// A Size is how many sides a die has.
type Size int

// The five dice, and the step past them at which a complication or stress takes someone out.
const (
	D4 Size = 4 + iota*step
	D6
	D8
	D10
	D12
	Out
)

const step = 2

func (s Size) String() string {
	if s == Out {
		return "out"
	}
	return "d" + strconv.Itoa(int(s))
}

func (s Size) isDie() bool { return s >= D4 && s <= D12 && s%step == 0 }

// stepped may lie off the scale, at either end.
func (s Size) stepped(by int) Size { return s + Size(by*step) }

// A Pool is some dice, not yet rolled.
type Pool []Size

// String writes "d6 d6 d8".
func (pool Pool) String() string { return join(pool, " ") }

// Compact writes "2d6 d8".
func (pool Pool) Compact() string {
	var runs []string
	for len(pool) > 0 {
		n := 1
		for n < len(pool) && pool[n] == pool[0] {
			n++
		}
		if n == 1 {
			runs = append(runs, pool[0].String())
		} else {
			runs = append(runs, strconv.Itoa(n)+pool[0].String())
		}
		pool = pool[n:]
	}
	return strings.Join(runs, " ")
}

func join[T any](items []T, between string) string {
	words := make([]string, len(items))
	for i, item := range items {
		words[i] = fmt.Sprint(item)
	}
	return strings.Join(words, between)
}

// with returns the pool and more dice, smallest first.
func (pool Pool) with(more ...Size) Pool {
	return slices.Sorted(slices.Values(slices.Concat(pool, more)))
}

// without returns the pool less some dice, and reports whether it held them all.
func (pool Pool) without(fewer ...Size) (Pool, bool) {
	rest := slices.Clone(pool)
	for _, die := range fewer {
		i := slices.Index(rest, die)
		if i < 0 {
			return pool, false
		}
		rest = slices.Delete(rest, i, i+1)
	}
	return rest, true
}
