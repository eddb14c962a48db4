package static

import "tribo/engine"

// Cover pays an offender back for Compensation on their latest lapse.
type Cover struct {
	engine.ByPlayer
	Character engine.CharacterID `json:"character"`
	// Entry, if set, is the lapse that is meant, which must still be their latest.
	Entry  int `json:"entry,omitempty"`
	Amount int `json:"amount"`
}

// Apply implements [engine.Move].
func (m Cover) Apply(p *engine.Play) error {
	number, err := latestLapse(p, m.Character)
	if err != nil {
		return err
	}
	if m.Entry != 0 && m.Entry != number {
		return engine.Refuse("Only a member's latest lapse can be covered, and that one no longer is. To give Static, use /static bribe.")
	}
	s, offender, err := othersLapse(p, number, "cover")
	if err != nil {
		return err
	}
	left := s.Compensation - s.Covered
	if left <= 0 || s.Refunded {
		return engine.Refuse("%s's latest lapse has no Compensation left to cover. To give Static, use /static bribe.", offender)
	}
	if err := engine.Within("With what is left to cover, the amount", m.Amount, 1, left); err != nil {
		return err
	}
	if err := p.Afford(staticOf(p.Actor.ID), m.Amount); err != nil {
		return err
	}
	Of(p.Game).remember(p, func(r *record) { r.Covered = m.Amount })
	p.Say("%s covers %d of the %d Compensation that %s paid", p.Actor, m.Amount, s.Compensation, offender)
	p.Transfer(staticOf(p.Actor.ID), staticOf(offender.ID), m.Amount, "cover")
	return nil
}
