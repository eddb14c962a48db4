package archive

import (
	"tribo/bot/internal/command"
	"tribo/bot/internal/ui"
	"tribo/engine"
)

var deleteCommand = &command.Command{
	Path: "game delete", Who: command.GMOrAdmin,
	Help: "Erase this game for good, after asking",
	Show: func(c *command.Context) (ui.Reply, error) {
		return ui.Reply{
			Lines: []ui.Markup{
				ui.Format("Erase **%s**, with its %s and %s?", c.Game.Name,
					engine.Count(len(c.Game.Characters), "character", "characters"), engine.Count(c.Game.Latest.Number, "entry", "entries")),
				"This cannot be undone. A GM can keep a copy first, with `/game export`.",
			},
			Buttons: []ui.Button{ui.Press("Delete", confirmDeleteCommand.Path).Danger()},
		}, nil
	},
}

var confirmDeleteCommand = &command.Command{
	Path: "game confirm-delete", Who: command.GMOrAdmin, ButtonOnly: true,
	Act: func(c *command.Context) (ui.Reply, error) {
		return ui.Reply{Public: true, Remove: c.Campaign.Desk.Board.At(), Lines: []ui.Markup{
			ui.Format("<@%s> has deleted **%s**.", c.User, c.Game.Name),
			"Its messages stay until a moderator removes them.",
		}}, c.Campaign.Delete()
	},
}
