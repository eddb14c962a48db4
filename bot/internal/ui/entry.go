package ui

import (
	"slices"
	"strconv"
	"strings"

	"tribo/engine"
	"tribo/engine/dice"
)

// Tell puts an entry into words: its notes, then the working of each balance that it changed. The
// entry must have come through [engine.Game.Visible].
func (t *Table) Tell(g *engine.Game, e *engine.Entry) []Markup {
	var working []Markup
	notes := make([]Markup, 0, len(e.Notes))
	for _, n := range e.Notes {
		notes = append(notes, t.note(g, n))
	}
	for _, change := range byCurrency(g.System(), e.Changes()) {
		working = append(working, changeLine(g, change))
	}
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
		if shown, rest := fit(notes, max(embedRoom/4, embedRoom-length(working)-200)); len(rest) > 1 {
			notes = slices.Concat(shown, []Markup{"…", rest[len(rest)-1]})
		}
	}
	return append(notes, working...)
}

func (t *Table) note(g *engine.Game, n *engine.Note) Markup {
	var line strings.Builder
	line.Grow(len(n.Text) + len(n.Quote) + 5*len(n.Dice) + len(n.Result) + 16)
	add := func(parts ...Markup) {
		for _, part := range parts {
			line.WriteString(string(part))
		}
	}
	if n.Private {
		add("🔒 ")
	}
	add(t.Prose(n.Text))
	if n.Person != 0 {
		add(" ", Mention(g, n.Person))
	}
	if !n.Time.IsZero() {
		add(" on ", Date(n.Time))
	}
	if n.Quote != "" {
		add(": “", Escape(n.Quote), "”")
	} else if len(n.Dice) == 0 && n.Result == "" {
		add(".")
	}
	if len(n.Dice) > 0 {
		add(" 🎲 ")
		writeFaces(&line, n.Dice)
	}
	if n.Result != "" {
		add(" → **", Escape(n.Result), "**")
	}
	return Markup(strings.TrimSpace(line.String()))
}

// Mention names a person. It pings only if the message lists them too.
func Mention(g *engine.Game, p engine.Person) Markup {
	user, ok := g.People[p]
	if !ok {
		return "someone"
	}
	return Format("<@%s>", user)
}

// Faces shows dice: bold for one that counts, struck out for one dropped or rerolled, with ↻ after
// one rerolled and + before one added.
func Faces(thrown []dice.Die) Markup {
	var b strings.Builder
	writeFaces(&b, thrown)
	return Markup(b.String())
}

func writeFaces(b *strings.Builder, thrown []dice.Die) {
	for i, d := range thrown {
		if i > 0 {
			b.WriteByte(' ')
		}
		if d.Added {
			b.WriteByte('+')
		}
		if d.Sides != 0 {
			b.WriteString("d" + strconv.Itoa(d.Sides) + ":")
		}
		var before, after string
		switch {
		case d.Rerolled:
			before, after = "~~", "~~↻"
		case d.Dropped:
			before, after = "~~", "~~"
		case d.Hit:
			before, after = "**", "**"
		}
		b.WriteString(before)
		b.WriteString(strconv.Itoa(d.Face))
		b.WriteString(after)
	}
}

func byCurrency(s *engine.System, changes []engine.Change) []engine.Change {
	rank := func(c engine.Change) int {
		return slices.IndexFunc(s.Currencies, func(currency engine.Currency) bool { return currency.Key == c.Account.Currency })
	}
	slices.SortStableFunc(changes, func(a, b engine.Change) int { return rank(a) - rank(b) })
	return changes
}

// changeLine is "Vex 5 → 1 (lapse 4)". Amounts carry signs only when they go both ways.
func changeLine(g *engine.Game, c engine.Change) Markup {
	rising := func(s engine.Step) bool { return s.Amount > 0 }
	falling := func(s engine.Step) bool { return s.Amount < 0 }
	mixed := slices.ContainsFunc(c.Steps, rising) && slices.ContainsFunc(c.Steps, falling)
	steps := make([]Markup, len(c.Steps))
	for i, s := range c.Steps {
		if mixed {
			steps[i] = Format("%s %+d", s.Reason, s.Amount)
		} else {
			steps[i] = Format("%s %d", s.Reason, max(s.Amount, -s.Amount))
		}
	}
	return Format("%s %d → %d (%s)", accountName(g, c.Account), c.Before, c.After, Join(steps, ", "))
}

func accountName(g *engine.Game, a engine.Account) string {
	currency, _ := g.System().Currency(a.Currency)
	if a.Owner == 0 {
		return engine.Capital(currency.Name)
	}
	name := "A character since undone"
	if owner := g.Character(a.Owner); owner != nil {
		name = owner.Name
	}
	if currency == g.System().Currencies[0] {
		return name
	}
	return name + "'s " + currency.Name
}

// GMs mentions a game's GMs.
func GMs(g *engine.Game) Markup {
	gms := make([]Markup, len(g.GMs))
	for i, gm := range g.GMs {
		gms[i] = Mention(g, gm)
	}
	return Join(gms, " ")
}
