package static

import "tribo/engine"

// summaryKeys are the fixed keys of the summary. A sealed lapse must not show in an undo's report.
var summaryKeys = []engine.Fact{
	{Key: "step", Name: "Step"}, {Key: "round", Name: "Round of bidding"}, {Key: "operation", Name: "Operation"},
	{Key: "outcome", Name: "Latest outcome"}, {Key: "sealed"},
	{Key: "held", Name: "Static held"}, {Key: "social", Name: "Social pool"}, {Key: "orders", Name: "under orders"},
	{Key: "doghouse", Name: "in the Doghouse"}, {Key: "doghouse_by", Name: "Doghouse imposed by"},
	{Key: "invested", Name: "Invested"}, {Key: "role", Name: "Condition"},
}

// bidKeys adds the key of each letter's bids.
func bidKeys(keys []engine.Fact) []engine.Fact {
	for n := range engine.MaxProposals {
		keys = append(keys, engine.Fact{Key: "bid_" + nthLetter(n), Name: "Bids on " + nthLetter(n)})
	}
	return keys
}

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
