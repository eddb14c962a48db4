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

// recount says what an earlier entry was, and gives this one the same characters.
func (p *Play) recount(e *Entry) {
	for _, id := range e.Involves {
		p.involve(id)
	}
	p.Say("That was: %s", p.recalled(e))
}
