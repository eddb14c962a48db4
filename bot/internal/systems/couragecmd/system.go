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
		Claims: claims,
		Words:  words,
	},
}

func board(v ui.View) []ui.Section {
	var c ui.Panel
	c.Say("%s", points(courage.Narrator, v.Game.Balance(courage.Purse(courage.Narrator))))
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
	c.Say("It still needs %s to find it worthy.", quote.Needs(v.Game))
	c.Offer(true, ui.Press("Worthy", "courage worthy").Number("quote", quote.ID).Primary())
	return c
}

func card(v ui.View, e *engine.Entry) (ui.Panel, error) {
	episode := courage.Of(v.Game)
	c := ui.Panel{Buttons: pushes(v.Game, episode.ShownBy(e.ID.Number))}
	c.Offer(episode.Refill == e.ID.Number, refill(episode))
	if e.EndsChapter() && episode.Refill != e.ID.Number {
		c.Say("This Act's refill has been used, or is no longer on offer")
	}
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
		gain := dramaDie(points)
		if t.Spent > 0 {
			gain = fmt.Sprint("total ", t.Total()+points)
		}
		push := ui.Press(fmt.Sprintf("Push %d: %s", points, gain), "courage push")
		buttons = append(buttons, push.Number("shown", t.Shown).Number("points", points).As(t.Roller))
	}
	return buttons
}
