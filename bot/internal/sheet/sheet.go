// Package sheet reads a table as people save one, and writes one that a spreadsheet opens safely.
// It knows formats, not rules. What it cannot be sure of, it refuses with an [engine.Refusal].
package sheet

import (
	"errors"
	"slices"

	"tribo/engine"
)

// A Sheet is a header and the rows below it, without the empty ones.
type Sheet struct {
	Header Row
	// Rows each have as many cells as the header.
	Rows []Row
	// Legacy marks text that was not Unicode, and was taken for Windows-1252.
	Legacy bool
}

// A Row is a line of a table. Its cells are plain text, as [engine.Tidy] leaves it.
type Row struct {
	// Number is the row's in a spreadsheet, or its first line's in a Markdown or wiki page.
	Number int
	Cells  []string
	// Apart marks a spreadsheet's row that has an empty one above it, as notes below a table do.
	Apart bool

	// fault says why the cells cannot be trusted. Above the header, that does not matter.
	fault string
}

// ErrNoHeader is a file in which no row passes for the header.
var ErrNoHeader = errors.New("no row is a header")

// formats each split a text into tables. Only the right one yields a header.
var formats = []func(text string) [][]Row{wiki, delimited(','), delimited(';'), delimited('\t'), markdown}

// Read finds the table whose header isHeader recognises, in any format and encoding.
func Read(data []byte, isHeader func(cells []string) bool) (*Sheet, error) {
	text, legacy, err := decode(data)
	if err != nil {
		return nil, err
	}
	heads := func(r Row) bool { return isHeader(r.Cells) }
	for _, split := range formats {
		var found []Row
		for _, table := range split(text) {
			switch i := slices.IndexFunc(table, heads); {
			case i < 0:
			case found != nil:
				return nil, secondTable(table[i])
			default:
				found = table[i:]
			}
		}
		if found != nil {
			s := &Sheet{Header: found[0], Legacy: legacy}
			return s, s.fill(found, heads)
		}
	}
	return nil, ErrNoHeader
}

func (s *Sheet) fill(rows []Row, heads func(Row) bool) error {
	width := len(s.Header.Cells)
	if len(rows)-1 > engine.MaxSheetRows || width > engine.MaxSheetColumns {
		return engine.Refuse("A sheet has at most %d rows and %d columns. Import only those of this game.", engine.MaxSheetRows, engine.MaxSheetColumns)
	}
	for _, row := range rows {
		switch {
		case row.fault != "":
			return engine.Refuse("Row %d %s.", row.Number, row.fault)
		case slices.Equal(row.Cells, s.Header.Cells): // the header, or its repeat on a later page
		case heads(row):
			return secondTable(row)
		case len(row.Cells) > width && !blank(row.Cells[width:]):
			return engine.Refuse("Row %d has more cells than the header, so its values may have slipped. "+
				"Give every column a heading, and put quotes round a value that holds a separator.", row.Number)
		default:
			row.Cells = append(row.Cells, make([]string, max(0, width-len(row.Cells)))...)[:width]
			s.Rows = append(s.Rows, row)
		}
	}
	return nil
}

func secondTable(header Row) error {
	return engine.Refuse("Row %d begins a second table. Import one table at a time.", header.Number)
}

func blank(cells []string) bool {
	return !slices.ContainsFunc(cells, func(cell string) bool { return cell != "" })
}

// add appends a row unless it is empty, and cleans its cells.
func add(table []Row, row Row, clean func(string) string) []Row {
	for i, cell := range row.Cells {
		if cell != "" {
			row.Cells[i] = engine.Tidy(clean(cell))
		}
	}
	if blank(row.Cells) && row.fault == "" {
		return table
	}
	return append(table, row)
}
