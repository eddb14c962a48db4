package importer

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"

	"tribo/bot/internal/sheet"
	"tribo/engine"
)

// Export writes the summary of each character as a CSV file, which [Read] reads back.
func Export(g *engine.Game) []byte {
	summary := g.Summary()
	var all []engine.Facts
	for _, who := range g.Characters {
		row := summary.Of(who).Text(keyName, who.Name)
		for _, column := range g.System().Columns {
			if column.Export != nil {
				column.Export(g, who, row)
			}
		}
		all = append(all, row)
	}
	if held := pools(g); len(held) > 0 {
		row := engine.Facts{}.Text(keyName, bankName).Text(keyStatus, bankStatus)
		for _, pool := range held {
			row.Number(cmp.Or(pool.BankOf, pool.Key), g.Balance(engine.Pool(pool.Key)))
		}
		all = append(all, row)
	}
	rows := make([][]string, 1+len(all))
	for _, key := range exportedKeys(g, all) {
		rows[0] = append(rows[0], sheet.Text(key))
		for i, facts := range all {
			rows[i+1] = append(rows[i+1], cellOf(facts[key]))
		}
	}
	return sheet.Write(rows)
}

// exportedKeys orders the columns: the name, the balances, what else a sheet can set, and the rest.
func exportedKeys(g *engine.Game, all []engine.Facts) []string {
	keys, rest := []string{keyName, keyStatus}, engine.Facts{}
	for _, facts := range all {
		maps.Copy(rest, facts)
	}
	for _, currency := range g.Currencies() {
		if !currency.Pool {
			keys = append(keys, currency.Key)
		}
	}
	for _, column := range g.System().Columns {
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
