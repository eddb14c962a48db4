package engine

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
	if currency, _ := p.Currency(a.Currency); !currency.Debt && p.Balance(a) < 0 {
		what := "the " + currency.Name
		if a.Owner != 0 {
			what = p.Character(a.Owner).Name + "'s " + currency.Name
		}
		return Refuse("That would leave %s at %d, and 0 is the least. Take away less, with /gm adjust.", what, p.Balance(a))
	}
	return p.Rules.Correct(p, a)
}
