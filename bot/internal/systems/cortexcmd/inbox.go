package cortexcmd

import (
	"slices"

	"tribo/bot/internal/ui"
	"tribo/engine"
	"tribo/engine/cortex"
)

func inbox(v ui.View) (ui.Panel, error) {
	var c ui.Panel
	var rollers []engine.CharacterID
	for _, who := range v.Mine() {
		rollers = append(rollers, who.ID)
	}
	if v.IsGM() {
		rollers = append(rollers, cortex.GM)
	}
	for _, who := range rollers {
		desk(&c, v.Game, who, len(rollers) > 1)
	}
	if len(rollers) == 0 {
		return c, nil
	}
	if v.IsGM() {
		t := cortex.Of(v.Game)
		ready := slices.ContainsFunc(t.Supplies(v.Game, cortex.GM), func(s cortex.Supply) bool { return s.Left() > 0 })
		c.Offer(len(v.Game.Members()) > 0, ui.Press("Award", "cortex award"))
		c.Offer(ready && v.Game.Free(cortex.Purse(cortex.GM)) > 0, ui.Press("Oppose", "cortex oppose"))
		c.Offer(true, ui.Press("Doom pool", "cortex doom"), ui.Press("NPC", "cortex npc"))
	}
	var traits, resources int
	for _, h := range holders(v) {
		if changeable(v, h.ID) {
			traits, resources = traits+len(h.Traits), resources+len(h.Resources)
		}
	}
	equip := ui.Press("New resource", "cortex resource")
	if len(rollers) == 1 {
		equip = equip.Character("on", rollers[0])
	}
	c.Offer(true, ui.Press("New trait", "cortex trait"), equip)
	c.Offer(traits > 0, ui.Press("Step up", "cortex step").Number("by", 1), ui.Press("Step down", "cortex step").Number("by", -1))
	c.Offer(traits+resources > 0, ui.Press("Clear", "cortex clear"))
	return c, nil
}

// desk adds what a character or the GM carries and can roll or spend. Named puts whose they are on
// the buttons.
func desk(c *ui.Panel, g *engine.Game, who engine.CharacterID, named bool) {
	t, name := cortex.Of(g), "GM"
	if who == cortex.GM {
		c.Lines = append(c.Lines, screen(g)...)
	} else {
		name = g.Character(who).Name
	}
	for _, trait := range t.Sheets[who].Traits {
		c.Say("%s's %s: %s", name, trait.Kind, trait)
	}
	for _, r := range t.Sheets[who].Resources {
		c.Say("%s's resource: %s", name, describeResource(r))
	}
	buttons := []ui.Button{ui.Press("Roll", "cortex roll").As(who).Primary()}
	if r := t.ThrowOf(who); r != nil {
		c.Say("%s's open roll · %s", name, t.Verdict(r))
		buttons = append(buttons, changes(g, r)...)
	}
	if g.Free(cortex.Purse(who)) > 0 {
		buttons = append(buttons, ui.Press("Spend PP", "cortex spend").As(who))
	}
	for _, b := range buttons {
		if named {
			b.Label = name + ": " + b.Label
		}
		c.Offer(true, b)
	}
}
