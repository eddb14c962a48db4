package engine

// A repeatable move is a roll that can be made again. Repeat returns it with nothing spent.
type repeatable interface{ Repeat() Move }

// Again returns a new roll of an entry's dice, or nil if the entry is no plain roll. A rule system
// offers one by giving its move the method Repeat() Move.
func (e *Entry) Again() Move {
	if _, ok := kinds[e.Kind].(repeatable); !ok {
		return nil
	}
	move, err := e.Decode()
	if err != nil {
		return nil
	}
	if roll, ok := move.(Roll); ok && e.Data != nil {
		roll.Repeats = e.ID
		return roll
	}
	return move.(repeatable).Repeat()
}

// ErrNotYourRoll refuses to repeat someone else's roll.
var ErrNotYourRoll = Refuse("Only the person who made a roll can roll it again. Make your own with /roll.")

// OwnRoll returns a plain roll that a user has made. It refuses all else alike, so that it tells
// nothing of sealed entries.
func (g *Game) OwnRoll(j Journal, id EntryID, u User) (*Entry, error) {
	if id.Number < 1 || id.Number > g.Latest.Number {
		return nil, ErrNotYourRoll
	}
	e, err := j.Entry(id)
	switch {
	case err != nil && !id.Sealed():
		return nil, err
	case err != nil || e.By == 0 || e.By != g.Person(u) || e.Again() == nil:
		return nil, ErrNotYourRoll
	}
	return e, nil
}
