package courage

import (
	"slices"

	"tribo/engine"
)

// A trace is what an entry did outside the ledger, kept for a veto.
type trace struct {
	// Who is the one whose Test, Disaster Dice or maximum it touched.
	Who     engine.CharacterID `json:"who,omitempty"`
	Maximum int                `json:"maximum,omitempty"`
	Test    int                `json:"test,omitempty"`
	Pushed  int                `json:"pushed,omitempty"`
	Rolled  DisasterDice       `json:"rolled,omitempty"`
}

// Veto implements [engine.Rules].
func (e *Episode) Veto(p *engine.Play, entry *engine.Entry) error {
	number := entry.ID.Number
	if t, ok := engine.Recorded[trace](entry); ok && (t.Who == Narrator || p.IsMember(t.Who)) {
		e.vetoTest(p, t)
		e.vetoDisasterDice(p, t, number)
		if t.Who != Narrator {
			e.resize(p, p.Character(t.Who), min(max(0, e.Members[t.Who].Maximum-t.Maximum), engine.MaxAmount))
		}
	}
	for _, who := range p.Characters {
		if m := e.Members[who.ID]; m.Quoted == number {
			m.Quoted = 0
			p.Say("%s may offer another quote", who)
		}
		if q := e.QuoteOf(who.ID); q != nil && p.Window(q.ID).Entry == number {
			e.dropQuote(p, q)
		}
		// An old spend can be vetoed even though its Courage has been refilled since.
		e.spill(p, who.ID)
	}
	return nil
}

func (e *Episode) vetoTest(p *engine.Play, t trace) {
	switch test := find(e.Tests, func(test *Test) bool { return test.ID == t.Test }); {
	case test == nil:
	case t.Pushed > 0:
		test.Spent = max(0, test.Spent-t.Pushed)
		test.report(p)
	default:
		e.Tests = slices.DeleteFunc(e.Tests, func(other *Test) bool { return other == test })
		p.Say("The Test is struck out")
	}
}

// vetoDisasterDice takes away the dice that an entry bought, and brings back those that it rolled.
func (e *Episode) vetoDisasterDice(p *engine.Play, t trace, number int) {
	looming := e.looming(t.Who)
	before := len(*looming)
	left := append(slices.DeleteFunc(*looming, func(bought int) bool { return bought == number }), t.Rolled...)
	if *looming = left[:min(len(left), MaxDisasterDice)]; len(*looming) != before {
		p.Say("%s's next Test has %s", name(p.Game, t.Who), *looming)
	}
}
