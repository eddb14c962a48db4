package volatility

import (
	"encoding/json"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"tribo/engine"
)

// A table is a game in which the GM acts for one character.
type table struct {
	*engine.Game
	t    testing.TB
	mara engine.CharacterID
}

func newTable(t testing.TB, pot Potential) *table {
	tb := &table{Game: engine.New(System), t: t}
	tb.play(engine.Create{Name: "Sunder"})
	tb.play(engine.Join{Name: "Mara"})
	tb.mara = tb.Named("Mara").ID
	tb.sheet().Potentials = []*Potential{&pot}
	require.NoError(t, tb.Check())
	return tb
}

// wit makes a Potential whose Perks fill the slots from 2 up.
func wit(track Track, size Size, charged bool, perks ...Perk) Potential {
	die := Die{Size: size, Owned: perks, Charged: charged}
	for i, perk := range perks {
		die.put(FirstSlot+i, perk)
	}
	return Potential{Name: "wit", Track: track, Die: die}
}

func (tb *table) sheet() *Sheet { return SheetOf(tb.Game, tb.mara) }

func (tb *table) try(m engine.Move, draw func(low, high int) int) error {
	_, err := tb.Play(engine.Request{Move: m, User: "gm", As: tb.mara, Place: "table", Now: time.Unix(1e9, 0), Dice: draw})
	return err
}

// play makes a move that must be accepted, with the given faces.
func (tb *table) play(m engine.Move, faces ...int) {
	tb.t.Helper()
	require.NoError(tb.t, tb.try(m, func(_, _ int) (face int) {
		face, faces = faces[0], faces[1:]
		return face
	}))
	require.Empty(tb.t, faces)
}

func (tb *table) fact(key string) (value string) {
	if json.Unmarshal(tb.Roll[key], &value) != nil {
		return string(tb.Roll[key])
	}
	return value
}
