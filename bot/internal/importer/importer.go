// Package importer works out what a table's own sheet says, and makes an [engine.Import] of it. It
// gives the result that a clean sheet would, or else it asks or refuses. It lists what it leaves out.
package importer

import (
	"errors"
	"fmt"
	"slices"

	"tribo/bot/internal/sheet"
	"tribo/engine"
)

// A Reading is a sheet as a move.
type Reading struct {
	engine.Import
	// Remarks are sentences, in plain text, on what was left out or may surprise.
	Remarks []string `json:"remarks,omitempty"`
	// Differs marks a sheet that disagrees with the game in a way that the move does not mend.
	Differs bool `json:"differs,omitempty"`
}

// A Question is the error for a sheet that can be read in more than one way. Read it again with the
// index of a choice added to the answers.
type Question struct {
	Text    string
	Choices []string
}

func (q *Question) Error() string { return q.Text }

// maxChoices is how many a question offers.
const maxChoices = 20

// A reader reads one file for one game.
type reader struct {
	Reading
	*vocabulary
	// answers are those that no question has used yet.
	answers []int
}

// Read reads a file for a game, with the answers to the questions that it has asked so far.
func Read(g *engine.Game, data []byte, answers ...int) (*Reading, error) {
	r := &reader{vocabulary: vocabularyOf(g), answers: answers}
	var lists []*list
	legacy, err := sheet.Read(data, func(grid *sheet.Grid) bool {
		found := r.findList(grid)
		if found != nil && len(lists) < maxLists {
			lists = append(lists, found)
		}
		return found != nil
	})
	if errors.Is(err, sheet.ErrNoGrid) {
		return nil, noHeader(g)
	} else if err != nil {
		return nil, err
	}
	l, err := r.chooseList(lists)
	if err != nil {
		return nil, err
	}
	if err := r.readList(l); err != nil {
		return nil, err
	}
	if legacy {
		r.remark("Read as Windows-1252. If names look wrong, save it as CSV UTF-8.")
	}
	return &r.Reading, nil
}

// maxLists is as many as a workbook has sheets.
const maxLists = 100

func noHeader(g *engine.Game) error {
	var names []string
	for _, c := range g.Currencies() {
		if !c.Pool {
			names = append(names, c.Name)
		}
	}
	if len(names) == 0 {
		return engine.Refuse("This game has no currency for a sheet to set. Add one with /currency add, and name a column after it.")
	}
	return engine.Refuse("No row of that file is a header for %s. It needs a column called Name, and one such as %s, with a row a character below. "+
		"/game export with the format csv makes an example.", g.System().Name, engine.List(names, "or"))
}

// chooseList finds the one that holds the characters, among a workbook's sheets or a page's tables.
func (r *reader) chooseList(all []*list) (*list, error) {
	likely := all
	for _, test := range []func(*list) bool{
		func(l *list) bool { return len(l.rows) > 0 },
		func(l *list) bool { return !l.grid.Hidden },
		func(l *list) bool { return !l.likeliest().repeats },
		func(l *list) bool { return l.mostKnown().known > 0 },
	} {
		if passed := filter(likely, test); len(passed) > 0 {
			likely = passed
		}
	}
	l, err := choose(r, "More than one part of that file could hold the characters. Which is it?", likely, (*list).title)
	if err != nil {
		return nil, err
	}
	if l.grid.Name != "" {
		r.remark("Read from the sheet %s.", l.title())
	}
	var others []string
	for _, other := range all {
		if other != l {
			others = append(others, other.title())
		}
	}
	r.remarkOn("Other tables left out", others)
	return l, nil
}

// choose returns the only option, or the one that the next answer picks. Without one, it asks.
func choose[T any](r *reader, question string, options []T, label func(T) string) (chosen T, err error) {
	if len(options) == 1 {
		return options[0], nil
	}
	if len(r.answers) > 0 && r.answers[0] >= 0 && r.answers[0] < len(options) {
		chosen, r.answers = options[r.answers[0]], r.answers[1:]
		return chosen, nil
	}
	if len(options) > maxChoices {
		return chosen, engine.Refuse("That file has over %d places that could hold the characters. Copy them into a file of their own.", maxChoices)
	}
	q := &Question{Text: question}
	for _, option := range options {
		q.Choices = append(q.Choices, label(option))
	}
	return chosen, q
}

func (r *reader) remark(format string, args ...any) {
	r.Remarks = append(r.Remarks, mention.ReplaceAllString(fmt.Sprintf(format, args...), "@someone"))
}

// remarkOn lists items, a few to a line so that a page of the preview can end between them.
func (r *reader) remarkOn(label string, items []string) {
	const perLine, most = 10, 200
	if len(items) > most {
		items = append(items[:most-1:most-1], fmt.Sprint(len(items)-most+1, " others"))
	}
	for some := range slices.Chunk(items, perLine) {
		r.remark("%s: %s.", label, engine.List(some, "and"))
	}
}

func filter[T any](items []T, keep func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !keep(item) })
}

func short(cell string) string { return engine.Shorten(cell, engine.MaxName) }

func quoted(cell string) string { return "“" + short(cell) + "”" }
