package static

import (
	"slices"

	"tribo/engine"
)

// A record is what an entry keeps for later moves. A lapse can be forgiven at any later time, so
// it lives in the journal, where it does not weigh on every move.
type record struct {
	Charge *Charge `json:"charge,omitempty"`
	// Forgiver forgave the lapse that the entry amends. Decisive marks the voice that made half.
	Forgiver engine.CharacterID `json:"forgiver,omitempty"`
	Decisive bool               `json:"decisive,omitempty"`
	Covered  int                `json:"covered,omitempty"`
}

// A Charge is what a lapse cost its offender.
type Charge struct {
	Offender     engine.CharacterID `json:"offender"`
	Discharge    int                `json:"discharge,omitempty"`
	Compensation int                `json:"compensation,omitempty"`
}

// A Standing is a charged lapse, and what the cohort has done about it since.
type Standing struct {
	Charge
	engine.Fate
	// Forgivers are the members who have forgiven it.
	Forgivers []engine.CharacterID
	Forgiven  bool
	Covered   int
}

// StandingOf looks up the lapse that an entry charged. It is nil if the entry charged none.
func StandingOf(g *engine.Game, j engine.Journal, e *engine.Entry) (*Standing, error) {
	r, _ := engine.Recorded[record](e)
	if r.Charge == nil {
		return nil, nil
	}
	fate, err := engine.FateOf(j, e.ID.Number)
	s := &Standing{Charge: *r.Charge, Fate: fate}
	for _, later := range fate.Amendments {
		r, _ := engine.Recorded[record](later)
		if g.IsMember(r.Forgiver) && !slices.Contains(s.Forgivers, r.Forgiver) {
			s.Forgivers = append(s.Forgivers, r.Forgiver)
		}
		s.Forgiven = s.Forgiven || r.Decisive
		s.Covered += r.Covered
	}
	return s, err
}

// Needed is how many members must forgive a lapse: half of the others.
func Needed(g *engine.Game) int { return len(g.Members()) / 2 }

// othersLapse finds the lapse of an entry for a member who would forgive or cover it.
func othersLapse(p *engine.Play, number int, verb string) (*Standing, *engine.Character, error) {
	e, err := p.Entry(p.Journal, number)
	if err != nil {
		return nil, nil, err
	}
	s, err := StandingOf(p.Game, p.Journal, e)
	switch {
	case err != nil:
		return nil, nil, err
	case s == nil || !s.Stands():
		return nil, nil, engine.Refuse("The GM has taken that lapse back, so there is nothing to %s. /ledger history shows it.", verb)
	case s.Offender == p.Actor.ID:
		return nil, nil, engine.Refuse("Only another member can %s %s's lapse. Ask the cohort.", verb, p.Actor)
	}
	offender, err := p.Member(s.Offender)
	p.Amend(number)
	return s, offender, err
}

func latestLapse(p *engine.Play, id engine.CharacterID) (int, error) {
	offender, err := p.Member(id)
	if err != nil {
		return 0, err
	}
	if number := Of(p.Game).Members[id].Lapse; number != 0 {
		return number, nil
	}
	return 0, engine.Refuse("%s has no lapse on the record. /ledger history shows who has strayed.", offender)
}

// Forgive adds a member's voice to the forgiving of a lapse.
type Forgive struct {
	engine.ByPlayer
	// Entry is the number of the lapse's entry. With zero, it is the latest lapse of Character.
	Entry     int                `json:"entry,omitempty"`
	Character engine.CharacterID `json:"character,omitempty"`
}

// Apply implements [engine.Move].
func (m Forgive) Apply(p *engine.Play) (err error) {
	if m.Entry == 0 {
		if m.Entry, err = latestLapse(p, m.Character); err != nil {
			return err
		}
	}
	s, offender, err := othersLapse(p, m.Entry, "forgive")
	if err != nil {
		return err
	}
	if s.Forgiven {
		return engine.Refuse("The cohort has already forgiven that lapse. Nothing more is needed.")
	}
	voices, needed := len(s.Forgivers), Needed(p.Game)
	if !slices.Contains(s.Forgivers, p.Actor.ID) {
		voices++
	} else if voices < needed { // else the cohort has shrunk, and those voices are now enough
		return engine.Refuse("%s has already forgiven that lapse. It takes %d more of the cohort.", p.Actor, needed-voices)
	}
	engine.Record(p, record{Forgiver: p.Actor.ID, Decisive: voices >= needed})
	if voices < needed {
		p.Say("%s forgives %s: %d of the %d needed", p.Actor, offender, voices, needed)
		return nil
	}
	p.Say("%s forgives %s. With half the cohort agreed, the lapse is forgiven", p.Actor, offender)
	if s.Compensation > 0 {
		p.Say("Compensation stands")
	}
	p.Earn(staticOf(offender.ID), s.Discharge, "forgiven")
	return nil
}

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
	if left <= 0 {
		return engine.Refuse("%s's latest lapse has no Compensation left to cover. To give Static, use /static bribe.", offender)
	}
	if err := engine.Within("With what is left to cover, the amount", m.Amount, 1, left); err != nil {
		return err
	}
	if err := p.Afford(staticOf(p.Actor.ID), m.Amount); err != nil {
		return err
	}
	engine.Record(p, record{Covered: m.Amount})
	p.Say("%s covers %d of the %d Compensation that %s paid", p.Actor, m.Amount, s.Compensation, offender)
	p.Transfer(staticOf(p.Actor.ID), staticOf(offender.ID), m.Amount, "cover")
	return nil
}

func vetoLapse(p *engine.Play, e *engine.Entry) error {
	s, err := StandingOf(p.Game, p.Journal, e)
	switch {
	case s == nil || err != nil:
		return err
	case s.Forgiven:
		return engine.Refuse("The cohort has forgiven entry %d, so its discharge has come back. Correct balances with /gm adjust.", e.ID.Number)
	case s.Covered > 0:
		p.Say("The %d that others covered stays paid, unless that is vetoed too", s.Covered)
	}
	return nil
}
