package static_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"tribo/engine"
	"tribo/engine/static"
)

// The model of a table. Each of five players has 5 Static, visits once a day at an hour of their
// own, and misses 15% of days; reminders hurry nobody. Windows last the default 48 hours. Two players
// propose, the other three each take a side at random, and the first proposer calls the question.
//
// A player will bid 1 to 3 in all. At a visit they bid the least that puts their side ahead, or what
// they have left, and 1 at least if they have not bid yet. They invest 0 to 2 more, once, and never
// dissent. Otherwise they pass when waited for. With standing orders, each bid carries their limit.
// A seed gives the same hours, missed days and wishes in every pace.
const (
	paceTablePlayers = 5
	paceOpeningFunds = 5
	paceMissedDays   = 0.15
	day              = 24 * time.Hour
)

type pace struct {
	name   string
	pace   engine.Pace
	orders bool
}

var paces = []pace{{"turns", engine.Turns, false}, {"open", engine.Open, false}, {"orders", engine.Open, true}}

// BenchmarkPace reports the days from calling the question until the operation is underway.
func BenchmarkPace(b *testing.B) {
	const times = 1000
	for _, p := range paces {
		b.Run(p.name, func(b *testing.B) {
			var d decisions
			for b.Loop() {
				d = decideOften(b, p, times)
			}
			b.ReportMetric(percentile(d.total, 50), "median-days")
			b.ReportMetric(percentile(d.total, 90), "p90-days")
			b.ReportMetric(percentile(d.bidding, 50), "median-days-bidding")
			b.ReportMetric(percentile(d.investing, 50), "median-days-investing")
			b.ReportMetric(100*float64(d.tied)/times, "%-second-round")
			b.ReportMetric(100*float64(d.timedOut)/times, "%-met-a-deadline")
			b.ReportMetric(0, "ns/op")
		})
	}
}

func TestOpenPaceIsFaster(t *testing.T) {
	t.Parallel()
	median := func(p pace) float64 { return percentile(decideOften(t, p, 40).total, 50) }
	turns := median(paces[0])
	for _, p := range paces[1:] {
		require.Less(t, median(p), turns/2, p.name)
	}
}

// decisions holds the days that each decision took, and counts what held them up.
type decisions struct {
	bidding, investing, total []float64
	tied, timedOut            int
}

func decideOften(t testing.TB, p pace, times int) (d decisions) {
	for seed := range uint64(times) {
		g := newPaceTable(t, p, seed)
		bidding, total := g.decide()
		if g.tied {
			d.tied++
		}
		if g.timedOut {
			d.timedOut++
		}
		days := func(d time.Duration) float64 { return d.Hours() / 24 }
		d.bidding, d.investing, d.total = append(d.bidding, days(bidding)), append(d.investing, days(total-bidding)), append(d.total, days(total))
	}
	return d
}

func percentile(values []float64, p int) float64 {
	return slices.Sorted(slices.Values(values))[len(values)*p/100]
}

type visitor struct {
	id     engine.CharacterID
	hour   time.Duration
	side   int // a proposal
	limit  int
	invest int
}

type paceTable struct {
	*engine.Game
	t            testing.TB
	orders       bool
	visitors     []*visitor // the first calls the question
	habits, dice *rand.Rand
	now          time.Time
	// closed is when bidding closed.
	closed         time.Time
	tied, timedOut bool
}

func newPaceTable(t testing.TB, p pace, seed uint64) *paceTable {
	g := &paceTable{
		Game: engine.New(static.System), t: t, orders: p.orders, now: time.Date(2030, time.January, 1, 0, 0, 0, 0, time.UTC),
		habits: rand.New(rand.NewPCG(seed, 1)), dice: rand.New(rand.NewPCG(seed, 2)),
	}
	g.play("gm", 0, engine.Create{Name: "Pace", Link: engine.Link{Channel: "table", Posts: "table"}})
	g.play("gm", 0, engine.Configure{Pace: p.pace})
	for n := range paceTablePlayers {
		name := fmt.Sprint("Player ", n)
		g.play(engine.User(name), 0, engine.Join{Name: name})
		v := &visitor{id: g.Named(name).ID, hour: time.Duration(g.habits.Int64N(int64(day))), limit: 1 + g.habits.IntN(3), invest: g.habits.IntN(3)}
		g.play("gm", 0, engine.Adjust{Character: v.id, Amount: paceOpeningFunds, Reason: "opening"})
		side := n
		if n < 2 {
			g.act(v, static.Propose{Goal: name, Plan: name})
		} else {
			side = g.habits.IntN(2)
		}
		v.side = static.Of(g.Game).Proposals[side].ID
		g.visitors = append(g.visitors, v)
	}
	return g
}

