package volatilitycmd

import (
	"slices"

	"tribo/bot/internal/ui"
	"tribo/engine"
	"tribo/engine/volatility"
)

func inbox(v ui.View) (ui.Panel, error) {
	g := v.Game
	cast := v.Mine()
	if v.IsGM() {
		cast = g.Members()
	}
	c := ui.Panel{Lines: tracks(g, v.Mine(), always)}
	if len(c.Lines) == 0 && len(v.Mine()) > 0 {
		c.Lines = append(c.Lines, noPotentials)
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
	c.Offer(ready, button("Test", "test").Primary(), button("Odds", "odds"))
	c.Offer(slices.ContainsFunc(g.Members(), func(who *engine.Character) bool {
		return who.ID != only && volatility.SheetOf(g, who.ID).Help == nil
	}), button("Help someone", "assist"))
	c.Offer(ready, button("Stress", "stress"), button("Resistance", "resist"))
	c.Offer(can(always, cheapestPerk), button("Buy a Perk", "buy"))
	c.Offer(can(slottable, func(volatility.Die) int { return volatility.SlotCost }), button("Slot a Perk", "slot"))
	c.Offer(can(chargeable, volatility.Die.ChargeCost), button("Charge", "charge"))
	c.Offer(can(recollectable, free), button("Recollect", "recollect"))
	c.Offer(ready, ui.Press("Dice and Perks", "volatility show").Character("character", only))
	c.Offer(true, button("Set a Potential", "potential"))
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
