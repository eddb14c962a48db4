package cortex

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"tribo/engine"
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

var (
	diceWord = regexp.MustCompile(`^(?:(\d*)d)?(\d+)$`)
	// mistypedDice must not pass for a label, or the pool would silently lack a die. A label such
	// as AK47 or R2D2 does not match.
	mistypedDice = regexp.MustCompile(`^\PL*d[\d%]|^\d*df$|^\d+d$|d(4|6|8|10|12|20|100)(\D|$)|^\PL*\pN\PL*$`)
)

// readPool reads dice typed as "d8 2d6 10" or "Soldier d8, Rifle d6", and reports whether they
// have labels.
func readPool(text string) (pool Pool, labelled bool, err error) {
	separates := func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(",+;:()[]", r) }
	for _, word := range strings.FieldsFunc(strings.ToLower(engine.Tidy(text)), separates) {
		parts := diceWord.FindStringSubmatch(word)
		if parts == nil && !mistypedDice.MatchString(word) {
			labelled = true
			continue
		}
		var count, sides int
		if parts != nil {
			// A number too large for an int reads as the largest, which is refused below.
			count, _ = strconv.Atoi(cmp.Or(parts[1], "1"))
			sides, _ = strconv.Atoi(parts[2])
		}
		switch {
		case count == 0 || !Size(sides).isDie():
			return nil, false, engine.Refuse("“%.40s” is not a Cortex die. Use d4, d6, d8, d10 and d12, as in d8 2d6.", word)
		case count > engine.MaxPool-len(pool):
			return nil, false, engine.Refuse("A pool has at most %d dice. Name fewer.", engine.MaxPool)
		}
		pool = append(pool, slices.Repeat(Pool{Size(sides)}, count)...)
	}
	if len(pool) == 0 {
		return nil, false, engine.Refuse("“%.40s” names no dice. Type them as d8 2d6, or Soldier d8, Rifle d6.", text)
	}
	return pool, labelled, nil
}

func readDie(text string) (Size, error) {
	pool, _, err := readPool(text)
	if err != nil {
		return 0, err
	}
	if len(pool) > 1 {
		return 0, engine.Refuse("That is %d dice. Name one, such as d8.", len(pool))
	}
	return pool[0], nil
}
