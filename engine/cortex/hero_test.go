package cortex

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"tribo/engine"
)

// heroCell sets the actor's hero dice, as a sheet would.
type heroCell string

func (cell heroCell) Apply(p *engine.Play) error { return importHero(p, p.Actor, string(cell)) }

func TestASheetSetsHeroDice(t *testing.T) {
	tb := seat(t)
	for _, row := range []struct {
		cell heroCell
		want string
	}{{"d10 d8", "d8 d10"}, {"d8 d10", "d8 d10"}, {"", ""}, {"2d6, 4", "d4 d6 d6"}, {"—", ""}} {
		tb.play(row.cell)
		assert.Equal(t, row.want, Of(tb.Game).Sheets[tb.snow].Hero.String(), row.cell)
	}
	for _, cell := range []heroCell{"d20", "lots", "26d6"} {
		var refusal *engine.Refusal
		assert.ErrorAs(t, tb.try(cell), &refusal, cell)
	}
}
