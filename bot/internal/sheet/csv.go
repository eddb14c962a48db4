package sheet

import (
	"encoding/csv"
	"errors"
	"io"
	"regexp"
	"strings"
)

// delimited reads CSV with one separator.
func delimited(separator rune) func(string) [][]Row {
	reader := func(text string) *csv.Reader {
		r := csv.NewReader(strings.NewReader(text))
		r.Comma, r.FieldsPerRecord, r.TrimLeadingSpace = separator, -1, separator != '\t'
		return r
	}
	return func(text string) [][]Row {
		var table []Row
		breaks := 0 // the line ends within cells, which begin no row
		for r := reader(text); ; {
			start := r.InputOffset()
			cells, err := r.Read()
			if errors.Is(err, io.EOF) {
				return [][]Row{table}
			}
			row := Row{Cells: cells}
			if bad, ok := errors.AsType[*csv.ParseError](err); !ok {
				row.Number, _ = r.FieldPos(0)
			} else if row.Number = bad.StartLine; errors.Is(err, csv.ErrBareQuote) {
				// Only this row is read leniently: an open quote would swallow those after it.
				lenient := reader(text[start:r.InputOffset()])
				lenient.LazyQuotes = true
				row.Cells, _ = lenient.Read() // with lazy quotes, nothing is an error
			} else {
				row.fault = `has a quote mark that is not closed where its cell ends. Close it, or take it out`
			}
			row.Number -= breaks
			row.Apart = len(table) > 0 && row.Number > table[len(table)-1].Number+1
			for _, cell := range cells {
				breaks += strings.Count(cell, "\n")
			}
			table = add(table, row, disarmed)
		}
	}
}

// formula matches a text that a spreadsheet would run. Leading apostrophes count too, so that
// taking one off always gives the text back.
var formula = regexp.MustCompile(`^'*[=+\-@]`)

// Text makes a cell that a spreadsheet shows as it is.
func Text(text string) string {
	if formula.MatchString(text) {
		return "'" + text
	}
	return text
}

// disarmed undoes [Text].
func disarmed(cell string) string {
	if cell = strings.TrimSpace(cell); formula.MatchString(cell) {
		return strings.TrimPrefix(cell, "'")
	}
	return cell
}

// Write makes a CSV file, with the BOM that Excel needs to read UTF-8. Unlike encoding/csv it quotes
// a cell with a semicolon, at which Excel splits in much of the world.
func Write(rows [][]string) []byte {
	out := []byte(bom)
	for _, row := range rows {
		for i, cell := range row {
			if i > 0 {
				out = append(out, ',')
			}
			if strings.ContainsAny(cell, "\",;\t\r\n") {
				cell = `"` + strings.ReplaceAll(cell, `"`, `""`) + `"`
			}
			out = append(out, cell...)
		}
		out = append(out, "\r\n"...)
	}
	return out
}
