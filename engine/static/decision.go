package static

import "tribo/engine"

// advance takes the decision as far as it can go without asking anyone.
func (c *Cohort) advance(p *engine.Play) {
	if here := len(present(p.Game)); here < c.Quorum {
		c.weigh(p)
	}
	c.tendDiscussion(p)
	if c.Step() == StepProposing && c.Discussion == 0 && c.ordersDiffer(p.Game) {
		p.Say("Everyone has given orders, and they differ, so the question is called")
		c.openBidding(p)
	}
	for c.Bidding != nil && c.Bidding.over(p) {
		c.closeRound(p)
	}
	if c.Step() == StepInvesting && c.Operation.over(p) {
		c.closeInvesting(p)
	}
	c.tendDiscussion(p)
	c.tendProposals(p)
}

// tendProposals keeps a nudge open for as long as proposals could be decided and are not.
func (c *Cohort) tendProposals(p *engine.Play) {
	if c.Step() != StepProposing {
		p.Close(c.Undecided)
		c.Undecided, c.Quorum = 0, 0
		return
	}
	if c.Undecided == 0 {
		c.Undecided = p.Open(engine.Window{
			Kind: ProposalsWindow, Name: "The proposals stand undecided", Default: "Orders or agreement from everyone settle them, and so can the GM",
			GM: true, Group: true, Nudge: true,
		}).ID
	}
	here := present(p.Game)
	c.Quorum = len(here)
	p.Window(c.Undecided).For = those(here, func(id engine.CharacterID) bool {
		return c.Outdated(id) || c.Members[id].Orders == nil && c.favourite(id) == 0
	})
}

// openDiscussion begins the time in which only a GM can call the question, if the table has one.
func (c *Cohort) openDiscussion(p *engine.Play) {
	if c.House.Discussion == 0 {
		return
	}
	w := p.Open(engine.Window{Kind: DiscussionWindow, Name: "Discussion", Default: "anyone may call the question", Group: true})
	p.Postpone(w, c.House.Discussion)
	w.Reminded = true // it waits for nobody
	c.Discussion = w.ID
}

// tendDiscussion ends a discussion that has nothing left to hold back.
func (c *Cohort) tendDiscussion(p *engine.Play) {
	if len(c.Proposals) == 0 || c.Bidding != nil || c.House.Discussion == 0 {
		p.Close(c.Discussion)
		c.Discussion = 0
	}
}
