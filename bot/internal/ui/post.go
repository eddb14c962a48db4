package ui

import (
	"slices"
	"strings"

	"tribo/bot/internal/discord"
	"tribo/bot/internal/notice"
	"tribo/engine"
)

// Post puts a public message into words, with the buttons that it should have now. It reports
// false for a reminder that is no longer needed.
func (rd *Renderer) Post(v View, s notice.Subject) (discord.Message, bool, error) {
	switch {
	case s.Entry != 0:
		e, err := v.Journal.Entry(engine.EntryID{Number: s.Entry})
		if err != nil {
			return discord.Message{}, false, err
		}
		m, err := rd.Result(v, e, s.Calls)
		return m, true, err
	case len(s.Calls) > 0:
		return rd.reminder(v, s.Calls[0])
	}
	line := Format("⏰ %s ends by itself on %s. Make any last claims before then.", v.Game.ChapterName(), Date(v.Game.ChapterEnds()))
	return Reply{Lines: []Markup{line}, Public: true}.message(nil), v.Game.Chapter.Schedule != nil, nil
}

// Told is what a user may see of an entry, as a reply. With no user it is public.
func (rd *Renderer) Told(g *engine.Game, e *engine.Entry, u engine.User) Reply {
	seen := g.Visible(e, u)
	return Reply{Title: Escape(seen.Title), Lines: rd.Tell(g, seen), Buttons: RollAgain(e), Public: u == ""}
}

// Result is the public message of an entry, which pings those whom it calls.
func (rd *Renderer) Result(v View, e *engine.Entry, calls []engine.Call) (discord.Message, error) {
	card, err := rd.card(v, e, calls)
	if err != nil {
		return discord.Message{}, err
	}
	var tail []Markup
	var pings []string
	for _, call := range calls {
		if w := v.Game.Window(call.Window); w != nil {
			who, users := called(v.Game, call, w)
			tail, pings = append(tail, rd.waiting(v.Game, w, call, who, w.Group || w.Entry != e.ID.Number || e.Title != "")), append(pings, users...)
		}
	}
	if who, users := mentions(v.Game, unpinged(v.Game, v.Game.Pinged(e), pings)); who != "" {
		tail, pings = append(tail, "-# 🔔 "+who), append(pings, users...)
	}
	r := rd.Told(v.Game, e, "")
	r.Lines = append(r.Lines, rd.progress(v, e)...)
	r.Buttons = rd.Bind(v, slices.Concat(card.Buttons, r.Buttons))
	return ping(r.message(tail), pings), nil
}

func (rd *Renderer) reminder(v View, call engine.Call) (discord.Message, bool, error) {
	w := v.Game.Window(call.Window)
	if w == nil {
		return discord.Message{}, false, nil
	}
	who, users := called(v.Game, call, w)
	line := Format("⏰ %s: still waiting for %s. %s", w.Name, who, rd.Closes(v.Game, w))
	if w.Nudge {
		line = Format("⏰ %s, %s. %s.", w.Name, who, rd.Prose(w.Default))
	}
	link, err := Link(v, w.Entry)
	if link != "" {
		line += " [See the card](" + link + ")"
	}
	r := Reply{Buttons: rd.Bind(v, rd.Window(v, w).Buttons), Public: true}
	return ping(r.message([]Markup{line}), users), true, err
}

// Link is the address of an entry's post, or empty if it has none.
func Link(v View, entry int) (Markup, error) {
	receipt, err := v.Journal.Receipt(entry)
	if receipt.Message == "" {
		return "", err
	}
	return Format("https://discord.com/channels/%s/%s/%s", v.ID.Guild, receipt.Place, receipt.Message), err
}

// called mentions those of a call for whom a window still waits.
func called(g *engine.Game, call engine.Call, w *engine.Window) (who Markup, users []string) {
	var people []engine.Person
	waiting := g.Waiting(w)
	for _, id := range call.Characters {
		if slices.Contains(waiting.Characters, id) {
			people = append(people, g.Seats[id])
		}
	}
	if call.GM && waiting.GM {
		people = append(people, g.PingedGMs()...)
	}
	return mentions(g, people)
}

// unpinged leaves out the people who are among some users.
func unpinged(g *engine.Game, people []engine.Person, users []string) []engine.Person {
	return slices.DeleteFunc(people, func(p engine.Person) bool { return slices.Contains(users, string(g.People[p])) })
}

// progress is how the windows that an entry opened stand now.
func (rd *Renderer) progress(v View, e *engine.Entry) (lines []Markup) {
	for _, w := range v.Game.Windows {
		if w.Entry == e.ID.Number {
			lines = append(lines, rd.Window(v, w).Progress...)
		}
	}
	return lines
}

func mentions(g *engine.Game, people []engine.Person) (who Markup, users []string) {
	var mentions []Markup
	for i, person := range people {
		if slices.Index(people, person) == i {
			mentions, users = append(mentions, Mention(g, person)), append(users, string(g.People[person]))
		}
	}
	return Join(mentions, " "), users
}

func (rd *Renderer) waiting(g *engine.Game, w *engine.Window, call engine.Call, who Markup, named bool) Markup {
	switch {
	case who == "":
		return Format("⏳ %s. %s", w.Name, rd.Closes(g, w))
	case len(call.Characters) < len(g.Waiting(w).Characters):
		return Format("⏳ %s: now also waiting for %s. %s", w.Name, who, rd.Closes(g, w))
	case named:
		return Format("⏳ %s: waiting for %s. %s", w.Name, who, rd.Closes(g, w))
	}
	return Format("⏳ Waiting for %s. %s", who, rd.Closes(g, w))
}

// Closes says when a window closes, and what happens then.
func (rd *Renderer) Closes(g *engine.Game, w *engine.Window) Markup {
	if g.Paused {
		return "The clock is stopped."
	}
	return Format("Closes %s; then %s.", g.Deadline(w), rd.Prose(w.Default))
}

// ping lists the users whose mention has found room in a message.
func ping(m discord.Message, users []string) discord.Message {
	for _, user := range users {
		if len(m.Pings) < discord.MaxPings && !slices.Contains(m.Pings, user) && strings.Contains(m.Content, "<@"+user+">") {
			m.Pings = append(m.Pings, user)
		}
	}
	return m
}
