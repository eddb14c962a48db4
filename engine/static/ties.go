package static

import (
	"slices"

	"tribo/engine"
)

// closeRound ends a round of bidding: with a decision, or after a first tie with a second round.
func (c *Cohort) closeRound(p *engine.Play) {
	b := c.Bidding
	p.Final("a bid")
	leaders := b.Leaders(p.Game)
	total := b.Total(p.Game, leaders[0], 0)
	switch {
	case len(leaders) == 1:
		p.Say("Bidding closes: %s wins with %d", c.letter(leaders[0]), total)
	case b.Round == 1:
		p.Say("%s tie at %d, and go to a second round. Other bids are released", c.letters(leaders), total)
		b.secondRound(p, leaders)
		return
	default:
		p.Say("%s tie again at %d, so Social rolls decide", c.letters(leaders), total)
		leaders = c.rollOff(p, leaders)
		p.Say("%s wins the roll", c.letter(leaders[0]))
	}
	winner, _ := c.Proposal(leaders[0])
	c.decide(p, winner)
}

func (b *Bidding) secondRound(p *engine.Play, tied []int) {
	b.release(p, func(bid bid, _ *engine.Hold) bool { return !slices.Contains(tied, bid.Proposal) })
	b.Orders = slices.DeleteFunc(b.Orders, func(o Order) bool { return !slices.Contains(tied, o.Proposal) })
	b.Round, b.Running = 2, tied
	b.Floor = &Floor{ID: p.NewID(), Order: b.Floor.Order}
}

// rollOff has the supporters of tied proposals roll until one proposal is left.
func (c *Cohort) rollOff(p *engine.Play, tied []int) []int {
	supports := map[engine.CharacterID]int{}
	for _, who := range p.Members() {
		supports[who.ID] = c.Bidding.supported(p.Game, who.ID, tied)
	}
	for {
		score := map[int]int{}
		for _, who := range p.Members() {
			if proposal := supports[who.ID]; slices.Contains(tied, proposal) {
				score[proposal] += rollFor(p, who.Name+" for "+c.letter(proposal), socialPool(p.Game, who.ID))
			}
		}
		tied = best(tied, func(proposal int) int {
			if n, supported := score[proposal]; supported {
				return n
			}
			return rollFor(p, "A chance die for "+c.letter(proposal), tenAgain(0))
		})
		if len(tied) == 1 {
			return tied
		}
		p.Say("%s are still tied", c.letters(tied))
	}
}

// supported is the tied proposal that a member named, or else the one they bid most on, or else zero.
func (b *Bidding) supported(g *engine.Game, id engine.CharacterID, tied []int) int {
	if slices.Contains(tied, b.Tiebreaks[id]) {
		return b.Tiebreaks[id]
	}
	if most := best(tied, func(proposal int) int { return b.Total(g, proposal, id) }); len(most) == 1 {
		return most[0]
	}
	return 0
}

// Tiebreak names the proposal that a member's Social roll goes to if the tie holds.
type Tiebreak struct {
	engine.ByPlayer
	Proposal int `json:"proposal"`
}

// Apply implements [engine.Move].
func (m Tiebreak) Apply(p *engine.Play) error {
	c := Of(p.Game)
	if err := c.during(StepBidding); err != nil {
		return err
	}
	b := c.Bidding
	if b.Round == 1 {
		return engine.Refuse("There is no tie to break before a second round. Use /op bid or /op pass.")
	}
	proposal, err := c.running(m.Proposal)
	if err != nil {
		return err
	}
	if b.Tiebreaks == nil {
		b.Tiebreaks = map[engine.CharacterID]int{}
	}
	b.Tiebreaks[p.Actor.ID] = proposal.ID
	p.Say("If the tie holds, %s rolls for %s", p.Actor, proposal.Letter)
	return nil
}
