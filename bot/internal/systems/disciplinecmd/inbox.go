package disciplinecmd

import (
	"slices"

	"tribo/bot/internal/ui"
	"tribo/engine"
	"tribo/engine/discipline"
)

const complications = "Complications"

func inbox(v ui.View) (ui.Panel, error) {
	g, story := v.Game, discipline.Of(v.Game)
	var c ui.Panel
	for _, b := range story.Bids {
		if b.Sealed() && b.OpenTo(g, v.User) {
			c.Say("🔒 %s's sealed spend against %s: %d.", g.Character(b.Bidder.Who), g.Character(b.Against()), g.Hold(b.Hold).Amount)
		}
	}
	cast := slices.DeleteFunc(g.Cast(), func(who *engine.Character) bool { return !v.Concerns(who.ID) })
	if len(cast) == 0 && !v.IsGM() {
		return c, nil
	}
	// With several to act for, the button asks which.
	var only engine.CharacterID
	if len(cast) == 1 {
		only = cast[0].ID
	}
	c.Offer(len(cast) > 0, bids(g, only)...)
	for _, who := range cast {
		var suffix string
		if only == 0 || v.IsGM() {
			suffix = " (" + who.Name + ")"
		}
		if held := story.Members[who.ID].Benefits; len(held) > 0 {
			c.Say("%s's oldest benefit lasts until %s's next turn.", who, g.Character(held[0].Earner))
			c.Offer(true, benefitButtons(who, held[0], suffix)...)
		}
	}
	c.Offer(len(cast) > 0 && !faced(story, only), sacrifice(only))
	if v.IsGM() {
		c.Offer(len(g.Cast()) > 0, ui.Press("Start a turn", "discipline turn"))
		c.Offer(true, ui.Press("Seal a complication", "discipline complication").In(complications))
		c.Offer(len(discipline.Complications(g)) > 0,
			ui.Press("Trigger one", "discipline trigger").In(complications), ui.Press("Dismiss one", "discipline dismiss").Under(complications))
	} else {
		c.Offer(true, ui.Press("Start my turn", "discipline turn").Character("character", only))
	}
	c.Offer(len(readable(v)) > 0, ui.Press("List complications", "discipline known").In(complications))
	c.Offer(len(cast) > 0, ui.Press("Set the pool", "discipline pool").As(only).Under(ui.GroupSeat))
	return c, nil
}

// faced reports whether a bid awaits a character's answer.
func faced(story *discipline.Story, id engine.CharacterID) bool {
	return slices.ContainsFunc(story.Bids, func(b *discipline.Bid) bool { return b.Sealed() && b.Against() == id })
}

// sacrifice is the button for a sacrifice in the story.
func sacrifice(as engine.CharacterID) ui.Button {
	return ui.Press("Sacrifice a bid", "discipline sacrifice").Number("window", 0).As(as)
}

// claims offers a sacrifice that a post tells of, and to a GM an award of a benefit or an advantage.
func claims(v ui.View, author engine.CharacterID) (c ui.Panel) {
	actor := author
	if mine := v.Mine(); !v.IsGM() && len(mine) == 1 {
		actor = mine[0].ID
	}
	c.Offer((v.IsGM() || len(v.Mine()) > 0) && !faced(discipline.Of(v.Game), actor), sacrifice(actor))
	c.Offer(v.IsGM(), ui.Award("Award a benefit", discipline.Benefits, author), ui.Award("Award an advantage", discipline.Banked, author))
	return c
}
