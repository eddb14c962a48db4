// Package archive moves games in and out: export, restore, import and erasure.
package archive

import (
	"bytes"
	"compress/gzip"
	"encoding/json"

	"tribo/bot/internal/discord"
	"tribo/bot/internal/keeper"
	"tribo/bot/internal/ui"
	"tribo/engine"
)

// Commands are the package's commands.
var Commands = []*ui.Command{
	{
		Path: "game export", Who: ui.GM,
		Help: "Get the whole game as a file, privately",
		Show: export,
	},
}

// format is the version of the export's layout.
const format = 1

type file struct {
	Format  int             `json:"format"`
	Summary *engine.Summary `json:"summary"`
	Table   *engine.Table   `json:"table"`
	State   *engine.State   `json:"state"`
	Journal []*engine.Entry `json:"journal"`
}

func export(c *ui.Call) (ui.Reply, error) {
	f := file{Format: format, Summary: c.Game.Summary(), Table: &c.Game.Table, State: &c.Game.State}
	for e, err := range c.Campaign.Entries(keeper.Range{}) {
		if err != nil {
			return ui.Reply{}, err
		}
		f.Journal = append(f.Journal, e)
	}
	data, err := json.Marshal(f)
	if err != nil {
		return ui.Reply{}, err
	}
	attached := &discord.File{Name: "tribo.json", Data: data}
	if len(data) > discord.MaxFileSize {
		var zipped bytes.Buffer
		w := gzip.NewWriter(&zipped)
		_, _ = w.Write(data) // a buffer cannot fail
		_ = w.Close()
		attached = &discord.File{Name: "tribo.json.gz", Data: zipped.Bytes()}
	}
	return ui.Reply{Lines: []ui.Markup{"The whole game, sealed records included. Keep it from the players."}, File: attached}, nil
}
