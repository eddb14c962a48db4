package static

import (
	"slices"

	"tribo/engine"
)

// richestFirst orders the members by their Static, and breaks ties with Social rolls.
func richestFirst(p *engine.Play) []engine.CharacterID {
	var order []engine.CharacterID
	scores := map[engine.CharacterID][]int{}
	for _, who := range p.Members() {
		order = append(order, who.ID)
		scores[who.ID] = []int{p.Balance(staticOf(who.ID))}
	}
	for {
		tied := slices.DeleteFunc(slices.Clone(order), func(id engine.CharacterID) bool {
			return !slices.ContainsFunc(order, func(other engine.CharacterID) bool {
				return other != id && slices.Equal(scores[other], scores[id])
			})
		})
		if len(tied) == 0 {
			break
		}
		p.Say("Tied in the order of turns, %s roll", p.Listed(tied))
		for _, id := range tied {
			scores[id] = append(scores[id], socialRoll(p, id))
		}
	}
	slices.SortFunc(order, func(a, b engine.CharacterID) int { return slices.Compare(scores[b], scores[a]) })
	return order
}

func (f *Floor) nextTurn(p *engine.Play) {
	p.Close(f.Window)
	f.Window, f.Turn, f.Quiet = 0, (f.Turn+1)%len(f.Order), f.Quiet+1
}

// onTurn plays orders and skips on, up to the next member who must act. It is empty once all have passed or been skipped.
func (f *Floor) onTurn(p *engine.Play, d debate) []engine.CharacterID {
	for _, who := range p.Members() {
		if !slices.Contains(f.Order, who.ID) {
			f.Order, f.Quiet = append(f.Order, who.ID), 0
		}
	}
	for f.Quiet < len(f.Order) {
		switch id := f.Order[f.Turn]; {
		case !p.IsMember(id):
			f.nextTurn(p)
		case d.spokenFor(p.Game, id) && d.playTurn(p, id):
			f.acted(p, id)
		case !d.spokenFor(p.Game, id) && p.Present(p.Character(id)) && d.able(p.Game, id):
			return []engine.CharacterID{id}
		default:
			f.nextTurn(p)
		}
	}
	return nil
}
