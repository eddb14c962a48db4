package static

import (
	"slices"

	"tribo/engine"
)

// members lists the cohort in order of joining.
func members(g *engine.Game) (ids []engine.CharacterID) {
	for _, who := range g.Members() {
		ids = append(ids, who.ID)
	}
	return ids
}

// present lists the members whom the cohort can wait for.
func present(g *engine.Game) []engine.CharacterID {
	return those(members(g), func(id engine.CharacterID) bool { return g.Present(g.Character(id)) })
}

// those returns the items that pass a test, in a list of their own.
func those[T any](items []T, test func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !test(item) })
}

func without(ids []engine.CharacterID, id engine.CharacterID) []engine.CharacterID {
	return slices.DeleteFunc(ids, func(other engine.CharacterID) bool { return other == id })
}

// best returns the items with the highest score, in order. It scores each once, in order.
func best[T any](items []T, score func(T) int) []T {
	var top []T
	var high int
	for _, item := range items {
		switch s := score(item); {
		case top == nil || s > high:
			top, high = []T{item}, s
		case s == high:
			top = append(top, item)
		}
	}
	return top
}

func solvent(g *engine.Game, id engine.CharacterID) bool { return g.Free(staticOf(id)) > 0 }

func debt(g *engine.Game, id engine.CharacterID) int { return max(0, -g.Balance(staticOf(id))) }

// samePlayer reports whether two characters are one, or have one player.
func samePlayer(g *engine.Game, a, b engine.CharacterID) bool {
	return a == b || g.Seats[a] != 0 && g.Seats[a] == g.Seats[b]
}

// asMember refuses a move that an NPC would make.
func asMember(p *engine.Play) (err error) {
	if p.Actor != nil {
		_, err = p.Member(p.Actor.ID)
	}
	return err
}
