package static

import (
	"slices"

	"tribo/engine"
)

func (c *Cohort) leaveDoghouse(id engine.CharacterID) {
	c.Members[id].Doghouse, c.Members[id].Imposer = false, 0
	c.Contests = slices.DeleteFunc(c.Contests, func(c *contest) bool { return c.Target == id })
}

func (c *Cohort) releaseFromDoghouse(p *engine.Play) {
	if c.House.DoghouseEnds == whenLifted {
		return
	}
	for _, who := range p.Cast() {
		if c.Members[who.ID].Doghouse && debt(p.Game, who.ID) == 0 {
			c.leaveDoghouse(who.ID)
			p.Say("%s is out of debt, and out of the Doghouse", who)
			beat(p, who.ID, "Doghouse resolved")
		}
	}
}

// Doghouse imposes the Condition on a debtor, or lifts it, with no roll and no Beat.
type Doghouse struct {
	engine.ByGM
	Character engine.CharacterID `json:"character"`
	// By is the imposer, if there is one.
	By   engine.CharacterID `json:"by,omitempty"`
	Lift bool               `json:"lift,omitempty"`
}

// Apply implements [engine.Move].
func (m Doghouse) Apply(p *engine.Play) error {
	c := Of(p.Game)
	target, err := p.Member(m.Character)
	if err != nil {
		return err
	}
	member := c.Members[target.ID]
	p.Notify(target.ID)
	switch {
	case m.Lift && !member.Doghouse:
		return engine.Refuse("%s is not in the Doghouse. Leave out lift to impose it.", target)
	case m.Lift:
		c.leaveDoghouse(target.ID)
		p.Say("The GM lifts %s's Doghouse", target)
		return nil
	case member.Doghouse:
		return engine.Refuse("%s is already in the Doghouse. Add lift:True to end it.", target)
	case debt(p.Game, target.ID) == 0:
		return engine.Refuse("%s is not in debt, and only a debtor can be in the Doghouse. /ledger show has the balances.", target)
	case m.By == target.ID:
		return engine.Refuse("%s cannot impose it on themselves. Name another member, or leave out by.", target)
	}
	member.Doghouse, member.Imposer = true, m.By
	if m.By == 0 {
		p.Say("The GM puts %s in the Doghouse", target)
		return nil
	}
	imposer, err := p.Member(m.By)
	if err == nil {
		p.Say("The GM puts %s in the Doghouse, by %s's doing", target, imposer)
	}
	return err
}
