package static_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"tribo/engine"
	"tribo/engine/static"
)

var games = flag.Uint64("games", 6, "how many random games to play")

// TestRandomPlay makes moves at random, and lets deadlines pass. Each is refused or leaves a sound
// game. A veto straight after a move restores the balances and Doghouses from before it.
func TestRandomPlay(t *testing.T) {
	t.Parallel()
	for seed := range *games {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			g := &randomTable{newTable(t, []engine.Pace{engine.Open, engine.Open, engine.Turns}[seed%3], seed), rand.New(rand.NewPCG(seed, 1))}
			for n := range 4 {
				g.seat(fmt.Sprint("Player ", n), 1+2*n)
			}
			for range 600 {
				g.step()
			}
		})
	}
}

type randomTable struct {
	*table
	random *rand.Rand
}

func pick[T any](g *randomTable, items ...T) (item T) {
	if len(items) == 0 {
		return item
	}
	return items[g.random.IntN(len(items))]
}

func (g *randomTable) step() {
	g.now = g.now.Add(time.Duration(g.random.IntN(4)) * time.Hour)
	for move, _ := g.Due(g.now); move != nil; move, _ = g.Due(g.now) {
		g.play("", 0, move)
	}
	before, who := g.standings(), pick(g, g.Characters...).ID
	user, as, move := g.People[g.Seats[who]], who, g.playersMove()
	if user == "" || g.random.IntN(4) == 0 {
		user, as, move = "gm", 0, g.gmsMove()
	}
	e, err := g.try(user, as, move)
	if g.refused(err) || e.ID.Sealed() || g.random.IntN(6) > 0 {
		return
	}
	switch move.(type) {
	case engine.Configure, engine.Retire, engine.Reinstate, engine.Assign: // a veto leaves settings and seats alone
		return
	}
	if _, err := g.try("gm", 0, engine.Veto{Entry: e.ID.Number, Reason: "test", All: true}); !g.refused(err) {
		require.Equal(g.t, before, g.standings(), "after the veto of %T%+v", move, move)
	}
}

func (g *randomTable) refused(err error) bool {
	if err != nil {
		require.ErrorAs(g.t, err, new(*engine.Refusal))
	}
	return err != nil
}

func (g *randomTable) standings() (all []string) {
	for _, who := range g.Characters {
		member := g.cohort().Members[who.ID]
		all = append(all, fmt.Sprint(g.Balance(who.Account(static.Static)), g.Balance(who.Account(static.Beats)), member.Doghouse, member.Imposer))
	}
	return all
}

func (g *randomTable) playersMove() engine.Move {
	c, other, n := g.cohort(), pick(g, g.Characters...).ID, 1+g.random.IntN(2)
	proposal, offer := pick(g, c.Proposals...).ID, pick(g, c.Offers...).ID
	orders := static.Wishes{
		Proposal: proposal, UpTo: g.random.IntN(4), Invest: g.random.IntN(3),
		Otherwise: pick(g, static.Fallback{}, static.Fallback{Invest: n}, static.Fallback{Dissent: true, Touchstone: n == 1}),
	}
	ofTheStep := map[static.Step][]engine.Move{
		"":                   {static.Propose{Goal: "Goal", Plan: "Plan"}, static.Share{To: other, Amount: n}},
		static.StepProposing: {static.Propose{Goal: "Goal", Plan: "Plan"}, static.Agree{Proposal: proposal}, static.GiveOrders{Wishes: orders}, static.CallQuestion{Proposal: proposal, Amount: 1}, static.Withdraw{Proposal: proposal}},
		static.StepBidding:   {static.Bid{Proposal: proposal, Amount: 1, UpTo: pick(g, 0, 3)}, static.GiveOrders{Wishes: orders}, static.KeepOrders{}, static.Tiebreak{Proposal: proposal}, static.Pass{}},
		static.StepInvesting: {static.Invest{Amount: n}, static.Dissent{Touchstone: n == 1}, static.KeepOrders{}, static.Pass{}},
		static.StepUnderway:  {static.Propose{Goal: "Goal", Plan: "Plan"}, static.GiveOrders{Wishes: orders}, static.Boost{}, static.Roll{Pool: 1, Willpower: static.Boosted}, static.Predict{Complication: "A dog"}, static.Abort{}},
	}
	return pick(g, pick(g, ofTheStep[c.Step()], []engine.Move{
		static.Earn{Kind: pick(g, static.Selflessness, static.Acceptance)},
		static.Bribe{To: other, Amount: n, For: "Terms"}, static.Counter{Offer: offer, Amount: n}, static.Answer{Offer: offer, Accept: true},
		static.Accuse{Character: other, Lapse: "harming-significant"}, pick(g, c.Accusations...).Stray(),
		static.Forgive{Character: other}, static.Cover{Character: other, Amount: 1}, static.CallOut{Target: other, Amount: n},
	})...)
}

func (g *randomTable) gmsMove() engine.Move {
	who, other, rule := pick(g, g.Characters...).ID, pick(g, g.Characters...).ID, pick(g, static.System.HouseRules...)
	house := engine.HouseChoice{Rule: rule.Key, Choice: pick(g, rule.Choices...), Number: g.random.IntN(3), Duration: pick(g, 0, 5*time.Hour)}
	if g.random.IntN(4) == 0 {
		return static.Stray{Character: who, Cost: 1 + g.random.IntN(6), Victims: []engine.CharacterID{other}, Secret: g.random.IntN(4) == 0}
	}
	return pick[engine.Move](g,
		static.Reveal{Character: who}, static.Doghouse{Character: who, Lift: g.random.IntN(2) == 0},
		static.End{Outcome: pick(g, static.Success, static.Failure, static.Inconclusive)}, static.Twist{PredictedBy: pick(g, 0, who)},
		static.Loss{}, static.Lead{Character: who}, static.Amend{Character: who, Invested: g.random.IntN(3)},
		engine.Adjust{Character: who, Amount: 3, Reason: "test"}, engine.Veto{Entry: g.Latest.Number - g.random.IntN(20), Reason: "test", All: g.random.IntN(2) == 0},
		engine.Undo{}, engine.Skip{}, engine.StartScene{}, engine.EndChapter{}, engine.Configure{House: []engine.HouseChoice{house}},
		pick[engine.Move](g, engine.Retire{Character: who}, engine.Assign{Character: who, NPC: new(true)}, engine.Skip{}, engine.Skip{}),
		engine.Reinstate{Character: who}, engine.Assign{Character: who, Player: engine.User(g.Character(who).Name), NPC: new(false)},
	)
}
