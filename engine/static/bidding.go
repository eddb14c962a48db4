package static

import (
	"fmt"
	"slices"
	"strings"

	"tribo/engine"
)

// Bidding is a decision point: the cohort bids Static on its proposals.
type Bidding struct {
	Floor *Floor `json:"floor"`
	Round int    `json:"round"`
	// Running are the proposals that can be bid on: all of them, or in the second round the tied.
	Running []int `json:"running"`
	// Bids are in the order made.
	Bids   []bid   `json:"bids,omitempty"`
	Orders []Order `json:"orders,omitempty"`
	// Tiebreaks are the proposals that members have named for their Social roll.
	Tiebreaks map[engine.CharacterID]int `json:"tiebreaks,omitempty"`
}

// A bid's bidder and amount are those of its hold.
type bid struct {
	Proposal int `json:"proposal"`
	Hold     int `json:"hold"`
}

// Total is what a member has bid on a proposal, or with no member what everyone has.
func (b *Bidding) Total(g *engine.Game, proposal int, bidder engine.CharacterID) (sum int) {
	for _, bid := range b.Bids {
		if bid.Proposal != proposal {
			continue
		}
		if hold := g.Hold(bid.Hold); bidder == 0 || hold.Account.Owner == bidder {
			sum += hold.Amount
		}
	}
	return sum
}

// Leaders are the proposals with the most bid on them.
func (b *Bidding) Leaders(g *engine.Game) []int {
	return best(b.Running, func(proposal int) int { return b.Total(g, proposal, 0) })
}

func (b *Bidding) window() engine.Window {
	if b.Round > 1 {
		return engine.Window{Kind: BiddingWindow, Name: "Bidding, round 2", Default: "the highest bid wins, and Social rolls break a tie"}
	}
	return engine.Window{Kind: BiddingWindow, Name: "Bidding", Default: "the highest bid wins"}
}

func (b *Bidding) able(g *engine.Game, id engine.CharacterID) bool { return g.Free(staticOf(id)) > 0 }

// concerned leaves out a member whose bids are all on the sole leader.
func (b *Bidding) concerned(g *engine.Game, id engine.CharacterID) bool {
	backed := slices.DeleteFunc(slices.Clone(b.Running), func(proposal int) bool { return b.Total(g, proposal, id) == 0 })
	content := len(backed) == 1 && slices.Equal(backed, b.Leaders(g))
	return b.able(g, id) && !content
}

// CallQuestion ends the discussion and opens bidding, with the caller's compulsory bid.
type CallQuestion struct {
	engine.ByPlayer
	Proposal int `json:"proposal"`
	Amount   int `json:"amount"`
	// UpTo is as for a [Bid].
	UpTo int `json:"up_to,omitempty"`
}

// Apply implements [engine.Move].
func (m CallQuestion) Apply(p *engine.Play) error {
	c := Of(p.Game)
	proposal, err := c.proposalDuring(m.Proposal, StepProposing)
	if err != nil {
		return err
	}
	if !c.Contested() && (!p.ByProxy() || len(c.Proposals) < 2) {
		return engine.Refuse("Calling the question takes proposals from two characters. Wait for a rival one, or use /op agree.")
	}
	p.Say("%s calls the question, and bids %d on %s", p.Actor, m.Amount, proposal.Letter)
	b := &Bidding{Round: 1, Floor: openFloor(p)}
	for _, standing := range c.Proposals {
		b.Running = append(b.Running, standing.ID)
		p.Say("%s", standing.Letter).Quoting(standing.Brief())
	}
	c.Bidding = b
	if err := b.place(p, p.Actor.ID, proposal.ID, m.Amount); err != nil {
		return err
	}
	if !b.Floor.inTurns() {
		b.Floor.acted(p, p.Actor.ID)
	}
	return b.order(p, proposal, m.UpTo)
}

// Contested reports whether the proposals come from more than one character.
func (c *Cohort) Contested() bool {
	return slices.ContainsFunc(c.Proposals, func(p Proposal) bool { return p.By != c.Proposals[0].By })
}

// Bid adds to a member's bid on a proposal.
type Bid struct {
	engine.ByPlayer
	Proposal int `json:"proposal"`
	Amount   int `json:"amount"`
	// UpTo, if set, is a private standing order to keep raising up to that total.
	UpTo int `json:"up_to,omitempty"`
}

// Apply implements [engine.Move].
func (m Bid) Apply(p *engine.Play) error {
	c := Of(p.Game)
	floor, err := takeFloor(p, StepBidding)
	if err != nil {
		return err
	}
	proposal, err := c.running(m.Proposal)
	if err != nil {
		return err
	}
	b, note := c.Bidding, p.Say("%s bids %d on %s. ", p.Actor, m.Amount, proposal.Letter)
	if err := b.place(p, p.Actor.ID, proposal.ID, m.Amount); err != nil {
		return err
	}
	note.Text += c.tally(p.Game)
	floor.acted(p, p.Actor.ID)
	return b.order(p, proposal, m.UpTo)
}

// running finds a proposal that can still be bid on, or refuses.
func (c *Cohort) running(id int) (Proposal, error) {
	proposal, err := c.Proposal(id)
	if err == nil && !slices.Contains(c.Bidding.Running, id) {
		err = engine.Refuse("%s is out of the running. This round is between %s.", proposal.Letter, c.letters(c.Bidding.Running))
	}
	return proposal, err
}

func (c *Cohort) letter(id int) string {
	proposal, _ := c.Proposal(id)
	return proposal.Letter
}

func (c *Cohort) letters(ids []int) string {
	letters := make([]string, len(ids))
	for i, id := range ids {
		letters[i] = c.letter(id)
	}
	return engine.List(letters, "and")
}

// tally is the state of the bidding in a line, as "Now A 3, B 1".
func (c *Cohort) tally(g *engine.Game) string {
	var totals []string
	for _, id := range c.Bidding.Running {
		totals = append(totals, fmt.Sprint(c.letter(id), " ", c.Bidding.Total(g, id, 0)))
	}
	return "Now " + strings.Join(totals, ", ")
}

// over carries out standing orders, and reports whether the round has ended.
func (b *Bidding) over(p *engine.Play) bool {
	b.raise(p)
	return b.Floor.over(p, b)
}
