package discipline

import (
	"cmp"
	"slices"

	"tribo/engine"
)

// A Kind is what a benefit is spent on.
type Kind string

// The kinds of benefit. Other is whatever the GM allows, and leaves no [Effect].
const (
	Halve      Kind = "half"
	Burden     Kind = "double"
	Inspire    Kind = "inspire"
	Intimidate Kind = "intimidate"
	Pin        Kind = "pin"
	Other      Kind = "other"
)

// An Origin is who earned something and where. It lasts until their next turn, or that scene's end.
type Origin struct {
	Earner engine.CharacterID `json:"earner"`
	Place  engine.Place       `json:"place"`
}

// A Benefit is earned by a stunt or a sacrifice, and may change hands.
type Benefit struct {
	Origin
	// Entry is the number of the entry that earned it.
	Entry int `json:"entry"`
}

// receive keeps a member's benefits in the order that they were earned.
func (m *Member) receive(b Benefit) {
	m.Benefits = append(m.Benefits, b)
	slices.SortStableFunc(m.Benefits, func(a, b Benefit) int { return cmp.Compare(a.Entry, b.Entry) })
}

// earnBenefit cannot refuse, since a deadline may open a stunt.
func (s *Story) earnBenefit(p *engine.Play, o Origin, reason string) {
	m := s.Members[o.Earner]
	if len(m.Benefits) >= engine.MaxTraits {
		p.Say("%s holds %d benefits, which is the most, and earns no more", p.Character(o.Earner), engine.MaxTraits)
		return
	}
	m.receive(Benefit{o, p.Number()})
	p.Earn(account(o.Earner, Benefits), 1, reason)
}

// takeOldest removes the actor's oldest benefit, and leaves the posting to its caller.
func (s *Story) takeOldest(p *engine.Play, earned int) (Benefit, error) {
	m := s.Members[p.Actor.ID]
	if len(m.Benefits) == 0 {
		return Benefit{}, engine.Refuse("%s holds no benefit. Earn one with a stunt, or /discipline sacrifice.", p.Actor)
	}
	oldest := m.Benefits[0]
	if earned != 0 && earned != oldest.Entry {
		return Benefit{}, engine.Refuse("That benefit is gone, or is no longer %s's oldest. /tribo has buttons for the one that is.", p.Actor)
	}
	m.Benefits = m.Benefits[1:]
	p.Amend(oldest.Entry)
	return oldest, nil
}

// UseBenefit spends the actor's oldest benefit.
type UseBenefit struct {
	engine.ByPlayer
	// Earned, if set, must be the entry of that benefit.
	Earned  int                  `json:"earned,omitempty"`
	Kind    Kind                 `json:"kind"`
	Targets []engine.CharacterID `json:"targets,omitempty"`
	For     string               `json:"for,omitempty"`
}

// Apply implements [engine.Move].
func (m UseBenefit) Apply(p *engine.Play) error {
	s := Of(p.Game)
	benefit, err := s.takeOldest(p, m.Earned)
	if err != nil {
		return err
	}
	targets, err := m.targets(p)
	if err != nil {
		return err
	}
	p.Discharge(p.Actor.Account(Benefits), 1, "spent")
	forces := (m.Kind == Halve || m.Kind == Burden) && !s.has(targets[0], m.Kind, benefit.Earner)
	engine.Record(p, trace{Benefit: benefit, Forces: forces})
	m.announce(p, targets)
	if m.Kind == Other {
		return nil
	}
	earner := p.Character(benefit.Earner)
	p.Say("It lasts until %s's next turn at most", earner)
	for _, id := range targets {
		if s.has(id, m.Kind, earner.ID) {
			p.Say("%s already has that from %s, and it does not stack", p.Character(id), earner)
			continue
		}
		s.Effects = append(s.Effects, Effect{Origin: benefit.Origin, Kind: m.Kind, On: id, Entry: p.Number()})
	}
	return nil
}

func (m UseBenefit) targets(p *engine.Play) ([]engine.CharacterID, error) {
	var targets []engine.CharacterID
	for _, id := range m.Targets {
		if _, err := p.CastMember(id); err != nil {
			return nil, err
		}
		if !slices.Contains(targets, id) {
			targets = append(targets, id)
		}
	}
	several := m.Kind == Inspire || m.Kind == Intimidate
	switch {
	case m.Kind == Other:
	case conditions[m.Kind] == "":
		return nil, engine.Refuse("A benefit is half, double, inspire, intimidate, pin or other. Choose one of those.")
	case len(targets) == 0 && m.Kind == Halve:
		targets = append(targets, p.Actor.ID)
	case len(targets) == 0:
		return nil, engine.Refuse("The benefit %s needs a target. Name one in targets.", m.Kind)
	case len(targets) > 1 && !several:
		return nil, engine.Refuse("The benefit %s has one target. Name only one.", m.Kind)
	case (several || m.Kind == Pin) && slices.Contains(targets, p.Actor.ID):
		return nil, engine.Refuse("%s cannot %s themselves. Name only others.", p.Actor, m.Kind)
	}
	return targets, nil
}

func (m UseBenefit) announce(p *engine.Play, ids []engine.CharacterID) {
	targets := p.Listed(ids)
	var note *engine.Note
	switch {
	case m.Kind == Halve && ids[0] == p.Actor.ID:
		note = p.Say("%s puts their own next bid at half cost", p.Actor)
	case m.Kind == Halve, m.Kind == Burden:
		note = p.Say("%s puts %s's next bid at %s cost", p.Actor, targets, m.Kind)
	case m.Kind == Inspire:
		note = p.Say("%s inspires %s: an advantage on every bid", p.Actor, targets)
	case m.Kind == Intimidate:
		note = p.Say("%s intimidates %s: a disadvantage on every bid", p.Actor, targets)
	case m.Kind == Pin:
		note = p.Say("%s pins %s, who cannot move", p.Actor, targets)
	case len(ids) > 0:
		note = p.Say("%s spends a benefit on %s, as the GM allows", p.Actor, targets)
	default:
		note = p.Say("%s spends a benefit, as the GM allows", p.Actor)
	}
	note.Quoting(m.For)
}

// Give passes the actor's oldest benefit on.
type Give struct {
	engine.ByPlayer
	// Earned, if set, must be the entry of that benefit.
	Earned int                `json:"earned,omitempty"`
	To     engine.CharacterID `json:"to"`
}

// Apply implements [engine.Move].
func (m Give) Apply(p *engine.Play) error {
	s := Of(p.Game)
	to, err := p.CastMember(m.To)
	if err != nil {
		return err
	}
	receiver := s.Members[to.ID]
	switch {
	case to == p.Actor:
		return engine.Refuse("%s cannot give to themselves. Name another character.", to)
	case len(receiver.Benefits) >= engine.MaxTraits:
		return engine.Refuse("%s holds %d benefits, which is the most. Name another character.", to, engine.MaxTraits)
	}
	benefit, err := s.takeOldest(p, m.Earned)
	if err != nil {
		return err
	}
	receiver.receive(benefit)
	engine.Record(p, trace{Benefit: benefit, To: to.ID})
	p.Transfer(p.Actor.Account(Benefits), to.Account(Benefits), 1, "gift")
	p.Say("%s gives %s a benefit, to use before %s's next turn", p.Actor, to, p.Character(benefit.Earner))
	return nil
}
