package static

import "tribo/engine"

// Join implements [engine.Rules].
func (c *Cohort) Join(p *engine.Play, who *engine.Character) {
	c.Members[who.ID] = &Member{Social: defaultSocial}
	if p.IsMember(who.ID) {
		p.Earn(staticOf(who.ID), c.House.StartingStatic, "starting Static")
	}
}

// Retire implements [engine.Rules]. It also serves a member who becomes an NPC.
func (c *Cohort) Retire(p *engine.Play, who *engine.Character) {
	c.withdrawOffersOf(p, who.ID)
	c.dropAccusationsOf(p, who.ID)
	if c.Members[who.ID].Doghouse {
		ended := c.leaveDoghouse(p, who.ID)
		if who.Status == engine.Retired {
			c.Shelved = append(c.Shelved, ended)
		}
	}
	c.Members[who.ID].Orders = nil
	if c.Bidding != nil {
		c.Bidding.dropBidder(p, who.ID)
	}
	if c.Operation != nil {
		c.Operation.dropMember(p, who.ID)
	}
}

// NewScene implements [engine.Rules].
func (c *Cohort) NewScene(_ *engine.Play, s engine.Scene) {
	for _, contest := range c.Contests {
		contest.Over = contest.Over || s.Covers(contest.Place)
	}
	c.Boosts = those(c.Boosts, func(b paidBoost) bool { return !s.Covers(b.Place) })
}

// Overtime implements [engine.Rules].
func (c *Cohort) Overtime(p *engine.Play, w *engine.Window) bool {
	return w.Kind == InvestingWindow && c.Operation.lastCall(p)
}

// Expire implements [engine.Rules].
func (c *Cohort) Expire(p *engine.Play, w *engine.Window) {
	if w.Kind != OfferWindow && w.Kind != AccusationWindow {
		p.TellTable()
	}
	switch w.Kind {
	case OfferWindow:
		c.expireOffer(p, w.ID)
	case AccusationWindow:
		c.expireAccusation(p, w.ID)
	case DiscussionWindow:
		c.Discussion = 0
		p.Say("Anyone may now call the question")
	case BiddingWindow:
		c.Bidding.Floor.expire(p)
	case InvestingWindow:
		c.Operation.Investing.expire(p)
	case ShareWindow:
		c.closeShareOut(p)
	}
}

// Correct implements [engine.Rules].
func (c *Cohort) Correct(_ *engine.Play, a engine.Account) error {
	switch {
	case a == pool && c.Operation == nil:
		return engine.Refuse("There is no operation, and so no Operation Pool. Name a character.")
	case a == unshared && c.ShareOut == nil:
		return engine.Refuse("No pool is being shared out. Name a character.")
	}
	return nil
}

// Settle implements [engine.Rules].
func (c *Cohort) Settle(p *engine.Play) {
	for _, who := range p.Cast() {
		c.shedOffers(p, who.ID)
		if c.Bidding != nil {
			c.Bidding.shrink(p, who.ID)
		}
	}
	c.advance(p)
	c.tendShareOut(p)
	c.releaseFromDoghouse(p)
	if p.Moved(pool) || p.Moved(unshared) {
		p.Final("an operation's pool")
	}
	c.record = record{}
}
