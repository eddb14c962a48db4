package engine

import "slices"

// And puts one more character first, for a move that began by taking only one. The list may be nil,
// and the character zero.
func (s *Several) And(id CharacterID) (all Several) {
	if s != nil {
		all = *s
	}
	if id != 0 {
		all.Characters = slices.Concat([]CharacterID{id}, all.Characters)
	}
	return all
}
