package static

import (
	"cmp"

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
	if m.Resistance {
		p.Say("The pool boosts %s's Willpower: +3 resistance", spender)
	} else {
		p.Say("The pool boosts %s's Willpower: +5 dice", spender)
	}
	return boost(p, spender)
}

// CanBoost reports whether a member may now boost their own Willpower.
func (op *Operation) CanBoost(g *engine.Game, id engine.CharacterID) bool {
	left := g.Balance(pool) - 1
	role := op.Role(id)
	return op.Investing == nil && left >= 0 && (role == Leader || role == Invested || op.Keep != nil && left >= *op.Keep)
}

func boost(p *engine.Play, spender *engine.Character) error {
	op, err := underway(p)
	if err != nil {
		return err
	}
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
	op.Boosted = true
	p.Say("Aborting is now ruled out")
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
