package ui

import (
	"slices"

	"tribo/bot/internal/discord"
	"tribo/engine"
)

// Inbox is the button that opens /tribo.
var Inbox = Press("My moves", "tribo")

// Board is a game's pinned message.
func (rd *Renderer) Board(v View) discord.Message {
	buttons := []Button{Inbox.Primary()}
	for _, w := range v.Game.Windows {
		if w.Priority > 0 {
			buttons = append(buttons, rd.Window(v, w).Buttons...)
		}
	}
	r := Reply{Title: Heading(v.Game), Lines: rd.Overview(v), Buttons: rd.Bind(v, buttons), Public: true}
	return r.message(nil)
}

// Heading is a game's name and chapter.
func Heading(g *engine.Game) Markup { return Format("%s · %s", g.Name, g.ChapterName()) }

// Overview is all that the table may know of a game's state, with who is waited for first.
func (rd *Renderer) Overview(v View) []Markup {
	v.User = ""
	sections := []Section{{Lines: rd.awaited(v.Game)}}
	if board := rd.Screens(v.Game).Board; board != nil {
		sections = append(sections, board(v)...)
	}
	cast := Section{Heading: "Characters"}
	for _, who := range v.Game.Cast() {
		cast.Lines = append(cast.Lines, rd.Status(v, who))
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

func (rd *Renderer) awaited(g *engine.Game) []Markup {
	// Offers can be many, and must not push the balances off the board.
	const most = 8
	var lines []Markup
	windows := slices.DeleteFunc(slices.Clone(g.Windows), func(w *engine.Window) bool { return w.Nudge })
	slices.SortStableFunc(windows, func(a, b *engine.Window) int { return b.Priority - a.Priority })
	for _, w := range windows[:min(most, len(windows))] {
		lines = append(lines, rd.Awaited(g, w)...)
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
func (rd *Renderer) Awaited(g *engine.Game, w *engine.Window) []Markup {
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
	return []Markup{line, rd.Closes(g, w)}
}

// Status is a character's line on the board.
func (rd *Renderer) Status(v View, who *engine.Character) Markup {
	var facts []Markup
	if status := rd.Screens(v.Game).Status; status != nil {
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
