package archive

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"

	"tribo/bot/internal/command"
	"tribo/bot/internal/corecmd"
	"tribo/bot/internal/gamestore"
	"tribo/bot/internal/notice"
	"tribo/bot/internal/ui"
	"tribo/engine"
	"tribo/store"
)

var restoreCommand = &command.Command{
	Path: "game restore", Who: command.Moderator, Anywhere: true,
	Help:    "Preview an export, then restore its game in this channel, with you as its GM",
	Example: "file:ashfall-41.json",
	Options: []command.Option{command.File("file", "A JSON file from /game export, zipped or not")},
	Show:    previewRestore,
}

var applyRestoreCommand = &command.Command{
	Path: "game apply-restore", Who: command.Moderator, Anywhere: true, ButtonOnly: true,
	Options: []command.Option{optionDraft},
	Move: func(c *command.Context) engine.Move {
		c.Fail(applyRestore(c))
		return engine.Restore{}
	},
}

// previews bounds the memory that uploads can take: each may unzip to the limit.
var previews = make(chan struct{}, 2)

func previewRestore(c *command.Context) (ui.Reply, error) {
	if err := corecmd.RoomForGame(c); err != nil {
		return ui.Reply{}, err
	}
	data, err := download(c, engine.MaxExportBytes, "Zip it with gzip, as /game export does.")
	if err != nil {
		return ui.Reply{}, err
	}
	previews <- struct{}{}
	defer func() { <-previews }()
	u, err := unpack(c, data)
	if err != nil {
		return ui.Reply{}, err
	}
	entries := u.game.Latest.Number
	if _, err := u.game.Play(c.Request(engine.Restore{})); err != nil {
		return ui.Reply{}, damaged(err)
	}
	about := ui.Section{Lines: []ui.Markup{
		ui.Format("%s, %s.", u.game.System().Name, engine.Count(entries, "entry", "entries")),
		ui.Format("Exported %s.", u.Exported),
		"You become its only GM. Players keep their seats.",
		"Its other channels and any schedule are dropped.",
	}}
	return ui.Reply{
		Title:   ui.Format("If you restore %s here", ui.Heading(u.game.Game)),
		Lines:   ui.Flatten(about, ui.Section{Lines: c.Registry.Overview(ui.Public(u.game, c.Now))}),
		Buttons: []ui.Button{ui.Press("Apply", applyRestoreCommand.Path).With(optionDraft.Name, c.Interaction.ID).Primary()},
	}, c.Games.PutDraft(c.Interaction.Guild, c.Interaction.ID, data, slices.Collect(maps.Values(u.game.People))...)
}

// applyRestore enters the draft's game, with all that its first save must store.
func applyRestore(c *command.Context) error {
	draft := c.Text(optionDraft.Name)
	data, err := c.Games.Draft(c.Interaction.Guild, draft)
	if err != nil {
		return err
	}
	if err := corecmd.RoomForGame(c); err != nil {
		return err
	}
	// It is checked again, since the bot may have been upgraded since the preview.
	u, err := unpack(c, data)
	if err != nil {
		return err
	}
	for e, err := range u.entries {
		if err != nil {
			return err
		}
		if err := u.game.Append(e, u.checkpoints[e.ID]); err != nil {
			return err
		}
	}
	u.game.UseDraft(draft)
	c.Enter(u.game)
	return nil
}

// An unpacked export has passed every check. Its game is at home in the call's channel, and unsaved.
type unpacked struct {
	*file
	game        *gamestore.Campaign
	checkpoints map[engine.EntryID][]byte
}

func unpack(c *command.Context, data []byte) (*unpacked, error) {
	f, err := read(data)
	if err != nil {
		return nil, err
	}
	whole := engine.Copy{State: f.State, Checkpoints: map[engine.EntryID][]byte{}, Entries: f.entries, Taken: f.Exported, ValidID: snowflake}
	if json.Unmarshal(f.Table, &whole.Table) != nil || len(f.Checkpoints) != len(whole.Table.Undoable) {
		return nil, damaged(errors.New("its table cannot be read, or does not match its checkpoints"))
	}
	for i, id := range whole.Table.Undoable {
		whole.Checkpoints[id] = f.Checkpoints[i]
	}
	system := c.Registry.System(whole.Table.SystemKey)
	if system == nil {
		return nil, engine.Refuse("This Tribo does not know the rule system “%s”. Ask its operator to upgrade it.", engine.Shorten(engine.Tidy(whole.Table.SystemKey), engine.MaxName))
	}
	g, checkpoints, err := whole.Unpack(system.Rules, c.Link(), c.Now)
	if err != nil {
		return nil, damaged(err)
	}
	// As for a new game, the interaction's id keeps the original's buttons from reaching this one.
	u := &unpacked{f, c.Games.Begin(store.GameID{Guild: c.Interaction.Guild, Game: c.Interaction.ID}, g), checkpoints}
	return u, u.linkPosts()
}

// linkPosts keeps the history's links, which lead somewhere only on the same server. The posts
// count as having no buttons, so that a file can never have the bot edit a message.
func (u *unpacked) linkPosts() error {
	for i, raw := range u.Posts {
		var p post
		if json.Unmarshal(raw, &p) != nil || p.Entry < 1 || p.Entry > u.game.Latest.Number || !snowflake(string(p.Place)) || !snowflake(p.Message) {
			return damaged(fmt.Errorf("item %d of its posts is not valid", i+1))
		}
		if u.Server == u.game.ID.Guild {
			u.game.SetReceipt(p.Entry, notice.Receipt{Place: p.Place, Message: p.Message})
		}
	}
	return nil
}
