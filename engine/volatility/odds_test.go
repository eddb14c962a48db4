package volatility

import (
	"math/big"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tribo/engine"
)

// bruteForce plays a real Test for every way that every die can fall, and adds up what the game
// reports. It shares no counting with the odds.
func bruteForce(t *testing.T, pot Potential, a Attempt, using Perk) map[string]string {
	sums := map[string]*big.Rat{}
	for _, key := range []string{"miff", "failure", "mixed", "success", "crit", "exploded", "fallout"} {
		sums[key] = new(big.Rat)
	}
	tb := newTable(t, pot)
	var explore func(faces []int, ways int64)
	explore = func(faces []int, ways int64) {
		fresh := pot.clone()
		tb.sheet().Potentials = []*Potential{&fresh}
		drawn, wanted := 0, 0
		require.NoError(t, tb.try(Test{Attempt: a}, func(_, sides int) int {
			drawn++
			if drawn <= len(faces) {
				return faces[drawn-1]
			}
			if wanted == 0 {
				wanted = sides
			}
			return 1
		}))
		if c := tb.sheet().Choice; c != nil {
			tb.play(Choose{Use: c.Perk == using})
		}
		for face := 1; face <= wanted; face++ {
			explore(append(slices.Clone(faces), face), ways*int64(wanted))
		}
		for key, sum := range sums {
			if wanted == 0 && (tb.fact("level") == key || tb.fact(key) == "true") {
				sum.Add(sum, big.NewRat(1, ways))
			}
		}
	}
	explore(nil, 1)
	found := map[string]string{}
	for key, sum := range sums {
		found[key] = sum.RatString()
	}
	return found
}

func fractions(c *Chances) map[string]string {
	found := map[string]string{"exploded": c.Explosion.RatString(), "fallout": c.Fallout.RatString()}
	for level := Miff; level <= Crit; level++ {
		found[level.key()] = c.Levels[level].RatString()
	}
	return found
}

func (tb *table) odds(a Attempt) *Forecast {
	f, err := Odds(tb.Game, tb.Character(tb.mara), a)
	require.NoError(tb.t, err)
	return f
}

func TestOddsMatchBruteForce(t *testing.T) {
	for name, c := range map[string]struct {
		pot     Potential
		attempt Attempt
		options int
	}{
		"no pool":           {wit(Track{8, 2, 3}, 4, false, spite), Attempt{}, 0},
		"highest of three":  {wit(Track{8, 2, 1}, 4, false, drive, tempt), Attempt{Knacks: 3}, 0},
		"lowest of three":   {wit(Track{8, 2, 1}, 4, false, reversal, implode), Attempt{Risk: "dire"}, 0},
		"charged":           {wit(Track{5, 3, 2}, 4, true, cleave, burn), Attempt{Proficient: true, Domain: true}, 1},
		"full track":        {wit(Track{6, 3, 3}, 6, false, refresh, stabilize, momentum, spite), Attempt{Risk: "risky"}, 1},
		"nothing to burn":   {wit(Track{3, 0, 3}, 4, false, burn, fracture), Attempt{Extra: 1}, 0},
		"over the greatest": {wit(Track{9, 7, 0}, 6, true, reversal, fracture, anchorPoint, spark), Attempt{Extra: 2}, 0},
		"d12": {
			wit(Track{15, 5, 2}, 12, true, anchorPoint, fracture, drive, stabilize, tempt, implode, refresh, momentum, spite, burn),
			Attempt{Proficient: true}, 2,
		},
	} {
		t.Run(name, func(t *testing.T) {
			c.attempt.Potential = "wit"
			f := newTable(t, c.pot).odds(c.attempt)
			assert.Equal(t, bruteForce(t, c.pot, c.attempt, ""), fractions(f.Declining))
			require.Len(t, f.Using, c.options)
			for _, option := range f.Using {
				assert.Equal(t, bruteForce(t, c.pot, c.attempt, option.Perk), fractions(option.Chances), option.Perk)
			}
		})
	}
}

// Wit 8 with 2 Stress: 7 successes and 11 failures in 20, and 2d6 keep a jinxed face 1 time in 9.
func TestOddsWorkedOnPaper(t *testing.T) {
	f := newTable(t, wit(Track{8, 2, 0}, 6, false)).odds(Attempt{Potential: "wit", Knacks: 2})
	assert.Equal(t, map[string]string{
		"crit": "13/36", "success": "0", "mixed": "19/36", "failure": "0", "miff": "1/9", "exploded": "0", "fallout": "0",
	}, fractions(f.Declining))
}

func TestLargestPoolIsExact(t *testing.T) {
	f := newTable(t, wit(Track{11, 11, 0}, 12, false)).odds(Attempt{Potential: "wit", Extra: engine.MaxPool})
	// A miff is the 20, or one of 8 failures with no 12 among the hundred dice.
	power := func(base int64) *big.Int { return new(big.Int).Exp(big.NewInt(base), big.NewInt(engine.MaxPool), nil) }
	want := new(big.Rat).SetFrac(power(11), power(12))
	want.Mul(want, big.NewRat(8, 20)).Add(want, big.NewRat(1, 20))
	assert.Equal(t, want.RatString(), f.Declining.Levels[Miff].RatString())
}

func TestOddsAllowForTheChoiceThatTheTestWillDecline(t *testing.T) {
	attempt := Attempt{Potential: "wit", Proficient: true}
	tb := newTable(t, wit(Track{8, 1, 0}, 4, false, spite))
	tb.play(Test{Attempt: attempt}, 12, 2)
	early := tb.odds(attempt)
	assert.Equal(t, 1, tb.sheet().Potential("wit").Stress, "asking changes nothing")
	tb.play(Choose{})
	assert.Equal(t, 2, early.Potential.Stress)
	assert.Equal(t, fractions(tb.odds(attempt).Declining), fractions(early.Declining))
}

func BenchmarkOddsOfTheLargestPool(b *testing.B) {
	tb := newTable(b, wit(Track{19, 11, 2}, 12, true, cleave, fracture, drive, stabilize, tempt, implode, refresh, momentum, spite, burn))
	for b.Loop() {
		tb.odds(Attempt{Potential: "wit", Extra: engine.MaxPool})
	}
}
