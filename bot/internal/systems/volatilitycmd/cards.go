package volatilitycmd

import (
	"tribo/bot/internal/ui"
	"tribo/engine"
	"tribo/engine/volatility"
)

func window(v ui.View, w *engine.Window) ui.Card {
	sheet := volatility.SheetOf(v.Game, w.For[0])
	answer := func(label, use string) ui.Button {
		return ui.Press(label, "volatility choose").With("use", use).Number("window", w.ID)
	}
	var c ui.Card
	choice := sheet.Choice
	c.Say("A %s Test kept a %d. %s.", choice.Potential, choice.Face, ui.Capital(choice.Perk.Listing().Effect))
	c.Offer(sheet.Usable(), answer("Use "+choice.Perk.String(), "yes").Primary())
	c.Offer(true, answer("Decline", "no"))
	return c
}

// press returns a button for a command on one of a character's Potentials.
func press(label, command string, who engine.CharacterID, name volatility.Name) ui.Button {
	return ui.Press(label, "volatility "+command).As(who).With("potential", string(name))
}

func card(v ui.View, e *engine.Entry) (ui.Card, error) {
	var c ui.Card
	switch gain, unused := volatility.Unused(v.Game, e); {
	case !unused:
	case gain.Perk != "":
		c.Offer(true, press("Slot "+gain.Perk.String(), "slot", gain.Character, gain.Potential).With("perk", string(gain.Perk)))
	default:
		c.Offer(true, press("Recollect", "recollect", gain.Character, gain.Potential).Primary())
	}
	return c, nil
}
