package dice

import "iter"

// A tally is the spreads of some dice's score, by how many of the dice are marked. Throws with as
// many marked dice as the tally is long, or more, are left out of it.
type tally []spread

// A scoring says what each face scores, and whether it is marked.
type scoring func(face int64) (score int64, marked bool)

// A ranking is things to pick from: a pool's dice, or a set's members.
type ranking struct {
	faces iter.Seq[int64] // all that any can show
	worth func(face int64) int64
	// throws is the spread of their score, over the throws in which fewer than limit are marked.
	throws func(limit int, by scoring) spread
}

func (c *calculator) pool(p *pool) spread {
	r := ranking{
		faces: func(yield func(int64) bool) {
			for face := p.faces.low; face <= p.faces.high && yield(int64(face)); face++ {
			}
		},
		worth:  func(face int64) int64 { return p.score(int(face)) },
		throws: func(limit int, by scoring) spread { return c.merged(c.repeated(c.die(p, limit, by), p.count)) },
	}
	if p.explode.given {
		return c.picked(r, p.pick)
	}
	return c.picked(r, p.pick.fewest(p.count))
}

// fewest turns keeping most of so many into dropping a few, which is less work, and the reverse.
func (k pick) fewest(of int) pick {
	if k.count > of-k.count {
		return pick{count: of - k.count, keep: !k.keep, highest: !k.highest}
	}
	return k
}

// picked works out dice of which k are kept or dropped. Count from the picked end, and suppose that
// the kth die shows the face "edge". Then the picked dice are worth k times the edge, plus however
// much those beyond the edge differ from it. That is a plain sum over the dice, explosions or no.
// And the kth die shows the edge just when fewer than k dice are beyond it, but not fewer than k
// are at it or beyond.
func (c *calculator) picked(r ranking, k pick) spread {
	if k.count == 0 {
		return r.throws(1, func(face int64) (int64, bool) { return r.worth(face), false })
	}
	const noise = 1e-13 // what subtracting two equal chances can leave
	var all spread
	for edge := range r.faces {
		if c.err != nil {
			break
		}
		beyond := func(face int64) bool { return face != edge && face > edge == k.highest }
		score := func(face int64) int64 {
			var excess int64
			if beyond(face) {
				excess = r.worth(face) - r.worth(edge)
			}
			if k.keep {
				return excess
			}
			return r.worth(face) - excess
		}
		base := int64(k.count) * r.worth(edge)
		if !k.keep {
			base = -base
		}
		reached := r.throws(k.count, func(face int64) (int64, bool) { return score(face), beyond(face) })
		missed := r.throws(k.count, func(face int64) (int64, bool) { return score(face), beyond(face) || face == edge })
		c.addProduct(&reached, missed, spread{0, []float64{-1}})
		for i, chance := range reached.chances {
			if chance < noise {
				reached.chances[i] = 0
			}
		}
		c.addProduct(&all, reached.trimmed(), certain(base))
	}
	return all
}

// repeated is the tally of so many dice that are alike.
func (c *calculator) repeated(die tally, count int) tally {
	dice := die
	for i := 1; i < count && c.err == nil; i++ {
		dice = c.addTallies(make(tally, len(die)), dice, die)
	}
	return dice
}

// merged is the spread of a tally's score, however many of its dice are marked.
func (c *calculator) merged(dice tally) spread {
	var sum spread
	for _, s := range dice {
		c.addProduct(&sum, s, certain(0))
	}
	return sum
}

// die is the tally of one die of the first throw, with its rerolls and all the dice that it adds.
func (c *calculator) die(p *pool, limit int, by scoring) tally {
	fair, rerolled := 1/float64(p.faces.size()), p.reroll.share(p.faces)
	settled, exploding := c.faces(p, limit, by, func(face int) float64 {
		switch again := p.reroll.holds(face); {
		case p.once && again:
			return rerolled * fair
		case p.once:
			return fair + rerolled*fair
		case again:
			return 0
		}
		return fair / (1 - rerolled)
	})
	if !p.explode.given {
		return settled
	}
	stops, goesOn := c.faces(p, limit, by, func(int) float64 { return fair })
	// Rerolls can make the first die likelier to explode than those that it adds.
	explodes := p.explode.share(p.faces)
	for remains := min(1, explodes/max(1-rerolled, fair)); c.err == nil; {
		settled = c.addTallies(settled, exploding, stops)
		remains *= explodes
		if remains < c.cutPerDie {
			break
		}
		exploding = c.addTallies(make(tally, limit), exploding, goesOn)
	}
	return settled
}

// faces tallies a single die: the faces that add no die, and those that do.
func (c *calculator) faces(p *pool, limit int, by scoring, chance func(face int) float64) (stops, explodes tally) {
	stops, explodes = make(tally, limit), make(tally, limit)
	if !c.spend(costOfCall + 2*int64(p.faces.size())*costOfFace) {
		return stops, explodes
	}
	low, _ := by(int64(p.faces.low))
	high := low
	for face := p.faces.low; face <= p.faces.high; face++ {
		score, _ := by(int64(face))
		low, high = min(low, score), max(high, score)
	}
	for face := p.faces.low; face <= p.faces.high; face++ {
		score, marked := by(int64(face))
		into := stops
		if p.explode.holds(face) {
			into = explodes
		}
		if marked {
			into = into[1:]
		}
		if len(into) > 0 && c.cover(&into[0], low, high) != nil {
			into[0].chances[score-low] += chance(face)
		}
	}
	return stops.trimmed(), explodes.trimmed()
}

// addTallies adds to sum the tally of the dice of a and b together.
func (c *calculator) addTallies(sum, a, b tally) tally {
	for j := range b {
		if len(b[j].chances) > 0 && c.spend(int64(len(sum))*costOfFace) {
			for i := range len(sum) - j {
				c.addProduct(&sum[i+j], a[i], b[j])
			}
		}
	}
	return sum.trimmed()
}

func (t tally) trimmed() tally {
	for i, s := range t {
		t[i] = s.trimmed()
	}
	return t
}
