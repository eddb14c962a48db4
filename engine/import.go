package engine

import (
	"errors"
	"slices"
	"strconv"
)

// ErrUnchanged refuses an [Import] that the game already agrees with.
var ErrUnchanged = Refuse("The game already agrees with this sheet, so there is nothing to apply.")

// Import sets what a sheet says, and adds its missing characters as empty seats.
type Import struct {
	ByGM
	Rows []ImportRow `json:"rows"`
}

// An ImportRow is what a sheet says of one character or, with no name, of the GM's bank.
type ImportRow struct {
	// Number is the row's place in the sheet, for a refusal to name.
	Number int    `json:"number"`
	Name   string `json:"name,omitempty"`
	// Retired has a character that the row adds retire at once.
	Retired bool `json:"retired,omitempty"`
	// Cells are keyed by a [Currency] or a [Column]. What has no cell stays as it is.
	Cells map[string]string `json:"cells,omitempty"`
}

// Apply implements [Move].
func (m Import) Apply(p *Play) error {
	p.Title("An imported sheet")
	p.Say("The GM imports %s", Count(len(m.Rows), "row", "rows"))
	// The bank comes last, since a character who joins may pay into it.
	for _, bank := range []bool{false, true} {
		for _, row := range m.Rows {
			if (row.Name == "") != bank {
				continue
			}
			if err := row.apply(p); err != nil {
				return row.blame(err)
			}
		}
	}
	if len(p.entry.Notes) > 1 {
		p.Final("more than a sheet's balances")
	} else if len(p.entry.Postings) == 0 {
		return ErrUnchanged
	}
	return nil
}

func (r ImportRow) blame(err error) error {
	if refusal, ok := errors.AsType[*Refusal](err); ok {
		return Refuse("Row %d: %s", r.Number, refusal.Reason)
	}
	return err
}

func (r ImportRow) apply(p *Play) error {
	if r.Name == "" {
		return r.setBalances(p, 0)
	}
	c := p.Named(r.Name)
	joins := c == nil
	if joins {
		var err error
		if c, err = p.addCharacter(r.Name); err != nil {
			return quoting("the name", r.Name, err)
		}
		p.Say("%s joins, as an empty seat", c)
		p.welcomeNew(c)
	}
	// Columns come first, since one may be the most that a balance can be.
	for _, column := range p.system.Columns {
		if cell, ok := r.Cells[column.Key]; ok {
			if err := column.Set(p, c, cell); err != nil {
				return quoting(column.Name, cell, err)
			}
		}
	}
	if err := r.setBalances(p, c.ID); err != nil {
		return err
	}
	if joins && r.Retired {
		c.Status = Retired
		p.Say("%s retires", c)
		p.Rules.Retire(p, c)
	}
	return nil
}

func (r ImportRow) setBalances(p *Play, owner CharacterID) error {
	for _, currency := range p.Currencies() {
		if cell, ok := r.Cells[currency.Key]; ok && currency.Pool == (owner == 0) {
			if err := importBalance(p, Account{owner, currency.Key}, cell); err != nil {
				return quoting(currency.Name, cell, err)
			}
		}
	}
	return nil
}

func importBalance(p *Play, a Account, cell string) error {
	least := 0
	if currency, _ := p.Currency(a.Currency); currency.Debt {
		least = -MaxBalance
	}
	balance, err := strconv.Atoi(cell)
	switch {
	case err != nil && !errors.Is(err, strconv.ErrRange):
		return Refuse("Write a whole number in plain digits, or leave the cell empty to keep the balance.")
	case balance < least || balance > MaxBalance:
		return Refuse("Write a number from %d to %d.", least, MaxBalance)
	case balance == p.Balance(a):
		return nil
	}
	p.SetBalance(a, balance, "import")
	return p.corrected(a)
}

// quoting puts the cell that was refused before the reason.
func quoting(column, cell string, err error) error {
	refusal, ok := errors.AsType[*Refusal](err)
	if !ok {
		return err
	}
	return Refuse("%s is “%s”. %s", column, Shorten(cell, MaxName), refusal.Reason)
}

// Bank finds the pool that is the GM's bank, if the system has one.
func (s *System) Bank() (Currency, bool) {
	i := slices.IndexFunc(s.Currencies, func(c Currency) bool { return c.BankOf != "" })
	if i < 0 {
		return Currency{}, false
	}
	return s.Currencies[i], true
}
