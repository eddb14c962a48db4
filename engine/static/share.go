package static

import (
	"slices"

	"tribo/engine"
)

// A ShareOut is the time after a success in which the leader hands out what was left in the pool.
type ShareOut struct {
	// ID is that of its window.
	ID int `json:"id"`
	// Succession is the leader, then the investors who would take over.
	Succession []engine.CharacterID `json:"succession,omitempty"`
}

// Leader is who shares the pool out. It is zero when the GM does.
func (s *ShareOut) Leader(g *engine.Game) engine.CharacterID {
	for _, id := range s.Succession {
		if g.IsMember(id) {
			return id
		}
	}
	return 0
}

func (c *Cohort) openShareOut(p *engine.Play) {
	op := c.Operation
	if c.ShareOut != nil {
		p.Say("The last success still has Static unshared")
		c.closeShareOut(p)
	}
	if p.Balance(pool) == 0 {
		return
	}
	p.Transfer(pool, unshared, p.Balance(pool), "to share")
	succession := without(op.Investors(), op.Leader)
	slices.SortStableFunc(succession, func(a, b engine.CharacterID) int { return op.Investments[b] - op.Investments[a] })
	if op.Leader != 0 {
		succession = slices.Insert(succession, 0, op.Leader)
	}
	w := p.Open(engine.Window{Kind: ShareWindow, Name: "Sharing out the pool", Default: "what is left is split evenly", Priority: sharePriority})
	c.ShareOut = &ShareOut{ID: w.ID, Succession: succession}
}

func (c *Cohort) closeShareOut(p *engine.Play) {
	shareEvenly(p, unshared)
	p.Close(c.ShareOut.ID)
	c.ShareOut = nil
}

// tendShareOut keeps the window addressed to whoever shares, and closes it when nothing is left.
func (c *Cohort) tendShareOut(p *engine.Play) {
	if c.ShareOut == nil {
		return
	}
	if p.Balance(unshared) == 0 {
		c.closeShareOut(p)
		return
	}
	w, leader := p.Window(c.ShareOut.ID), c.ShareOut.Leader(p.Game)
	if w.For, w.GM = nil, leader == 0; leader != 0 {
		w.For = []engine.CharacterID{leader}
	}
}

// Share hands out some of the pool after a success.
type Share struct {
	To     engine.CharacterID `json:"to"`
	Amount int                `json:"amount"`
}

// Apply implements [engine.Move].
func (m Share) Apply(p *engine.Play) error {
	s := Of(p.Game).ShareOut
	if s == nil {
		return engine.Refuse("There is no pool to share out. That comes after an operation succeeds.")
	}
	if err := asLeader(p, s.Leader(p.Game)); err != nil {
		return err
	}
	to, err := p.Member(m.To)
	if err != nil {
		return err
	}
	if err := engine.Within("With what is left, the amount", m.Amount, 1, p.Balance(unshared)); err != nil {
		return err
	}
	p.Say("%s is given %d from the pool", to, m.Amount)
	p.Transfer(unshared, staticOf(to.ID), m.Amount, "share")
	return nil
}
