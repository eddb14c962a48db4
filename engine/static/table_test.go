package static_test

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"tribo/engine"
	"tribo/engine/static"
)

// A table plays a game on the engine alone, with seeded dice.
type table struct {
	*engine.Game
	t       testing.TB
	dice    *rand.Rand
	now     time.Time
	entries []*engine.Entry
}

func newTable(t testing.TB, pace engine.Pace, seed uint64) *table {
	g := &table{
		Game: engine.New(static.System), t: t, dice: rand.New(rand.NewPCG(seed, 2)),
		now: time.Date(2030, time.January, 1, 0, 0, 0, 0, time.UTC),
	}
	g.play("gm", 0, engine.Create{Name: "Test", Link: engine.Link{Channel: "table", Posts: "table"}})
	g.play("gm", 0, engine.Configure{Pace: pace})
	return g
}

func (g *table) play(user engine.User, as engine.CharacterID, move engine.Move) {
	roll := func(low, high int) int { return low + g.dice.IntN(high-low+1) }
	result, err := g.Play(engine.Request{Move: move, User: user, As: as, Place: "table", Now: g.now, Dice: roll})
	require.NoError(g.t, err)
	require.NoError(g.t, g.Rules.Check(g.Game))
	g.entries = append(g.entries, result.Entry)
}

func (g *table) act(id engine.CharacterID, move engine.Move) { g.play(g.People[g.Seats[id]], id, move) }

// seat adds a player and their character, who has some Static.
func (g *table) seat(name string, funds int) engine.CharacterID {
	g.play(engine.User(name), 0, engine.Join{Name: name})
	id := g.Named(name).ID
	g.play("gm", 0, engine.Adjust{Character: id, Amount: funds, Reason: "opening"})
	return id
}

func (g *table) cohort() *static.Cohort { return static.Of(g.Game) }

// deciding reports whether the cohort is bidding or investing.
func (g *table) deciding() bool { return g.cohort().Floor() != nil }

func (g *table) waitedFor() []engine.CharacterID { return g.Window(g.cohort().Floor().Window).For }

func (g *table) free(id engine.CharacterID) int {
	return g.Free(g.Character(id).Account(static.Static))
}

// behind is the least that would put a proposal alone in the lead.
func (g *table) behind(proposal int) int {
	b := g.cohort().Bidding
	leaders := b.Leaders(g.Game)
	if slices.Equal(leaders, []int{proposal}) {
		return 0
	}
	return b.Total(g.Game, leaders[0], 0) - b.Total(g.Game, proposal, 0) + 1
}
