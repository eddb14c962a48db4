package courage

import "tribo/engine"

// Push adds Courage to a Test after its roll.
type Push struct {
	engine.ByPlayerOrGM
	// Shown is the Test's, or zero for the actor's latest in this scene.
	Shown  int    `json:"shown,omitempty"`
	Points int    `json:"points"`
	For    string `json:"for,omitempty"`
}

// Apply implements [engine.Move].
func (m Push) Apply(p *engine.Play) error {
	t, err := m.test(p)
	if err != nil {
		return err
	}
	if t.Spent == MaxSpent {
		return engine.Refuse("That Test has had its %d points. /courage spend has other uses for them.", MaxSpent)
	}
	if left := MaxSpent - t.Spent; m.Points < 1 || m.Points > left {
		return engine.Refuse("A Test takes %d points in all, and this one has room for %d. Push by no more than that.", MaxSpent, left)
	}
	p.Say("%s pushes the Test", name(p.Game, t.Roller)).Quoting(m.For)
	p.Amend(t.Shown)
	p.Amend(t.ID)
	engine.Record(p, trace{Who: t.Roller, Test: t.ID, Pushed: m.Points})
	if err := t.makeItCount(p, m.Points); err != nil {
		return err
	}
	if t.Blanks > 0 {
		p.Say("The %s stands", mishaps[t.Blanks].key)
	}
	return nil
}

func (m Push) test(p *engine.Play) (*Test, error) {
	roller := p.ActorID()
	e := Of(p.Game)
	if m.Shown == 0 {
		if t := e.Latest(roller, p.Place); t != nil {
			return t, nil
		}
		return nil, engine.Refuse("%s has made no Test in this scene. Make one with /courage test.", name(p.Game, roller))
	}
	switch t := e.ShownBy(m.Shown); {
	case t == nil:
		return nil, engine.Refuse("That button is out of date. /courage push adds to your latest Test in this scene.")
	case t.Roller != roller:
		return nil, engine.Refuse("That is someone else's Test. Push your own with /courage push.")
	default:
		return t, nil
	}
}
