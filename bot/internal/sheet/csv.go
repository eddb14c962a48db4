package sheet

import (
	"encoding/csv"
	"errors"
	"io"
	"regexp"
	"strings"

	"tribo/engine"
)

// longRow is the most bytes in a row. Package csv takes some 40 for each separator in one.
const longRow = 128 << 10

var errLongRow = engine.Refuse("A row of that file is over %d KiB long. Look for a quote mark that is not closed, or save only the characters' table.", longRow>>10)

// delimited reads CSV with one separator.
func delimited(separator rune) func(*book, string) error {
	reader := func(text io.Reader) *csv.Reader {
		r := csv.NewReader(text)
		r.Comma, r.FieldsPerRecord, r.TrimLeadingSpace, r.ReuseRecord = separator, -1, separator != '\t', true
		return r
	}
	return func(b *book, text string) error {
		breaks := 0 // the line ends within cells, which begin no row
		rationed := &io.LimitedReader{R: strings.NewReader(text)}
		for r := reader(rationed); b.grid.Err == nil; {
			start := r.InputOffset()
			rationed.N = longRow
			cells, err := r.Read()
			if rationed.N == 0 {
				return errLongRow
			} else if errors.Is(err, io.EOF) {
				break
			}
			row := Row{Cells: cells}
			if bad, ok := errors.AsType[*csv.ParseError](err); ok {
				row.Number = bad.StartLine - breaks
			} else {
				line, _ := r.FieldPos(0)
				row.Number = line - breaks
			}
			if errors.Is(err, csv.ErrBareQuote) {
				// Only this row is read leniently: an open quote would swallow those after it.
				lenient := reader(strings.NewReader(text[start:r.InputOffset()]))
				lenient.LazyQuotes = true
				row.Cells, _ = lenient.Read() // with lazy quotes, nothing is an error
			} else if err != nil {
				row.Fault = `has a quote mark that is not closed where its cell ends. Close it, or take it out`
			}
			for _, cell := range cells {
				breaks += strings.Count(cell, "\n")
			}
			row.Width = len(row.Cells)
			if err := b.addInTurn(row); err != nil {
				return err
			}
		}
		return nil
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
	cell = strings.TrimSpace(cell)
	if formula.MatchString(cell) {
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
