package staticcmd

import (
	"cmp"
	"fmt"
	"slices"

	"tribo/bot/internal/ui"
	"tribo/engine"
	"tribo/engine/static"
)

// lapses offers what can be done about other characters' lapses and debts.
func (d *desk) lapses() error {
	g := d.Game
	debtor := slices.ContainsFunc(g.Members(), func(who *engine.Character) bool { return d.cohort.Callable(g, who.ID, d.Place) })
	canCall := func(who *engine.Character) bool { return d.solvent(who) && !g.Claimed(static.CallOutUse(who.ID)) }
	d.Offer(debtor && d.Any(canCall), ui.Press("Call out", "static callout").In(groupLapses))
	d.Offer(len(d.Mine()) > 0 && len(g.Cast()) > 1, ui.Press("Accuse", "static accuse").Under(groupLapses))
	for _, who := range g.Cast() {
		if d.IsGM() && g.IsMember(who.ID) {
			d.doghouse(who)
		}
		if err := d.latestLapse(who); err != nil {
			return err
		}
	}
	return nil
}

func (d *desk) doghouse(who *engine.Character) {
	button := func(label string) ui.Button {
		return ui.Press(fmt.Sprintf(label, who), "static doghouse").Character("character", who.ID).Under(groupLapses)
	}
	if d.cohort.Members[who.ID].Doghouse {
		d.Offer(true, button("Lift %s's Doghouse").With("lift", "yes"))
	} else {
		d.Offer(d.Game.Balance(who.Account(static.Static)) < 0, button("Put %s in the Doghouse"))
	}
}

// latestLapse offers to forgive and to cover it. One from an earlier chapter stays under More.
func (d *desk) latestLapse(offender *engine.Character) error {
	g, number := d.Game, d.cohort.Members[offender.ID].Lapse
	if number == 0 || len(d.Mine()) == 0 {
		return nil
	}
	e, err := g.Entry(d.Journal, number)
	if err != nil {
		return err
	}
	s, err := static.StandingOf(g, d.Journal, e)
	if s == nil || err != nil {
		return err
	}
	which := fmt.Sprintf(" %s (%s)", offender, cmp.Or(s.Name, fmt.Sprint("lapse #", number)))
	group := ui.Button.In
	if number < g.Chapter.Began {
		group = ui.Button.Under
	}
	silent := func(who *engine.Character) bool {
		return static.MayForgive(g, who.ID, offender.ID) && !slices.Contains(s.Forgivers, who.ID)
	}
	able := func(who *engine.Character) bool { return who != offender && d.solvent(who) }
	d.Offer(forgivable(g, s) && d.Any(silent), group(forgive("Forgive"+which, e, s), groupLapses))
	d.Offer(coverable(g, e, s) && d.Any(able), cover("Cover"+which, e, s).Under(groupLapses))
	return nil
}

func (d *desk) sealed() error {
	all, err := engine.Secrets[static.Lapse](d.Game)
	for _, kept := range all {
		if !d.Game.Privy(d.User, kept.Owner) {
			continue
		}
		who := d.Game.Character(kept.Owner)
		d.Say("🔒 %s's sealed lapse: %s", who, describeLapse(kept.Data.Working, kept.Data.For))
		d.Offer(d.Game.InCast(who.ID), ui.Press("Reveal for "+who.Name, "static reveal").Character("character", who.ID).In(groupLapses))
		d.Offer(d.IsGM(), ui.Press("Dismiss for "+who.Name, "static dismiss").Character("character", who.ID).Under(groupLapses))
	}
	return err
}
