package common

import (
	"tribo/bot/internal/discord"
	"tribo/bot/internal/keeper"
	"tribo/bot/internal/ui"
	"tribo/engine"
)

var ledgerCommands = []*ui.Command{
	{
		Path: "ledger show", Shareable: true,
		Help:    "Show everyone's balances, and who is waited for",
		Options: []ui.Option{ui.Page},
		Show:    showLedger,
	},
	{
		Path:    "ledger history",
		Help:    "List the game's entries, the newest first",
		Example: "character:Vex",
		Options: []ui.Option{
			ui.Character("character", "Only this character's").Optional(),
			ui.Number("from", "Start at this entry's number", 1, 1<<31-1).Optional(),
			ui.Ref("aside"),
		},
		Show: showHistory,
	},
}

func showLedger(c *ui.Call) (ui.Reply, error) {
	public := ui.Public(c.Campaign, c.Now)
	retired := ui.Section{Heading: "Retired"}
	for _, who := range c.Game.Characters {
		if who.Status == engine.Retired {
			retired.Lines = append(retired.Lines, c.Table.Status(public, who))
		}
	}
	lines := ui.Flatten(ui.Section{Lines: c.Table.Overview(public)}, retired)
	return c.Paged(ui.Reply{Title: ui.Heading(c.Game), Lines: lines}, ui.Press("", "ledger show"))
}

// A page of history is so many entries, or fewer if they are long.
const (
	historyEntries = 10
	historyRoom    = 3000
)

func showHistory(c *ui.Call) (ui.Reply, error) {
	span := keeper.Range{Character: c.Character("character"), From: engine.EntryID{Number: c.Int("from"), Aside: c.Int("aside")}, Backward: true}
	r := ui.Reply{Title: ui.Format("History of %s", c.Game.Name), Replace: c.Has("aside")}
	if who := c.Game.Character(span.Character); who != nil {
		r.Title = ui.Format("History of %s", who)
	}
	again := func(label string, from engine.EntryID) ui.Button {
		b := ui.Press(label, "ledger history").Character("character", span.Character).Number("aside", from.Aside)
		if from.Number > 0 {
			b = b.Number("from", from.Number)
		}
		return b
	}
	if c.Has("from") {
		r.Buttons = append(r.Buttons, again("Newest", engine.EntryID{}))
	}
	shown, room := 0, historyRoom
	for whole, err := range c.Campaign.Entries(span) {
		if err != nil {
			return r, err
		}
		e := c.Game.Visible(whole, c.User)
		if e == nil {
			continue
		}
		lines, err := historyLines(c, e)
		if err != nil {
			return r, err
		}
		if room -= discord.Length(string(ui.Join(lines, "\n"))); shown == historyEntries || shown > 0 && room < 0 {
			r.Buttons = append(r.Buttons, again("Older", e.ID))
			break
		}
		r.Lines = append(r.Lines, lines...)
		shown++
	}
	if shown == 0 {
		r.Lines = []ui.Markup{"Nothing yet."}
	}
	return r, nil
}

func historyLines(c *ui.Call, e *engine.Entry) ([]ui.Markup, error) {
	heading := ui.Markup("**Sealed**")
	if !e.ID.Sealed() {
		var err error
		if heading, err = numbered(c, e.ID.Number); err != nil {
			return nil, err
		}
	}
	heading += ui.Format(" · %s", e.At)
	if e.Title != "" {
		heading += ui.Format(" · **%s**", e.Title)
	}
	lines := []ui.Markup{heading}
	for _, line := range c.Table.Tell(c.Game, e) {
		if line != "" {
			lines = append(lines, line)
		}
	}
	return append(lines, ""), nil
}

// numbered is an entry's number, linked to its post, and marked if the entry no longer stands.
func numbered(c *ui.Call, number int) (ui.Markup, error) {
	link, err := ui.Link(c.Campaign, number)
	if err != nil {
		return "", err
	}
	heading := ui.Format("**#%d**", number)
	if link != "" {
		heading = ui.Format("[%s](%s)", heading, link)
	}
	fate, err := engine.FateOf(c.Journal, number)
	switch {
	case fate.Undone:
		heading += " · undone"
	case fate.Vetoed:
		heading += " · vetoed"
	}
	return heading, err
}
