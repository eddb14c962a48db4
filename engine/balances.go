package engine

import (
	"maps"
	"slices"
)

// The balances of a table's own currencies are stored as a list for each, not in [State.Balances].
// A full table has a thousand of them, and as keys of a map they would make a move five times as dear.

// slot is where an account stands in its definition's list. It is -1 for an unknown character.
func (s *State) slot(d *Definition, owner CharacterID) int {
	if d.Pool && owner == 0 {
		return 0
	}
	return slices.IndexFunc(s.Characters, func(c *Character) bool { return !d.Pool && c.ID == owner })
}

func (s *State) balance(a Account) int {
	d := s.Own.find(a.Currency)
	if d == nil {
		return s.Balances[a]
	}
	if i := s.slot(d, a.Owner); i >= 0 && i < len(d.Balances) {
		return d.Balances[i]
	}
	return 0
}

func (s *State) setBalance(a Account, balance int) {
	d, i := s.Own.find(a.Currency), -1
	if d != nil {
		i = s.slot(d, a.Owner)
	}
	switch {
	case i >= 0:
		d.Balances = append(d.Balances, make([]int, max(0, i+1-len(d.Balances)))...)
		d.Balances[i] = balance
	case balance == 0:
		delete(s.Balances, a)
	default:
		s.Balances[a] = balance
	}
}

// Ledger is every balance that is not zero: those of [State.Balances], and those of the table's own
// currencies. They sum to zero.
func (s *State) Ledger() map[Account]int {
	all := maps.Clone(s.Balances)
	for _, d := range s.Own.Currencies {
		for i, balance := range d.Balances {
			switch {
			case balance == 0:
			case d.Pool:
				all[Pool(d.Key)] = balance
			default:
				all[s.Characters[i].Account(d.Key)] = balance
			}
		}
	}
	return all
}

// total sums the balances of the table's own currencies.
func (o own) total() (sum int) {
	for _, d := range o.Currencies {
		if d == nil { // a forged state is read before it is refused
			continue
		}
		for _, balance := range d.Balances {
			sum += balance
		}
	}
	return sum
}
