package dice

// negligible is the probability below which the ends of a spread are trimmed.
const negligible = 1e-20

// A spread is the chances of consecutive totals. They need not add up to 1.
type spread struct {
	low     int64
	chances []float64
}

func certain(total int64) spread { return spread{total, []float64{1}} }

func (s spread) high() int64 { return s.low + int64(len(s.chances)) - 1 }

func (s spread) trimmed() spread {
	for len(s.chances) > 0 && s.chances[0] < negligible {
		s.low, s.chances = s.low+1, s.chances[1:]
	}
	for n := len(s.chances); n > 0 && s.chances[n-1] < negligible; n-- {
		s.chances = s.chances[:n-1]
	}
	return s
}

// cover widens a spread to hold the totals from low to high, and returns their chances. It returns
// nil if the budget is spent.
func (c *calculator) cover(s *spread, low, high int64) []float64 {
	from, to := low, high
	if len(s.chances) > 0 {
		from, to = min(from, s.low), max(to, s.high())
	}
	if size := to - from + 1; size > int64(len(s.chances)) {
		if size > maxTotals {
			size = maxSteps
		}
		if !c.spend(size * costOfCell) {
			return nil
		}
		wider := make([]float64, size)
		if len(s.chances) > 0 {
			copy(wider[s.low-from:], s.chances)
		}
		*s = spread{from, wider}
	}
	return s.chances[low-s.low : high-s.low+1]
}

// addProduct adds to sum the chances of a total from a plus a total from b. It takes each run of
// equal chances in b at once, so a die of a million sides costs little more than a coin.
func (c *calculator) addProduct(sum *spread, a, b spread) {
	n := len(a.chances)
	if n == 0 || len(b.chances) == 0 || !c.spend(costOfCall+int64(n+len(b.chances))*costOfCell) {
		return
	}
	out := c.cover(sum, a.low+b.low, a.high()+b.high())
	below := make([]float64, n+1)
	for i, chance := range a.chances {
		below[i+1] = below[i] + chance
	}
	for start, end := 0, 0; start < len(b.chances) && c.err == nil; start = end {
		weight := b.chances[start]
		for end < len(b.chances) && b.chances[end] == weight {
			end++
		}
		run := end - start
		window := out[start : start+n+run-1]
		switch {
		case weight == 0:
		case run == 1:
			c.spend(int64(n) + costOfCell)
			for i, chance := range a.chances {
				window[i] += weight * chance
			}
		default:
			c.spend(2 * int64(len(window)))
			for i := range window {
				window[i] += weight * (below[min(i+1, n)] - below[max(i+1-run, 0)])
			}
		}
	}
}

// spread lays outcomes out side by side, with their totals multiplied by a sign.
func (c *calculator) spread(outcomes []Outcome, sign int64) spread {
	var s spread
	first, last := sign*outcomes[0].Total, sign*outcomes[len(outcomes)-1].Total
	if c.cover(&s, min(first, last), max(first, last)) != nil {
		for _, o := range outcomes {
			s.chances[sign*o.Total-s.low] = o.Chance
		}
	}
	return s
}

func (c *calculator) list(s spread) []Outcome {
	if !c.spend(int64(len(s.chances)) * costOfFace) {
		return nil
	}
	outcomes := make([]Outcome, 0, len(s.chances))
	for i, chance := range s.chances {
		if chance >= negligible {
			outcomes = append(outcomes, Outcome{s.low + int64(i), chance})
		}
	}
	return outcomes
}
