package ui

import (
	"slices"

	"tribo/bot/internal/discord"
	"tribo/bot/internal/notice"
	"tribo/engine"
)

// card gathers an entry's buttons: those of the windows that it opened or called to, then its own.
func (rd *Renderer) card(v View, e *engine.Entry, calls []engine.Call) (Panel, error) {
	system := rd.Screens(v.Game)
	v.Place = e.Place
	windows := slices.DeleteFunc(slices.Clone(v.Game.Windows), func(w *engine.Window) bool {
		opened := !w.Nudge && w.Entry == e.ID.Number
		return !opened && !slices.ContainsFunc(calls, func(c engine.Call) bool { return c.Window == w.ID })
	})
	var card Panel
	for _, w := range windows {
		for _, b := range rd.Window(v, w).Buttons {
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
	return Panel{Lines: own.Lines, Buttons: append(card.Buttons, own.Buttons...)}, err
}

// Window returns what a system shows of a window.
func (rd *Renderer) Window(v View, w *engine.Window) Panel {
	if window := rd.Screens(v.Game).Window; window != nil {
		return window(v, w)
	}
	return Panel{}
}

// Card is a posted message as it should stand now. One that has lost its buttons says how it ended.
func (rd *Renderer) Card(v View, s notice.Subject) (discord.Message, error) {
	if s.Entry == 0 {
		m, open, err := rd.Post(v, s)
		if !open {
			m = discord.Message{Content: "-# ⏰ This reminder has been dealt with."}
		}
		m.Pings = nil
		return m, err
	}
	e, err := v.Journal.Entry(engine.EntryID{Number: s.Entry})
	if err != nil {
		return discord.Message{}, err
	}
	m, err := rd.Result(v, e, s.Calls)
	m.Pings = nil
	if err != nil || !OnlyRollsAgain(m) {
		return m, err
	}
	ending, err := rd.ending(v, e)
	r := rd.Told(v.Game, e, "")
	r.Lines, r.Buttons = append(r.Lines, ending...), rd.Bind(v, r.Buttons)
	return r.message(nil), err
}

// ending says what became of an entry: in the system's words, or else those of its last amendment.
func (rd *Renderer) ending(v View, e *engine.Entry) ([]Markup, error) {
	fate, err := engine.FateOf(v.Journal, e.ID.Number)
	if err != nil {
		return nil, err
	}
	card, err := rd.card(v, e, nil)
	switch {
	case fate.Undone:
		card.Lines = []Markup{"Undone by the GM"}
	case fate.Vetoed:
		card.Lines = []Markup{"Vetoed by the GM"}
	case len(card.Lines) > 0:
	case len(fate.Amendments) > 0:
		card.Lines = []Markup{rd.Prose(v.Game.Gist(fate.Amendments[len(fate.Amendments)-1]))}
	default:
		card.Lines = []Markup{"Settled"}
	}
	return []Markup{"-# ✔ " + Join(card.Lines, " ")}, err
}
