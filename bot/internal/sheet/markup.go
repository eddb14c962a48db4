package sheet

import (
	"html"
	"iter"
	"regexp"
	"strings"

	"tribo/engine"
)

var (
	comment  = regexp.MustCompile(`(?s)<!--.*?-->`)
	wikiLink = regexp.MustCompile(`\[\[(?:[^\[\]|]*\|)?([^\[\]|]*)\]\]`)
	// Striking out is not among these: it takes a value back, so it must not pass for one.
	emphasis = regexp.MustCompile("^(?:\\*{1,3}([^*]+)\\*{1,3}|_{1,3}([^_].*?)_{1,3}|`([^`]+)`)$")
	styling  = regexp.MustCompile(`(?i)'{2,}|</?(?:b|i|u|em|strong|span|small|big|center|nowiki)\b[^>]*>`)
	link     = regexp.MustCompile(`\[([^\[\]]*)\]\([^()]*\)|\[https?://\S+ ([^\[\]]*)\]`)
	escape   = regexp.MustCompile(`\\([[:punct:]])`)
)

// uncommented takes a page's comments out, and keeps its lines' numbers.
func uncommented(page string) string {
	return comment.ReplaceAllStringFunc(page, func(c string) string { return strings.Repeat("\n", strings.Count(c, "\n")) })
}

// lines yields a page's lines by number, without comments or the links whose bar would split a cell.
func lines(page string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		number := 0
		for line := range strings.Lines(uncommented(page)) {
			number++
			if strings.Contains(line, "[[") {
				line = wikiLink.ReplaceAllString(line, "$1")
			}
			if !yield(number, strings.TrimSpace(line)) {
				return
			}
		}
	}
}

// plain takes the markup off a cell.
func plain(cell string) string {
	if !strings.ContainsAny(cell, "'<[*_`\\&") {
		return cell
	}
	cell = link.ReplaceAllString(styling.ReplaceAllString(cell, ""), "$1$2")
	cell = emphasis.ReplaceAllString(strings.TrimSpace(cell), "$1$2$3")
	return html.UnescapeString(escape.ReplaceAllString(cell, "$1"))
}

var rule = regexp.MustCompile(`^[|+:\s-]*-[|+:\s-]*$`)

// readMarkdown reads tables of cells between bars. One goes on, past any prose, until the next one's header.
func readMarkdown(b *book, page string) error {
	barsAbove := 0 // the lines with bars, or rules, straight above this one
	rowAbove := false
	for number, line := range lines(page) {
		isRule, isRow := strings.ContainsAny(line, "|+") && rule.MatchString(line), false
		var err error
		switch {
		// A table drawn with a rule under every row has one above each row too.
		case isRule && rowAbove && barsAbove == 1:
			b.beginAtRow(number - 1)
		case isRule || line == "":
		case strings.Contains(line, "|"):
			cells := barred(line)
			isRow, err = true, b.add(Row{Number: number, Cells: cells, Width: len(cells)}, plain)
		case barsAbove > 0:
			err = b.add(Row{Number: number, Cells: []string{line}, Fault: noBars(line)}, plain)
		}
		if err != nil {
			return err
		}
		rowAbove = isRow
		if isRule || isRow {
			barsAbove++
		} else {
			barsAbove = 0
		}
	}
	return nil
}

// beginAtRow ends the grid above its last row, if that has the given number.
func (b *book) beginAtRow(number int) {
	rows := b.grid.Rows
	if last := len(rows) - 1; last > 0 && rows[last].Number == number {
		b.grid.Rows = rows[:last:last]
		b.endGrid()
		b.grid.Rows = []Row{rows[last]}
	}
}

// nameAndNumber is a line that is more like a row than like a note.
var nameAndNumber = regexp.MustCompile(`^(?:\S+\s+){1,3}[-−+]?\d+$`)

func noBars(line string) string {
	if nameAndNumber.MatchString(line) {
		return "has no | between its cells. Add them, or put an empty line above it"
	}
	return ""
}

func barred(line string) []string {
	line = strings.ReplaceAll(line, `\|`, "&#124;")
	return strings.SplitN(strings.TrimSuffix(strings.TrimPrefix(line, "|"), "|"), "|", engine.MaxSheetColumns+1)
}
