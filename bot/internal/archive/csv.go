package archive

import (
	"encoding/json"
	"maps"
	"slices"

	"tribo/bot/internal/discord"
	"tribo/bot/internal/sheet"
	"tribo/bot/internal/ui"
	"tribo/engine"
)

// The columns that every sheet may have, and how the row of the GM's bank is marked.
const (
	keyName   = "name"
	keyStatus = "status"

	bankName = "GM"
	// bankStatus tells that row from a character who is called GM.
	bankStatus = "bank"
)

// exportSheet sends the summary of each character, as /game import reads it.
func exportSheet(g *engine.Game) (ui.Reply, error) {
	summary := g.Summary()
	var all []engine.Facts
	for _, who := range g.Characters {
		all = append(all, summary.Of(who).Text(keyName, who.Name))
	}
	if bank, ok := g.System().Bank(); ok {
		all = append(all, engine.Facts{}.Text(keyName, bankName).Text(keyStatus, bankStatus).Number(bank.BankOf, g.Balance(engine.Pool(bank.Key))))
	}
	keys := sheetKeys(g.System(), all)
	rows := make([][]string, 1+len(all))
	for _, key := range keys {
		rows[0] = append(rows[0], sheet.Text(key))
		for i, facts := range all {
			rows[i+1] = append(rows[i+1], cellOf(facts[key]))
		}
	}
	return ui.Reply{
		Lines: []ui.Markup{"A row a character. `/game import` reads it back."},
		File:  &discord.File{Name: fileName(g, ".csv"), Data: sheet.Write(rows)},
	}, nil
}

// sheetKeys orders the columns: the name, the balances, what else a sheet can set, and the rest.
func sheetKeys(system *engine.System, all []engine.Facts) []string {
	keys, rest := []string{keyName, keyStatus}, engine.Facts{}
	for _, facts := range all {
		maps.Copy(rest, facts)
	}
	for _, currency := range system.Currencies {
		if !currency.Pool {
			keys = append(keys, currency.Key)
		}
	}
	for _, column := range system.Columns {
		if rest[column.Key] != nil {
			keys = append(keys, column.Key)
		}
	}
	for _, key := range keys {
		delete(rest, key)
	}
	return append(keys, slices.Sorted(maps.Keys(rest))...)
}

// cellOf leaves a number as it is, also a negative one, and makes a text safe.
func cellOf(fact json.RawMessage) string {
	var text string
	if json.Unmarshal(fact, &text) != nil {
		return string(fact)
	}
	return sheet.Text(text)
}
