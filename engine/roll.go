package engine

import (
	"strconv"

	"tribo/engine/dice"
)

// Roll throws dice notation. Anyone may, with a character or without.
type Roll struct {
	Dice string `json:"dice"`
	// Secret keeps the roll to its maker and the GMs.
	Secret bool `json:"secret,omitempty"`
}

// Apply implements [Move].
func (m Roll) Apply(p *Play) error {
	notes, total, err := m.Throw(p.Draw)
	if err != nil {
		return err
	}
	if reading := &notes[0]; p.Actor != nil {
		reading.Text = p.Actor.Name + " rolls " + reading.Text
	} else {
		reading.Text, reading.Person = Capital(reading.Text)+", rolled by", p.entry.By
	}
	if m.Secret {
		p.Seal()
	}
	for i := range notes {
		p.entry.Notes = append(p.entry.Notes, &notes[i])
	}
	p.Roll = Facts{"total": strconv.AppendInt(nil, total, 10)}
	return nil
}

// Throw makes the roll without a game. The first note says how it was read, and the others show
// its working.
func (m Roll) Throw(roll dice.Roller) (notes []Note, total int64, err error) {
	expr, err := dice.Parse(m.Dice)
	if err != nil {
		return nil, 0, RefuseDice(err)
	}
	result, err := expr.Roll(roll)
	if err != nil {
		return nil, 0, RefuseDice(err)
	}
	notes = append(make([]Note, 0, 1+len(result.Working)), Note{Text: expr.String(), Private: m.Secret})
	if expr.Label != "" {
		notes[0].Quote = Tidy(expr.Label)
	}
	for _, line := range result.Working {
		notes = append(notes, Note{Text: line.Text, Dice: line.Dice, Result: line.Result, Private: m.Secret})
	}
	return notes, result.Total, nil
}

// RefuseDice turns an error of the dice package into a refusal.
func RefuseDice(err error) error { return Refuse("%s.", Capital(Tidy(err.Error()))) }
