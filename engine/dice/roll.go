package dice

import (
	"fmt"
	"strings"
)

// A Result is how an [Expr] fell.
type Result struct {
	Total int64
	// Working shows how, in a few short lines however large the roll. The last ends in the total.
	Working []Line
}

// A Line is one step of a roll's working. Text or Dice may be empty.
type Line struct {
	Text   string
	Dice   []Die
	Result string
}

// A throw is how one pool fell.
type throw struct {
	pool  *pool
	dice  []Die
	value int64
}

// Roll draws faces pool by pool, from the left. It refuses a roll that comes to too many dice, too
// large a number or a division by zero.
func (e *Expr) Roll(roll Roller) (Result, error) {
	h := hand{roll: roll, thrown: make([]throw, 0, e.pools)}
	total, err := h.value(e.root)
	if err != nil {
		return Result{}, err
	}
	return Result{Total: total, Working: h.working(e.root, total)}, nil
}

// A hand throws the pools of one roll.
type hand struct {
	roll   Roller
	thrown []throw
	drawn  int
}

func (h *hand) value(n *node) (int64, error) {
	switch {
	case n == nil:
		return 0, nil
	case n.plain():
		return n.number, nil
	case n.pool != nil:
		dice, err := n.pool.throw(h.roll, maxDice-h.drawn)
		t := throw{n.pool, dice, n.pool.value(dice)}
		h.thrown, h.drawn = append(h.thrown, t), h.drawn+len(dice)
		return t.value, err
	}
	left, err := h.value(n.left)
	if err != nil {
		return 0, err
	}
	right, err := h.value(n.right)
	if err != nil {
		return 0, err
	}
	return n.op.apply(left, right)
}

// working gives each pool a line, and the arithmetic another. A lone pool shares the arithmetic's.
func (h *hand) working(root *node, total int64) []Line {
	result := h.arithmetic(root, total)
	if len(h.thrown) > maxShownPools {
		var all []Die
		for _, t := range h.thrown {
			all = append(all, t.dice...)
		}
		return []Line{{Text: summary(all), Result: result}}
	}
	var lines []Line
	room := maxShownDice
	for _, t := range h.thrown {
		var line Line
		if len(t.dice) <= room {
			line.Dice, room = t.dice, room-len(t.dice)
		} else {
			line.Text = summary(t.dice)
		}
		if len(h.thrown) == 1 {
			line.Result = result
			return []Line{line}
		}
		var w writer
		w.outcome(t.value, t.pool.success.given)
		w.verdict(t)
		line.Text = strings.TrimSuffix(strings.Join(strings.Fields(t.pool.notation), "")+", "+line.Text, ", ")
		line.Result = w.String()
		lines = append(lines, line)
	}
	return append(lines, Line{Text: "Total", Result: result})
}

// arithmetic writes the total, after the sum that led to it unless that is long.
func (h *hand) arithmetic(root *node, total int64) string {
	const longest = 120
	w := writer{operators: &operatorSymbols, thrown: h.thrown}
	w.Grow(16)
	if root.op != 0 {
		w.node(root)
		if w.say(" = "); w.Len() > longest {
			w.Reset()
		}
	}
	w.outcome(total, root.successes())
	if root.pool != nil {
		w.verdict(h.thrown[0])
	}
	return w.String()
}

func (w *writer) outcome(value int64, successes bool) {
	if successes {
		w.count(value, " success", " successes")
	} else {
		w.number(value)
	}
}

// verdict adds what Chronicles of Darkness makes of a throw.
func (w *writer) verdict(t throw) {
	if t.pool.cod == nil {
		return
	}
	switch r := t.pool.cod.result(t.dice, t.value); {
	case r.Dramatic:
		w.say(", a dramatic failure")
	case r.Exceptional():
		w.say(", exceptional")
	}
}

// summary stands in for dice that are too many to show.
func summary(thrown []Die) string {
	var rerolled, added, dropped int
	low, high := thrown[0].Face, thrown[0].Face
	for _, d := range thrown {
		low, high = min(low, d.Face), max(high, d.Face)
		if d.Rerolled {
			rerolled++
		}
		if d.Added {
			added++
		}
		if d.Dropped {
			dropped++
		}
	}
	var w writer
	w.count(int64(len(thrown)), " die from ", " dice from ")
	w.number(int64(low))
	w.say(" to ")
	w.number(int64(high))
	for _, marked := range []struct {
		count int
		how   string
	}{{rerolled, "rerolled"}, {added, "added"}, {dropped, "dropped"}} {
		if marked.count > 0 {
			fmt.Fprintf(&w, ", %d %s", marked.count, marked.how)
		}
	}
	return w.String()
}
