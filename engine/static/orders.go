package static

import (
	"slices"

	"tribo/engine"
)

// An Order is a member's private standing order: while the proposal is not the sole leader, raise
// by 1, up to a total. A member has one at a time, so as never to bid against themselves.
type Order struct {
	Bidder   engine.CharacterID `json:"bidder"`
	Proposal int                `json:"proposal"`
	UpTo     int                `json:"up_to"`
}

// order leaves the actor's standing order, unless upTo is zero.
func (b *Bidding) order(p *engine.Play, proposal Proposal, upTo int) error {
	if upTo == 0 {
		return nil
	}
	if b.Floor.inTurns() {
		return engine.Refuse("Standing orders belong to the open pace, and this bidding is in turns. Leave out up_to.")
	}
	id := p.Actor.ID
	if err := engine.Within("Counting what you have bid on it, up_to", upTo, b.Total(p.Game, proposal.ID, id), engine.MaxStandingOrder); err != nil {
		return err
	}
	p.Say("%s's standing order: keep %s ahead, bidding up to %d in all", p.Actor, proposal.Letter, upTo).OnlyFor(id)
	if b.dropOrder(id) {
		p.Say("It replaces the earlier one").OnlyFor(id)
	}
	b.Orders = append(b.Orders, Order{id, proposal.ID, upTo})
	// The richest raises first, and among equals the earlier to join.
	slices.SortFunc(b.Orders, func(a, b Order) int { return int(a.Bidder - b.Bidder) })
	return nil
}

func (b *Bidding) dropOrder(id engine.CharacterID) bool {
	before := len(b.Orders)
	b.Orders = slices.DeleteFunc(b.Orders, func(o Order) bool { return o.Bidder == id })
	return len(b.Orders) < before
}

// raise carries standing orders out until none applies.
func (b *Bidding) raise(p *engine.Play) {
	raised := map[Order]int{}
	for {
		o, ok := b.nextOrder(p.Game)
		if !ok || b.place(p, o.Bidder, o.Proposal, 1) != nil {
			break
		}
		b.Floor.acted(p, o.Bidder)
		raised[o]++
	}
	c := Of(p.Game)
	for _, o := range b.Orders {
		if raised[o] > 0 {
			p.Say("%s raises %s by %d", p.Character(o.Bidder), c.letter(o.Proposal), raised[o])
		}
	}
	if len(raised) > 0 {
		p.Say("%s", c.tally(p.Game))
	}
}

// nextOrder finds the order of the richest member who has cause and means to raise.
func (b *Bidding) nextOrder(g *engine.Game) (Order, bool) {
	if len(b.Orders) == 0 {
		return Order{}, false
	}
	leaders := b.Leaders(g)
	live := slices.DeleteFunc(slices.Clone(b.Orders), func(o Order) bool {
		return slices.Equal(leaders, []int{o.Proposal}) || !b.able(g, o.Bidder) || b.Total(g, o.Proposal, o.Bidder) >= o.UpTo
	})
	if len(live) == 0 {
		return Order{}, false
	}
	return best(live, func(o Order) int { return g.Balance(staticOf(o.Bidder)) })[0], true
}
