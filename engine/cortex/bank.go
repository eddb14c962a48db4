package cortex

import (
	"slices"

	"tribo/engine"
)

// A source is a hero die that someone holds, and the roll or award that it came from, so that a
// veto of either finds it. Entry is zero where that is not known.
type source struct {
	Entry int  `json:"entry"`
	Die   Size `json:"die"`
}

func (t *Tracker) roomForHero(p *engine.Play, who engine.CharacterID) error {
	if len(t.Sheets[who].Hero) >= engine.MaxTraits {
		return engine.Refuse("%s has %d hero dice, which is the most. One must be spent first.", nameOf(p.Game, who), engine.MaxTraits)
	}
	return nil
}

func (s *Sheet) gainHero(from source) {
	s.Hero = s.Hero.with(from.Die)
	if from.Entry != 0 && len(s.Sources) < engine.MaxTraits {
		s.Sources = append(s.Sources, from)
	}
}

// loseHero removes a hero die, and reports whether the sheet held one of that size.
func (s *Sheet) loseHero(from source) (held bool) {
	s.Hero, held = s.Hero.without(from.Die)
	if i := slices.Index(s.Sources, from); i >= 0 {
		s.Sources = slices.Delete(s.Sources, i, i+1)
	}
	return held
}

// spendHero removes the oldest hero die of a size that a roll did not bank itself, and returns the
// entry that it came from, or zero.
func (s *Sheet) spendHero(die Size, roll int) int {
	known := slices.DeleteFunc(slices.Clone(s.Sources), func(from source) bool { return from.Die != die })
	unknown := len(slices.DeleteFunc(slices.Clone(s.Hero), func(held Size) bool { return held != die })) - len(known)
	spent := source{Die: die}
	if i := slices.IndexFunc(known, func(from source) bool { return from.Entry != roll }); i >= 0 && unknown <= 0 {
		spent = known[i]
	}
	s.loseHero(spent)
	return spent.Entry
}

// bank gives a heroic roll's hero die, and reports whether there was room for it.
func (t *Tracker) bank(p *engine.Play, r *Throw) bool {
	if t.roomForHero(p, r.Roller) != nil {
		p.Say("%s has no room for another hero die", nameOf(p.Game, r.Roller))
		return false
	}
	t.Sheets[r.Roller].gainHero(source{r.Entry, r.Prize})
	r.Banked = p.Number()
	p.Say("%s banks a %s hero die, for a later roll", nameOf(p.Game, r.Roller), r.Prize)
	return true
}

// unbank takes back the hero die of a roll that is no longer heroic, and reports whether it was
// still there.
func (t *Tracker) unbank(p *engine.Play, r *Throw) bool {
	if !t.Sheets[r.Roller].loseHero(source{r.Entry, r.Prize}) {
		return false
	}
	r.Banked = 0
	p.Say("The roll is no longer heroic, so %s gives up its %s hero die", nameOf(p.Game, r.Roller), r.Prize)
	return true
}
