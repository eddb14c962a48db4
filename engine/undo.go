package engine

import (
	"cmp"
	"maps"
	"slices"
	"time"
)

// Undo takes back the latest move whole, by restoring the state before it. It passes over the moves
// that change only the [Table].
type Undo struct{ ByGM }

// Apply implements [Move].
func (Undo) Apply(p *Play) error {
	if len(p.Undoable) == 0 {
		return Refuse("There is nothing left to undo: it reaches %d moves back. Use /gm veto or /gm adjust.", MaxUndo)
	}
	last := len(p.Undoable) - 1
	id := p.Undoable[last]
	p.Undoable, p.outsideUndo = p.Undoable[:last], true
	undone, err := p.Journal.Entry(id)
	if err != nil {
		return err
	}
	before, err := p.Journal.Before(id)
	if err != nil {
		return err
	}
	current := p.State
	if err := p.restore(before); err != nil {
		return err
	}
	if id.Sealed() {
		p.Seal()
		p.Say("The GM undoes a sealed move")
	} else {
		p.entry.Undoes = id.Number
		p.Say("The GM undoes entry %d", id.Number)
	}
	p.recount(undone)
	p.Final("an undo")
	p.postDifference(current.Balances)
	maps.DeleteFunc(p.Seats, func(id CharacterID, _ Person) bool { return p.Character(id) == nil })
	p.Clock.follow(p.Paused, p.Now)
	p.restartTimers(&current)
	return nil
}

// postDifference puts the step from the current balances to the restored ones on the ledger, so
// that balances stay the sum of all postings.
func (p *Play) postDifference(current map[Account]int) {
	restored := p.Balances
	p.Balances = current
	accounts := slices.AppendSeq(slices.Collect(maps.Keys(current)), maps.Keys(restored))
	slices.SortFunc(accounts, func(a, b Account) int {
		return cmp.Or(cmp.Compare(a.Owner, b.Owner), cmp.Compare(a.Currency, b.Currency))
	})
	for _, a := range slices.Compact(accounts) {
		if a != source {
			p.Transfer(source, a, restored[a]-current[a], "undo")
		}
	}
}

// restartTimers keeps a restored state from running straight into a deadline that has passed.
func (p *Play) restartTimers(current *State) {
	for _, w := range p.Windows {
		// The restored state knows nothing of a reminder since sent, or of an earlier undo's full window.
		switch open := current.Window(w.ID); {
		case open != nil && (open.Due.Equal(w.Due) || open.Reopened > w.Reopened):
			w.Due, w.Length, w.Reminded, w.Reopened = open.Due, open.Length, open.Reminded, open.Reopened
		case open == nil || p.Left(w) <= 0:
			p.rewind(w)
			w.Reopened = p.Number()
		}
	}
	if s, now := p.Chapter.Schedule, current.Chapter.Schedule; s != nil && now != nil && s.Due.Equal(now.Due) {
		s.Warned = now.Warned
	} else if s != nil && !s.Due.After(p.Clock.scheduleTime(p.Now)) {
		p.Chapter.Schedule = nil
		p.Say("The schedule is overdue, and is dropped. /chapter schedule sets a new one")
	}
	for _, c := range p.Characters {
		if !c.Back.IsZero() && !c.Back.After(p.Now) {
			c.Status, c.Back = Active, time.Time{}
		}
	}
}

// corrections is what undo and veto keep beyond undo's reach.
type corrections struct{}

func (c corrections) clone() corrections { return c }
