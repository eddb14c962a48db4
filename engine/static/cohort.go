// Package static is Cohort Static, a social currency for Deviant: The Renegades.
package static

import "tribo/engine"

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
	New:     func() engine.Rules { return &Cohort{Members: map[engine.CharacterID]*Member{}} },
}

// The kinds of window.
const (
	OfferWindow     = "offer"
	ProposalsWindow = "proposals"
	BiddingWindow   = "bidding"
	InvestingWindow = "investing"
	ShareWindow     = "share"
)

// A Cohort is the state of a game of Cohort Static, apart from its ledger.
type Cohort struct {
	engine.Defaults
	Members  map[engine.CharacterID]*Member `json:"members"`
	Offers   []Offer                        `json:"offers,omitempty"`
	Contests []*contest                     `json:"contests,omitempty"`

	Proposals []Proposal `json:"proposals,omitempty"`
	// Lettered counts the proposals made since the last decision.
	Lettered int `json:"lettered,omitempty"`
	// Undecided is the window after which the GM hears that proposals are standing.
	Undecided int        `json:"undecided,omitempty"`
	Bidding   *Bidding   `json:"bidding,omitempty"`
	Operation *Operation `json:"operation,omitempty"`
	ShareOut  *ShareOut  `json:"share_out,omitempty"`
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
func (c *Cohort) Join(_ *engine.Play, who *engine.Character) {
	c.Members[who.ID] = &Member{Social: defaultSocial}
}

// Retire implements [engine.Rules].
func (c *Cohort) Retire(p *engine.Play, who *engine.Character) {
	c.leaveDoghouse(who.ID)
	c.withdrawOffersOf(p, who.ID)
	if c.Bidding != nil {
		c.Bidding.dropBidder(p, who.ID)
	}
	if c.Operation != nil {
		c.Operation.dropMember(p, who.ID)
	}
}

// Overtime implements [engine.Rules].
func (c *Cohort) Overtime(p *engine.Play, w *engine.Window) bool {
	return w.Kind == InvestingWindow && c.Operation.staveOffMutiny(p, w)
}

// Expire implements [engine.Rules].
func (c *Cohort) Expire(p *engine.Play, w *engine.Window) {
	switch w.Kind {
	case OfferWindow:
		c.expireOffer(p, w.ID)
	case BiddingWindow:
		c.Bidding.Floor.expire(p, w)
	case InvestingWindow:
		c.Operation.Investing.expire(p, w)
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
	for _, who := range p.Members() {
		c.shedOffers(p, who.ID)
		if c.Bidding != nil {
			c.Bidding.shrink(p, who.ID)
		}
	}
	for c.Bidding != nil && c.Bidding.over(p) {
		c.closeRound(p)
	}
	if op := c.Operation; op != nil && op.Investing != nil && op.Investing.over(p, op) {
		c.closeInvesting(p)
	}
	c.tendShareOut(p)
	c.tendProposals(p)
	c.releaseFromDoghouse(p)
	if p.Moved(pool) || p.Moved(unshared) {
		p.Final("an operation's pool")
	}
}
