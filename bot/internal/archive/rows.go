package archive

import (
	"errors"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"tribo/bot/internal/sheet"
	"tribo/bot/internal/ui"
	"tribo/engine"
)

// A reading is a sheet as a move, with remarks on all that it leaves out.
type reading struct {
	move    engine.Import
	remarks []ui.Markup

	layout
	game *engine.Game
	// seen is the row of each folded name. The bank's has none.
	seen    map[string]int
	skipped []string
	// aside is set from a gap to the next character: a bare name there is a note.
	aside bool
}

func readSheet(g *engine.Game, data []byte) (*reading, error) {
	known := headingsOf(g.System())
	s, err := sheet.Read(data, known.isHeader)
	if errors.Is(err, sheet.ErrNoHeader) {
		return nil, noHeader(g.System())
	} else if err != nil {
		return nil, err
	}
	r := &reading{game: g, seen: map[string]int{}}
	r.layout, _ = known.layout(s.Header.Cells)
	if err := r.readHeader(s); err != nil {
		return nil, err
	}
	for _, row := range s.Rows {
		r.aside = r.aside || row.Apart
		if err := r.readRow(row); err != nil {
			return nil, err
		}
	}
	if len(r.move.Rows) == 0 {
		return nil, engine.Refuse("That sheet has no character below its header, in row %d. Add a row for each.", s.Header.Number)
	}
	r.remark("Rows left out", r.skipped)
	if s.Legacy {
		r.remarks = append(r.remarks, "-# Read as Windows-1252. If names look wrong, save it as CSV UTF-8.")
	}
	return r, nil
}

func (r *reading) remark(label ui.Markup, items []string) {
	const most = 8
	if len(items) > most {
		items = append(items[:most:most], engine.Count(len(items)-most, "other", "others"))
	}
	if len(items) > 0 {
		r.remarks = append(r.remarks, ui.Format("-# %s: %s.", label, engine.List(items, "and")))
	}
}

func short(cell string) string { return engine.Shorten(cell, engine.MaxName) }

func (r *reading) readHeader(s *sheet.Sheet) error {
	var unread []string
	for i, heading := range s.Header.Cells {
		key := r.keys[i]
		switch {
		case key != "" && slices.Index(r.keys, key) < i, i != r.name && heading != "" && fold(heading) == fold(s.Header.Cells[r.name]):
			return engine.Refuse("Row %d has two columns for “%s”. Keep one.", s.Header.Number, short(heading))
		case key != "" || i == r.name || i == r.status:
		case heading != "":
			unread = append(unread, short(heading))
		case slices.ContainsFunc(s.Rows, func(row sheet.Row) bool { return row.Cells[i] != "" }):
			unread = append(unread, "one with no heading")
		}
	}
	r.remark("Columns left out", unread)
	return nil
}

var (
	total  = regexp.MustCompile(`(?i)^(?:(?:grand |sub)?totals?|sum):?$`)
	number = regexp.MustCompile(`^-?\d+$`)
	// garbled is a lost letter, UTF-8 that was saved again as Windows-1252, or a spreadsheet's error.
	garbled = regexp.MustCompile(`\x{fffd}|[ÃÂ][\x{80}-\x{bf}]|â€|^#(?:REF!|NAME\?|N/A|VALUE!)$`)
	// A user's id would be stored where forgetting them could not find it.
	mention = regexp.MustCompile(`<@[!&]?\d+>`)
)

func (r *reading) readRow(row sheet.Row) error {
	name, status := row.Cells[r.name], ""
	if r.status >= 0 {
		status = fold(row.Cells[r.status])
	}
	out := engine.ImportRow{Number: row.Number, Name: name, Retired: status == string(engine.Retired), Cells: map[string]string{}}
	for i, key := range r.keys {
		if cell := row.Cells[i]; key != "" && cell != "" {
			if utf8.RuneCountInString(cell) > engine.MaxText {
				return engine.Refuse("Row %d: “%s” is over %d characters. Shorten it.", row.Number, short(cell), engine.MaxText)
			}
			out.Cells[key] = sheet.Plain(cell)
		}
	}
	known, empty := r.game.Named(name) != nil, len(out.Cells) == 0
	_, banked := r.game.System().Bank()
	gm := fold(name) == fold(bankName) && !slices.Contains([]engine.Status{engine.Active, engine.Away, engine.Retired}, engine.Status(status))
	switch {
	case name == "" && empty:
		return nil
	case engine.Fold(name) == "":
		return engine.Refuse("Row %d has values but no name. Add the name, or take the row out.", row.Number)
	case gm && known && banked && status != bankStatus:
		return engine.Refuse("Row %d could be the GM's bank, or the character called GM. Add a column Status that says bank or active.", row.Number)
	case gm && (!known || status == bankStatus):
		return r.readBank(out)
	case known:
	case status == "" && (total.MatchString(name) || empty && (r.aside || strings.HasPrefix(name, "#"))):
		r.skipped = append(r.skipped, "“"+short(name)+"”")
		return nil
	case status == "" && number.MatchString(sheet.Plain(name)):
		return engine.Refuse("Row %d has the number “%s” for a name, so its values may have slipped. Line it up with the header.", row.Number, short(name))
	case garbled.MatchString(name):
		return engine.Refuse("Row %d: the name “%s” is garbled. Type it again, and save the sheet as CSV UTF-8.", row.Number, short(name))
	case mention.MatchString(name):
		return engine.Refuse("Row %d has a mention for a name. Write the character's name.", row.Number)
	}
	return r.add(out, name)
}

func (r *reading) readBank(row engine.ImportRow) error {
	bank, ok := r.game.System().Bank()
	if !ok {
		r.skipped = append(r.skipped, "“GM” (this game has no bank)")
		return nil
	}
	cells := map[string]string{}
	for _, key := range []string{bank.BankOf, bank.Key} {
		if cell, ok := row.Cells[key]; ok {
			if other, twice := cells[bank.Key]; twice && other != cell {
				return engine.Refuse("Row %d gives the GM both “%s” and “%s”. Keep one.", row.Number, short(other), short(cell))
			}
			cells[bank.Key] = cell
			delete(row.Cells, key)
		}
	}
	if len(row.Cells) > 0 {
		r.remarks = append(r.remarks, ui.Format("-# Of the GM's row, only the bank is read."))
	}
	return r.add(engine.ImportRow{Number: row.Number, Cells: cells}, bankName)
}

func (r *reading) add(row engine.ImportRow, name string) error {
	if bank, ok := r.game.System().Bank(); ok && row.Name != "" && row.Cells[bank.Key] != "" {
		return engine.Refuse("Row %d gives %s a value for the %s. Put it in a row called GM.", row.Number, short(name), bank.Name)
	}
	if first, twice := r.seen[engine.Fold(row.Name)]; twice {
		return engine.Refuse("Rows %d and %d are both for %s. Keep one.", first, row.Number, short(name))
	}
	r.seen[engine.Fold(row.Name)], r.aside = row.Number, false
	r.move.Rows = append(r.move.Rows, row)
	return nil
}
