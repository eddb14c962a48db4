package corecmd

import (
	"strings"

	"tribo/bot/internal/command"
	"tribo/bot/internal/discord"
	"tribo/bot/internal/ui"
	"tribo/engine"
)

func forGM(c *command.Context) ui.Panel {
	g := c.Game
	card := ui.Panel{Lines: missingRights(c)}
	open := 0
	for _, w := range g.Windows {
		if w.Nudge {
			continue
		}
		if open++; open <= inboxWindows && !g.Waiting(w).GM {
			card.Lines = append(card.Lines, c.Registry.Awaited(g, w)...)
		}
	}
	if g.Paused {
		card.Say("The game is paused.")
	}
	if len(g.Faces) > 0 {
		card.Say("Your faces wait for the next roll.")
	}
	card.Offer(open > 0, ui.Press("Skip", "gm skip"), ui.Press("Extend", "gm extend"))
	card.Offer(g.Paused, ui.Press("Resume", "gm resume"))
	card.Offer(len(g.Characters) > 0, ui.Press("Adjust", "gm adjust"))
	card.Offer(true, ui.Press("New scene", "scene start"), ui.Press("End the "+strings.ToLower(g.System().Chapter)+"…", "chapter end"))
	return card
}

// missingRights names what the bot lacks here, and where else Discord has refused it.
func missingRights(c *command.Context) (lines []ui.Markup) {
	lacks := func(rights discord.Permissions, conjunction string, place engine.Place) {
		lines = append(lines, ui.Format("🔧 Tribo lacks %s in <#%s>. Grant that in the channel's settings.", engine.List(rights.Names(), conjunction), place))
	}
	here := engine.Place(c.Interaction.Channel.ID)
	missing := c.Interaction.AppPermissions.Missing(discord.BotPermissions)
	if missing != 0 {
		lacks(missing, "and", here)
	}
	for _, t := range c.Campaign.Desk.Troubles {
		if !t.Mended(c.Interaction) && (t.Place != here || missing&t.Rights == 0) {
			lacks(t.Rights, "or", t.Place)
		}
	}
	if c.Campaign.Desk.Board.Link.Posts == "" {
		lines = append(lines, "🔧 The board's channel is gone. Use `/game board` where it should stand.")
	}
	return lines
}
