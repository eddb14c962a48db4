package cortexcmd

import (
	"fmt"

	"tribo/bot/internal/command"
	"tribo/bot/internal/ui"
	"tribo/engine"
	"tribo/engine/cortex"
)

func card(v ui.View, e *engine.Entry) (ui.Panel, error) {
	if r := cortex.Of(v.Game).ThrowShown(e.ID.Number); r != nil {
		return ui.Panel{Buttons: changes(v.Game, r)}, nil
	}
	return ui.Panel{}, nil
}

func onRoll(r *cortex.Throw, label, path string) ui.Button {
	return ui.Press(label, path).Number(cardRef.Name, r.Shown).As(r.Roller)
}

// changes are the buttons for what a roller can afford to do to their roll.
func changes(g *engine.Game, r *cortex.Throw) []ui.Button {
	var c ui.Panel
	_, most := r.TotalDice()
	c.Offer(most < len(r.Usable()), onRoll(r, "Choose dice", "cortex picks"))
	if r.Botch() || g.Free(cortex.Purse(r.Roller)) == 0 {
		return c.Buttons
	}
	spend := func(label string, on cortex.Use) ui.Button {
		return onRoll(r, label, "cortex spend").With("on", string(on)).With("amount", "").With("for", "")
	}
	kept, unused := r.Offer(cortex.OnEffect)
	added, ok := r.Offer(cortex.OnTotal)
	label := fmt.Sprint("Total +", added.Face)
	if !unused && added.Size > cortex.D4 {
		label += ", effect d4"
	}
	c.Offer(ok, spend(label+" (1 PP)", cortex.OnTotal))
	c.Offer(unused, spend(fmt.Sprintf("Effect +%s (1 PP)", kept.Size), cortex.OnEffect))
	c.Offer(len(cortex.Of(g).HeroDice(r)) > 0, onRoll(r, "Hero die (1 PP)", "cortex hero"))
	return c.Buttons
}

// showPicks numbers a roll's dice, and offers the picks worth making at one tap each.
func showPicks(c *command.Context) (ui.Reply, error) {
	r := cortex.Of(c.Game).ThrowShown(pressed(c).Shown)
	if r == nil || r.Roller != c.As {
		return ui.Reply{}, engine.Refuse("That roll has changed since, is closed, or is not yours. /tribo shows what you can do.")
	}
	var picks ui.Panel
	for _, i := range r.Usable() {
		picks.Say("Die %d: **%d** on a %s", i+1, r.Dice[i].Face, r.Dice[i].Size)
	}
	for _, trade := range r.Trades() {
		label := fmt.Sprintf("Total %d, effect %s", trade.Sum, trade.Size)
		picks.Offer(true, onRoll(r, label, "cortex trade").Number("effect", *trade.Effect).Primary())
	}
	if len(picks.Buttons) == 0 && !r.HeroEffect() {
		picks.Say("No other pick has a higher total or a larger effect.")
	}
	picks.Offer(true, onRoll(r, "Pick by position", "cortex choose"))
	return ui.Reply{Lines: picks.Lines, Buttons: picks.Buttons}, nil
}
