package static

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"tribo/engine"
)

// An inspection walks a cohort's references into the core, and counts off the windows and holds
// that they account for.
type inspection struct {
	*engine.Game
	windows, holds map[int]bool
	fault          error
}

func (i *inspection) require(ok bool, what string) bool {
	if !ok && i.fault == nil {
		i.fault = fmt.Errorf("%s is not valid", what)
	}
	return ok
}

func (i *inspection) characters(what string, ids ...engine.CharacterID) {
	i.require(!slices.ContainsFunc(ids, func(id engine.CharacterID) bool { return i.Character(id) == nil }), what)
}

func (i *inspection) members(what string, ids ...engine.CharacterID) {
	i.require(!slices.ContainsFunc(ids, func(id engine.CharacterID) bool { return !i.IsMember(id) }), what)
}

func (i *inspection) window(id int, kind string) {
	w := i.Window(id)
	i.require(w != nil && w.Kind == kind && w.Nudge == (kind == ProposalsWindow) && !i.windows[id], "the window of "+kind)
	i.windows[id] = true
}

func (i *inspection) hold(id int, what string) (owner engine.CharacterID) {
	if h := i.Hold(id); i.require(h != nil && h.Amount > 0 && h.Account.Currency == Static && !i.holds[id], what) {
		owner = h.Account.Owner
	}
	i.holds[id] = true
	i.members(what, owner)
	return owner
}

// Check implements [engine.Rules].
func (c *Cohort) Check(g *engine.Game) error {
	i := &inspection{Game: g, windows: map[int]bool{}, holds: map[int]bool{}}
	c.checkMembers(i)
	for _, offer := range c.Offers {
		i.window(offer.ID, OfferWindow)
		i.members("an offer", offer.To)
		i.require(i.hold(offer.Hold, "an offer") == offer.From, "an offer")
	}
	c.checkDecision(i)
	c.checkOperation(i)
	if s := c.ShareOut; s != nil {
		i.window(s.ID, ShareWindow)
	}
	i.require(c.ShareOut != nil || g.Balance(unshared) == 0, "the unshared pool")
	i.require(len(i.windows) == len(g.Windows) && len(i.holds) == len(g.Holds), "a window or hold")
	sealed, err := engine.Secrets[Lapse](g)
	for _, kept := range sealed {
		i.characters("a sealed lapse", kept.Owner)
		i.require(kept.Data.Price >= -engine.MaxAmount && kept.Data.Price <= 2*engine.MaxAmount, "a sealed lapse")
	}
	return errors.Join(i.fault, err)
}

func (c *Cohort) checkMembers(i *inspection) {
	i.require(c.Members != nil && len(c.Members) == len(i.Characters), "the list of members")
	for _, who := range i.Characters {
		if m := c.Members[who.ID]; i.require(m != nil, "a member") {
			i.require(m.Social >= 1 && m.Social <= maxSocial, "a Social pool")
			i.require(!m.Doghouse || debt(i.Game, who.ID) > 0, "a Doghouse")
			i.require(m.Imposer == 0 || m.Doghouse && i.Character(m.Imposer) != nil, "a Doghouse")
			i.require(m.Lapse >= 0 && m.Lapse <= i.Latest.Number, "a lapse")
		}
	}
	for _, contest := range c.Contests {
		if i.require(contest != nil, "a call-out") {
			for _, call := range contest.Calls {
				i.require(call.Dice >= 1 && call.Dice <= engine.MaxPool, "a call-out")
			}
		}
	}
}

func (c *Cohort) checkDecision(i *inspection) {
	i.require(len(c.Proposals) <= engine.MaxProposals && c.Lettered >= 0, "the list of proposals")
	for _, proposal := range c.Proposals {
		i.characters("a proposal", proposal.By)
		i.require(len(proposal.Letter) == 1, "a proposal")
	}
	if c.Undecided != 0 {
		i.window(c.Undecided, ProposalsWindow)
	}
	b := c.Bidding
	if b == nil {
		return
	}
	i.require(c.Operation == nil && len(b.Running) > 1, "the bidding")
	b.Floor.check(i, BiddingWindow)
	for n, id := range b.Running {
		i.require(c.letter(id) != "" && slices.Index(b.Running, id) == n, "the bidding")
	}
	for _, bid := range b.Bids {
		i.hold(bid.Hold, "a bid")
		i.require(slices.Contains(b.Running, bid.Proposal), "a bid")
	}
	for _, o := range b.Orders {
		i.members("a standing order", o.Bidder)
		i.require(slices.Contains(b.Running, o.Proposal) && o.UpTo <= engine.MaxStandingOrder, "a standing order")
	}
}

func (c *Cohort) checkOperation(i *inspection) {
	op := c.Operation
	if op == nil {
		i.require(i.Balance(pool) == 0, "the Operation Pool")
		return
	}
	i.characters("the operation", op.By)
	i.members("the operation", slices.AppendSeq(slices.Clone(op.Dissenters), maps.Keys(op.Investments))...)
	leaderless := op.Investing != nil || len(op.Investments) == 0
	i.require(op.Investments != nil && leaderless == (op.Leader == 0) && (leaderless || op.Role(op.Leader) == Leader), "the operation's leader")
	for _, prediction := range op.Predictions {
		i.members("a prediction", prediction.By)
	}
	if op.Investing != nil {
		op.Investing.check(i, InvestingWindow)
	}
}

func (f *Floor) check(i *inspection, kind string) {
	if i.require(f != nil, kind) {
		i.window(f.Window, kind)
		i.characters(kind, f.Order...)
		i.require(f.Quiet >= 0 && f.Turn >= 0 && f.Turn < max(1, len(f.Order)), kind)
	}
}
