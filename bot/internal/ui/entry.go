package ui

import (
	"slices"
	"strconv"

	"tribo/engine"
	"tribo/engine/dice"
)

// Tell puts an entry into words: its notes, then the working of each balance that it changed. The
// entry must have come through [engine.Game.Visible].
func (rd *Renderer) Tell(g *engine.Game, e *engine.Entry) []Markup {
	notes := make([]Markup, 0, len(e.Notes))
	for _, n := range e.Notes {
		notes = append(notes, rd.note(g, n))
	}
	working := Working(g, e)
	if len(working) > 0 && e.Title != "" {
		working = slices.Insert(working, 0, "")
	}
	switch {
	case e.Proxy && e.Supplied:
		working = append(working, "-# Entered by the GM, who also supplied the dice")
	case e.Proxy:
		working = append(working, "-# Entered by the GM")
	case e.Supplied:
		working = append(working, "-# Dice supplied by the GM")
	}
	// Balances matter most, so a run of tie-breaking rolls gives way to them.
	if len(notes) > 2 {
		if shown, rest := Fit(notes, max(embedRoom/4, embedRoom-length(working)-200)); len(rest) > 1 {
			notes = slices.Concat(shown, []Markup{"…", rest[len(rest)-1]})
		}
	}
	return append(notes, working...)
}

func (rd *Renderer) note(g *engine.Game, n *engine.Note) Markup {
	line := make([]byte, 0, 256)
	if n.Private {
		line = append(line, "🔒 "...)
	}
	line = append(line, rd.Prose(n.Text)...)
	line = append(line, Escape(n.Lead)...)
	if n.Person != 0 {
		line = append(line, " "+Mention(g, n.Person)...)
	}
	if !n.Time.IsZero() {
		line = append(line, " on "+Date(n.Time)...)
	}
	if n.Quote != "" {
		line = append(line, ": “"+Escape(n.Quote)+"”"...)
	} else if len(n.Dice) == 0 && n.Result == "" {
		line = append(line, '.')
	}
	if len(n.Dice) > 0 {
		if n.Text != "" {
			line = append(line, ' ')
		}
		line = appendFaces(line, n.Dice)
	}
	if n.Result != "" {
		line = append(line, " → **"+Escape(n.Result)+"**"...)
	}
	return Markup(line)
}

// Mention names a person. It pings only if the message lists them too.
func Mention(g *engine.Game, p engine.Person) Markup {
	user, ok := g.People[p]
	if !ok {
		return "someone"
	}
	return Format("<@%s>", user)
}

// appendFaces shows dice: bold for one that counts, struck out for one dropped or rerolled, with ↻
// after one rerolled and + before one added.
func appendFaces(line []byte, thrown []dice.Die) []byte {
	line = append(line, "🎲"...)
	for _, d := range thrown {
		line = append(line, ' ')
		if d.Added {
			line = append(line, '+')
		}
		if d.Sides != 0 {
			line = append(line, "d"+strconv.Itoa(d.Sides)+":"...)
		}
		var mark string
		if d.Rerolled || d.Dropped {
			mark = "~~"
		} else if d.Hit {
			mark = "**"
		}
		line = append(strconv.AppendInt(append(line, mark...), int64(d.Face), 10), mark...)
		if d.Rerolled {
			line = append(line, "↻"...)
		}
	}
	return line
}

// GMs mentions a game's GMs.
func GMs(g *engine.Game) Markup {
	gms := make([]Markup, len(g.GMs))
	for i, gm := range g.GMs {
		gms[i] = Mention(g, gm)
	}
	return Join(gms, " ")
}
