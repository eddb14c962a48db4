// Package static is Cohort Static, a social currency for Deviant: The Renegades.
package static

import (
	"slices"

	"tribo/engine"
)

// The keys of the system's currencies.
const (
	Static   = "static"
	Beats    = "beats"
	Pool     = "pool"
	Unshared = "unshared"
)

var (
	pool     = engine.Pool(Pool)
	unshared = engine.Pool(Unshared)
)

// System plugs Cohort Static into the core.
var System = &engine.System{
	Key:     "static",
	Name:    "Cohort Static",
	Chapter: "Chapter",
	Currencies: []engine.Currency{
		{Key: Static, Name: "Static", Debt: true},
		{Key: Beats, Name: "Beats"},
		{Key: Pool, Name: "Operation Pool", Pool: true},
		{Key: Unshared, Name: "Unshared pool", Pool: true},
	},
	Columns: []engine.Column{{Key: "social", Name: "Social pool", Set: importSocial}},
	Upgrade: upgrade,
	New:     func() engine.Rules { return &Cohort{Members: map[engine.CharacterID]*Member{}} },
}

// upgrade gives a state of format 1 its quorum.
func upgrade(g *engine.Game, from int) {
	if c := Of(g); from == 1 && c.Undecided != 0 && !slices.Contains(g.Characters, nil) {
		c.Quorum = len(present(g))
	}
}

// The kinds of window.
const (
	OfferWindow      = "offer"
	AccusationWindow = "accusation"
	DiscussionWindow = "discussion"
	ProposalsWindow  = "proposals"
	BiddingWindow    = "bidding"
	InvestingWindow  = "investing"
	ShareWindow      = "share"
)

// A Cohort is the state of a game of Cohort Static, apart from its ledger.
type Cohort struct {
	engine.Defaults
	Members     map[engine.CharacterID]*Member `json:"members"`
	Offers      []Offer                        `json:"offers,omitempty"`
	Contests    []*contest                     `json:"contests,omitempty"`
	Accusations []Accusation                   `json:"accusations,omitempty"`
	// Boosts have been paid for, and wait for their rolls.
	Boosts []paidBoost `json:"boosts,omitempty"`
	House  house       `json:"house,omitzero"`

	Proposals []Proposal `json:"proposals,omitempty"`
	// Lettered counts the proposals made since the last decision.
	Lettered int `json:"lettered,omitempty"`
	// Undecided is the window after which the GM hears that proposals are standing.
	Undecided int `json:"undecided,omitempty"`
	// Quorum is how many members were present after the last move, while proposals stand undecided.
	Quorum int `json:"quorum,omitempty"`
	// Discussion is the window in which only a GM can call the question.
	Discussion int        `json:"discussion,omitempty"`
	Bidding    *Bidding   `json:"bidding,omitempty"`
	Operation  *Operation `json:"operation,omitempty"`
	ShareOut   *ShareOut  `json:"share_out,omitempty"`
	// Outcome is how the latest operation ended.
	Outcome Outcome `json:"outcome,omitempty"`
}

// A Member is what the rules know of one character.
type Member struct {
	// Social is the pool for tie-breaking rolls.
	Social   int  `json:"social"`
	Doghouse bool `json:"doghouse,omitempty"`
	// Imposer put them in the Doghouse, if anyone did.
	Imposer engine.CharacterID `json:"imposer,omitempty"`
	// Lapse is the number of the entry that charged their latest lapse.
	Lapse int `json:"lapse,omitempty"`
	// Banned keeps them from proposing for the rest of the chapter.
	Banned bool `json:"banned,omitempty"`
	// Agrees is the proposal that they last agreed with.
	Agrees int `json:"agrees,omitempty"`
	// Orders are private, and last for one decision.
	Orders *Orders `json:"orders,omitempty"`
}

// Of returns the cohort of a game of Cohort Static.
func Of(g *engine.Game) *Cohort { return g.Rules.(*Cohort) }

func staticOf(id engine.CharacterID) engine.Account {
	return engine.Account{Owner: id, Currency: Static}
}

func beat(p *engine.Play, id engine.CharacterID, reason string) {
	p.Earn(engine.Account{Owner: id, Currency: Beats}, 1, reason)
}

// amount refuses what is no amount of Static to offer, bid or pay.
func amount(n int) error { return engine.Within("The amount", n, 1, engine.MaxAmount) }

// Join implements [engine.Rules].
func (c *Cohort) Join(p *engine.Play, who *engine.Character) {
	c.Members[who.ID] = &Member{Social: defaultSocial}
	if p.IsMember(who.ID) {
		p.Earn(staticOf(who.ID), c.House.StartingStatic, "starting Static")
	}
}

// Retire implements [engine.Rules].
func (c *Cohort) Retire(p *engine.Play, who *engine.Character) {
	c.withdrawOffersOf(p, who.ID)
	c.dropAccusationsOf(p, who.ID)
	c.leaveCohort(p, who)
}

// leaveCohort takes someone who is no member out of all that only members have a part in.
func (c *Cohort) leaveCohort(p *engine.Play, who *engine.Character) {
	c.leaveDoghouse(who.ID)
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
	c.Contests = those(c.Contests, func(c *contest) bool { return !s.Covers(c.Place) })
	c.Boosts = those(c.Boosts, func(b paidBoost) bool { return !s.Covers(b.Place) })
}

// Overtime implements [engine.Rules].
func (c *Cohort) Overtime(p *engine.Play, w *engine.Window) bool {
	return w.Kind == InvestingWindow && c.Operation.lastCall(p)
}

// Expire implements [engine.Rules].
func (c *Cohort) Expire(p *engine.Play, w *engine.Window) {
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

// Veto implements [engine.Rules].
func (c *Cohort) Veto(p *engine.Play, e *engine.Entry) error {
	c.vetoCallOut(p, e)
	if c.Operation != nil && c.Operation.dropPrediction(e.ID.Number) {
		p.Say("The prediction is withdrawn")
	}
	return vetoLapse(p, e)
}

// Settle implements [engine.Rules].
func (c *Cohort) Settle(p *engine.Play) {
	for _, who := range p.Cast() {
		if p.IsNPC(who.ID) { // an undo can restore what they did as a member
			c.leaveCohort(p, who)
		}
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
}
