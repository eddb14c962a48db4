package engine

import "slices"

// A Place is the id of a channel or a thread. The engine only compares them.
type Place string

// A Link ties a channel, with its threads, to a game.
type Link struct {
	Channel Place `json:"channel"`
	// Posts is where messages for the channel go: itself, or the thread that it was linked from,
	// since a forum takes no messages.
	Posts Place `json:"posts"`
}

// Home is where the game's own posts go.
func (g *Game) Home() Place { return g.Links[0].Posts }

// Linked reports whether a channel belongs to the game.
func (g *Game) Linked(channel Place) bool {
	return slices.ContainsFunc(g.Links, func(l Link) bool { return l.Channel == channel })
}

// AddLink adds a channel to the game.
type AddLink struct {
	ByGM
	Link Link `json:"link"`
}

// Apply implements [Move].
func (m AddLink) Apply(p *Play) error {
	if p.Linked(m.Link.Channel) {
		return Refuse("This channel is already part of %s. /game unlink takes it out.", p.Name)
	}
	if len(p.Links) >= MaxLinks {
		return Refuse("A game has at most %d channels. Take one out with /game unlink, or use threads.", MaxLinks)
	}
	p.outsideUndo = true
	p.Links = append(p.Links, m.Link)
	p.Say("This channel and its threads are now part of %s", p.Name)
	return nil
}

// RemoveLink takes a channel out of the game.
type RemoveLink struct {
	ByGM
	Channel Place `json:"channel"`
}

// Apply implements [Move].
func (m RemoveLink) Apply(p *Play) error {
	if !p.Linked(m.Channel) {
		return Refuse("This channel is not part of %s. Use /game unlink in one that is.", p.Name)
	}
	if len(p.Links) == 1 {
		return Refuse("This is the game's only channel. Add another with /game link first, or erase the game with /game delete.")
	}
	p.outsideUndo = true
	p.Links = slices.DeleteFunc(p.Links, func(l Link) bool { return l.Channel == m.Channel })
	p.Say("This channel is no longer part of %s", p.Name)
	return nil
}
