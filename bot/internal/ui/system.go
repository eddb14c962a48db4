package ui

import (
	"slices"
	"time"

	"tribo/engine"
)

// A System is how a rule system appears on Discord. Any function may be nil.
type System struct {
	Rules *engine.System
	// About explains the game in a few lines, for /help.
	About []Markup
	// Groups describes its top-level commands.
	Groups   []Group
	Commands []*Command

	// Board returns the system's part of the board and of /ledger show. All of it is public.
	Board func(v View) []Section
	// Status returns a character's public facts, as "5 Static" and "Doghouse".
	Status func(v View, c *engine.Character) []Markup
	// Window returns the buttons that answer a window and, for /tribo, what it is about. The
	// entry that opens it, its reminder and the inboxes of those it waits for all carry them.
	Window func(v View, w *engine.Window) Card
	// Card returns any other buttons that an entry's message should have now. It is asked again
	// as the game moves on, and once none is left, its lines say how things ended.
	Card func(v View, e *engine.Entry) (Card, error)
	// Inbox returns what only this user should see in /tribo, and what they can do now.
	Inbox func(v View) (Card, error)
}

// A Group is a top-level command that has subcommands.
type Group struct{ Name, Help string }

// A Section is a heading and its facts, one a line. With no lines it is left out.
type Section struct {
	Heading Markup
	Lines   []Markup
}

// A Card is some facts and the buttons that go with them.
type Card struct {
	Lines   []Markup
	Buttons []Button
}

// Say adds a line, as [Format] makes it.
func (c *Card) Say(format string, args ...any) { c.Lines = append(c.Lines, Format(format, args...)) }

// Offer adds buttons if they apply.
func (c *Card) Offer(applies bool, buttons ...Button) {
	if applies {
		c.Buttons = append(c.Buttons, buttons...)
	}
}

// A View is a game as someone sees it.
type View struct {
	// Game is nil in a channel that has none.
	Game    *engine.Game
	Journal engine.Journal
	// User is empty for what the whole table sees.
	User  engine.User
	Place engine.Place
	Now   time.Time
}

// IsGM reports whether the viewer is a GM.
func (v View) IsGM() bool { return v.Game.IsGM(v.User) }

// Mine lists the viewer's characters.
func (v View) Mine() []*engine.Character { return v.Game.PlayedBy(v.User) }

// Any reports whether something is true of one of the viewer's characters.
func (v View) Any(test func(c *engine.Character) bool) bool {
	return slices.ContainsFunc(v.Mine(), test)
}

// Concerns reports whether a character's buttons belong in this view: a public one has everyone's,
// and a private one has the viewer's own and, for a GM, those of empty seats.
func (v View) Concerns(id engine.CharacterID) bool {
	return v.User == "" || v.Game.Plays(v.User, id) || v.IsGM() && v.Game.Seats[id] == 0
}
