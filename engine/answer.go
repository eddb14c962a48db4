package engine

import "slices"

// An answer is a character's post for an ask.
type answer struct {
	Ask       int         `json:"ask"`
	Character CharacterID `json:"character"`
	Entry     int         `json:"entry"`
	// Last marks the answer that closed the ask.
	Last bool `json:"last,omitempty"`
}

// HasPosted reports whether a character has answered an ask.
func (g *Game) HasPosted(a *Asking, id CharacterID) bool {
	return slices.ContainsFunc(g.Answers, func(given answer) bool { return given.Ask == a.ID && given.Character == id })
}

func (g *Game) closedByAnswer(a *Asking) (entry int) {
	for _, given := range g.Answers {
		if given.Ask == a.ID && given.Last {
			return given.Entry
		}
	}
	return 0
}

// forgetAnswers drops the answers of closed asks that no undo can open again, and the oldest ones
// past a bound.
func (p *Play) forgetAnswers() {
	reach := p.Number()
	if len(p.Undoable) > 0 {
		reach = p.Undoable[0].Number
	}
	excess := len(p.Answers) - MaxUndo
	p.Answers = slices.DeleteFunc(p.Answers, func(given answer) bool {
		if p.Window(given.Ask) != nil || given.Entry >= reach && excess <= 0 {
			return false
		}
		excess--
		return true
	})
}

// Answer tells an ask that the maker's characters, or the actor, have posted. Undo passes over it.
type Answer struct {
	Ask int `json:"ask"`
	// NotYet takes that back.
	NotYet bool `json:"not_yet,omitempty"`
}

// Apply implements [Move].
func (m Answer) Apply(p *Play) error {
	a := p.AskOf(m.Ask)
	if a == nil || a.Closed != 0 {
		return Refuse("That ask has closed. /tribo shows what waits for you.")
	}
	own, err := p.ownCharacters()
	if err != nil {
		return err
	}
	own = slices.DeleteFunc(own, func(c *Character) bool { return !slices.Contains(a.Of, c.ID) })
	if len(own) == 0 {
		return Refuse("That ask is not for you. /tribo shows what waits for you.")
	}
	p.outsideUndo = true
	p.Quiet()
	p.confineTo(a.Place)
	if m.NotYet {
		return p.retract(a, own)
	}
	if p.answer(a, own) {
		return nil
	}
	if p.HasPosted(a, own[0].ID) || !a.Ask.Turns {
		return Refuse("That ask is not waiting for %s. /tribo shows what is.", own[0])
	}
	return Refuse("It is not %s's turn. You are pinged when it is.", own[0])
}

// answer records a post for those of some characters whom an ask waits for, and reports whether
// there were any.
func (p *Play) answer(a *Asking, own []*Character) bool {
	var posted []*Character
	for _, id := range p.Unanswered(a) {
		if c := p.Character(id); slices.Contains(own, c) {
			posted = append(posted, c)
			p.involve(id)
			p.Answers = append(p.Answers, answer{Ask: a.ID, Character: id, Entry: p.Number()})
		} else if a.Ask.Turns {
			break
		}
	}
	if len(posted) == 0 {
		return false
	}
	if len(p.Unanswered(a)) > 0 {
		p.Say("%s posted", Listing(posted, "and"))
		return true
	}
	p.Answers[len(p.Answers)-1].Last = true
	p.Say("%s posted, and nobody is left to wait for", Listing(posted, "and"))
	p.closeAsk(a)
	return true
}

func (p *Play) retract(a *Asking, own []*Character) error {
	own = slices.DeleteFunc(own, func(c *Character) bool { return !p.HasPosted(a, c.ID) })
	if len(own) == 0 {
		return Refuse("That ask has no post of yours yet, so there is nothing to take back.")
	}
	p.Answers = slices.DeleteFunc(p.Answers, func(given answer) bool {
		return given.Ask == a.ID && slices.Contains(own, p.Character(given.Character))
	})
	p.Say("Still to post: %s", Listing(own, "and"))
	// They know, so the ask does not call them afresh.
	call := p.waited[a.ID]
	for _, c := range own {
		call.Characters = append(call.Characters, c.ID)
	}
	p.waited[a.ID] = call
	return nil
}

// Posted is a message that its maker has written where the move is made. It answers the ask there,
// and ends a silence. Undo passes over it.
type Posted struct{}

// ErrUnheeded refuses a [Posted] that the game has no use for.
var ErrUnheeded = Refuse("Nothing waits for that post.")

// Apply implements [Move].
func (Posted) Apply(p *Play) error {
	user := p.People[p.entry.By]
	own, missed := p.PlayedBy(user), p.Misses(user)
	p.outsideUndo = true
	p.Quiet()
	p.confineTo(p.entry.Place)
	for _, a := range p.Asks {
		if a.Closed == 0 && a.Place == p.entry.Place && p.answer(a, own) {
			return nil
		}
	}
	if !missed {
		return ErrUnheeded
	}
	p.Say("%s posted", Listing(own, "and"))
	return nil
}

// A Watch is a user whose posts matter to a game: in a place or, with none, in any of the game's.
type Watch struct {
	User  User
	Place Place
}

// Watches lists the posts that the game waits for or misses.
func (g *Game) Watches() (watches []Watch) {
	add := func(id CharacterID, place Place) {
		if watch := (Watch{g.People[g.Seats[id]], place}); !slices.Contains(watches, watch) {
			watches = append(watches, watch)
		}
	}
	for _, a := range g.Asks {
		if a.Closed != 0 {
			continue
		}
		for _, id := range g.Unanswered(a) {
			add(id, a.Place)
		}
	}
	for _, c := range g.Characters {
		if g.missing(c) {
			add(c.ID, "")
		}
	}
	return watches
}
