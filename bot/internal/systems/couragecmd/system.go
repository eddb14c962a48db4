// Package couragecmd puts Courage and Disaster on Discord: /courage, its board and its buttons.
package couragecmd

import (
	"fmt"

	"tribo/bot/internal/command"
	"tribo/bot/internal/ui"
	"tribo/engine"
	"tribo/engine/courage"
)

// System is Courage and Disaster.
var System = &command.System{
	Groups:   []command.Group{{Name: "courage", Help: "Courage and Disaster: make Tests, spend points and earn them"}},
	Commands: commands,
	Screens: ui.Screens{
		Rules: courage.System,
		About: []ui.Markup{
			"A Test is your highest die, from 0 to 5, plus your skill.",
			"Spend Courage on a Drama Die, before or after the roll, or on a lucky turn from the menu.",
			"It comes back only by the Narrator's award or refill, a worthy quote or a new episode.",
			"The GM is the Narrator, and spends Disaster Points the same way, or on Disaster Dice against you.",
			"-# From a Star Trek campaign's variant of the ICON system. Tribo is unofficial.",
		},
		Board:  board,
		Status: status,
		Window: window,
		Card:   card,
		Inbox:  inbox,
	},
}

func board(v ui.View) []ui.Section {
	var c ui.Panel
	c.Say("%s", engine.Count(v.Game.Balance(courage.Purse(courage.Narrator)), "Disaster Point", "Disaster Points"))
	if dice := courage.Of(v.Game).BadLuck; len(dice) > 0 {
		c.Say("Bad Luck: %s on the next Test", dice)
	}
	return []ui.Section{{Heading: "The Narrator", Lines: c.Lines}}
}

func status(v ui.View, who *engine.Character) []ui.Markup {
	member := courage.Of(v.Game).Members[who.ID]
	facts := []ui.Markup{ui.Format("%d of %d Courage", v.Game.Balance(courage.Purse(who.ID)), member.Maximum)}
	if len(member.DisasterDice) > 0 {
		facts = append(facts, ui.Format("%s looming", member.DisasterDice))
	}
	return facts
}

func window(v ui.View, w *engine.Window) ui.Panel {
	quote := courage.Of(v.Game).Quote(w.ID)
	var c ui.Panel
	c.Say("“%s”", quote.Line)
	c.Offer(true, ui.Press("Worthy", "courage worthy").Number("quote", quote.ID).Primary())
	return c
}

func card(v ui.View, e *engine.Entry) (ui.Panel, error) {
	episode := courage.Of(v.Game)
	c := ui.Panel{Buttons: pushes(v.Game, episode.ShownBy(e.ID.Number))}
	c.Offer(episode.Refill == e.ID.Number, refill(episode))
	return c, nil
}

func refill(e *courage.Episode) ui.Button {
	return ui.Press("Refill all", "courage refill").Number("act", e.Refill)
}

// pushes has a button for each number of points that a Test can take and its roller can pay.
func pushes(g *engine.Game, t *courage.Test) (buttons []ui.Button) {
	if t == nil {
		return nil
	}
	for points := 1; points <= min(courage.MaxSpent-t.Spent, g.Free(courage.Purse(t.Roller))); points++ {
		var gain string
		switch {
		case t.Spent > 0:
			gain = fmt.Sprint("+", points)
		case points > 1:
			gain = fmt.Sprint("Drama Die +", points-1)
		default:
			gain = "Drama Die"
		}
		push := ui.Press(fmt.Sprintf("Push %d: %s", points, gain), "courage push")
		buttons = append(buttons, push.Number("shown", t.Shown).Number("points", points).As(t.Roller))
	}
	return buttons
}

func inbox(v ui.View) (ui.Panel, error) {
	g, episode, mine := v.Game, courage.Of(v.Game), v.Mine()
	var c ui.Panel
	offer := func(id engine.CharacterID, suffix string) {
		pushable := pushes(g, episode.Latest(id, v.Place))
		c.Offer(true, ui.Press("Test"+suffix, "courage test").As(id))
		if len(pushable) > 0 {
			pushable[0].Label += suffix
			c.Offer(true, pushable[0])
		}
		c.Offer(g.Free(courage.Purse(id)) > 0, ui.Press("Spend"+suffix, "courage spend").As(id))
	}
	if v.IsGM() {
		c.Say("The Narrator has %s.", engine.Count(g.Balance(courage.Purse(courage.Narrator)), "Disaster Point", "Disaster Points"))
		offer(courage.Narrator, "")
		short := false
		for _, who := range g.Members() {
			short = short || episode.Room(g, who.ID) > 0
		}
		c.Offer(len(g.Members()) > 0 && g.Free(courage.Purse(courage.Narrator)) > 0, ui.Press("Disaster Dice", "courage disaster"))
		c.Offer(short, ui.Press("Award", "courage award"))
		c.Offer(short && episode.Refill != 0, refill(episode))
	}
	for _, who := range mine {
		var suffix string
		if len(mine) > 1 || v.IsGM() {
			suffix = " (" + who.Name + ")"
		}
		offer(who.ID, suffix)
		c.Offer(episode.Members[who.ID].Quoted == 0 && episode.QuoteOf(who.ID) == nil, ui.Press("Quote"+suffix, "courage quote").As(who.ID))
	}
	return c, nil
}
