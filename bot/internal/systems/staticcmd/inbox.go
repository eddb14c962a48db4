package staticcmd

import (
	"errors"
	"slices"

	"tribo/bot/internal/ui"
	"tribo/engine"
	"tribo/engine/static"
)

// A desk gathers one user's inbox, the most pressing buttons first.
type desk struct {
	ui.View
	ui.Panel
	cohort *static.Cohort
}

func inbox(v ui.View) (ui.Panel, error) {
	d := &desk{View: v, cohort: static.Of(v.Game)}
	d.decision()
	d.orders()
	d.operation()
	d.routine()
	err := errors.Join(d.sealed(), d.lapses())
	return d.Panel, err
}

func (d *desk) solvent(who *engine.Character) bool {
	return d.Game.Free(who.Account(static.Static)) > 0
}

func (d *desk) routine() {
	g, mine := d.Game, d.Mine()
	for _, virtue := range []static.Virtue{static.Selflessness, static.Acceptance} {
		unclaimed := func(who *engine.Character) bool { return !g.Claimed(virtue.Use(who.ID, d.Place)) }
		d.Offer(d.Any(unclaimed), ui.Press(engine.Capital(string(virtue)), "static earn").With("kind", string(virtue)))
	}
	d.Offer(d.Any(d.solvent), ui.Press("Bribe", "static bribe"))
	for _, offer := range d.cohort.Offers {
		if g.Plays(d.User, offer.From) {
			to := g.Character(offer.To)
			d.Say("Your offer to %s is open: “%s”", to, engine.Shorten(offer.Terms, 100))
			d.Offer(true, ui.Press("Withdraw from "+to.Name, "offer withdraw").Number("offer", offer.ID))
		}
	}
	debtor := slices.ContainsFunc(g.Members(), func(who *engine.Character) bool { return d.cohort.Callable(g, who.ID, d.Place) })
	canCall := func(who *engine.Character) bool { return d.solvent(who) && !g.Claimed(static.CallOutUse(who.ID)) }
	d.Offer(debtor && d.Any(canCall), ui.Press("Call out", "static callout"))
	d.Offer(len(mine) > 0, ui.Press("Roll", "static roll"))
	switch {
	case d.IsGM():
		d.Offer(len(g.Members()) > 0, ui.Press("Charge a lapse", "static stray"))
	case len(mine) == 1:
		d.Offer(true, ui.Press("Confess", "static stray").Character("character", mine[0].ID))
	case len(mine) > 1:
		d.Offer(true, ui.Press("Confess", "static stray"))
	}
}

func (d *desk) decision() {
	g, cohort, step := d.Game, d.cohort, d.cohort.Step()
	if f := cohort.Floor(); f != nil {
		// Someone who has had their say may still add to it.
		if w := g.Window(f.Window); !d.Any(func(who *engine.Character) bool { return slices.Contains(w.For, who.ID) }) {
			if d.Any(func(who *engine.Character) bool { return f.Allows(who.ID) }) {
				d.Panel = window(d.View, w)
			}
		}
		return
	}
	if step == static.StepProposing && len(d.Mine()) > 0 {
		for _, p := range cohort.Proposals {
			d.Say("Proposal **%s** %s", p.Letter, p.Brief())
		}
		d.Offer(true, stepPanel(d.View, g.Window(cohort.Undecided)).Buttons...)
	}
	d.Offer(d.Any(func(who *engine.Character) bool { return !cohort.Members[who.ID].Banned }), ui.Press("Propose", "op propose"))
	proposed := slices.ContainsFunc(cohort.Proposals, func(p static.Proposal) bool { return g.Plays(d.User, p.By) })
	d.Offer(proposed, ui.Press("Withdraw a proposal", "op withdraw"))
}

// orders shows orders and standing orders to their makers and the GMs.
func (d *desk) orders() {
	g := d.Game
	for _, who := range g.Members() {
		if orders := d.cohort.Members[who.ID].Orders; orders != nil && g.Privy(d.User, who.ID) {
			d.Say("🔒 %s's orders: %s.", who, d.cohort.Describe(orders.Wishes))
		}
	}
	if d.cohort.Bidding == nil {
		return
	}
	for _, o := range d.cohort.Bidding.Orders {
		if p, _ := d.cohort.Proposal(o.Proposal); g.Privy(d.User, o.Bidder) {
			d.Say("🔒 %s's standing order: keep %s ahead, up to %d.", g.Character(o.Bidder), p.Letter, o.UpTo)
		}
	}
}

func (d *desk) operation() {
	g, op := d.Game, d.cohort.Operation
	if d.cohort.Step() != static.StepUnderway {
		return
	}
	pool := g.Balance(engine.Pool(static.Pool))
	d.Say("“%s” is underway, with %d in the pool.", op.Name(), pool)
	if d.Concerns(op.Leader) {
		d.Offer(pool > 0, ui.Press("Boost", "op boost").As(op.Leader))
		d.Offer(true, ui.Press("Let all boost", "op allow").As(op.Leader))
		d.Offer(!op.Boosted && !op.Loss, ui.Press("Abort", "op abort").As(op.Leader).Danger())
	}
	for _, who := range d.Mine() {
		label := "Boost"
		if len(d.Mine()) > 1 {
			label += " " + who.Name
		}
		d.Offer(who.ID != op.Leader && op.CanBoost(g, who.ID), ui.Press(label, "op boost").As(who.ID).Character("character", who.ID))
	}
	dissenting := func(who *engine.Character) bool { return op.Role(who.ID) == static.Dissenting }
	d.Offer(d.Any(dissenting) && !g.Claimed(static.PredictionUse(d.Place)), ui.Press("Predict", "op predict"))
	if d.IsGM() {
		d.Offer(true, ui.Press("End the operation", "op end"), ui.Press("Twist", "op twist"), ui.Press("Blunder", "op blunder"))
		d.Offer(!op.Loss, ui.Press("Loss", "op loss"))
		for _, p := range op.Predictions {
			d.Offer(true, ui.Press("Twist, as "+g.Character(p.By).Name+" said", "op twist").Character("predicted_by", p.By))
		}
	}
}

func (d *desk) sealed() error {
	all, err := engine.Secrets[static.Lapse](d.Game)
	for _, kept := range all {
		if d.Game.Privy(d.User, kept.Owner) {
			who := d.Game.Character(kept.Owner)
			d.Say("🔒 %s's sealed lapse, %s", who, describeLapse(kept.Data.Working, kept.Data.For))
			d.Offer(d.Game.IsMember(who.ID), ui.Press("Reveal for "+who.Name, "static reveal").Character("character", who.ID))
		}
	}
	return err
}

// lapses offers to forgive and to cover each other member's latest lapse.
func (d *desk) lapses() error {
	for _, offender := range d.Game.Members() {
		number := d.cohort.Members[offender.ID].Lapse
		if number == 0 || len(d.Mine()) == 0 {
			continue
		}
		e, err := d.Game.Entry(d.Journal, number)
		if err != nil {
			return err
		}
		s, err := static.StandingOf(d.Game, d.Journal, e)
		if s == nil || err != nil {
			return err
		}
		silent := func(who *engine.Character) bool { return who != offender && !slices.Contains(s.Forgivers, who.ID) }
		able := func(who *engine.Character) bool { return who != offender && d.solvent(who) }
		d.Offer(forgivable(d.Game, s) && d.Any(silent), forgive("Forgive "+offender.Name, e, s))
		d.Offer(coverable(d.Game, e, s) && d.Any(able), cover("Cover "+offender.Name, e, s))
	}
	return nil
}
