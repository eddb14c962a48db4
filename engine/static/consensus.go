package static

import (
	"slices"

	"tribo/engine"
)

// favourite is the proposal that a member openly agrees with: the one they named, or else their own newest.
func (c *Cohort) favourite(id engine.CharacterID) (favourite int) {
	for _, proposal := range c.Proposals {
		if proposal.ID == c.Members[id].Agrees {
			return proposal.ID
		}
		if proposal.By == id {
			favourite = proposal.ID
		}
	}
	return favourite
}

// Agreement returns the members who openly agree with a proposal, and those present who do not.
// Orders count towards consensus too, but never show here.
func (c *Cohort) Agreement(g *engine.Game, proposal int) (agreed, lacking []engine.CharacterID) {
	agrees := func(id engine.CharacterID) bool { return c.favourite(id) == proposal }
	return those(members(g), agrees), slices.DeleteFunc(present(g), agrees)
}

// weigh begins investing if every member who is present backs one proposal, openly or by orders.
func (c *Cohort) weigh(p *engine.Play) {
	if c.Step() != StepProposing {
		return
	}
	var backed []int
	for _, id := range present(p.Game) {
		if orders := c.Members[id].Orders; orders != nil && !orders.Overtaken {
			backed = append(backed, orders.Proposal)
		} else {
			backed = append(backed, c.favourite(id))
		}
	}
	// With nobody present, the GM has spoken for an empty seat.
	if len(backed) == 0 && p.Actor != nil && p.Seats[p.Actor.ID] == 0 {
		backed = []int{c.Members[p.Actor.ID].Agrees}
	}
	if len(slices.Compact(backed)) != 1 {
		return
	}
	if proposal, err := c.Proposal(backed[0]); err == nil {
		p.Say("Everyone who is present backs %s, and that is consensus", proposal.Letter)
		c.decide(p, proposal)
	}
}

// Agree backs a proposal. When everyone does, investing begins.
type Agree struct {
	engine.ByPlayer
	Proposal int `json:"proposal"`
}

// Apply implements [engine.Move].
func (m Agree) Apply(p *engine.Play) error {
	c := Of(p.Game)
	proposal, err := c.proposalDuring(p, m.Proposal, StepProposing)
	if err != nil {
		return err
	}
	id, member := p.Actor.ID, c.Members[p.Actor.ID]
	again := member.Agrees == proposal.ID && member.Orders == nil
	member.Agrees = proposal.ID
	p.Say("%s agrees with %s", p.Actor, proposal.Letter)
	if orders := member.Orders; orders != nil {
		c.keepOrders(id)
		orders.Overtaken = true
		if orders.Proposal != proposal.ID {
			p.Say("Their orders still back %s, until they give new ones", c.letter(orders.Proposal)).OnlyFor(id)
		}
	}
	c.weigh(p)
	p.Quiet()
	if again && c.Step() == StepProposing {
		return engine.Refuse("%s already agrees with %s. Wait for the others, or start bidding with /op call-question.", p.Actor, proposal.Letter)
	}
	return nil
}

// Adopt declares consensus on a proposal.
type Adopt struct {
	engine.ByGM
	Proposal int `json:"proposal"`
}

// Apply implements [engine.Move].
func (m Adopt) Apply(p *engine.Play) error {
	c := Of(p.Game)
	proposal, err := c.proposalDuring(p, m.Proposal, StepProposing)
	if err != nil {
		return err
	}
	p.Say("The GM declares consensus on %s", proposal.Letter)
	c.decide(p, proposal)
	return nil
}
