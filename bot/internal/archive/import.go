package archive

import (
	"encoding/json"
	"errors"

	"tribo/bot/internal/ui"
	"tribo/engine"
)

var importCommand = &ui.Command{
	Path: "game import", Who: ui.GM,
	Help:    "Preview a sheet, then set its balances and add its missing characters",
	Example: "file:ashfall.csv",
	Options: []ui.Option{ui.File("file", "CSV, TSV, or a Markdown or wiki table, with a row a character")},
	Show:    previewImport,
}

var applyImportCommand = &ui.Command{
	Path: "game apply-import", Who: ui.GM, ButtonOnly: true,
	Options: []ui.Option{optionDraft},
	// A sealed move changes no balance, and must not show in a refusal.
	While: func(g *engine.Game) int { return g.Latest.Number },
	Move: func(c *ui.Call) engine.Move {
		var move engine.Import
		id := c.Campaign.DraftID(c.Text(optionDraft.Name))
		draft, err := c.Keeper.Draft(c.Interaction.Guild, id)
		if c.Fail(err); err == nil {
			c.Fail(json.Unmarshal(draft, &move))
		}
		c.Campaign.UseDraft(id)
		return move
	},
}

func previewImport(c *ui.Call) (ui.Reply, error) {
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
	after, err := c.Keeper.Load(c.Campaign.ID)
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
		Lines:   ui.Flatten(remarks, ui.Section{Lines: c.Table.Tell(after.Game, result.Entry)}),
		Buttons: []ui.Button{ui.Press("Apply", applyImportCommand.Path).With(optionDraft.Name, c.Interaction.ID).Primary()},
	}, c.Keeper.PutDraft(c.Interaction.Guild, c.Campaign.DraftID(c.Interaction.ID), draft)
}
