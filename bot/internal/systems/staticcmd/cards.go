package staticcmd

import (
	"slices"

	"tribo/bot/internal/ui"
	"tribo/engine"
	"tribo/engine/static"
)

func window(v ui.View, w *engine.Window) ui.Panel {
	g, cohort := v.Game, static.Of(v.Game)
	var c ui.Panel
	switch w.Kind {
	case static.OfferWindow:
		offer, _ := cohort.Offer(w.ID)
		return offerCard(v, offer)
	case static.ProposalsWindow:
		c.Offer(true, ui.Press("Adopt one", "op adopt"))
	case static.BiddingWindow:
		for _, id := range cohort.Bidding.Running {
			p, _ := cohort.Proposal(id)
			c.Say("**%s** (%d bid) %s", p.Letter, cohort.Bidding.Total(g, id, 0), p.Brief())
		}
		c.Buttons = append(bidButtons(cohort), ui.Press("Pass", "op pass"))
		c.Offer(cohort.Bidding.Round > 1, ui.Press("Tiebreak", "op tiebreak"))
	case static.InvestingWindow:
		c.Say("The pool holds %d.", g.Balance(engine.Pool(static.Pool)))
		c.Offer(true, ui.Press("Invest", "op invest").Primary(), ui.Press("Pass", "op pass"))
		uncommitted := func(who *engine.Character) bool { return cohort.Operation.Investments[who.ID] == 0 }
		c.Offer(v.User == "" || v.Any(uncommitted),
			ui.Press("Dissent", "op dissent"), ui.Press("Dissent for a Touchstone", "op dissent").With("touchstone", "yes"))
	case static.ShareWindow:
		c.Say("%d Static is left.", g.Balance(engine.Pool(static.Unshared)))
		c.Offer(true, ui.Press("Share", "op share").As(cohort.ShareOut.Leader(g)).Primary())
	}
	return c
}

// bidButtons saves a tap with a button for each proposal, while they fit in a row.
func bidButtons(cohort *static.Cohort) (buttons []ui.Button) {
	const most = 4
	if len(cohort.Bidding.Running) > most {
		return []ui.Button{ui.Press("Bid", "op bid").Primary()}
	}
	for _, id := range cohort.Bidding.Running {
		p, _ := cohort.Proposal(id)
		buttons = append(buttons, ui.Press("Bid on "+p.Letter, "op bid").Item("proposal", proposalItem(p)).Primary())
	}
	return buttons
}

func offerCard(v ui.View, offer static.Offer) ui.Panel {
	g := v.Game
	button := func(label, path string) ui.Button { return ui.Press(label, path).Number("offer", offer.ID) }
	var c ui.Panel
	if offer.Readable(g, v.User) {
		c.Say("%d Static for: “%s”", g.Hold(offer.Hold).Amount, offer.Terms)
	}
	c.Offer(v.Concerns(offer.To), button("Accept", "offer accept").Primary(), button("Decline", "offer decline"))
	c.Offer(v.Concerns(offer.From), button("Withdraw", "offer withdraw"))
	c.Offer(offer.Private && v.User == "", button("Read the terms", "offer terms"))
	return c
}

func card(v ui.View, e *engine.Entry) (ui.Panel, error) {
	cohort := static.Of(v.Game)
	var c ui.Panel
	if i := slices.IndexFunc(cohort.Proposals, func(p static.Proposal) bool { return p.Entry == e.ID.Number }); i >= 0 {
		item := proposalItem(cohort.Proposals[i])
		c.Say("The question has been called")
		c.Offer(cohort.Bidding == nil, ui.Press("Agree", "op agree").Item("proposal", item), ui.Press("Call the question", "op call-question").Item("proposal", item))
		return c, nil
	}
	if e.Kind == engine.KindOf(static.Bribe{}) {
		return offerEnding(v, e)
	}
	s, err := static.StandingOf(v.Game, v.Journal, e)
	if s == nil || err != nil {
		return c, err
	}
	if s.Forgiven {
		c.Say("Forgiven by %s", v.Game.Names(s.Forgivers))
	}
	c.Offer(forgivable(v.Game, s), forgive("Forgive", e, s))
	c.Offer(coverable(v.Game, e, s), cover("Cover", e, s))
	return c, nil
}

// offerEnding speaks for an offer that nobody answered. An answer speaks for itself.
func offerEnding(v ui.View, e *engine.Entry) (c ui.Panel, err error) {
	fate, err := engine.FateOf(v.Journal, e.ID.Number)
	for _, later := range fate.Amendments {
		switch {
		case later.By == 0 || later.Kind == engine.KindOf(engine.Skip{}):
			c.Say("Expired unanswered")
		case later.Kind != engine.KindOf(static.Answer{}):
			c.Say("Withdrawn")
		}
	}
	return c, err
}

func forgivable(g *engine.Game, s *static.Standing) bool {
	return s.Stands() && !s.Forgiven && g.IsMember(s.Offender) && static.Needed(g) > 0
}

func coverable(g *engine.Game, e *engine.Entry, s *static.Standing) bool {
	return s.Stands() && s.Covered < s.Compensation && g.IsMember(s.Offender) && static.Of(g).Members[s.Offender].Lapse == e.ID.Number
}

func forgive(label string, e *engine.Entry, s *static.Standing) ui.Button {
	return ui.Press(label, "static forgive").Character("character", s.Offender).Number("entry", e.ID.Number)
}

func cover(label string, e *engine.Entry, s *static.Standing) ui.Button {
	return ui.Press(label, "static cover").Character("character", s.Offender).Number("entry", e.ID.Number)
}
