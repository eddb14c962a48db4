package archive

import (
	"encoding/json"
	"errors"

	"tribo/bot/internal/command"
	"tribo/bot/internal/ui"
	"tribo/engine"
)

var importCommand = &command.Command{
	Path: "game import", Who: command.GM,
	Help:    "Preview a sheet, then set its balances and add its missing characters",
	Example: "file:ashfall.csv",
	Options: []command.Option{command.File("file", "CSV, TSV, or a Markdown or wiki table, with a row a character")},
	Show:    previewImport,
}

var applyImportCommand = &command.Command{
	Path: "game apply-import", Who: command.GM, ButtonOnly: true,
	Options: []command.Option{optionDraft},
	// A sealed move changes no balance, and must not show in a refusal.
	While: func(g *engine.Game) int { return g.Latest.Number },
	Move: func(c *command.Context) engine.Move {
		var move engine.Import
		id := c.Campaign.DraftID(c.Text(optionDraft.Name))
		draft, err := c.Games.Draft(c.Interaction.Guild, id)
		if c.Fail(err); err == nil {
			c.Fail(json.Unmarshal(draft, &move))
		}
		c.Campaign.UseDraft(id)
		return move
	},
}

func previewImport(c *command.Context) (ui.Reply, error) {
	data, err := download(c, engine.MaxSheetBytes, "Save only the characters' table, as CSV.")
	if err != nil {
		return ui.Reply{}, err
	}
	r, err := readSheet(c.Game, data)
	if err != nil {
		return ui.Reply{}, err
	}
	remarks := ui.Section{Lines: r.remarks}
	// Unlike Call.Preview, this keeps the game that the move leaves, which names the new characters.
	after, err := c.Games.Load(c.Campaign.ID)
	if err != nil {
		return ui.Reply{}, err
	}
	result, err := after.Play(c.Request(r.move))
	if errors.Is(err, engine.ErrUnchanged) {
		return ui.Say(ui.Flatten(ui.Section{Lines: []ui.Markup{ui.Escape(engine.ErrUnchanged.Error())}}, remarks)...)
	} else if err != nil {
		return ui.Reply{}, err
	}
	draft, err := json.Marshal(r.move)
	if err != nil {
		return ui.Reply{}, err
	}
	return ui.Reply{
		Title:   "If you apply this sheet",
		Lines:   ui.Flatten(remarks, ui.Section{Lines: c.Registry.Tell(after.Game, result.Entry)}),
		Buttons: []ui.Button{ui.Press("Apply", applyImportCommand.Path).With(optionDraft.Name, c.Interaction.ID).Primary()},
	}, c.Games.PutDraft(c.Interaction.Guild, c.Campaign.DraftID(c.Interaction.ID), draft)
}
