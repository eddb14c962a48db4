package engine

import "slices"

// Veto posts the opposite of an entry's amounts, and frees the uses that it took.
type Veto struct {
	ByGM
	Entry  int    `json:"entry"`
	Reason string `json:"reason"`
}

// Apply implements [Move].
func (m Veto) Apply(p *Play) error {
	e, err := p.vetoable(m.Entry)
	if err != nil {
		return err
	}
	p.entry.Vetoes = m.Entry
	p.Final("a veto")
	p.Say("The GM vetoes entry %d", m.Entry).Quoting(m.Reason)
	p.recount(e)
	for _, posting := range e.Postings {
		p.Transfer(posting.To, posting.From, posting.Amount, "veto")
	}
	claims := len(p.Claims)
	p.Claims = slices.DeleteFunc(p.Claims, func(c Claim) bool { return c.Entry == m.Entry })
	if len(p.Claims) < claims {
		p.Say("That use is free again")
	}
	said := len(p.entry.Notes)
	if err := p.Rules.Veto(p, e); err != nil {
		return err
	}
	if len(e.Postings) == 0 && len(p.Claims) == claims && len(p.entry.Notes) == said {
		return Refuse("Entry %d moved no amount, so a veto would change nothing. Use /gm undo or /gm adjust.", m.Entry)
	}
	for _, change := range e.Changes() {
		if err := p.corrected(change.Account); err != nil {
			return err
		}
	}
	return nil
}

func (p *Play) vetoable(number int) (*Entry, error) {
	e, err := p.Entry(p.Journal, number)
	if err != nil {
		return nil, err
	}
	switch fate, err := FateOf(p.Journal, number); {
	case err != nil:
		return nil, err
	case fate.Undone:
		return nil, Refuse("Entry %d was undone. Correct balances with /gm adjust.", number)
	case fate.Vetoed:
		return nil, Refuse("Entry %d is already vetoed. Correct balances with /gm adjust.", number)
	case e.Final != "":
		return nil, Refuse("Entry %d touched %s, which a veto cannot take back. Correct balances with /gm adjust.", number, e.Final)
	}
	return e, nil
}

// Correcting reports whether the move is an undo or a veto, by which nothing may be earned.
func (p *Play) Correcting() bool { return p.entry.Undoes != 0 || p.entry.Vetoes != 0 }

// Vetoing reports whether the move vetoes an entry, alone or among others. The journal does not
// know that until the move is over.
func (p *Play) Vetoing(number int) bool { return p.entry.Vetoes == number }

// Moot is what [Rules.Veto] returns when later play has left it nothing to take back, and why. The
// veto goes on and says so if it changes anything else, and otherwise is refused with that reason.
func Moot(format string, args ...any) error { return &moot{Phrasef(format, args...)} }

type moot struct{ why *Phrase }

func (m *moot) Error() string { return m.why.String() }

// Unwrap lets it stand as a refusal wherever else it is returned.
func (m *moot) Unwrap() error { return Refuse("%s.", m.why) }

// recount says what an earlier entry was, and gives this one the same characters.
func (p *Play) recount(e *Entry) {
	for _, id := range e.Involves {
		p.involve(id)
	}
	p.Say("That was: %s", p.recalled(e))
}
