package static

import (
	"slices"

	"tribo/engine"
)

// An Order is a member's private standing order: while the proposal is not the sole leader, raise
// by 1, up to a total. A member has one at a time, so as never to bid against themselves. It is
// part of their [Orders] if they have given any, and otherwise lasts for this bidding alone.
type Order struct {
	Bidder   engine.CharacterID `json:"bidder"`
	Proposal int                `json:"proposal"`
	UpTo     int                `json:"up_to"`
}

// standingOrder finds what Tribo may bid for a member.
func (c *Cohort) standingOrder(id engine.CharacterID) (Order, bool) {
	if orders := c.Members[id].Orders; orders != nil {
		return Order{id, orders.Proposal, orders.UpTo}, true
	}
	for _, o := range c.Bidding.Orders {
		if o.Bidder == id {
			return o, true
		}
	}
	return Order{}, false
}

// followBid brings the actor's orders into line with a bid that they have made by hand.
func (c *Cohort) followBid(p *engine.Play, proposal Proposal, upTo int) error {
	id, member := p.Actor.ID, c.Members[p.Actor.ID]
	c.keepOrders(id)
	if upTo != 0 {
		return c.leaveStandingOrder(p, proposal, upTo)
	}
	if o, ok := c.standingOrder(id); ok && o.Proposal != proposal.ID {
		member.Orders = nil
		c.Bidding.dropOrder(id)
		p.Say("That cancels %s's orders, which backed %s", p.Actor, c.letter(o.Proposal)).OnlyFor(id)
	}
	return nil
}

func (c *Cohort) leaveStandingOrder(p *engine.Play, proposal Proposal, upTo int) error {
	b, id := c.Bidding, p.Actor.ID
	if err := engine.Within("Counting what you have bid on it, the most to bid", upTo, b.Total(p.Game, proposal.ID, id), engine.MaxStandingOrder); err != nil {
		return err
	}
	if orders := c.Members[id].Orders; orders != nil {
		orders.Proposal, orders.UpTo = proposal.ID, upTo
		c.readBack(p)
		return nil
	}
	if b.Floor.inTurns() {
		return engine.Refuse("This bidding is in turns, where a bid takes no up_to. Leave it out, or use /op orders.")
	}
	p.Say("%s's standing order: keep %s ahead, bidding up to %d in all", p.Actor, proposal.Letter, upTo).OnlyFor(id)
	if b.dropOrder(id) {
		p.Say("It replaces the earlier one").OnlyFor(id)
	}
	b.Orders = append(b.Orders, Order{id, proposal.ID, upTo})
	return nil
}

func (b *Bidding) dropOrder(id engine.CharacterID) bool {
	before := len(b.Orders)
	b.Orders = slices.DeleteFunc(b.Orders, func(o Order) bool { return o.Bidder == id })
	return len(b.Orders) < before
}

// wouldRaise reports whether a member's standing order has cause and means to raise.
func (b *Bidding) wouldRaise(g *engine.Game, id engine.CharacterID, leaders []int) bool {
	o, ok := Of(g).standingOrder(id)
	return ok && slices.Contains(b.Running, o.Proposal) && !slices.Equal(leaders, []int{o.Proposal}) &&
		solvent(g, id) && b.Total(g, o.Proposal, id) < o.UpTo
}

// raise carries out the standing orders of some members until none applies. The richest raises
// first, and among equals the earlier to join. It reports whether anyone raised.
func (b *Bidding) raise(p *engine.Play, bidders []engine.CharacterID) bool {
	c, raised := Of(p.Game), map[engine.CharacterID]int{}
	for {
		leaders := b.Leaders(p.Game)
		live := those(bidders, func(id engine.CharacterID) bool { return b.wouldRaise(p.Game, id, leaders) })
		if len(live) == 0 {
			break
		}
		id := best(live, func(id engine.CharacterID) int { return p.Balance(staticOf(id)) })[0]
		if o, _ := c.standingOrder(id); b.place(p, id, o.Proposal, 1) != nil {
			break
		}
		b.Floor.answer(id)
		raised[id]++
	}
	for _, id := range bidders {
		if o, _ := c.standingOrder(id); raised[id] > 0 {
			p.Say("%s raises %s by %d", p.Character(id), c.letter(o.Proposal), raised[id])
		}
	}
	if len(raised) > 0 {
		p.Say("Now %s", c.tally(p.Game))
	}
	return len(raised) > 0
}
