package engine

import (
	"strconv"
	"strings"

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
	if p.Actor != nil {
		notes[0].Text = p.Actor.Name + " rolls" + strings.TrimPrefix(notes[0].Text, rolled)
	}
	if m.Secret {
		p.Seal()
	}
	p.entry.Notes = append(p.entry.Notes, notes...)
	p.Roll = Facts{"total": strconv.AppendInt(nil, total, 10)}
	return nil
}

const rolled = "Rolled"

// Throw makes the roll without a game. The notes say how it was read, and show its working.
func (m Roll) Throw(roll dice.Roller) (notes []*Note, total int64, err error) {
	expr, err := dice.Parse(m.Dice)
	if err != nil {
		return nil, 0, RefuseDice(err)
	}
	result, err := expr.Roll(roll)
	if err != nil {
		return nil, 0, RefuseDice(err)
	}
	notes = append(make([]*Note, 0, 1+len(result.Working)), &Note{Text: rolled + " " + expr.String()})
	if expr.Label != "" {
		notes[0].Quote = Tidy(expr.Label)
	}
	for _, line := range result.Working {
		notes = append(notes, &Note{Text: line.Text, Dice: line.Dice, Result: line.Result})
	}
	return notes, result.Total, nil
}

// RefuseDice turns an error of the dice package into a refusal.
func RefuseDice(err error) error {
	reason := Tidy(err.Error())
	return Refuse("%s%s.", strings.ToUpper(reason[:1]), reason[1:])
}
