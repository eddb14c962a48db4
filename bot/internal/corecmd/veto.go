package corecmd

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"tribo/bot/internal/command"
	"tribo/bot/internal/gamestore"
	"tribo/bot/internal/ui"
	"tribo/engine"
)

var vetoCommand = &command.Command{
	Path: "gm veto", Who: command.GM,
	Help:    "Preview, then reverse the amounts of an entry of any age",
	Example: "entry:12 reason:not a sacrifice",
	Options: []command.Option{
		command.Text("entry", "Its number, from /ledger history").Hinting(recentEntries),
		command.Text("reason", "Why, for the record"),
	},
	Show: previewVeto,
}

// The reason is too long for a button, so the button names a draft that holds the move.
var confirmVetoCommand = &command.Command{
	Path: "gm confirm-veto", Who: command.GM, ButtonOnly: true,
	Options: []command.Option{command.Name("draft", "")},
	Move: func(c *command.Context) engine.Move {
		var move engine.Veto
		id := c.Campaign.DraftID(c.Text("draft"))
		draft, err := c.Games.Draft(c.Interaction.Guild, id)
		if c.Fail(err); err == nil {
			c.Fail(json.Unmarshal(draft, &move))
		}
		c.Campaign.UseDraft(id)
		return move
	},
}

// recentEntries suggests the latest entries that moved an amount and still stand.
func recentEntries(c *command.Context, typed string) []ui.Item {
	const reach = 100
	var items []ui.Item
	from := c.Game.Latest
	if n, err := strconv.Atoi(typed); err == nil && n > 0 && n < from.Number-reach {
		from = engine.EntryID{Number: n}
	}
	for e, err := range c.Campaign.Entries(gamestore.Range{From: from, Backward: true}) {
		if err != nil || e.ID.Number <= from.Number-reach {
			break
		}
		if len(e.Postings) == 0 || e.Final != "" {
			continue
		}
		if fate, err := engine.FateOf(c.Journal, e.ID.Number); err == nil && fate.Stands() {
			items = append(items, ui.Item{Name: strconv.Itoa(e.ID.Number), Label: fmt.Sprintf("%d: %s", e.ID.Number, c.Game.Gist(e))})
		}
	}
	return command.Matching(items, typed)
}

func previewVeto(c *command.Context) (ui.Reply, error) {
	typed, _, _ := strings.Cut(c.Text("entry"), ":") // a suggestion's label works too
	number, err := strconv.Atoi(strings.TrimPrefix(typed, "#"))
	if err != nil {
		return ui.Reply{}, engine.Refuse("Give the entry's number. /ledger history lists them.")
	}
	move := engine.Veto{Entry: number, Reason: c.Text("reason")}
	e, err := c.Preview(move)
	if err != nil {
		return ui.Reply{}, err
	}
	later, err := laterEntries(c, number, e.Changes())
	if err != nil {
		return ui.Reply{}, err
	}
	draft, err := json.Marshal(move)
	if err != nil {
		return ui.Reply{}, err
	}
	return ui.Reply{
		Title:   ui.Format("If you veto entry %d", number),
		Lines:   ui.Flatten(ui.Section{Lines: c.Registry.Tell(c.Game, e)}, later),
		Buttons: []ui.Button{ui.Press("Veto", "gm confirm-veto").With("draft", c.Interaction.ID).Danger()},
	}, c.Games.PutDraft(c.Interaction.Guild, c.Campaign.DraftID(c.Interaction.ID), draft)
}

// laterEntries lists the first public entries after one that touched a character whose balance changes.
func laterEntries(c *command.Context, number int, changes []engine.Change) (ui.Section, error) {
	const most = 10
	found := map[int]string{}
	for _, change := range changes {
		if change.Account.Owner == 0 {
			continue
		}
		taken := 0
		for e, err := range c.Campaign.Entries(gamestore.Range{Character: change.Account.Owner, From: engine.EntryID{Number: number + 1}}) {
			if err != nil {
				return ui.Section{}, err
			}
			if taken > most {
				break
			}
			if !e.ID.Sealed() {
				found[e.ID.Number] = c.Game.Gist(e)
				taken++
			}
		}
	}
	s := ui.Section{Heading: "Later entries, left unchanged"}
	for i, n := range slices.Sorted(maps.Keys(found)) {
		if i == most {
			s.Lines = append(s.Lines, "… and more, in `/ledger history`.")
			break
		}
		s.Lines = append(s.Lines, ui.Format("**%d** %s", n, found[n]))
	}
	return s, nil
}
