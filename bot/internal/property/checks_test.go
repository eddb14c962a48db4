package property_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/stretchr/testify/require"

	"tribo/bot/internal/command"
	"tribo/bot/internal/gamestore"
	"tribo/bot/internal/localdiscord"
	"tribo/bot/internal/rig"
	"tribo/engine"
	"tribo/engine/static"
)

// An interaction can be made on any rig, given the answer that came last there.
type interaction func(r *rig.Rig, last localdiscord.Answer) (localdiscord.Answer, error)

// interact makes an interaction, and checks every property after it.
func (g *randomGame) interact(user, path string, do interaction) localdiscord.Answer {
	g.Advance(time.Millisecond)
	a, err := do(g.Rig, g.last)
	require.NoError(g.t, err)
	require.False(g.t, rig.Failed(a), "the bot failed: %s", a.Content)
	before := g.game
	if g.last = a; a.ID != "" {
		g.t.Logf("  %.200q", g.Text(a.Message.Message))
		g.game = g.Game("table")
	}
	switch {
	case rig.Refused(a):
		require.True(g.t, a.Private, "a refusal is public")
		require.Equal(g.t, g.encode(before.Game), g.encode(g.game.Game), "a refusal changed the game")
	case g.game.Latest != before.Latest:
		g.accepted[path]++
		if at := slices.IndexFunc(g.own, func(c *command.Command) bool { return c.Path == path }); at >= 0 {
			g.latest = g.own[at]
		}
		g.checkEntries(before)
	}
	if g.twin != nil {
		g.twin.mirror(g, user, do, before)
	}
	if g.game.Latest != before.Latest {
		g.wait(0)
	}
	return a
}

// wait lets time pass, and the bot catch up.
func (g *randomGame) wait(d time.Duration) {
	if d > 0 {
		g.t.Logf("%s pass", d)
	}
	g.Advance(d)
	g.Settle()
	before := g.game
	if g.game = g.Game("table"); g.game.Latest != before.Latest {
		g.checkEntries(before)
	}
	for _, w := range g.game.Windows {
		require.True(g.t, w.Nudge || g.game.Paused || g.game.Deadline(w).After(g.Now()), "%s is overdue", w.Name)
	}
	if g.twin != nil {
		g.twin.wait(g, d)
	}
}

func (g *randomGame) encode(v any) string {
	data, err := json.Marshal(v)
	require.NoError(g.t, err)
	return string(data)
}

// checkEntries checks the entries that are new since an earlier game, and the game that they leave.
func (g *randomGame) checkEntries(before *gamestore.Campaign) {
	state := []byte(g.encode(before.State))
	for e, err := range g.game.Entries(gamestore.Range{From: before.Latest}) {
		require.NoError(g.t, err)
		if e.ID == before.Latest {
			continue
		}
		g.states[e.ID], state = state, nil // the state between two deadlines is never seen
		g.checkPostings(e)
		switch e.Kind {
		case engine.KindOf(engine.Undo{}):
			g.checkUndo(before)
		case engine.KindOf(engine.Assign{}), "engine.homecoming":
			clear(g.states) // undo leaves these as they are, and with them who is waited for
		}
	}
	g.checkLedger()
	require.NoError(g.t, g.game.Check())
}

// mayCauseDebt are the reasons for which Static may fall below zero. No other currency may.
var mayCauseDebt = []string{"lapse", "Compensation", "adjustment", "veto", "undo"}

func (g *randomGame) checkPostings(e *engine.Entry) {
	for _, p := range e.Postings {
		require.Positive(g.t, p.Amount)
		g.sums[p.From] -= p.Amount
		g.sums[p.To] += p.Amount
		if _, owned := g.system.Rules.Currency(p.From.Currency); owned && g.sums[p.From] < 0 {
			allowed := p.From.Currency == static.Static && slices.Contains(mayCauseDebt, p.Reason)
			require.True(g.t, allowed, "%s put %v in debt", p.Reason, p.From)
		}
	}
}

func (g *randomGame) checkLedger() {
	total := 0
	for _, balance := range g.game.Balances {
		total += balance
	}
	require.Zero(g.t, total, "the balances do not sum to zero")
	maps.DeleteFunc(g.sums, func(_ engine.Account, sum int) bool { return sum == 0 })
	require.Equal(g.t, g.sums, g.game.Balances, "the balances are not the journal's")
	held := map[engine.Account]int{}
	for _, h := range g.game.Holds {
		held[h.Account] += h.Amount
		require.LessOrEqual(g.t, held[h.Account], max(0, g.sums[h.Account]), "more of %v is held than owned", h.Account)
	}
}

// checkUndo requires the state from before the undone move, but for what time has done since.
func (g *randomGame) checkUndo(before *gamestore.Campaign) {
	for _, w := range g.game.Windows {
		if before.Window(w.ID) == nil && !g.game.Paused {
			require.WithinDuration(g.t, g.Now().Add(g.game.Settings.Window), g.game.Deadline(w), 0, "%s reopens without a full window", w.Name)
		}
	}
	if earlier := g.states[before.Undoable[len(before.Undoable)-1]]; earlier != nil {
		require.Equal(g.t, g.timeless(earlier), g.timeless([]byte(g.encode(g.game.State))), "undo did not restore the state")
	}
}

func (g *randomGame) timeless(state []byte) string {
	game, err := engine.Load(g.system.Rules, g.game.Table, state)
	require.NoError(g.t, err)
	for i, w := range game.Windows {
		game.Windows[i] = &engine.Window{ID: w.ID, Kind: w.Kind, Name: w.Name, For: w.For, GM: w.GM, Place: w.Place, Entry: w.Entry}
	}
	if s := game.Chapter.Schedule; s != nil && game.ChapterEnds().After(g.Now()) {
		s.Warned = false
	} else {
		game.Chapter.Schedule = nil
	}
	return g.encode(game.State)
}

func (g *randomGame) closable() []*engine.Window {
	return slices.DeleteFunc(slices.Clone(g.game.Windows), func(w *engine.Window) bool { return w.Nudge })
}

func (g *randomGame) skip(w *engine.Window) {
	if len(g.game.Faces) > 0 {
		g.order("/gm dice faces:none") // one that fits no die rightly refuses the skip
	}
	g.order(fmt.Sprint("/gm skip window:,", w.ID))
	require.Nil(g.t, g.game.Window(w.ID), "%s is open after a skip", w.Name)
}

// skipAndUndo shows that a window could close now, and leaves it open for the game to go on.
func (g *randomGame) skipAndUndo() {
	if windows := g.closable(); len(windows) > 0 {
		g.skip(oneOf(g.random, windows...))
		g.order("/gm undo")
	}
}

// closeAllWindows shows that nothing waits for ever: windows, and those they lead to, run out.
func (g *randomGame) closeAllWindows() {
	const most = 100
	if g.game.Paused {
		g.order("/gm resume")
	}
	bySkip := g.random.IntN(2) == 0
	for n := 0; len(g.closable()) > 0; n++ {
		w := g.closable()[0]
		require.Less(g.t, n, most, "%s never closes", w.Name)
		if bySkip {
			g.skip(w)
		} else {
			g.wait(g.game.Deadline(w).Sub(g.Now()))
		}
	}
}
