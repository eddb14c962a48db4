package volatility

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tribo/engine"
)

// A row sets the actor's cells, by key, in the order of the system's columns.
type row map[string]string

func (r row) Apply(p *engine.Play) error {
	for _, column := range System.Columns {
		if err := column.Set(p, p.Actor, r[column.Key]); err != nil {
			return err
		}
	}
	return nil
}

func (tb *table) row() row {
	cells := row{}
	for key, value := range tb.Summary().Characters["Mara"] {
		cells[key] = strings.Trim(string(value), `"`)
	}
	return cells
}

func TestASummaryImportsOverAnotherSheet(t *testing.T) {
	pot := wit(Track{5, 4, 1}, 6, true, drive, spark, burn, anchorPoint)
	pot.Die.Owned, pot.Die.Recollects = append(pot.Die.Owned, tempt), []Size{4}
	want := newTable(t, pot).row()

	tb := newTable(t, wit(Track{19, 9, 9}, 4, true, drive, spark))
	for range 2 {
		tb.play(want)
		require.NoError(t, tb.Check())
		assert.Equal(t, want, tb.row())
	}
}

func TestCellsThatBreakARuleAreRefused(t *testing.T) {
	for key, cell := range (row{
		"wit.score": "20", "wit.die": "d7", "wit.spent": "9", "wit.stress": "8", "wit.perks": "luck",
		"wit.slot4": "drive", "wit.charged": "true", "wit.recollect": "-1", "might.stress": "1",
	}) {
		var refusal *engine.Refusal
		assert.ErrorAs(t, newTable(t, wit(Track{8, 0, 1}, 4, false)).try(row{key: cell}, nil), &refusal, key)
	}
}
