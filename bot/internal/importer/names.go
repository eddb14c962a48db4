package importer

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"tribo/bot/internal/sheet"
	"tribo/engine"
)

// A rank is how surely a heading stands over characters' names, the surest first.
type rank int

const (
	ofCharacters rank = iota
	// plainName is also the corner that people leave empty above the names.
	plainName
	ofAliases
	ofPlayers
	unheaded
)

var (
	nameWords = map[rank]lexicon{
		ofCharacters: strings.Fields("character characters char chars pc pcs"),
		plainName:    strings.Fields("name names who"),
		ofAliases:    strings.Fields("alias callsign codename nickname hero heroes member members"),
		ofPlayers:    strings.Fields("player players played by user username discord owner"),
	}
	// aboutWords head text that is about a character, and is no name.
	aboutWords lexicon = strings.Fields("note notes comment comments remarks description concept role class condition conditions date email")
)

// rankOf goes by a heading's last telling word: a "Player Character" is a character, and a
// "Character's player" is a player.
func rankOf(heading string) rank {
	if len(heading) > longLabel {
		return unheaded
	}
	if cut := strings.IndexAny(heading, "(/["); cut > 0 {
		heading = heading[:cut]
	}
	found := unheaded
	for _, word := range words(heading) {
		switch r := wordRank(word); {
		case word == "s" || word == "of" || word == "full":
		case r == unheaded:
			return unheaded
		case r != plainName || found == unheaded:
			found = r
		}
	}
	return found
}

func wordRank(word string) rank {
	for r, lexicon := range nameWords {
		// CharacterName is one word.
		if lexicon.has(word) || lexicon.has(strings.TrimSuffix(word, keyName)) {
			return r
		}
	}
	return unheaded
}

// A candidate is a column that could hold the characters' names.
type candidate struct {
	column int
	rank   rank
	// second takes the name in brackets, as in "Ana (Vex)".
	second bool
	// known is how many of the game's characters it names, and repeats whether it names anyone twice.
	known   int
	repeats bool
	// filled is how many of the rows with values it has a name for.
	filled int
}

const playedBy = " played by "

var (
	// twoNames splits "Vex (Ana)", "Vex [Ana] (away)", "Vex / Ana", "Vex - Ana", "Vex, played by Ana" and "Ana as Vex".
	twoNames = regexp.MustCompile(`^(.+?) ?(?:[(\[]([^()\[\]]+)[)\]](?: ?[(\[].*[)\]])?|(?: [-–—] |/ ?| as |,?` + playedBy + `)(.+))$`)
	listMark = regexp.MustCompile(`^(?:\d{1,3}[.)]|[-–•]) `)
)

// unlisted takes a list's number or bullet off a name.
func unlisted(cell string) string { return cell[len(listMark.FindString(cell)):] }

func splitName(cell string) (first, second string) {
	if len(cell) <= longLabel && strings.ContainsAny(cell, "([/-–— ") {
		if parts := twoNames.FindStringSubmatch(cell); parts != nil {
			return parts[1], strings.TrimSpace(parts[2] + parts[3])
		}
	}
	return cell, ""
}

// undecorated takes off a footnote's mark, a colon, quote marks, an @ or an emoji before or after a name.
func undecorated(name string) string {
	return strings.TrimFunc(name, func(r rune) bool {
		return strings.ContainsRune("*†‡:@\"“” \u200d\ufe0f", r) || unicode.Is(unicode.So, r) && r != utf8.RuneError
	})
}

// name is the part of a row's cell that is the character's name, and what stands beside it.
func (c candidate) name(row sheet.Row) (name, beside string) {
	name, beside = splitName(unlisted(row.Cell(c.column)))
	if c.second && beside != "" {
		return beside, name
	}
	return name, beside
}

// character finds whom a row is for, if the game has them.
func (v *vocabulary) character(c candidate, row sheet.Row) *engine.Character {
	cell := row.Cell(c.column)
	if who := v.named(cell); who != nil || cell == "" {
		return who
	}
	if name, _ := c.name(row); undecorated(name) != cell {
		return cmp.Or(v.named(name), v.named(undecorated(name)))
	}
	return nil
}

