package static

import (
	"cmp"
	"slices"

	"tribo/engine"
)

// Boost discharges 1 from the Operation Pool to strengthen a point of Willpower.
type Boost struct {
	// Character spends the Willpower. Left out, it is the actor.
	Character engine.CharacterID `json:"character,omitempty"`
	// Resistance raises a resistance by 3, rather than a roll by 5 dice.
	Resistance bool `json:"resistance,omitempty"`
}

// Apply implements [engine.Move].
func (m Boost) Apply(p *engine.Play) error {
	if _, err := underway(p); err != nil {
		return err
	}
	if m.Character == 0 && p.Actor == nil {
		return engine.Refuse("Say whose Willpower it is, with character or as.")
	}
	spender, err := p.Member(cmp.Or(m.Character, p.ActorID()))
	if err != nil {
		return err
	}
	p.Notify(spender.ID)
	if m.Resistance {
		p.Say("The pool boosts %s's Willpower: +3 resistance", spender)
		return boost(p, spender)
	}
	c := Of(p.Game)
	if len(c.Boosts) >= engine.MaxBoosts {
		c.Boosts = those(c.Boosts, func(b paidBoost) bool { return b.Rolled == 0 })
	}
	if len(c.Boosts) >= engine.MaxBoosts {
		return engine.Refuse("At most %d boosts wait for their rolls. Make one of those rolls first.", engine.MaxBoosts)
	}
	c.Boosts = append(c.Boosts, paidBoost{Character: spender.ID, Place: p.Place, Entry: p.Number()})
	p.Say("The pool boosts %s's Willpower: +5 dice on their next boosted roll in this scene", spender)
	return boost(p, spender)
}

// A paidBoost is five dice that the pool has paid for. It lasts until the scene ends.
type paidBoost struct {
	Character engine.CharacterID `json:"character"`
	Place     engine.Place       `json:"place"`
	Entry     int                `json:"entry"`
	// Rolled is the entry that used it. It is kept for a veto of that.
	Rolled int `json:"rolled,omitempty"`
}

func (c *Cohort) paidBoost(id engine.CharacterID, scene engine.Place) int {
	return slices.IndexFunc(c.Boosts, func(b paidBoost) bool { return b.Character == id && b.Place == scene && b.Rolled == 0 })
}

// Boosted reports whether a character's next boosted roll in a scene has been paid for.
func (c *Cohort) Boosted(id engine.CharacterID, scene engine.Place) bool {
	return c.paidBoost(id, scene) >= 0
}

// BoostedBy returns the character whose roll an entry paid for, or zero once it is rolled or lost.
func (c *Cohort) BoostedBy(entry int) engine.CharacterID {
	for _, b := range c.Boosts {
		if b.Entry == entry && b.Rolled == 0 {
			return b.Character
		}
	}
	return 0
}

// boostRoll pays for the actor's boosted roll, unless a boost has already.
func (c *Cohort) boostRoll(p *engine.Play) error {
	i := c.paidBoost(p.Actor.ID, p.Place)
	if i < 0 {
		return boost(p, p.Actor)
	}
	p.Amend(c.Boosts[i].Entry)
	c.Boosts[i].Rolled = p.Number()
	p.Say("The pool has already paid for the boost")
	return nil
}

// CanBoost reports whether a member may now boost their own Willpower.
func (op *Operation) CanBoost(g *engine.Game, id engine.CharacterID) bool {
	left := g.Balance(pool) - 1
	role := op.Role(id)
	return op.Investing == nil && left >= 0 && (role == Leader || role == Invested || op.Keep != nil && left >= *op.Keep)
}

func boost(p *engine.Play, spender *engine.Character) error {
	c := Of(p.Game)
	if err := cmp.Or(c.During(StepUnderway), asMember(p)); err != nil {
		return err
	}
	op := c.Operation
	switch {
	case p.Balance(pool) == 0:
		return engine.Refuse("The Operation Pool is empty. Spend plain Willpower instead.")
	case asLeader(p, op.Leader) == nil:
	case p.Actor != spender:
		return asLeader(p, op.Leader)
	case op.CanBoost(p.Game, spender.ID):
	case op.Keep != nil:
		return engine.Refuse("The leader wants %d kept in the pool, and it holds %d. Ask them to boost %s.", *op.Keep, p.Balance(pool), spender)
	default:
		return engine.Refuse("%s is not Invested. Ask the leader to boost them, or to use /op allow.", spender)
	}
	p.Discharge(pool, 1, "boost")
	if !op.Boosted {
		p.Say("Aborting is now ruled out")
	}
	op.Boosted = true
	return nil
}

// Allow is the leader's standing order: any member may boost while that leaves enough in the pool.
type Allow struct {
	Keep int `json:"keep"`
}

// Apply implements [engine.Move].
func (m Allow) Apply(p *engine.Play) error {
	op, err := underway(p)
	if err != nil {
		return err
	}
	if err := asLeader(p, op.Leader); err != nil {
		return err
	}
	op.Keep = &m.Keep
	p.Say("Any member may boost, as long as that leaves %d in the pool", m.Keep)
	return engine.Within("What to keep", m.Keep, 0, engine.MaxAmount)
}
