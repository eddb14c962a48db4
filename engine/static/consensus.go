package static

import "tribo/engine"

// favourite is the proposal that a member agrees with: the one they named, or else their own newest.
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

// Agreement returns the members who agree with a proposal, and those whom consensus still lacks.
func (c *Cohort) Agreement(g *engine.Game, proposal int) (agreed, lacking []engine.CharacterID) {
	for _, who := range g.Members() {
		if c.favourite(who.ID) == proposal {
			agreed = append(agreed, who.ID)
		} else if g.Present(who) {
			lacking = append(lacking, who.ID)
		}
	}
	return agreed, lacking
}

// Agree backs a proposal. When everyone does, investing begins.
type Agree struct {
	engine.ByPlayer
	Proposal int `json:"proposal"`
}

// Apply implements [engine.Move].
func (m Agree) Apply(p *engine.Play) error {
	c := Of(p.Game)
	proposal, err := c.proposalDuring(m.Proposal, StepProposing)
	if err != nil {
		return err
	}
	member := c.Members[p.Actor.ID]
	again := member.Agrees == proposal.ID
	member.Agrees = proposal.ID
	switch _, lacking := c.Agreement(p.Game, proposal.ID); {
	case len(lacking) == 0:
		p.Say("%s agrees with %s, and that is consensus", p.Actor, proposal.Letter)
		c.decide(p, proposal)
	case again:
		return engine.Refuse("%s already agrees with %s. Consensus lacks %s; /op call-question starts bidding instead.",
			p.Actor, proposal.Letter, p.Names(lacking))
	default:
		p.Say("%s agrees with %s. Consensus still lacks %s", p.Actor, proposal.Letter, p.Names(lacking))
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
	proposal, err := c.proposalDuring(m.Proposal, StepProposing)
	if err != nil {
		return err
	}
	p.Say("The GM declares consensus on %s", proposal.Letter)
	c.decide(p, proposal)
	return nil
}

// tendProposals keeps a nudge for the GM open for as long as proposals could be decided and are not.
func (c *Cohort) tendProposals(p *engine.Play) {
	switch undecided := c.Step() == StepProposing; {
	case undecided && c.Undecided == 0:
		c.Undecided = p.Open(engine.Window{
			Kind: ProposalsWindow, Name: "The proposals stand undecided", Default: "/op adopt or /op call-question settles them",
			GM: true, Nudge: true,
		}).ID
	case !undecided && c.Undecided != 0:
		p.Close(c.Undecided)
		c.Undecided = 0
	}
}
