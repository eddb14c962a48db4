package couragecmd

import (
	"slices"

	"tribo/bot/internal/ui"
	"tribo/engine"
	"tribo/engine/courage"
)

func inbox(v ui.View) (ui.Panel, error) {
	var c ui.Panel
	if v.IsGM() {
		c.Say("The Narrator has %s.", points(courage.Narrator, v.Game.Balance(courage.Purse(courage.Narrator))))
		c.Buttons = append(moves(v, courage.Narrator), narrating(v.Game)...)
	}
	for _, who := range v.Mine() {
		c.Buttons = append(c.Buttons, labelled(v, who, moves(v, who.ID))...)
	}
	for _, who := range v.Game.Cast() {
		if v.IsGM() && v.Game.Seats[who.ID] == 0 {
			c.Offer(true, ui.Press("Test ("+who.Name+")", "courage test").As(who.ID).Under("NPCs and empty seats"))
		}
	}
	return c, nil
}

// moves are what a character or the Narrator can do now.
func moves(v ui.View, id engine.CharacterID) []ui.Button {
	var c ui.Panel
	c.Offer(true, ui.Press("Test", "courage test").As(id).Primary())
	if pushable := pushes(v.Game, courage.Of(v.Game).Latest(id, v.Place)); len(pushable) > 0 {
		c.Offer(true, pushable[0])
	}
	c.Offer(v.Game.Free(courage.Purse(id)) > 0, ui.Press("Spend", "courage spend").As(id))
	return append(c.Buttons, quoting(v.Game, id)...)
}

// quoting offers a quote to a character who could earn by one.
func quoting(g *engine.Game, id engine.CharacterID) []ui.Button {
	e := courage.Of(g)
	if id == courage.Narrator || e.Members[id].Quoted != 0 || e.QuoteOf(id) != nil || e.Room(g, id) == 0 {
		return nil
	}
	return []ui.Button{ui.Press("Quote", "courage quote").As(id)}
}

// labelled puts a character's name on buttons, where the viewer could mean another.
func labelled(v ui.View, who *engine.Character, buttons []ui.Button) []ui.Button {
	if len(v.Mine()) > 1 || v.IsGM() {
		for i := range buttons {
			buttons[i].Label += " (" + who.Name + ")"
		}
	}
	return buttons
}

func narrating(g *engine.Game) []ui.Button {
	e := courage.Of(g)
	short := func(who *engine.Character) bool { return e.Room(g, who.ID) > 0 }
	var c ui.Panel
	c.Offer(e.Refill != 0 && slices.ContainsFunc(g.Members(), short), refill(e).In(ui.GroupGM))
	c.Offer(slices.ContainsFunc(g.Cast(), short), ui.Press("Award", "courage award").In(ui.GroupGM))
	c.Offer(len(g.Cast()) > 0 && g.Free(courage.Purse(courage.Narrator)) > 0, ui.Press("Disaster Dice", "courage disaster").In(ui.GroupGM))
	c.Offer(len(g.Cast()) > 0, ui.Press("Set a maximum", "courage maximum").Under(ui.GroupGM))
	c.Offer(true, ui.Press("New episode", "courage episode").Under(ui.GroupGM))
	return c.Buttons
}

func claims(v ui.View, author engine.CharacterID) (c ui.Panel) {
	if author != 0 && courage.Of(v.Game).Room(v.Game, author) == 0 {
		c.Say("%s's Courage is at its maximum, so an award would not fit.", v.Game.Character(author))
	} else {
		c.Offer(v.IsGM(), ui.Press("Award", "courage award").Character("to", author).Primary())
	}
	for _, who := range v.Mine() {
		c.Offer(true, labelled(v, who, quoting(v.Game, who.ID))...)
	}
	return c
}
