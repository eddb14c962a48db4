package importer

import (
	"math"
	"slices"
	"strings"

	"tribo/bot/internal/sheet"
)

// How many signs make a new name a total. Small numbers add up by chance, so one sign is too few:
// Juno may well have 3 under a 1 and a 2.
const (
	signsToAsk    = 2
	signsToBeSure = 3
)

// findSummaries marks the totals and averages that no word gave away, by their arithmetic.
func (r *reader) findSummaries(l *list, lines []line, names candidate) {
	for i := range lines {
		lines[i].numbers = l.numbers(lines[i].Row)
	}
	// The last first, so that a total is still at the edge when an average stands below it.
	for i := range slices.Backward(lines) {
		ln := &lines[i]
		if ln.kind != aCharacter || ln.who != nil || isStatus(ln.status) {
			continue
		}
		best := 0
		for _, others := range summarised(lines, i) {
			best = max(best, l.signs(*ln, others, names))
		}
		// People sort by balance, so the first row is often the sum of the rest by chance.
		first := !slices.ContainsFunc(lines[:i], line.isCharacter)
		switch {
		case best >= signsToBeSure, best > 0 && !first && r.soundsLikeTally(ln.name):
			ln.kind = aSummary
		case best >= signsToAsk && !first:
			ln.kind = inDoubt
		default:
			ln.addsUp = best > 0 && !slices.ContainsFunc(lines[i+1:], line.isCharacter)
		}
	}
}

// soundsLikeTally reports whether a name has a word for a tally, or for what is tallied.
func (v *vocabulary) soundsLikeTally(name string) bool {
	return slices.ContainsFunc(words(short(name)), func(word string) bool { return tallyWords.has(word) || v.key(word) != "" })
}

func (l *list) numbers(row sheet.Row) (numbers []float64) {
	const enough = 8
	for i, c := range l.columns {
		if c.holdsValues() && len(numbers) < enough {
			n, ok := sheet.Number(row.Cell(i))
			if !ok {
				n = math.NaN()
			}
			numbers = append(numbers, n)
		}
	}
	return numbers
}

func (ln line) isCharacter() bool { return ln.kind == aCharacter && ln.name != "" }

// summarised lists the sets of rows that a row could sum up: its section, all above it with or
// without the bank or a total, or all below it. A row among characters sums up none.
func summarised(lines []line, i int) [][]line {
	above, below := lines[:i], lines[i+1:]
	characters := filter(above, line.isCharacter)
	if len(characters) == 0 {
		return [][]line{filter(below, line.isCharacter)}
	}
	if len(below) > 0 && below[0].isCharacter() && !below[0].Apart && lines[i].name != "" && len(below) > 1 {
		return nil
	}
	start := i
	for start > 0 && !lines[start-1].isCharacter() {
		start--
	}
	for start > 0 && lines[start-1].isCharacter() && (start == i || !lines[start].Apart) {
		start--
	}
	return [][]line{
		characters,
		filter(lines[start:i], line.isCharacter),
		filter(above, func(ln line) bool { return ln.isCharacter() || ln.kind == theBank }),
		characters[:len(characters)-1],
	}
}

// signs counts the reasons to take a row for the sum or the average of others. It is 0 unless every
// number in it is one or the other.
func (l *list) signs(ln line, others []line, names candidate) int {
	sums, averages := ln.agreement(others, sum), ln.agreement(others, average)
	switch {
	case !sums.all && !averages.all:
		return 0
	case ln.name == "", averages.all && averages.fractional:
		return signsToBeSure
	}
	signs := 0
	switch {
	case sums.all && sums.telling > 0:
		signs = sums.telling + count(sums.large)
	case averages.all && averages.telling > 0:
		signs = averages.telling - 1 // a middling value is no surprise
	default:
		return 0
	}
	return signs + count(ln.Apart) + count(strings.ContainsAny(ln.name, " :=")) + 2*count(l.lacksText(ln, others, names))
}

func count(sign bool) int {
	if sign {
		return 1
	}
	return 0
}

// lacksText reports whether a row is empty in a column, such as Player, that all the others fill.
func (l *list) lacksText(ln line, others []line, names candidate) bool {
	for i, c := range l.columns {
		empty := func(other line) bool { return other.Cell(i) == "" }
		if !c.holdsValues() && i != names.column && empty(ln) && !slices.ContainsFunc(others, empty) {
			return true
		}
	}
	return false
}

// An agreement is how a row's numbers compare with a formula over other rows.
type agreement struct {
	all bool
	// telling counts the columns in which the result is not simply the same number again.
	telling           int
	large, fractional bool
}

func sum(numbers []float64) (total float64) {
	for _, n := range numbers {
		total += n
	}
	return total
}

func average(numbers []float64) float64 { return sum(numbers) / float64(max(1, len(numbers))) }

func (ln line) agreement(others []line, formula func([]float64) float64) (a agreement) {
	for i, got := range ln.numbers {
		if math.IsNaN(got) {
			continue
		}
		var numbers []float64
		for _, other := range others {
			if n := other.numbers[i]; !math.IsNaN(n) {
				numbers = append(numbers, n)
			}
		}
		const rounding = 0.051 // an average is shown to one place or more
		if len(others) == 0 || math.Abs(got-formula(numbers)) > rounding {
			return agreement{}
		}
		a.all = true
		a.telling += count(len(numbers) > 1 && slices.ContainsFunc(numbers, func(n float64) bool { return n != 0 && n != got }))
		a.large = a.large || math.Abs(got) >= 10
		a.fractional = a.fractional || got != math.Trunc(got)
	}
	return a
}
