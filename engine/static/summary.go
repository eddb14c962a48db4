package static

import "tribo/engine"

// Summarize implements [engine.Rules].
func (c *Cohort) Summarize(g *engine.Game, s *engine.Summary) {
	s.Game.Text("step", string(c.Step())).Text("outcome", string(c.Outcome)).Number("sealed", len(g.Secrets))
	if b := c.Bidding; b != nil {
		s.Game.Number("round", b.Round)
		for _, proposal := range c.Proposals {
			s.Game.Number("bid_"+proposal.Letter, b.Total(g, proposal.ID, 0))
		}
	}
	if c.Operation != nil {
		s.Game.Text("operation", c.Operation.Letter)
	}
	for _, who := range g.Characters {
		member := c.Members[who.ID]
		facts := s.Of(who).Number("held", g.Held(staticOf(who.ID))).Number("social", member.Social).Flag("doghouse", member.Doghouse)
		facts.Flag("orders", member.Orders != nil)
		if imposer := g.Character(member.Imposer); imposer != nil {
			facts.Text("doghouse_by", imposer.Name)
		}
		if op := c.Operation; op != nil {
			facts.Number("invested", op.Investments[who.ID]).Text("role", string(op.Role(who.ID)))
		}
	}
}
