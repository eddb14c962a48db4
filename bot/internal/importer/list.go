package importer

import (
	"cmp"
	"slices"
	"strings"

	"tribo/bot/internal/sheet"
)

// A list is the part of a grid that has a header, and a row for each character.
type list struct {
	grid *sheet.Grid
	// upper is the row above the header, which may group its columns. It may be empty.
	upper, header sheet.Row
	columns       []column
	rows          []sheet.Row
	// candidates are the columns that could hold the characters' names, by their headings' rank.
	candidates []candidate
}

// A column is what a header says of one.
type column struct {
	heading string
	// key is the summary key that it sets, or keyStatus or keyNPC.
	key  string
	rank rank
}

func (c column) holdsValues() bool { return c.key != "" && c.key != keyStatus && c.key != keyNPC }

func (l *list) title() string {
	if l.grid.Name != "" {
		return quoted(l.grid.Name)
	}
	return "the table at " + l.header.Within()
}

func (l *list) column(key string) int {
	return slices.IndexFunc(l.columns, func(c column) bool { return c.key == key })
}

// findList looks for a list that runs down a grid, or else across it. One whose names have a
// heading comes before one whose names are only recognised.
func (v *vocabulary) findList(grid *sheet.Grid) *list {
	down := v.listIn(grid)
	if down != nil && down.likeliest().rank != unheaded {
		return down
	}
	across := v.listIn(grid.Turn())
	if across != nil && across.likeliest().rank != unheaded {
		return across
	}
	return cmp.Or(down, across)
}

func (v *vocabulary) listIn(grid *sheet.Grid) (fallback *list) {
	// A title or a legend may pass for a header at first, but not many will.
	tries := 8
	for i, row := range grid.Rows {
		if !slices.ContainsFunc(row.Cells, func(cell string) bool { return v.key(cell) != "" }) {
			continue
		}
		if i+1 < len(grid.Rows) && v.continuesHeader(row, grid.Rows[i+1]) {
			i++
		}
		l := v.listAt(grid, i)
		if len(l.candidates) > 0 && l.likeliest().rank != unheaded {
			return l
		} else if len(l.candidates) > 0 {
			fallback = cmp.Or(fallback, l)
		}
		tries--
		if tries == 0 {
			break
		}
	}
	return fallback
}

func (v *vocabulary) listAt(grid *sheet.Grid, header int) *list {
	l := &list{grid: grid, header: grid.Rows[header], rows: grid.Rows[header+1:]}
	if header > 0 && !l.header.Apart && !isTitle(grid.Rows[header-1], l.header) {
		l.upper = grid.Rows[header-1]
	}
	l.columns = v.columns(l.upper, l.header, sheet.Width(grid.Rows[header:]))
	if slices.ContainsFunc(l.columns, column.holdsValues) {
		l.candidates = v.candidates(l)
	}
	return l
}

// isTitle reports whether a row is one cell, at the left of the header below it.
func isTitle(row, header sheet.Row) bool {
	first := slices.IndexFunc(row.Cells, isFilled)
	return first == len(row.Cells)-1 && first <= slices.IndexFunc(header.Cells, isFilled)
}

func isFilled(cell string) bool { return cell != "" }

// continuesHeader reports whether a row holds headings, as "Current" and "Max" are under "Courage".
func (v *vocabulary) continuesHeader(upper, lower sheet.Row) bool {
	if lower.Apart || slices.ContainsFunc(lower.Cells, func(cell string) bool { return isValue(cell) || v.named(cell) != nil }) {
		return false
	}
	for i, c := range v.columns(upper, lower, 0) {
		// "Earned" and "Spent" divide "Static" too, though neither is the balance.
		divided := upper.Cell(i+1) == "" && lower.Cell(i+1) != "" && lower.Cell(0) == "" && v.key(upper.Cell(i)) != ""
		if lower.Cell(i) != "" && (c.holdsValues() || divided) {
			return true
		}
	}
	return slices.ContainsFunc(lower.Cells, func(cell string) bool { return rankOf(cell) != unheaded }) &&
		!slices.ContainsFunc(upper.Cells, func(cell string) bool { return rankOf(cell) != unheaded })
}

// notNow, above a currency, makes its column something other than the balance.
var notNow lexicon = strings.Fields("start starting initial previous old before earned gained spent lost used change max maximum")

// columns reads a header of two rows. A heading in the upper one reaches right until the next.
func (v *vocabulary) columns(upper, lower sheet.Row, width int) []column {
	columns := make([]column, max(width, len(upper.Cells), len(lower.Cells)))
	group := ""
	for i := range columns {
		group = cmp.Or(upper.Cell(i), group)
		columns[i] = v.column(cmp.Or(lower.Cell(i), upper.Cell(i)))
		if own := lower.Cell(i); own != "" && group != "" && group != own {
			both := v.column(group + " " + own)
			// "Player" reaches over "Name" only from straight above: further on it is a neighbour.
			if both.holdsValues() || columns[i].holdsValues() && notNow.covers(words(short(group))) ||
				both.rank != unheaded && columns[i].rank == plainName && upper.Cell(i) != "" {
				columns[i] = both
			}
		}
	}
	return columns
}

func (v *vocabulary) column(heading string) column {
	c := column{heading: heading, rank: unheaded}
	if heading == "" || len(heading) > longLabel {
		return c
	}
	switch folded := fold(heading); folded {
	case keyStatus, keyNPC:
		c.key = folded
	default:
		c.key = v.key(heading)
	}
	if c.key == "" {
		c.rank = rankOf(heading)
	}
	return c
}
