package engine

import (
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"tribo/engine/dice"
)

// A Note is one fact of an entry, in plain words. It reads as its fields stand, and has no closing
// full stop.
type Note struct {
	Text   string    `json:"text,omitempty"`
	Person Person    `json:"person,omitempty"`
	Time   time.Time `json:"time,omitzero"`
	// Quote is a user's own words.
	Quote string     `json:"quote,omitempty"`
	Dice  []dice.Die `json:"dice,omitempty"`
	// Result is what the dice come to.
	Result string `json:"result,omitempty"`
	// Private keeps the note to the GMs, the move's maker and the players of the characters in To.
	Private bool          `json:"private,omitempty"`
	To      []CharacterID `json:"to,omitempty"`

	play *Play
}

// Say adds a note to the entry. A *Character among the arguments gets the entry in its history.
func (p *Play) Say(format string, args ...any) *Note {
	for _, arg := range args {
		if c, ok := arg.(*Character); ok {
			p.involve(c.ID)
		}
	}
	n := &Note{Text: fmt.Sprintf(format, args...), play: p}
	p.entry.Notes = append(p.entry.Notes, n)
	return n
}

// Show adds a note of nothing but dice and what they come to.
func (p *Play) Show(thrown []dice.Die, result string) *Note { return p.Say("").Showing(thrown, result) }

// Quoting adds a user's words, which may be empty. Too many refuse the move.
func (n *Note) Quoting(words string) *Note {
	if utf8.RuneCountInString(words) > MaxText {
		n.play.fail(Refuse("A text has at most %d characters. Shorten it.", MaxText))
	}
	n.Quote = words
	return n
}

// Showing adds dice and what they come to.
func (n *Note) Showing(thrown []dice.Die, result string) *Note {
	n.Dice, n.Result = slices.Clone(thrown), result
	return n
}

// At ends the note with a moment, which reads as "on 3 May at 20:00".
func (n *Note) At(t time.Time) *Note {
	n.Time = t.UTC().Truncate(time.Second)
	return n
}

// Naming ends the note with a person.
func (n *Note) Naming(p Person) *Note {
	n.Person = p
	return n
}

// OnlyFor makes the note private. A move with such a note is answered privately.
func (n *Note) OnlyFor(readers ...CharacterID) *Note {
	n.Private, n.To = true, readers
	return n
}

// Confidential reports whether any part of the entry is hidden from the table.
func (e *Entry) Confidential() bool {
	return slices.ContainsFunc(e.Notes, func(n *Note) bool { return n.Private })
}

// Privy reports whether a user may see a secret of the given characters: GMs and their players may.
func (g *Game) Privy(u User, owners ...CharacterID) bool {
	person := g.Person(u)
	return g.isGM(person) || slices.ContainsFunc(owners, func(id CharacterID) bool { return g.plays(person, id) })
}

// Visible returns what a user may see of an entry, or nil if they may not know of it. The empty
// user stands for the whole table.
func (g *Game) Visible(e *Entry, u User) *Entry {
	maker := e.By != 0 && g.Person(u) == e.By
	seen := *e
	seen.Move, seen.Data = nil, nil
	seen.Notes = slices.DeleteFunc(slices.Clone(e.Notes), func(n *Note) bool {
		return n.Private && !maker && !g.Privy(u, n.To...)
	})
	if e.ID.Sealed() && len(seen.Notes) == 0 {
		return nil
	}
	return &seen
}

// Gist is the entry in a few words. It holds nothing private, unless the whole entry is sealed.
func (e *Entry) Gist() string {
	if e.Title != "" {
		return e.Title
	}
	for _, n := range e.Notes {
		if n.Text == "" || n.Private && !e.ID.Sealed() {
			continue
		}
		if n.Person == 0 && n.Time.IsZero() {
			return n.Text
		}
		// The note's last clause leads up to a person or a time, which a gist leaves out.
		if cut := max(strings.LastIndex(n.Text, ", "), strings.LastIndex(n.Text, ". ")); cut > 0 {
			return n.Text[:cut]
		}
		return n.Text + "…"
	}
	return "A roll"
}
