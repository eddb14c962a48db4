package courage

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tribo/engine"
	"tribo/engine/dice"
)

func TestCheckRefusesAForgedEpisode(t *testing.T) {
	const kar = 1
	for name, forge := range map[string]func(*Episode){
		"missing member":        func(e *Episode) { e.Members[kar] = nil },
		"over the maximum":      func(e *Episode) { e.Members[kar].Maximum = 2 },
		"three Disaster Dice":   func(e *Episode) { e.Members[kar].DisasterDice = DisasterDice{1, 1, 1} },
		"three of Bad Luck":     func(e *Episode) { e.BadLuck = DisasterDice{1, 1, 1} },
		"refill of a later Act": func(e *Episode) { e.Refill = 99 },
		"missing Test":          func(e *Episode) { e.Tests[0] = nil },
		"Test by nobody":        func(e *Episode) { e.Tests[0].Roller = 99 },
		"Test not yet shown":    func(e *Episode) { e.Tests[0].Shown = 99 },
		"three Blanks":          func(e *Episode) { e.Tests[0].Blanks = 3 },
		"four points in a Test": func(e *Episode) { e.Tests[0].Spent = 4 },
		"missing quote":         func(e *Episode) { e.Quotes = append([]*Quote{nil}, e.Quotes...) },
		"quote by nobody":       func(e *Episode) { e.Quotes[0].By = 99 },
		"window, no quote":      func(e *Episode) { e.Quotes = nil },
	} {
		t.Run(name, func(t *testing.T) {
			g := engine.New(System)
			play := func(as engine.CharacterID, m engine.Move) {
				_, err := g.Play(engine.Request{Move: m, User: "gm", As: as, Now: time.Unix(1e9, 0), Dice: dice.Fair})
				require.NoError(t, err)
			}
			play(Narrator, engine.Create{Name: "Voyage"})
			play(Narrator, engine.Join{Name: "Kar"})
			play(kar, Roll{Dice: 2})
			play(kar, Quip{Line: "Engage"})
			require.NoError(t, g.Check())
			forge(Of(g))
			assert.Error(t, g.Check())
		})
	}
}
