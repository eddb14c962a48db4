package archive

import (
	"tribo/bot/internal/discord"
	"tribo/bot/internal/importer"
	"tribo/bot/internal/ui"
	"tribo/engine"
)

func exportSheet(g *engine.Game) (ui.Reply, error) {
	return ui.Reply{
		Lines: []ui.Markup{"A row a character. `/game import` reads it back."},
		File:  &discord.File{Name: fileName(g, ".csv"), Data: importer.Export(g)},
	}, nil
}
