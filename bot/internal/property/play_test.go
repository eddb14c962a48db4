package property_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"tribo/bot/internal/command"
	"tribo/bot/internal/discord"
	"tribo/bot/internal/gamestore"
	"tribo/bot/internal/localdiscord"
	"tribo/bot/internal/referee"
	"tribo/bot/internal/rig"
	"tribo/engine"
)

// A randomGame is a table of people who know no rules: they go by what the bot shows them.
type randomGame struct {
	*rig.Rig
	t      testing.TB
	random *rand.Rand
	system *command.System
	// own and common are the commands to try, and latest is the last of its own to be accepted.
	own, common     []*command.Command
	latest          *command.Command
	examples        map[string][]localdiscord.Arg
	accepted, tried map[string]int

	game   *gamestore.Campaign // as last stored
	last   localdiscord.Answer
	sums   map[engine.Account]int    // of all postings so far
	states map[engine.EntryID][]byte // before each entry
	twin   *twin
}

var randomPlayers = []string{"vex", "moth", "juno", "kit"}

func seatRandomTable(t testing.TB, system *command.System) *rig.Rig {
	r := rig.New(t, rig.Options{Direct: true})
	r.Seat("table", system.Rules.Key, "Vex", "Moth", "Juno", "Kit")
	r.Channel("table/aside")
	return r
}

func newRandomGame(t testing.TB, system *command.System) *randomGame {
	g := &randomGame{
		Rig: seatRandomTable(t, system), t: t, system: system, accepted: map[string]int{}, tried: map[string]int{},
		examples: map[string][]localdiscord.Arg{}, states: map[engine.EntryID][]byte{},
	}
	g.game = g.Game("table")
	g.sums = g.Game("table").Balances
	for _, cmd := range referee.Registry().Commands() {
		switch {
		case cmd.System() == system:
			g.own = append(g.own, cmd)
		case cmd.System() == nil && staysAtTable(cmd):
			g.common = append(g.common, cmd)
		default:
			continue
		}
		g.learn(cmd)
	}
	return g
}

// staysAtTable leaves out the commands that make, move or erase a game, or change who runs it.
func staysAtTable(c *command.Command) bool {
	return c.Path == "game settings" || c.Top() != "game" && c.Top() != "privacy"
}

func (g *randomGame) step() {
	if g.twin != nil {
		g.twin.sealSomething(g)
	}
	switch n := g.random.IntN(100); {
	case n < 20 && g.latest != nil:
		g.try(g.latest) // people follow suit: a second proposal, a rival bid
		g.latest = nil
	case n < 24:
		g.try(oneOf(g.random, g.own...))
	case n < 42:
		drawn := []*command.Command{oneOf(g.random, g.own...), oneOf(g.random, g.own...), oneOf(g.random, g.own...)}
		g.try(slices.MinFunc(drawn, func(a, b *command.Command) int { return g.staleness(a.Path) - g.staleness(b.Path) }))
	case n < 76:
		g.useInbox()
	case n < 81:
		g.pressInChannel()
	case n < 87:
		if cmd := oneOf(g.random, g.common...); cmd.Path != "character retire" || len(g.game.Members()) > 2 {
			g.try(cmd)
		}
	case n < 93:
		g.fund()
	case n < 97:
		g.skipAndUndo()
	case n < 98:
		for range 1 + g.random.IntN(4) {
			g.send("gm", "table", "gm undo")
		}
	default:
		g.wait(time.Duration(1+g.random.IntN(50)) * time.Hour)
	}
}

// try has a few people type a command, until the bot takes it or repeats itself.
func (g *randomGame) try(cmd *command.Command) {
	g.tried[cmd.Path]++
	for refusal, n := "", 0; n < 4; n++ {
		user, place := g.someone(), g.somewhere()
		if cmd.Who == command.GM && g.random.IntN(10) > 0 {
			user = "gm"
		}
		a := g.send(user, place, cmd.Path, g.fillIn(user, place, cmd)...)
		if !rig.Refused(a) || a.Content == refusal {
			g.follow(user, a)
			return
		}
		refusal = a.Content
	}
}

// someone is a user, and most likely one who is waited for.
func (g *randomGame) someone() string {
	users := append([]string{"gm", "gm"}, randomPlayers...)
	for _, w := range g.game.Windows {
		for _, id := range g.game.Waiting(w).Characters {
			name := g.Discord.User(string(g.game.People[g.game.Seats[id]])).Name
			users = append(users, name, name, name)
		}
	}
	return oneOf(g.random, users...)
}

func (g *randomGame) somewhere() string {
	return oneOf(g.random, "table", "table", "table", "table/aside")
}

