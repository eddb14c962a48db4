package volatility

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestCheckRefusesAForgedSheet(t *testing.T) {
	for name, forge := range map[string]func(*Sheet, *Potential){
		"missing Potential":   func(s *Sheet, _ *Potential) { s.Potentials = append(s.Potentials, nil) },
		"Potential twice":     func(s *Sheet, pot *Potential) { s.Potentials = append(s.Potentials, new(pot.clone())) },
		"score of 20":         func(_ *Sheet, pot *Potential) { pot.Score = 20 },
		"overfull track":      func(_ *Sheet, pot *Potential) { pot.Spent = 8 },
		"negative Stress":     func(_ *Sheet, pot *Potential) { pot.Stress = -1 },
		"d5":                  func(_ *Sheet, pot *Potential) { pot.Die.Size = 5 },
		"unknown Perk":        func(_ *Sheet, pot *Potential) { pot.Die.Owned = append(pot.Die.Owned, "luck") },
		"unowned Perk":        func(_ *Sheet, pot *Potential) { pot.Die.put(3, drive) },
		"Perk in two slots":   func(_ *Sheet, pot *Potential) { pot.Die.put(3, spite) },
		"Perk on the top":     func(_ *Sheet, pot *Potential) { pot.Die.Slots = map[int]Perk{4: spite} },
		"Charge with a gap":   func(_ *Sheet, pot *Potential) { pot.Die.Charged = true },
		"Recollect of a d99":  func(_ *Sheet, pot *Potential) { pot.Die.Recollects = []Size{99} },
		"Help from nobody":    func(s *Sheet, _ *Potential) { s.Help = &Help{By: 99} },
		"window, no choice":   func(s *Sheet, _ *Potential) { s.Choice = nil },
		"choice, no window":   func(s *Sheet, _ *Potential) { s.Choice.Window++ },
		"choice of no level":  func(s *Sheet, _ *Potential) { s.Choice.Base = 9 },
		"choice on no die":    func(s *Sheet, _ *Potential) { s.Choice.Potential = "might" },
		"choice without Perk": func(s *Sheet, _ *Potential) { s.Choice.Perk = drive },
	} {
		t.Run(name, func(t *testing.T) {
			tb := newTable(t, wit(Track{8, 1, 0}, 4, false, spite))
			tb.play(Test{Attempt: Attempt{Potential: "wit", Proficient: true}}, 12, 2)
			require.NoError(t, tb.Check())
			forge(tb.sheet(), tb.sheet().Potential("wit"))
			assert.Error(t, tb.Check())
		})
	}
}
