package volatilitycmd

import (
	"slices"

	"tribo/bot/internal/ui"
	"tribo/engine"
	"tribo/engine/volatility"
)

const perks = "Perks"

func inbox(v ui.View) (ui.Panel, error) {
	g := v.Game
	cast := v.Mine()
	if v.IsGM() {
		cast = g.Cast()
	}
	c := ui.Panel{Lines: tracks(g, v.Mine(), always)}
	if len(c.Lines) == 0 && len(v.Mine()) > 0 {
		c.Say("You have no Potentials yet, and a Test needs one.")
	}
	if len(cast) == 0 {
		return c, nil
	}
	// With one character, no button needs to ask who acts.
	var only engine.CharacterID
	if len(cast) == 1 {
		only = cast[0].ID
	}
	button := func(label, command string) ui.Button { return ui.Press(label, "volatility "+command).As(only) }
	// can reports whether some Potential suits a move, whose price its owner can pay.
	can := func(suits func(*volatility.Potential) bool, price func(volatility.Die) int) bool {
		return slices.ContainsFunc(cast, func(who *engine.Character) bool {
			return slices.ContainsFunc(volatility.SheetOf(g, who.ID).Potentials, func(pot *volatility.Potential) bool {
				return suits(pot) && price(pot.Die) <= g.Free(who.Account(volatility.Beats))
			})
		})
	}
	ready := can(always, free)
	c.Offer(!ready, button("Set a Potential", "potential").Primary())
	c.Offer(ready, button("Test", "test").Primary(), button("Odds", "odds"))
	c.Offer(slices.ContainsFunc(g.Cast(), func(who *engine.Character) bool {
		return who.ID != only && volatility.SheetOf(g, who.ID).Help == nil
	}), button("Help someone", "assist"))
	c.Offer(ready, button("Mark Stress", "stress"), button("Spend Resistance", "resist"))
	c.Offer(can(always, cheapestPerk), button("Buy a Perk", "buy").In(perks))
	c.Offer(can(slottable, func(volatility.Die) int { return volatility.SlotCost }), button("Slot a Perk", "slot").In(perks))
	c.Offer(can(chargeable, volatility.Die.ChargeCost), button("Charge", "charge").In(perks))
	c.Offer(can(recollectable, free), button("Recollect", "recollect").In(perks))
	c.Offer(ready, ui.Press("Dice and Perks", "volatility show").Character("character", only).Under(perks))
	c.Offer(ready, button("Set a Potential", "potential").Under(ui.GroupSeat))
	return c, nil
}

func free(volatility.Die) int { return 0 }

// cheapestPerk is the price of the cheapest Perk that a die lacks, and beyond reach if it has all.
func cheapestPerk(die volatility.Die) int {
	for _, l := range volatility.Market() {
		if !die.Owns(l.Perk) {
			return l.Cost
		}
	}
	return engine.MaxBalance + 1
}

// claims has only the GM's award, since players earn by Tests.
func claims(v ui.View, author engine.CharacterID) (c ui.Panel) {
	c.Offer(v.IsGM(), ui.Award("Award a Beat", volatility.Beats, author).Primary())
	return c
}