// fund keeps the table from running dry.
func (g *randomGame) fund() {
	args := []localdiscord.Arg{{Name: "amount", Value: "4"}, {Name: "reason", Value: "funds"}}
	for _, who := range g.game.Members() {
		if g.random.IntN(2) == 0 {
			g.send("gm", "table", "gm adjust", append(args, localdiscord.Arg{Name: "character", Value: who.Name})...)
		}
	}
}

func (g *randomGame) useInbox() {
	user := g.someone()
	if inbox := g.send(user, g.somewhere(), "tribo"); len(inbox.Rows) > 0 {
		g.follow(user, g.press(user, inbox.Message))
	}
}

// pressInChannel presses a button of the board or of a recent card.
func (g *randomGame) pressInChannel() {
	cards := slices.DeleteFunc(g.Channel(g.somewhere()).Messages(), func(m localdiscord.Message) bool { return len(m.Rows) == 0 })
	if user := g.someone(); len(cards) > 0 {
		g.follow(user, g.press(user, oneOf(g.random, cards[max(0, len(cards)-4):]...)))
	}
}

// follow answers the bot's questions, and confirms its previews.
func (g *randomGame) follow(user string, a localdiscord.Answer) {
	for range 4 {
		switch {
		case a.Modal != nil:
			a = g.submit(user, a.Modal)
		case a.Private && len(a.Rows) > 0 && !strings.HasSuffix(firstControl(a.Rows[0]), "|tribo"):
			a = g.press(user, a.Message)
		default:
			return
		}
	}
}

func firstControl(row discord.Row) string {
	if row.Select != nil {
		return row.Select.CustomID
	}
	return row.Buttons[0].CustomID
}

// pathOf is the command that a button, menu or form runs.
func pathOf(customID string) string { return strings.Split(customID, "|")[1] }

// press uses one of a message's buttons or lines of a menu. It favours the least stale, since a
// button that is seldom on show leads deepest.
func (g *randomGame) press(user string, m localdiscord.Message) localdiscord.Answer {
	type control struct{ id, value string }
	var controls []control
	for _, row := range m.Rows {
		for _, b := range row.Buttons {
			controls = append(controls, control{id: b.CustomID})
		}
		if row.Select != nil {
			for _, option := range row.Select.Options {
				controls = append(controls, control{row.Select.CustomID, option.Value})
			}
		}
	}
	g.random.Shuffle(len(controls), func(i, j int) { controls[i], controls[j] = controls[j], controls[i] })
	c := controls[0]
	if g.random.IntN(6) > 0 {
		c = slices.MinFunc(controls, func(a, b control) int { return g.staleness(pathOf(a.id)) - g.staleness(pathOf(b.id)) })
	}
	g.tried[pathOf(c.id)]++
	g.t.Logf("%s presses %s %s", user, c.id, c.value)
	return g.interact(user, pathOf(c.id), func(r *rig.Rig, _ localdiscord.Answer) (localdiscord.Answer, error) {
		m := m
		if m.Channel = r.Channel(m.Channel.Name); c.value != "" {
			return r.User(user).Pick(m, c.id, c.value)
		}
		return r.User(user).Click(m, c.id)
	})
}

// staleness is low for a move of the system's own that has seldom been made or tried.
func (g *randomGame) staleness(path string) int {
	if slices.ContainsFunc(g.system.Commands, func(c *command.Command) bool { return c.Path == path && c.Move != nil }) {
		return 2*g.accepted[path] + g.tried[path]
	}
	return math.MaxInt32
}

func (g *randomGame) submit(user string, form *discord.Modal) localdiscord.Answer {
	inputs := g.fillForm(form)
	g.t.Logf("%s fills in %v", user, inputs)
	return g.interact(user, pathOf(form.CustomID), func(r *rig.Rig, opened localdiscord.Answer) (localdiscord.Answer, error) {
		return r.User(user).Submit(opened, inputs...)
	})
}

func (g *randomGame) send(user, place, path string, args ...localdiscord.Arg) localdiscord.Answer {
	g.t.Logf("%s in %s: /%s %v", user, place, path, args)
	return g.interact(user, path, func(r *rig.Rig, _ localdiscord.Answer) (localdiscord.Answer, error) {
		return r.User(user).Command(r.Channel(place), path, args...)
	})
}

// order has the GM type a line that must be accepted.
func (g *randomGame) order(line string) {
	path, args, err := g.Discord.Parse(line)
	if err != nil || rig.Refused(g.send("gm", "table", path, args...)) {
		g.t.Fatalf("%s was not accepted: %v %s", line, err, g.last.Content)
	}
}
