package store

import (
	"fmt"
	"slices"
	"strings"
)

// maxProblems bounds what a report says about one game, one guild or the file as a whole.
const maxProblems = 10

// A Report is what [Check] found.
type Report struct {
	Games, Records int
	Problems       []Problem
}

// A Problem is one piece of damage.
type Problem struct {
	// Game is where it lies. Its Game is empty for a guild's own records, and both parts are for the
	// file's.
	Game GameID
	Text string
}

// String gives the problem as a line for a person.
func (p Problem) String() string {
	switch {
	case p.Game.Game != "":
		return fmt.Sprintf("game %s of server %s: %s", p.Game.Game, p.Game.Guild, p.Text)
	case p.Game.Guild != "":
		return fmt.Sprintf("server %s: %s", p.Game.Guild, p.Text)
	}
	return "the file: " + p.Text
}

// err is ErrDamaged if the report has problems.
func (r Report) err() error {
	if len(r.Problems) == 0 {
		return nil
	}
	return damaged("%s (problem 1 of %d)", r.Problems[0], len(r.Problems))
}

// tell passes on the first problem of each game, of each guild and of the file to [Options.Found].
func (r Report) tell(o Options) {
	told := map[GameID]bool{}
	for _, problem := range r.Problems {
		if o.Found != nil && !told[problem.Game] {
			o.Found(problem)
		}
		told[problem.Game] = true
	}
}

// findings are a report in the making.
type findings struct {
	report Report
	counts map[GameID]int
}

// note records a problem, if err is one.
func (f *findings) note(where GameID, err error) {
	if err == nil || f.counts[where] == maxProblems {
		return
	}
	if f.counts == nil {
		f.counts = map[GameID]int{}
	}
	problem := Problem{where, plainly(err)}
	if !slices.Contains(f.report.Problems[max(0, len(f.report.Problems)-maxProblems):], problem) {
		f.counts[where]++
		f.report.Problems = append(f.report.Problems, problem)
	}
}

// plainly is an error's text for a problem, which need not say that it is damage.
func plainly(err error) string { return strings.TrimPrefix(err.Error(), ErrDamaged.Error()+": ") }
