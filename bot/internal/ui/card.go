package ui

import (
	"slices"
	"time"

	"tribo/bot/internal/discord"
	"tribo/bot/internal/keeper"
	"tribo/engine"
)

// card gathers an entry's buttons: those of the windows that it opened or called to, then its own.
func (t *Table) card(v View, e *engine.Entry, calls []engine.Call) (Card, error) {
	system := t.System(v.Game.SystemKey)
	v.Place = e.Place
	windows := slices.DeleteFunc(slices.Clone(v.Game.Windows), func(w *engine.Window) bool {
		opened := !w.Nudge && w.Entry == e.ID.Number
		return !opened && !slices.ContainsFunc(calls, func(c engine.Call) bool { return c.Window == w.ID })
	})
	var card Card
	for _, w := range windows {
		for _, b := range t.Window(v, w).Buttons {
			if slices.ContainsFunc(windows, func(other *engine.Window) bool { return other != w && other.Kind == w.Kind }) {
				b.Label += ": " + w.Name
			}
			card.Offer(true, b)
		}
	}
	if system.Card == nil {
		return card, nil
	}
	own, err := system.Card(v, e)
	return Card{own.Lines, append(card.Buttons, own.Buttons...)}, err
}

// Window returns what a system shows of a window.
func (t *Table) Window(v View, w *engine.Window) Card {
	if window := t.System(v.Game.SystemKey).Window; window != nil {
		return window(v, w)
	}
	return Card{}
}

// Card is a posted message as it should stand now. One that has lost its buttons says how it ended.
func (t *Table) Card(c *keeper.Campaign, s keeper.Subject, now time.Time) (discord.Message, error) {
	if s.Entry == 0 {
		m, open, err := t.Post(c, s, now)
		if !open {
			m = discord.Message{Content: "-# ⏰ This reminder has been dealt with."}
		}
		m.Pings = nil
		return m, err
	}
	e, err := c.Entry(engine.EntryID{Number: s.Entry})
	if err != nil {
		return discord.Message{}, err
	}
	m, err := t.Result(c, e, s.Calls, now)
	if m.Pings = nil; err != nil || len(m.Rows) > 0 {
		return m, err
	}
	ending, err := t.ending(Public(c, now), e)
	r := t.Told(c.Game, e, "")
	r.Lines = append(r.Lines, ending...)
	return r.message(nil), err
}

// ending says what became of an entry: in the system's words, or else those of its last amendment.
func (t *Table) ending(v View, e *engine.Entry) ([]Markup, error) {
	fate, err := engine.FateOf(v.Journal, e.ID.Number)
	if err != nil {
		return nil, err
	}
	card, err := t.card(v, e, nil)
	switch {
	case fate.Undone:
		card.Lines = []Markup{"Undone by the GM"}
	case fate.Vetoed:
		card.Lines = []Markup{"Vetoed by the GM"}
	case len(card.Lines) > 0:
	case len(fate.Amendments) > 0:
		card.Lines = []Markup{t.Prose(fate.Amendments[len(fate.Amendments)-1].Gist())}
	default:
		card.Lines = []Markup{"Settled"}
	}
	return []Markup{"-# ✔ " + Join(card.Lines, " ")}, err
}
