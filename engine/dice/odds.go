package dice

import (
	"maps"
	"slices"
)

// cut is the most probability that endless explosions may leave uncounted, in a whole roll.
const cut = 1e-9

// Odds are the chances of what an [Expr] can come to.
type Odds struct {
	// Outcomes run from the lowest total up. Totals rarer than about 1e-13 may be missing.
	Outcomes []Outcome
	Mean     float64
	// Successes marks totals that are numbers of successes.
	Successes bool
}

// An Outcome is a total and its probability, from 0 to 1.
type Outcome struct {
	Total  int64
	Chance float64
}

// Odds computes the chance of each total, as if there were no limit on the dice that one roll
// throws. It refuses what would take over a second, and what could overflow or divide by zero.
func (e *Expr) Odds() (Odds, error) { return e.odds(maxSteps) }

func (e *Expr) odds(steps int64) (Odds, error) {
	// Half of the cut is left for rounding.
	c := calculator{steps: steps, cutPerDie: cut / 2 / float64(max(e.dice, 1))}
	outcomes := c.outcomes(e.root)
	if c.err != nil {
		return Odds{}, c.err
	}
	// Measuring from the middle keeps what was cut from pulling a large mean towards zero.
	middle := outcomes[len(outcomes)/2].Total
	var offset, mass float64
	for _, o := range outcomes {
		offset += float64(o.Total-middle) * o.Chance
		mass += o.Chance
	}
	return Odds{Outcomes: outcomes, Mean: float64(middle) + offset/mass, Successes: e.root.successes()}, nil
}

// A calculator works odds out on a budget. After its first error it does no more, and what it
// returns means nothing.
type calculator struct {
	steps     int64
	cutPerDie float64
	err       error
}

// spend reports whether the budget allows some work.
func (c *calculator) spend(steps int64) bool {
	if c.steps -= steps; c.steps < 0 && c.err == nil {
		c.err = errEffort
	}
	return c.err == nil
}

// What work costs, in steps.
const (
	costOfCall = 150
	costOfCell = 4
	costOfFace = 20
	costOfPair = 40
	costOfKey  = 400 // putting a total in a map, and sorting it
)

func (c *calculator) outcomes(n *node) []Outcome {
	switch {
	case n == nil:
		return []Outcome{{0, 1}}
	case n.plain():
		return []Outcome{{n.number, 1}}
	case n.pool != nil:
		return c.list(c.pool(n.pool))
	}
	left, right := c.outcomes(n.left), c.outcomes(n.right)
	if c.err != nil {
		return nil
	}
	if n.op.additive() && dense(left) && dense(right) {
		return c.sum(n.op, left, right)
	}
	return c.pairs(n.op, left, right)
}

func dense(outcomes []Outcome) bool {
	return outcomes[len(outcomes)-1].Total-outcomes[0].Total < 4*int64(len(outcomes))
}

// sum adds or subtracts totals that lie close together, which is much faster than pair by pair.
func (c *calculator) sum(op operator, left, right []Outcome) []Outcome {
	sign := int64(1)
	if op == minus {
		sign = -1
	}
	var sum spread
	c.addProduct(&sum, c.spread(left, 1), c.spread(right, sign))
	outcomes := c.list(sum)
	if c.err == nil && max(-outcomes[0].Total, outcomes[len(outcomes)-1].Total) > maxNumber {
		c.err = errOverflow
	}
	return outcomes
}

// pairs applies an operator to every pair of totals.
func (c *calculator) pairs(op operator, left, right []Outcome) []Outcome {
	if !c.spend(int64(len(left)) * int64(len(right)) * costOfPair) {
		return nil
	}
	chances := map[int64]float64{}
	for _, a := range left {
		for _, b := range right {
			total, err := op.apply(a.Total, b.Total)
			if err != nil {
				c.err = err
				return nil
			}
			known := len(chances)
			if chances[total] += a.Chance * b.Chance; len(chances) > known && !c.spend(costOfKey) {
				return nil
			}
		}
	}
	outcomes := make([]Outcome, 0, len(chances))
	for _, total := range slices.Sorted(maps.Keys(chances)) {
		outcomes = append(outcomes, Outcome{total, chances[total]})
	}
	return outcomes
}
