package static

import (
	"cmp"
	"slices"

	"tribo/engine"
)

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
	// Name is what the table knows the lapse as. It is empty if that is only its cost.
	Name string
	// Forgivers are the members who have forgiven it.
	Forgivers []engine.CharacterID
	Forgiven  bool
	Covered   int
	// Refunded marks that forgiveness has taken the Compensation back.
	Refunded bool
}

// StandingOf looks up the lapse that an entry charged. It is nil if the entry charged none.
func StandingOf(g *engine.Game, j engine.Journal, e *engine.Entry) (*Standing, error) {
	r, _ := engine.Recorded[record](e)
	if r.Charge == nil {
		return nil, nil
	}
	fate, err := engine.FateOf(j, e.ID.Number)
	s := &Standing{Charge: *r.Charge, Fate: fate, Name: LapseName(r.Lapse)}
	for _, later := range fate.Amendments {
		r, _ := engine.Recorded[record](later)
		if MayForgive(g, r.Forgiver, s.Offender) && !slices.Contains(s.Forgivers, r.Forgiver) {
			s.Forgivers = append(s.Forgivers, r.Forgiver)
		}
		s.Forgiven, s.Refunded = s.Forgiven || r.Decisive, s.Refunded || r.Refunded
		s.Covered += r.Covered
	}
	return s, err
}

// Needed is how many members must forgive the lapse of someone who plays no other character.
func Needed(g *engine.Game) int { return Of(g).House.needed(len(g.Members()) - 1) }

// Needed is how many members must forgive the lapse. It is zero if there is nobody who could.
func (s *Standing) Needed(g *engine.Game) int {
	others := those(members(g), func(id engine.CharacterID) bool { return MayForgive(g, id, s.Offender) })
	return Of(g).House.needed(len(others))
}

// MayForgive reports whether a character has a voice in forgiving an offender: a player's own
// characters have none.
func MayForgive(g *engine.Game, id, offender engine.CharacterID) bool {
	return g.IsMember(id) && !samePlayer(g, id, offender)
}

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
	offender, err := p.CastMember(s.Offender)
	p.Amend(number)
	return s, offender, cmp.Or(err, asMember(p))
}

func latestLapse(p *engine.Play, id engine.CharacterID) (int, error) {
	offender, err := p.CastMember(id)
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
		m.Entry, err = latestLapse(p, m.Character)
		if err != nil {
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
	if !MayForgive(p.Game, p.Actor.ID, offender.ID) {
		return engine.Refuse("%s and %s have one player, so neither forgives the other. Ask the rest of the cohort.", p.Actor, offender)
	}
	voices, needed := len(s.Forgivers), s.Needed(p.Game)
	if !slices.Contains(s.Forgivers, p.Actor.ID) {
		voices++
	} else if voices < needed { // else the cohort has shrunk, and those voices are now enough
		return engine.Refuse("%s has already forgiven that lapse. It takes %d more of the cohort.", p.Actor, needed-voices)
	}
	decisive := voices >= needed
	refund := decisive && s.Compensation > 0 && Of(p.Game).House.Compensation == refunded
	Of(p.Game).remember(p, func(r *record) { r.Forgiver, r.Decisive, r.Refunded = p.Actor.ID, decisive, refund })
	if !decisive {
		p.Say("%s forgives %s: %d of the %d needed", p.Actor, offender, voices, needed)
		return nil
	}
	p.Say("%s forgives %s. That is enough of the cohort, so the lapse is forgiven", p.Actor, offender)
	p.Earn(staticOf(offender.ID), s.Discharge, "forgiven")
	p.Notify(offender.ID)
	if refund {
		return s.refund(p, m.Entry)
	}
	if s.Compensation > 0 {
		p.Say("Compensation stands")
	}
	return nil
}

// refund takes a forgiven lapse's Compensation back from its victims, and repays those who covered it.
func (s *Standing) refund(p *engine.Play, lapse int) error {
	e, err := p.Entry(p.Journal, lapse)
	if err != nil {
		return err
	}
	p.Say("The Compensation is refunded")
	offender := staticOf(s.Offender)
	for _, paid := range e.Postings {
		if paid.From == offender && paid.To.Owner != 0 {
			p.Transfer(paid.To, offender, paid.Amount, "refund")
		}
	}
	for _, later := range s.Amendments {
		if r, _ := engine.Recorded[record](later); r.Covered > 0 && p.Character(later.For) != nil {
			p.Transfer(offender, staticOf(later.For), r.Covered, "cover repaid")
		}
	}
	return nil
}
