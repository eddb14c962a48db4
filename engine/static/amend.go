package static

import (
	"slices"

	"tribo/engine"
)

// Amend sets what a member invested, to mend a slip. The leader and the Conditions follow.
type Amend struct {
	engine.ByGM
	Character engine.CharacterID `json:"character"`
	Invested  int                `json:"invested"`
}

// Apply implements [engine.Move].
func (m Amend) Apply(p *engine.Play) error {
	c := Of(p.Game)
	if err := c.business(p, StepInvesting, StepUnderway); err != nil {
		return err
	}
	who, err := p.Member(m.Character)
	if err != nil {
		return err
	}
	if err := engine.Within("What was invested", m.Invested, 0, engine.MaxAmount); err != nil {
		return err
	}
	op := c.Operation
	was, tops := op.Investments[who.ID], op.topInvestors()
	if m.Invested == was {
		return engine.Refuse("%s has invested %d as it is. Name another amount.", who, was)
	}
	p.Say("The GM amends %s's investment from %d to %d", who, was, m.Invested)
	p.Notify(who.ID)
	if op.Role(who.ID) == Dissenting {
		op.retract(p, who)
	}
	if err := op.reinvest(p, who, m.Invested); err != nil {
		return err
	}
	if !slices.Equal(tops, op.topInvestors()) {
		op.followInvestments(p, tops)
	} else if op.Leader == who.ID && m.Invested == 0 {
		op.handOver(p, op.rollForLead(p))
	}
	return nil
}

// reinvest moves the difference between a member and the pool.
func (op *Operation) reinvest(p *engine.Play, who *engine.Character, invested int) error {
	more := invested - op.Investments[who.ID]
	if err := p.Afford(staticOf(who.ID), max(more, 0)); err != nil {
		return err
	}
	if -more > p.Balance(pool) {
		return engine.Refuse("That gives %d back, and the pool holds %d. Add to the pool with /gm adjust first.", -more, p.Balance(pool))
	}
	p.Transfer(staticOf(who.ID), pool, more, "amended")
	op.Investments[who.ID] = invested
	if invested == 0 {
		delete(op.Investments, who.ID)
	}
	return nil
}

// retract takes back a dissent: what it cost, what it added to the pool, and its predictions.
func (op *Operation) retract(p *engine.Play, who *engine.Character) {
	p.Say("%s no longer dissents", who)
	if !slices.Contains(op.Waived, who.ID) {
		p.Earn(staticOf(who.ID), 1, "dissent refunded")
	}
	if op.Investing == nil {
		p.Discharge(pool, min(1, p.Balance(pool)), "one dissenter fewer")
	}
	op.dropDissenter(who.ID)
}

// followInvestments answers a change at the top. While investing, those who were there are asked
// again. Once underway, the lead passes unless the leader is still among the top investors.
func (op *Operation) followInvestments(p *engine.Play, were []engine.CharacterID) {
	if f := op.Investing; f != nil {
		for _, id := range were {
			f.forget(id)
		}
		f.stirred, f.Quiet = true, 0
	} else if !slices.Contains(op.topInvestors(), op.Leader) {
		op.handOver(p, op.rollForLead(p))
	}
}
