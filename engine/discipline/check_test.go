package discipline

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tribo/engine"
)

const kit, ro = 1, 2

// busy returns a game with a benefit, a sealed bid, an open loss and a sealed complication.
func busy(t *testing.T) *engine.Game {
	g := engine.New(System)
	for _, r := range []engine.Request{
		{Move: engine.Create{Name: "Covenant"}},
		{Move: engine.Join{Name: "Kit"}},
		{Move: engine.Join{Name: "Ro"}},
		{As: kit, Move: Sacrifice{}},
		{As: kit, Move: MakeBid{Terms: Terms{Spend: 5}, Against: ro}},
		{As: kit, Move: MakeBid{Terms: Terms{Spend: 9}, Target: new(9)}},
		{Move: Complicate{Complication: Complication{Subject: "Ro", Name: "Vain", Requirement: "A mirror", Effect: "Stares"}}},
	} {
		r.User, r.Now = "gm", time.Unix(1e9, 0)
		_, err := g.Play(r)
		require.NoError(t, err)
	}
	require.NoError(t, g.Check())
	return g
}

func TestCheckRefusesAForgedStory(t *testing.T) {
	for name, forge := range map[string]func(*engine.Game, *Story){
		"missing member":         func(_ *engine.Game, s *Story) { s.Members[ro] = nil },
		"return of the unspent":  func(_ *engine.Game, s *Story) { s.Members[ro].Spent.add("hall", 1) },
		"banked off the ledger":  func(_ *engine.Game, s *Story) { s.Members[ro].Banked.add("hall", 1) },
		"benefit off the ledger": func(_ *engine.Game, s *Story) { s.Members[kit].Benefits = nil },
		"benefit from nobody":    func(_ *engine.Game, s *Story) { s.Members[kit].Benefits[0].Earner = 99 },
		"effect on nobody":       func(_ *engine.Game, s *Story) { s.Effects = []Effect{{Origin{Earner: kit}, Pin, 99, 1}} },
		"turn of nobody":         func(_ *engine.Game, s *Story) { s.Turn.Who = 99 },
		"missing bid":            func(_ *engine.Game, s *Story) { s.Bids[0] = nil },
		"seal, no defender":      func(_ *engine.Game, s *Story) { s.Bids[0].Defender = nil },
		"bid against oneself":    func(_ *engine.Game, s *Story) { s.Bids[0].Defender.Who = kit },
		"open loss that won":     func(_ *engine.Game, s *Story) { s.Bids[1].Target = 0 },
		"window, no bid":         func(_ *engine.Game, s *Story) { s.Bids = s.Bids[:1] },
		"hold in plain sight":    func(g *engine.Game, _ *Story) { g.Holds[0].Sealed = false },
		"unreadable secret":      func(g *engine.Game, _ *Story) { g.Secrets[0].Data = []byte("7") },
		"blank complication":     func(_ *engine.Game, s *Story) { s.Known = []Complication{{}} },
	} {
		t.Run(name, func(t *testing.T) {
			g := busy(t)
			forge(g, Of(g))
			assert.Error(t, g.Check())
		})
	}
}
