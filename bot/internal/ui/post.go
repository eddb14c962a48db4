package ui

import (
	"slices"
	"strings"
	"time"

	"tribo/bot/internal/discord"
	"tribo/bot/internal/keeper"
	"tribo/engine"
)

// Public is a game as the whole table sees it.
func Public(c *keeper.Campaign, now time.Time) View {
	return View{Game: c.Game, Journal: c, Place: c.Home(), Now: now}
}

// Post puts a public message into words, with the buttons that it should have now. It reports
// false for a reminder that is no longer needed.
func (t *Table) Post(c *keeper.Campaign, s keeper.Subject, now time.Time) (discord.Message, bool, error) {
	switch {
	case s.Entry != 0:
		e, err := c.Entry(engine.EntryID{Number: s.Entry})
		if err != nil {
			return discord.Message{}, false, err
		}
		m, err := t.Result(c, e, s.Calls, now)
		return m, true, err
	case len(s.Calls) > 0:
		return t.reminder(c, s.Calls[0], now)
	}
	line := Format("⏰ %s ends by itself on %s. Make any last claims before then.", c.ChapterName(), Date(c.ChapterEnds()))
	return Reply{Lines: []Markup{line}, Public: true}.message(nil), c.Chapter.Schedule != nil, nil
}

// Told is what a user may see of an entry, as a reply. With no user it is public.
func (t *Table) Told(g *engine.Game, e *engine.Entry, u engine.User) Reply {
	return Reply{Title: Escape(e.Title), Lines: t.Tell(g, g.Visible(e, u)), Public: u == ""}
}

// Receipt privately tells a move's maker what it did, secrets included.
func (c *Call) Receipt(e *engine.Entry) discord.Message {
	r := c.Table.Told(c.Game, e, c.User)
	if c.Interaction.MessagePrivate {
		r.Buttons = []Button{Inbox}
	}
	return c.Message(r)
}

// Result is the public message of an entry, which pings those whom it calls.
func (t *Table) Result(c *keeper.Campaign, e *engine.Entry, calls []engine.Call, now time.Time) (discord.Message, error) {
	card, err := t.card(Public(c, now), e, calls)
	if err != nil {
		return discord.Message{}, err
	}
	var tail []Markup
	var pings []string
	for _, call := range calls {
		if w := c.Window(call.Window); w != nil {
			who, users := called(c.Game, call, w)
			tail, pings = append(tail, t.waiting(c.Game, w, call, who, w.Group || w.Entry != e.ID.Number || e.Title != "")), append(pings, users...)
		}
	}
	r := t.Told(c.Game, e, "")
	r.Buttons = t.Bind(c.ID.Game, c.Game, card.Buttons)
	return ping(r.message(tail), pings), nil
}

func (t *Table) reminder(c *keeper.Campaign, call engine.Call, now time.Time) (discord.Message, bool, error) {
	w := c.Window(call.Window)
	if w == nil {
		return discord.Message{}, false, nil
	}
	who, users := called(c.Game, call, w)
	line := Format("⏰ %s: still waiting for %s. %s", w.Name, who, t.Closes(c.Game, w))
	if w.Nudge {
		line = Format("⏰ %s, %s. %s.", w.Name, who, t.Prose(w.Default))
	}
	link, err := Link(c, w.Entry)
	if link != "" {
		line += " [See the card](" + link + ")"
	}
	r := Reply{Buttons: t.Bind(c.ID.Game, c.Game, t.Window(Public(c, now), w).Buttons), Public: true}
	return ping(r.message([]Markup{line}), users), true, err
}

// Link is the address of an entry's post, or empty if it has none.
func Link(c *keeper.Campaign, entry int) (Markup, error) {
	receipt, err := c.Receipt(entry)
	if receipt.Message == "" {
		return "", err
	}
	return Format("https://discord.com/channels/%s/%s/%s", c.ID.Guild, receipt.Place, receipt.Message), err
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
		people = append(people, g.GMs...)
	}
	var mentions []Markup
	for i, person := range people {
		if slices.Index(people, person) == i {
			mentions, users = append(mentions, Mention(g, person)), append(users, string(g.People[person]))
		}
	}
	return Join(mentions, " "), users
}

func (t *Table) waiting(g *engine.Game, w *engine.Window, call engine.Call, who Markup, named bool) Markup {
	switch {
	case who == "":
		return Format("⏳ %s. %s", w.Name, t.Closes(g, w))
	case len(call.Characters) < len(g.Waiting(w).Characters):
		return Format("⏳ %s: now also waiting for %s. %s", w.Name, who, t.Closes(g, w))
	case named:
		return Format("⏳ %s: waiting for %s. %s", w.Name, who, t.Closes(g, w))
	}
	return Format("⏳ Waiting for %s. %s", who, t.Closes(g, w))
}

// Closes says when a window closes, and what happens then.
func (t *Table) Closes(g *engine.Game, w *engine.Window) Markup {
	if g.Paused {
		return "The clock is stopped."
	}
	return Format("Closes %s; then %s.", g.Deadline(w), t.Prose(w.Default))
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
