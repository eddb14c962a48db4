package static

import (
	"cmp"
	"slices"

	"tribo/engine"
)

// A Floor says who may act in a round of bidding or in investing, and when that step is over. In
// the open pace everyone acts in any order within one window. In turns, each turn is a window.
type Floor struct {
	// ID tells this step from any other.
	ID     int `json:"id"`
	Window int `json:"window,omitempty"`
	// Answered have had their say as things stand, and Passed are those of them who passed.
	Answered []engine.CharacterID `json:"answered,omitempty"`
	Passed   []engine.CharacterID `json:"passed,omitempty"`
	// Extended marks that the deadline has moved, which it does once.
	Extended bool `json:"extended,omitempty"`
	// Expired marks that an open floor's window has run out.
	Expired bool `json:"expired,omitempty"`

	// Order is set in turns only. Turn is an index into it, and Quiet counts passes and skips in a row.
	Order []engine.CharacterID `json:"order,omitempty"`
	Turn  int                  `json:"turn,omitempty"`
	Quiet int                  `json:"quiet,omitempty"`
}

// A debate is the step that a floor is open for.
type debate interface {
	// window describes the step's window in the open pace.
	window() engine.Window
	// able reports whether a member can do anything but pass.
	able(g *engine.Game, id engine.CharacterID) bool
	// concerned reports whether the open pace wants a member's answer.
	concerned(g *engine.Game, id engine.CharacterID) bool
}

// Whatever holds up an operation comes before a share-out, and that before an offer.
const (
	sharePriority = 1
	floorPriority = 2
)

func openFloor(p *engine.Play) *Floor {
	f := &Floor{ID: p.NewID()}
	if p.Settings.Pace == engine.Turns {
		if f.Order = richestFirst(p); f.inTurns() {
			p.Say("The order of turns: %s", p.Names(f.Order))
		}
	}
	return f
}

func (f *Floor) inTurns() bool { return len(f.Order) > 0 }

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
		p.Say("Tied in the order of turns, %s roll", p.Names(tied))
		for _, id := range tied {
			scores[id] = append(scores[id], socialRoll(p, id))
		}
	}
	slices.SortFunc(order, func(a, b engine.CharacterID) int { return slices.Compare(scores[b], scores[a]) })
	return order
}

// Allows reports whether a member may act now: anyone in the open pace, and in turns only one.
func (f *Floor) Allows(id engine.CharacterID) bool { return !f.inTurns() || f.Order[f.Turn] == id }

// acted records a bid, an investment or a dissent.
func (f *Floor) acted(p *engine.Play, id engine.CharacterID) {
	f.forget(id)
	f.Answered = append(f.Answered, id)
	if f.inTurns() {
		f.nextTurn(p)
		f.Quiet = 0
	}
}

func (f *Floor) pass(p *engine.Play, id engine.CharacterID) {
	if f.inTurns() {
		f.nextTurn(p)
		return
	}
	f.acted(p, id)
	f.Passed = append(f.Passed, id)
}

// forget has the floor wait for a member again.
func (f *Floor) forget(id engine.CharacterID) {
	f.Answered, f.Passed = without(f.Answered, id), without(f.Passed, id)
}

func without(ids []engine.CharacterID, id engine.CharacterID) []engine.CharacterID {
	return slices.DeleteFunc(ids, func(other engine.CharacterID) bool { return other == id })
}

func (f *Floor) nextTurn(p *engine.Play) {
	p.Close(f.Window)
	f.Window, f.Turn, f.Quiet = 0, (f.Turn+1)%len(f.Order), f.Quiet+1
}

func (f *Floor) expire(p *engine.Play, w *engine.Window) {
	if !f.inTurns() {
		f.Expired = true
		return
	}
	p.Say("%s passes by default", p.Names(w.For))
	f.nextTurn(p)
}

// over brings the floor's window up to date, and reports whether the step has ended.
func (f *Floor) over(p *engine.Play, d debate) bool {
	waiting := f.waiting
	if f.inTurns() {
		waiting = f.onTurn
	}
	ids := waiting(p, d)
	if len(ids) == 0 || f.Expired {
		p.Close(f.Window)
		return true
	}
	if f.Window == 0 {
		w := d.window()
		w.Group, w.Priority = true, floorPriority
		if f.inTurns() {
			w.Name, w.Default = p.Names(ids)+"'s turn of "+w.Kind, "they pass"
		}
		f.Window = p.Open(w).ID
	}
	p.Window(f.Window).For = ids
	return false
}

func (f *Floor) waiting(p *engine.Play, d debate) (ids []engine.CharacterID) {
	for _, who := range p.Members() {
		if p.Present(who) && !slices.Contains(f.Answered, who.ID) && d.concerned(p.Game, who.ID) {
			ids = append(ids, who.ID)
		}
	}
	return ids
}

// onTurn skips to the next member who can act. It is empty once all have passed or been skipped.
func (f *Floor) onTurn(p *engine.Play, d debate) []engine.CharacterID {
	for _, who := range p.Members() {
		if !slices.Contains(f.Order, who.ID) {
			f.Order, f.Quiet = append(f.Order, who.ID), 0
		}
	}
	for f.Quiet < len(f.Order) {
		if who := p.Character(f.Order[f.Turn]); p.Present(who) && d.able(p.Game, who.ID) {
			return []engine.CharacterID{who.ID}
		}
		f.nextTurn(p)
	}
	return nil
}

// Floor returns the floor of the bidding or investing that is going on, or nil.
func (c *Cohort) Floor() *Floor {
	var bidding, investing *Floor
	if c.Bidding != nil {
		bidding = c.Bidding.Floor
	}
	if c.Operation != nil {
		investing = c.Operation.Investing
	}
	return cmp.Or(bidding, investing)
}

// Pass says that a member adds nothing, as things stand.
type Pass struct {
	engine.ByPlayer
}

// Apply implements [engine.Move].
func (Pass) Apply(p *engine.Play) error {
	f, err := takeFloor(p, StepBidding, StepInvesting)
	if err != nil {
		return err
	}
	if slices.Contains(f.Passed, p.Actor.ID) {
		return engine.Refuse("%s has already passed. You will be pinged if things change.", p.Actor)
	}
	p.Say("%s passes", p.Actor)
	f.pass(p, p.Actor.ID)
	return nil
}

// takeFloor returns the floor for a move that belongs to some steps, if the actor may act on it.
func takeFloor(p *engine.Play, steps ...Step) (*Floor, error) {
	c := Of(p.Game)
	if err := c.during(steps...); err != nil {
		return nil, err
	}
	f := c.Floor()
	if !f.Allows(p.Actor.ID) {
		return nil, engine.Refuse("It is %s's turn. You will be pinged when it is %s's.", p.Character(f.Order[f.Turn]), p.Actor)
	}
	return f, nil
}
