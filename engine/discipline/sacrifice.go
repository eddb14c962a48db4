package discipline

import "tribo/engine"

// Sacrifice loses a bid on purpose, for a benefit.
type Sacrifice struct {
	engine.ByPlayer
	// Window is that of the bid to answer, or zero for a bid in the story. Left out, the sacrifice
	// is of whichever the actor faces.
	Window *int   `json:"window,omitempty"`
	For    string `json:"for,omitempty"`
}

// Apply implements [engine.Move].
func (m Sacrifice) Apply(p *engine.Play) error {
	if p.ForEarlierScene() {
		return engine.Refuse("That post's scene has ended, and its benefit would have ended with it. A GM can still award one.")
	}
	s, place := Of(p.Game), p.Place
	b, err := m.bid(p)
	if err != nil {
		return err
	}
	s.moveOn(p)
	if b == nil {
		p.Say("%s sacrifices a bid, and takes all that losing brings", p.Actor).Quoting(m.For)
		p.Roll = engine.Facts{}.Text("result", "failure")
	} else {
		p.Say("%s sacrifices the answer, and takes all that losing brings", p.Actor).Quoting(m.For)
		b.sacrificed, place = true, b.Place
		s.unseal(p, b)
		s.judge(p, b)
	}
	p.NotifyGMs()
	p.Say("The GM narrates what it costs")
	s.earnBenefit(p, Origin{p.Actor.ID, place}, "sacrifice")
	if turn := s.Turn; turn.Who == p.Actor.ID {
		s.Turn = Turn{}
		engine.Record(p, trace{Turn: turn})
		p.Say("That ends %s's turn", p.Actor)
	}
	return nil
}

// bid finds the bid to answer, which is nil for one in the story.
func (m Sacrifice) bid(p *engine.Play) (*Bid, error) {
	s := Of(p.Game)
	faced := s.awaiting(p, p.Actor.ID, true)
	switch {
	case m.Window != nil && *m.Window != 0:
		return s.respond(p, *m.Window, true)
	case len(faced) == 0:
		return nil, nil
	case m.Window == nil:
		return faced[0], nil
	}
	return nil, engine.Refuse("%s must first answer %s's bid. To give that one up, press Sacrifice on it.", p.Actor, p.Character(faced[0].Bidder.Who))
}