func (v *vocabulary) candidates(l *list) []candidate {
	valued := filter(l.rows, l.hasValue)
	firstValue := slices.IndexFunc(l.columns, column.holdsValues)
	var all []candidate
	weighed := 0
	for i, col := range l.columns {
		if col.key != "" || col.rank == unheaded && weighed >= maxChoices || len(all) > maxChoices {
			continue
		}
		weighed++
		c := v.weigh(candidate{column: i, rank: col.rank}, l, valued)
		if col.heading == "" && i < firstValue && c.filled*2 > len(valued) && !c.repeats {
			c.rank = plainName
		}
		couldName := c.filled > 0 && c.filled >= len(valued)-1 && !c.repeats && i < firstValue && !aboutWords.covers(words(col.heading))
		if c.rank != unheaded || c.known > 0 && c.filled > 0 || couldName {
			all = append(all, c)
		}
		if c.rank == unheaded {
			continue
		}
		second := v.weigh(candidate{column: i, rank: unheaded, second: true}, l, valued)
		if _, inBrackets := splitName(col.heading); rankOf(inBrackets) == ofCharacters {
			second.rank = ofCharacters
		}
		if second.known > c.known || second.rank < c.rank {
			all = append(all, second)
		}
	}
	slices.SortStableFunc(all, func(a, b candidate) int { return cmp.Or(cmp.Compare(a.rank, b.rank), b.known-a.known) })
	return all
}

// weigh counts what a column holds.
func (v *vocabulary) weigh(c candidate, l *list, valued []sheet.Row) candidate {
	known, seen := map[*engine.Character]bool{}, map[string]bool{}
	for _, row := range l.rows {
		if who := v.character(c, row); who != nil {
			known[who] = true
		}
	}
	for _, row := range valued {
		if cell := row.Cell(c.column); cell != "" && !isProse(cell) && !sheet.IsNumber(cell) {
			c.filled++
			c.repeats, seen[cell] = c.repeats || seen[cell] && !isSummary(cell), true
		}
	}
	c.known = len(known)
	return c
}

func (l *list) likeliest() candidate { return l.candidates[0] }

func (l *list) mostKnown() candidate {
	return slices.MaxFunc(l.candidates, func(a, b candidate) int { return a.known - b.known })
}

// chooseNames picks the column of characters. It asks when the headings and the game's own names
// disagree, or when neither says.
func (r *reader) chooseNames(l *list) (candidate, error) {
	headed, most := l.likeliest(), l.mostKnown()
	var options []candidate
	switch {
	case most.known > headed.known && headed.rank < ofPlayers:
		options = filter(l.candidates, func(c candidate) bool { return c == headed || c.known == most.known })
	case most.known > 0:
		options = filter(l.candidates, func(c candidate) bool { return c.known == most.known && c.rank == most.rank })
	case headed.rank < ofPlayers:
		options = filter(l.candidates, func(c candidate) bool { return c.rank == headed.rank })
	case len(l.candidates) == 1 && headed.rank == ofPlayers && len(r.characters) > 0:
		return headed, r.confirmPlayers(l, headed)
	default:
		options = l.candidates
	}
	return choose(r, "More than one column could hold the characters' names. Which is it?", options, l.describe)
}

// confirmPlayers asks before the names in a column of players join a game that has others.
func (r *reader) confirmPlayers(l *list, players candidate) error {
	const characters = "They are characters"
	question := l.describe(players) + " names none of this game's characters. Are these new characters?"
	answer, err := choose(r, question, []string{characters, "They are players"}, func(choice string) string { return choice })
	if err == nil && answer != characters {
		return engine.Refuse("Tribo keeps balances by character. Add a column called Character, and import the sheet again.")
	}
	return err
}

// describe names a candidate by its heading and its first names.
func (l *list) describe(c candidate) string {
	var names []string
	for _, row := range l.rows {
		if name, _ := c.name(row); name != "" && len(names) < 2 && l.hasValue(row) {
			names = append(names, engine.Shorten(name, 15))
		}
	}
	return fmt.Sprintf("%s (%s…)", cmp.Or(short(l.columns[c.column].heading), "No heading"), strings.Join(names, ", "))
}
