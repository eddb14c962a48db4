package engine

import "slices"

// IsPrivate reports whether a place keeps its words.
func (g *Game) IsPrivate(place Place) bool { return slices.Contains(g.Private, place) }

// InPrivate reports whether the move is made in a place that keeps its words. The core hides its
// notes; a text that the move puts in the state is the rule system's to hide.
func (p *Play) InPrivate() bool { return p.IsPrivate(p.entry.Place) }

// TellTable marks a move that is the table's business, such as a proposal. From a private place
// it is echoed whole.
func (p *Play) TellTable() { p.told = true }

// Outlet is where the table is told of what happens in a place.
func (g *Game) Outlet(place Place) Place {
	if g.IsPrivate(place) {
		return g.Home()
	}
	return place
}

func (p *Play) learnPrivate(place Place) {
	p.Private = append(slices.DeleteFunc(p.Private, func(known Place) bool { return known == place }), place)
}
