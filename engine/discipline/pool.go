package discipline

import (
	"slices"

	"tribo/engine"
)

// SetPool sets and fills the actor's Discipline.
type SetPool struct {
	engine.ByPlayer
	Size int `json:"size"`
}

// Apply implements [engine.Move].
func (m SetPool) Apply(p *engine.Play) error {
	if err := engine.Within("A pool", m.Size, 0, engine.MaxAmount); err != nil {
		return err
	}
	s, a := Of(p.Game), p.Actor.Account(Discipline)
	member := s.Members[p.Actor.ID]
	engine.Record(p, trace{Spent: member.Spent})
	member.Pool, member.Spent = m.Size, nil
	p.Say("%s has a full pool of %d Discipline", p.Actor, m.Size)
	p.SetBalance(a, m.Size, "new pool")
	return s.Correct(p, a)
}

// Correct implements [engine.Rules]. Only a GM or the account's own player hears its refusals.
func (s *Story) Correct(p *engine.Play, a engine.Account) error {
	who := p.Character(a.Owner)
	switch {
	case p.Unbacked(a) > 0:
		return engine.Refuse("That would leave %s unable to pay a sealed bid. Wait for its answer, or have a GM /gm skip it.", who)
	case a.Currency == Benefits && p.Balance(a) > engine.MaxTraits:
		return engine.Refuse("A character holds at most %d benefits. Give %s fewer.", engine.MaxTraits, who)
	}
	return nil
}

// Settle implements [engine.Rules]. It has the records of where balances came from follow a GM's
// corrections, which touch only the ledger.
func (s *Story) Settle(p *engine.Play) {
	for _, who := range p.Characters {
		m := s.Members[who.ID]

		// Discipline that a GM gives back must not return a second time when the scene ends.
		left := p.Balance(who.Account(Discipline))
		if given := left + m.Spent.total() - m.Pool; given > 0 {
			m.Spent.take(p.Place, given)
		}
		m.Pool = left + m.Spent.total()

		if given := p.Balance(who.Account(Banked)) - m.Banked.total(); given > 0 {
			m.Banked.add(p.Place, given)
		} else if given < 0 {
			m.Banked.take(p.Place, -given)
		}

		held := p.Balance(who.Account(Benefits))
		for len(m.Benefits) < held {
			m.receive(Benefit{Origin{who.ID, p.Place}, p.Number()})
		}
		m.Benefits = m.Benefits[:held]
	}
}

// A trace is what an entry did outside the ledger, kept for a veto.
type trace struct {
	// Benefit is the one that was spent, or given To someone.
	Benefit Benefit            `json:"benefit,omitzero"`
	To      engine.CharacterID `json:"to,omitempty"`
	// Spent was due to return when a new pool wiped it out.
	Spent byScene `json:"spent,omitempty"`
}

// Veto implements [engine.Rules]. Entries that touch a bid never get here.
func (s *Story) Veto(p *engine.Play, e *engine.Entry) error {
	s.lift(p, func(effect Effect) bool { return effect.Entry == e.ID.Number })
	m := s.Members[e.For]
	if m == nil {
		return nil
	}
	m.Benefits = slices.DeleteFunc(m.Benefits, func(b Benefit) bool { return b.Entry == e.ID.Number })
	t, ok := engine.Recorded[trace](e)
	if !ok {
		return nil
	}
	if receiver := s.Members[t.To]; receiver != nil {
		i := slices.Index(receiver.Benefits, t.Benefit)
		if i < 0 {
			return engine.Refuse("%s no longer holds that benefit. Veto its use first, or use /gm adjust.", p.Character(t.To))
		}
		receiver.Benefits = slices.Delete(receiver.Benefits, i, i+1)
	}
	if t.Benefit.valid(p.Game) {
		m.receive(t.Benefit)
	}
	for place, n := range t.Spent {
		m.Spent.add(place, min(n, engine.MaxBalance))
	}
	m.Pool = p.Balance(account(e.For, Discipline)) + m.Spent.total()
	return nil
}
