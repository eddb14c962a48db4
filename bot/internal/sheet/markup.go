package sheet

import (
	"html"
	"regexp"
	"strings"
)

var (
	comment  = regexp.MustCompile(`(?s)<!--.*?-->`)
	wikiLink = regexp.MustCompile(`\[\[(?:[^\[\]|]*\|)?([^\[\]|]*)\]\]`)
	// Striking out is not among these: it takes a value back, so it must not pass for one.
	emphasis = regexp.MustCompile("^(?:\\*{1,3}([^*]+)\\*{1,3}|_{1,3}([^_].*?)_{1,3}|`([^`]+)`)$")
	styling  = regexp.MustCompile(`(?i)'{2,}|</?(?:b|i|u|em|strong|span|small|big|center|nowiki)\b[^>]*>`)
	link     = regexp.MustCompile(`\[([^\[\]]*)\]\([^()]*\)|\[https?://\S+ ([^\[\]]*)\]`)
	escape   = regexp.MustCompile(`\\([[:punct:]])`)

	rule       = regexp.MustCompile(`^[|+:\s-]*-[|+:\s-]*$`)
	attributes = regexp.MustCompile(`^\s*(?:[\w-]+\s*=\s*(?:"[^"]*"|'[^']*'|[^\s|]+)[\s;]*)+\|`)
	merged     = regexp.MustCompile(`(?i)(?:col|row)span\s*=\s*["']?(?:[2-9]|1\d)`)
)

// lines returns a page's lines without comments, and without the links whose bar would split a cell.
func lines(text string) []string {
	text = comment.ReplaceAllStringFunc(text, func(c string) string { return strings.Repeat("\n", strings.Count(c, "\n")) })
	all := strings.Split(text, "\n")
	for i, line := range all {
		all[i] = strings.TrimSpace(wikiLink.ReplaceAllString(line, "$1"))
	}
	return all
}

// plain takes the markup off a cell.
func plain(cell string) string {
	cell = link.ReplaceAllString(styling.ReplaceAllString(cell, ""), "$1$2")
	cell = emphasis.ReplaceAllString(strings.TrimSpace(cell), "$1$2$3")
	return html.UnescapeString(escape.ReplaceAllString(cell, "$1"))
}

// markdown reads tables of cells between bars. One goes on, past any prose, until the next one's header.
func markdown(text string) [][]Row {
	var tables [][]Row
	var table []Row
	all := lines(text)
	isRule := func(i int) bool { return i < len(all) && strings.ContainsAny(all[i], "|+") && rule.MatchString(all[i]) }
	for i, line := range all {
		switch {
		case line == "" || isRule(i):
		case strings.Contains(line, "|"):
			// A grid has a rule under every row, and so above every row too.
			if isRule(i+1) && (i == 0 || !strings.Contains(all[i-1], "|") && !isRule(i-1)) {
				tables, table = append(tables, table), nil
			}
			table = add(table, Row{Number: i + 1, Cells: barred(line)}, plain)
		case i > 0 && strings.Contains(all[i-1], "|"):
			table = append(table, Row{Number: i + 1, fault: "has no | between its cells. Add them, or put an empty line above it"})
		}
	}
	return append(tables, table)
}

func barred(line string) []string {
	line = strings.ReplaceAll(line, `\|`, "&#124;")
	return strings.Split(strings.TrimSuffix(strings.TrimPrefix(line, "|"), "|"), "|")
}

// wiki reads MediaWiki's tables.
func wiki(text string) (tables [][]Row) {
	if !strings.Contains(text, "{|") {
		return nil
	}
	var table []Row
	var row Row
	inside := false
	endRow := func() { table, row = add(table, row, plain), Row{} }
	for i, line := range lines(text) {
		if len(row.Cells) == 0 {
			row.Number = i + 1
		}
		switch starts := func(mark string) bool { return strings.HasPrefix(line, mark) }; {
		case starts("{|") && inside:
			row.fault = "holds a table of its own. Take that out"
		case starts("{|"):
			inside = true
		case !inside || starts("|+"):
		case starts("|}"):
			endRow()
			tables, table, inside = append(tables, table), nil, false
		case starts("|-"):
			endRow()
		case starts("!"):
			row.addWikiCells(strings.ReplaceAll(line[1:], "!!", "||"))
		case starts("|"):
			row.addWikiCells(line[1:])
		case len(row.Cells) > 0:
			// A cell that runs on for pages holds nothing that could be read.
			if last := &row.Cells[len(row.Cells)-1]; len(*last) < longCell {
				*last += " " + line
			}
		}
	}
	endRow()
	return append(tables, table)
}

const longCell = 4096

func (r *Row) addWikiCells(line string) {
	for cell := range strings.SplitSeq(line, "||") {
		style := attributes.FindString(cell)
		if merged.MatchString(style) {
			r.fault = "has merged cells. Give each value a cell of its own"
		}
		r.Cells = append(r.Cells, cell[len(style):])
	}
}
