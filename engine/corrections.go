package engine

import (
	"slices"
	"strings"
)

// Adjust adds to a balance, or takes away.
type Adjust struct {
	ByGM
	// Character is zero for a pool of the game.
	Character CharacterID `json:"character,omitempty"`
	// Currency is a key. Left out, it is the system's first that fits.
	Currency string `json:"currency,omitempty"`
	Amount   int    `json:"amount"`
	Reason   string `json:"reason"`
}

// Apply implements [Move].
func (m Adjust) Apply(p *Play) error {
	if m.Amount == 0 {
		return Refuse("An amount of 0 changes nothing. Give a positive one to add, or a negative one to take away.")
	}
	if err := Within("The amount", m.Amount, -MaxAmount, MaxAmount); err != nil {
		return err
	}
	currency, err := m.currency(p.system)
	if err != nil {
		return err
	}
	if m.Character == 0 {
		p.Say("The GM adjusts the %s", currency.Name).Quoting(m.Reason)
	} else if c, err := p.known(m.Character); err != nil {
		return err
	} else {
		p.Say("The GM adjusts %s's %s", c, currency.Name).Quoting(m.Reason)
	}
	a := Account{m.Character, currency.Key}
	p.SetBalance(a, p.Balance(a)+m.Amount, "adjustment")
	return p.corrected(a)
}

func (m Adjust) currency(s *System) (Currency, error) {
	pool := m.Character == 0
	var fitting []string
	for _, c := range s.Currencies {
		if c.Pool != pool {
			continue
		}
		if m.Currency == "" || m.Currency == c.Key || m.Currency == c.BankOf {
			return c, nil
		}
		fitting = append(fitting, c.Key)
	}
	switch {
	case !pool:
		return Currency{}, Refuse("A character's currency is %s. Leave out character for a pool of the game.", List(fitting, "or"))
	case len(fitting) == 0:
		return Currency{}, Refuse("%s has no pool. Name a character.", s.Name)
	}
	return Currency{}, Refuse("Without a character the currency is %s. Name a character for any other.", List(fitting, "or"))
}

// corrected refuses the balance that a GM's correction has left, unless the rules allow it.
func (p *Play) corrected(a Account) error {
	if currency, _ := p.system.Currency(a.Currency); !currency.Debt && p.Balance(a) < 0 {
		what := "the " + currency.Name
		if a.Owner != 0 {
			what = p.Character(a.Owner).Name + "'s " + currency.Name
		}
		return Refuse("That would leave %s at %d, and 0 is the least. Take away less, with /gm adjust.", what, p.Balance(a))
	}
	return p.Rules.Correct(p, a)
}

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
	p.Say("That was: %s", e.Gist())
}

// Gist is the entry in a few words. It holds nothing private, unless the whole entry is sealed.
func (e *Entry) Gist() string {
	if e.Title != "" {
		return e.Title
	}
	for _, n := range e.Notes {
		if n.Text == "" || n.Private && !e.ID.Sealed() {
			continue
		}
		if n.Person == 0 && n.Time.IsZero() {
			return n.Text
		}
		// The note's last clause leads up to a person or a time, which a gist leaves out.
		if cut := max(strings.LastIndex(n.Text, ", "), strings.LastIndex(n.Text, ". ")); cut > 0 {
			return n.Text[:cut]
		}
		return n.Text + "…"
	}
	return "A roll"
}
