package volatility

import (
	"cmp"
	"fmt"
	"slices"

	"tribo/engine"
)

// Risk is how dangerous a Test is. The empty one is uncertain.
type Risk string

// Risks lists the risks. Each takes one more die from the pool than the one before it.
func Risks() []Risk { return []Risk{"uncertain", "risky", "dire", "desperate"} }

// An Attempt is what a player declares for a Test.
type Attempt struct {
	Potential  Name `json:"potential"`
	Proficient bool `json:"proficient,omitempty"`
	Domain     bool `json:"domain,omitempty"`
	Knacks     int  `json:"knacks,omitempty"`
	Extra      int  `json:"extra,omitempty"`
	Risk       Risk `json:"risk,omitempty"`
}

func (a Attempt) pool(helped bool) (pool, error) {
	risk := slices.Index(Risks(), cmp.Or(a.Risk, Risks()[0]))
	if risk < 0 {
		return 0, engine.Refuse("The risk is uncertain, risky, dire or desperate.")
	}
	err := cmp.Or(engine.Within("Knacks", a.Knacks, 0, engine.MaxPool), engine.Within("Extra dice", a.Extra, 0, engine.MaxPool))
	if err != nil {
		return 0, err
	}
	n := a.Knacks + a.Extra - risk
	for _, adds := range []bool{a.Proficient, a.Domain, helped} {
		if adds {
			n++
		}
	}
	if n > engine.MaxPool {
		return 0, engine.Refuse("A pool has at most %d dice, and that makes %d. Give fewer knacks or extra dice.", engine.MaxPool, n)
	}
	return pool(n), nil
}

// A pool is a number of Volatility Dice, which risk can take below zero.
type pool int

func (n pool) dice() int {
	if n < 0 {
		return int(1 - n)
	}
	return int(n)
}

// keep returns the one of two faces that the pool keeps.
func (n pool) keep(a, b int) int {
	if n < 0 {
		return min(a, b)
	}
	return max(a, b)
}

// describe names the pool's dice, as "lowest of 2d6".
func (n pool) describe(size Size) string {
	switch {
	case n == 0:
		return "no Volatility"
	case n < 0:
		return fmt.Sprintf("lowest of %d%s", n.dice(), size)
	case n > 1:
		return fmt.Sprintf("highest of %d%s", n.dice(), size)
	}
	return fmt.Sprint("1", size)
}
