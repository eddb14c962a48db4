package discipline

import (
	"slices"

	"tribo/engine"
)

// An Effect is what a spent benefit does to one character.
type Effect struct {
	Origin
	Kind Kind               `json:"kind"`
	On   engine.CharacterID `json:"on"`
	// Entry is the number of the entry that spent the benefit.
	Entry int `json:"entry"`
}

// conditions say what each lasting kind leaves a character with.
var conditions = map[Kind]string{
	Halve: "next bid at half cost", Burden: "next bid at double cost",
	Inspire: "inspired", Intimidate: "intimidated", Pin: "pinned",
}

// count is how many earners have put an effect of a kind on a character.
func count(effects []Effect, id engine.CharacterID, kind Kind) (n int) {
	for _, e := range effects {
		n += one(e.On == id && e.Kind == kind)
	}
	return n
}

func (s *Story) has(id engine.CharacterID, kind Kind, earner engine.CharacterID) bool {
	return slices.ContainsFunc(s.Effects, func(e Effect) bool { return e.On == id && e.Kind == kind && e.Earner == earner })
}

// next is the cost forced on a character's next bid. It is empty if none is, or both are.
func (s *Story) next(id engine.CharacterID) Cost {
	switch half, double := count(s.Effects, id, Halve) > 0, count(s.Effects, id, Burden) > 0; {
	case half == double:
		return ""
	case half:
		return Half
	}
	return Double
}

// useForcedCosts ends the effects on a character's next bid, and reports whether there were any.
func (s *Story) useForcedCosts(id engine.CharacterID) bool {
	before := len(s.Effects)
	s.Effects = slices.DeleteFunc(s.Effects, func(e Effect) bool { return e.On == id && (e.Kind == Halve || e.Kind == Burden) })
	return len(s.Effects) < before
}