func (g *paceTable) play(user engine.User, as engine.CharacterID, move engine.Move) {
	roll := func(low, high int) int { return low + g.dice.IntN(high-low+1) }
	_, err := g.Play(engine.Request{Move: move, User: user, As: as, Place: "table", Now: g.now, Dice: roll})
	require.NoError(g.t, err)
	if b := static.Of(g.Game).Bidding; b != nil && b.Round > 1 {
		g.tied = true
	}
	if g.closed.IsZero() && static.Of(g.Game).Operation != nil {
		g.closed = g.now
	}
}

func (g *paceTable) act(v *visitor, move engine.Move) { g.play(g.People[g.Seats[v.id]], v.id, move) }

func (g *paceTable) underway() bool { return static.Of(g.Game).Step() == static.StepUnderway }

// decide returns how long bidding took, and how long the whole decision.
func (g *paceTable) decide() (bidding, total time.Duration) {
	midnight, caller := g.now, g.visitors[0]
	began := midnight.Add(caller.hour)
	g.now = began
	call := static.CallQuestion{Proposal: caller.side, Amount: 1}
	if g.orders {
		call.UpTo = caller.limit
	}
	g.act(caller, call)
	g.visit(caller)
	byHour := slices.SortedFunc(slices.Values(g.visitors), func(a, b *visitor) int { return int((a.hour - b.hour).Seconds()) })
	for ; !g.underway(); midnight = midnight.Add(day) {
		require.Less(g.t, midnight.Sub(began), 365*day, "the decision never ends")
		for _, v := range byHour {
			if at := midnight.Add(v.hour); g.habits.Float64() >= paceMissedDays && at.After(began) {
				if g.passTime(at); !g.underway() {
					g.visit(v)
				}
			}
		}
	}
	return g.closed.Sub(began), g.now.Sub(began)
}

// passTime fires each deadline at its moment, and stops the clock once the operation is underway.
func (g *paceTable) passTime(until time.Time) {
	for !g.underway() {
		move, _ := g.Due(until)
		if move == nil {
			g.now = until
			return
		}
		g.now = g.Deadline(g.Window(static.Of(g.Game).Floor().Window))
		g.play("", 0, move)
		g.timedOut = true
	}
}

// visit has a player do all that they want to and may, also in a step that their own move opens.
func (g *paceTable) visit(v *visitor) {
	for cohort := static.Of(g.Game); !g.underway() && cohort.Floor().Allows(v.id); {
		switch bid := g.raise(v); {
		case bid > 0 && g.orders:
			g.act(v, static.Bid{Proposal: v.side, Amount: bid, UpTo: v.limit})
		case bid > 0:
			g.act(v, static.Bid{Proposal: v.side, Amount: bid})
		case cohort.Step() == static.StepInvesting && v.invest > 0:
			g.act(v, static.Invest{Amount: v.invest})
			v.invest = 0
		case slices.Contains(g.Window(cohort.Floor().Window).For, v.id):
			g.act(v, static.Pass{})
		default:
			return
		}
	}
}

// raise is what a player would bid now.
func (g *paceTable) raise(v *visitor) int {
	b := static.Of(g.Game).Bidding
	if b == nil {
		return 0
	}
	mine, wanted := b.Total(g.Game, v.side, v.id), 0
	if leaders := b.Leaders(g.Game); !slices.Equal(leaders, []int{v.side}) {
		wanted = b.Total(g.Game, leaders[0], 0) - b.Total(g.Game, v.side, 0) + 1
	}
	return min(max(wanted, 1-mine), v.limit-mine)
}
