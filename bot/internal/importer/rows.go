package importer

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"

	"github.com/agnivade/levenshtein"

	"tribo/bot/internal/sheet"
	"tribo/engine"
)

// readList makes the move.
func (r *reader) readList(l *list) error {
	if err := cmp.Or(l.grid.Err, l.header.Doubt(0)); err != nil {
		return err
	}
	names, err := r.chooseNames(l)
	if err != nil {
		return err
	}
	if err := r.readHeader(l, names); err != nil {
		return err
	}
	lines, err := r.lines(l, names)
	if err != nil {
		return err
	}
	if err := r.settleDoubts(lines); err != nil {
		return err
	}
	if err := r.readLines(l, lines); err != nil {
		return err
	}
	if len(r.Rows) == 0 {
		return engine.Refuse("That sheet has no character after its header, in %s. Add one for each.", l.header.Within())
	}
	r.remarkOnNearMisses()
	return nil
}

func (r *reader) readHeader(l *list, names candidate) error {
	var unread []string
	for i, c := range l.columns {
		switch {
		case c.key != "" && l.column(c.key) < i:
			return engine.Refuse("%s has two columns for %s. Keep one.", l.header.Place(), either(l.columns[l.column(c.key)].heading, c.heading))
		case i != names.column && c.heading != "" && fold(c.heading) == fold(l.columns[names.column].heading):
			return engine.Refuse("%s has two columns for %s. Keep one.", l.header.Place(), quoted(c.heading))
		case c.key != "" || i == names.column:
		case l.exported() && c.heading == "waiting":
		case c.heading != "":
			unread = append(unread, short(c.heading))
		case slices.ContainsFunc(l.rows, func(row sheet.Row) bool { return row.Cell(i) != "" }):
			unread = append(unread, "one with no heading")
		}
	}
	r.remarkOn(l.across()+" left out", unread)
	return nil
}

func either(a, b string) string {
	if a == b {
		return quoted(a)
	}
	return "one value, " + quoted(a) + " and " + quoted(b)
}

// along is what the characters' lines are in the file, and across what the headings' are.
func (l *list) along() string {
	if l.header.Turned {
		return "Columns"
	}
	return "Rows"
}

func (l *list) across() string {
	if l.header.Turned {
		return "Rows"
	}
	return "Columns"
}

// settleDoubts asks about the lines in doubt: one by one, unless they are many.
func (r *reader) settleDoubts(lines []line) error {
	var doubts []*line
	for i := range lines {
		if lines[i].kind == inDoubt {
			doubts = append(doubts, &lines[i])
		}
	}
	const few = 3
	together := 1
	if len(doubts) > few {
		together = len(doubts)
	}
	for some := range slices.Chunk(doubts, together) {
		question := fmt.Sprintf("%s: is %s a new character, or a title, note or total?", some[0].Place(), quoted(some[0].name))
		if len(some) > 1 {
			question = fmt.Sprintf("Are %s, %s and %d others new characters, or titles, notes and totals? "+
				"If they are some of each, give each character a value.", quoted(some[0].name), quoted(some[1].name), len(some)-2)
		}
		answer, err := choose(r, question, []kind{aCharacter, aLabel}, func(k kind) string {
			return map[kind]string{aCharacter: "Add to the game", aLabel: "Leave out"}[k]
		})
		if err != nil {
			return err
		}
		for _, ln := range some {
			ln.kind = answer
		}
	}
	return nil
}

func (r *reader) readLines(l *list, lines []line) error {
	var skipped []string
	seen := map[string]line{} // by folded name; the bank has none
	for _, ln := range lines {
		if ln.kind == aLabel || ln.kind == aSummary {
			skipped = append(skipped, ln.label())
			continue
		}
		if ln.kind == theBank && len(pools(r.game)) == 0 {
			skipped = append(skipped, quoted(ln.name)+" (this game has no bank)")
			continue
		}
		row, err := r.readLine(l, ln)
		if err != nil {
			return err
		}
		if first, twice := seen[engine.Fold(row.Name)]; twice {
			return engine.Refuse("%s and %s are both for %s. Keep one.", first.Place(), ln.Within(), short(ln.name))
		}
		if ln.addsUp {
			r.remark("%s is read as a character, though it is also the total of the others. If it is no character, call it Total.", quoted(ln.name))
		}
		seen[engine.Fold(row.Name)] = ln
		r.Rows = append(r.Rows, row)
	}
	r.remarkOn(l.along()+" left out", skipped)
	return nil
}

// label names a line that is left out.
func (ln line) label() string {
	text := cmp.Or(ln.name, ln.Cell(slices.IndexFunc(ln.Cells, isFilled)))
	if sheet.IsNumber(text) {
		return "the numbers in " + ln.Within()
	}
	return quoted(text)
}

var (
	// garbled is a lost letter, or UTF-8 that was saved again as Windows-1252.
	garbled = regexp.MustCompile(`\x{fffd}|[ÃÂ][\x{80}-\x{bf}]|â€`)
	// sheetError is what a spreadsheet shows for a formula that fails, or package sheet for a missing value.
	sheetError = regexp.MustCompile(`^(?:#(?:[A-Z]+[!?]|N/A|DIV/0!)|Err:\d+)$`)
	// A user's id would be stored where forgetting them could not find it.
	mention = regexp.MustCompile(`<@[!&]?\d+>`)
)

// checkNewName refuses a name that shows a fault in the sheet. The move checks the rest.
func (ln line) checkNewName() error {
	switch {
	case engine.Fold(ln.name) == "":
		return engine.Refuse("%s has values but no name, and is no total of the others. Add the name, or take it out.", ln.Place())
	case mention.MatchString(ln.name):
		return engine.Refuse("%s has a mention for a name. Write the character's name.", ln.Place())
	case ln.literal:
		return nil
	case !isStatus(ln.status) && sheet.IsNumber(ln.name):
		return engine.Refuse("%s has the number %s for a name, so its values may have slipped. Line it up with the header.", ln.Place(), quoted(ln.name))
	case garbled.MatchString(ln.name) || sheetError.MatchString(ln.name):
		return engine.Refuse("%s: the name %s is garbled. Type it again, and save the sheet as .xlsx or CSV UTF-8.", ln.Place(), quoted(ln.name))
	}
	return nil
}

// remarkOnNearMisses points out a newcomer who may be a character whom the sheet seems to lack.
func (r *reader) remarkOnNearMisses() {
	absent := maps.Clone(r.characters)
	for _, row := range r.Rows {
		delete(absent, engine.Fold(row.Name))
	}
	for _, row := range r.Rows {
		if row.Name == "" || r.named(row.Name) != nil {
			continue
		}
		for _, who := range r.game.Characters {
			if absent[engine.Fold(who.Name)] != nil && near(short(row.Name), who.Name) {
				r.remark("%s would be a new character. If that is %s, change the name in the sheet first.", quoted(row.Name), who.Name)
				break
			}
		}
	}
}

func near(a, b string) bool {
	return levenshtein.ComputeDistance(engine.Fold(a), engine.Fold(b)) <= 1 || lexicon(words(a)).covers(words(b)) || lexicon(words(b)).covers(words(a))
}
