package engine

import (
	"slices"
	"time"
)

// GoAway marks the actor as away, or with no actor all of the maker's characters.
type GoAway struct {
	// For is how long. With zero it lasts until [ComeBack].
	For time.Duration `json:"for,omitempty"`
}

// Apply implements [Move].
func (m GoAway) Apply(p *Play) error {
	own, err := p.ownCharacters()
	if err != nil {
		return err
	}
	var back time.Time
	if m.For != 0 {
		if err := lasting("Time away", m.For, time.Second); err != nil {
			return err
		}
		back = p.Now.Add(m.For).UTC()
	}
	going := slices.DeleteFunc(slices.Clone(own), func(c *Character) bool { return c.Status == Away && c.Back.Equal(back) && !c.Silence.Away })
	if len(going) == 0 {
		return Refuse("%s is already away. /character back ends that.", own[0])
	}
	for _, c := range going {
		c.Status, c.Back, c.AwayOf, c.Silence = Away, back, p.Seats[c.ID], silence{}
		if back.IsZero() {
			p.Say("%s is away: still paid, but not waited for or pinged", c)
		} else {
			p.Say("%s is away: still paid, but not waited for or pinged", c).Leading(". Back").At(back)
		}
	}
	return nil
}

// ComeBack ends the time away of the actor, or with no actor of all the maker's characters.
type ComeBack struct{}

// Apply implements [Move].
func (ComeBack) Apply(p *Play) error {
	own, err := p.ownCharacters()
	if err != nil {
		return err
	}
	away := slices.DeleteFunc(slices.Clone(own), func(c *Character) bool { return c.Status != Away })
	if len(away) == 0 {
		return Refuse("%s is not away. /tribo shows what waits for you.", own[0])
	}
	for _, c := range away {
		p.welcome(c)
	}
	return nil
}

func (p *Play) welcome(c *Character) {
	c.arrive()
	p.Say("%s is back", c)
}

func (p *Play) ownCharacters() ([]*Character, error) {
	if p.Actor != nil {
		return []*Character{p.Actor}, nil
	}
	if own := p.PlayedBy(p.People[p.entry.By]); len(own) > 0 {
		return own, nil
	}
	return nil, ByPlayer{}.permit(p)
}
