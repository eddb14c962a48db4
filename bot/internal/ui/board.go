package ui

import (
	"slices"
	"time"

	"tribo/bot/internal/discord"
	"tribo/bot/internal/keeper"
	"tribo/engine"
)

// Inbox is the button that opens /tribo.
var Inbox = Press("My moves", "tribo")

// Board is a game's pinned message.
func (t *Table) Board(c *keeper.Campaign, now time.Time) discord.Message {
	v := Public(c, now)
	buttons := []Button{Inbox.Primary()}
	for _, w := range c.Windows {
		if w.Priority > 0 {
			buttons = append(buttons, t.Window(v, w).Buttons...)
		}
	}
	r := Reply{Title: Heading(c.Game), Lines: t.Overview(v), Buttons: t.Bind(c.ID.Game, c.Game, buttons), Public: true}
	return r.message(nil)
}

// Heading is a game's name and chapter.
func Heading(g *engine.Game) Markup { return Format("%s · %s", g.Name, g.ChapterName()) }

// Overview is all that the table may know of a game's state, with who is waited for first.
func (t *Table) Overview(v View) []Markup {
	v.User = ""
	sections := []Section{{Lines: t.awaited(v.Game)}}
	if board := t.System(v.Game.SystemKey).Board; board != nil {
		sections = append(sections, board(v)...)
	}
	cast := Section{Heading: "Characters"}
	for _, who := range v.Game.Members() {
		cast.Lines = append(cast.Lines, t.Status(v, who))
	}
	if len(cast.Lines) == 0 {
		cast.Lines = []Markup{"None yet. Join with `/character create`."}
	}
	scenes := Section{Heading: "Scenes"}
	for _, s := range v.Game.Scenes {
		scenes.Lines = append(scenes.Lines, Format("<#%s> %s", s.Place, s.Name))
	}
	return Flatten(append(sections, cast, scenes)...)
}

func (t *Table) awaited(g *engine.Game) []Markup {
	// Offers can be many, and must not push the balances off the board.
	const most = 8
	var lines []Markup
	windows := slices.DeleteFunc(slices.Clone(g.Windows), func(w *engine.Window) bool { return w.Nudge })
	slices.SortStableFunc(windows, func(a, b *engine.Window) int { return b.Priority - a.Priority })
	for _, w := range windows[:min(most, len(windows))] {
		lines = append(lines, t.Awaited(g, w)...)
	}
	switch {
	case len(windows) > most:
		lines = append(lines, Format("⏳ %d more: see `/tribo`.", len(windows)-most))
	case len(windows) == 0:
		lines = append(lines, "Nothing is waiting.")
	}
	if g.Paused {
		lines = append(lines, "⏸️ The game is paused.")
	} else if g.Chapter.Schedule != nil {
		lines = append(lines, Format("%s ends %s.", g.ChapterName(), g.ChapterEnds()))
	}
	return lines
}

// Awaited says whom a window waits for, and until when.
func (t *Table) Awaited(g *engine.Game, w *engine.Window) []Markup {
	var names []string
	call := g.Waiting(w)
	for _, id := range call.Characters {
		names = append(names, g.Character(id).Name)
	}
	if call.GM {
		names = append(names, "the GM")
	}
	line := Format("⏳ **%s**", w.Name)
	if len(names) > 0 {
		line += Format(": waiting for %s", engine.List(names, "and"))
	}
	return []Markup{line, t.Closes(g, w)}
}

// Status is a character's line on the board.
func (t *Table) Status(v View, who *engine.Character) Markup {
	var facts []Markup
	if status := t.System(v.Game.SystemKey).Status; status != nil {
		facts = status(v, who)
	}
	switch {
	case !who.Back.IsZero():
		facts = append(facts, Format("away, back %s", who.Back))
	case who.Status != engine.Active:
		facts = append(facts, Escape(string(who.Status)))
	case v.Game.Seats[who.ID] == 0:
		facts = append(facts, "empty seat")
	}
	return Format("**%s** %s", who, Join(facts, " · "))
}
