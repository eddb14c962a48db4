package dice

// The numbers of a Chronicles of Darkness roll.
const (
	codSides       = 10
	codTarget      = 8
	codExceptional = 5
)

// CoD is a Chronicles of Darkness (second edition) dice pool.
type CoD struct {
	// Dice is the pool's size. Below 1 it is a chance die.
	Dice int
	// Again is the lowest face that adds a die: 10, 9 or 8. With 0, none does.
	Again int
	// Rote throws each failed die of the first throw once more.
	Rote bool
}

// A CoDResult is how a CoD pool fell.
type CoDResult struct {
	Dice      []Die
	Successes int
	// Dramatic marks a chance die that showed 1.
	Dramatic bool
}

// Exceptional reports whether the roll had five successes or more.
func (r CoDResult) Exceptional() bool { return r.Successes >= codExceptional }

// Roll draws the pool, then its rote dice, then the dice that either adds.
func (c CoD) Roll(roll Roller) CoDResult {
	target, again := codTarget, c.Again
	chance := c.Dice < 1
	if chance {
		target, again = codSides, 0
	}
	var r CoDResult
	throw := func(added bool) {
		face := roll(1, codSides)
		r.Dice = append(r.Dice, Die{Face: face, Hit: face >= target, Added: added})
		if face >= target {
			r.Successes++
		}
	}
	for range max(c.Dice, 1) {
		throw(false)
	}
	// Rote does not save a dramatic failure.
	if c.Rote && (!chance || r.Dice[0].Face != 1) {
		for i := range len(r.Dice) {
			if !r.Dice[i].Hit {
				r.Dice[i].Rerolled = true
				throw(false)
			}
		}
	}
	for i := 0; i < len(r.Dice); i++ {
		if again > 0 && r.Dice[i].Face >= again {
			throw(true)
		}
	}
	r.Dramatic = chance && r.Dice[len(r.Dice)-1].Face == 1
	return r
}

// Chance is the exact probability of at least one success. Added dice do not change it, since only
// a success adds one.
func (c CoD) Chance() float64 {
	if c.Dice < 1 {
		const ten, rerollable = 0.1, 0.8
		if c.Rote {
			return ten + rerollable*ten
		}
		return ten
	}
	throws, miss := c.Dice, 1.0
	if c.Rote {
		throws *= 2
	}
	for range throws {
		miss *= float64(codTarget-1) / codSides
	}
	return 1 - miss
}
