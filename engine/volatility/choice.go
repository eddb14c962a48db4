package volatility

import (
	"fmt"

	"tribo/engine"
)

const choiceWindow = "choice"

// A Choice is a Test that Spite or Burn holds open.
type Choice struct {
	Window    int  `json:"window"`
	Potential Name `json:"potential"`
	roll
}

// Usable reports whether the open choice can be taken: Burn needs Resistance to be left.
func (s *Sheet) Usable() bool {
	return s.Choice.Perk.offers(s.Potential(s.Choice.Potential).Track)
}

// resume returns the roll to finish. A Charge counts only if the die had it then and has it now.
func (c *Choice) resume(die Die) *roll {
	r := c.roll
	r.Charged = r.Charged && die.Charged && die.Size == r.Size
	return &r
}

func offer(p *engine.Play, pot *Potential, r roll) {
	w := p.Open(engine.Window{
		Kind:    choiceWindow,
		Name:    fmt.Sprintf("%s's %s", p.Actor, r.Perk),
		Default: "it is declined",
		For:     []engine.CharacterID{p.Actor.ID},
	})
	SheetOf(p.Game, p.Actor.ID).Choice = &Choice{w.ID, pot.Name, r}
	p.Roll = r.facts().Flag("pending", true)

	used, track := r, pot.Track
	used.use(&track)
	used.close(&track)
	outcome := used.level().key()
	if used.explodes() {
		outcome += " and an explosion"
	}
	if used.fallout {
		outcome += ", with Fallout"
	}
	p.Say("Use %s to %s: %s", r.Perk, r.bargain(), outcome)
	p.Say("Or decline: %s", r.level().key())
}

// bargain says what the choice is.
func (r *roll) bargain() string {
	if r.Perk == spite {
		return fmt.Sprintf("add %d to damage", r.Face)
	}
	return fmt.Sprintf("spend 1 Resistance for the %d", int(r.Size))
}

// Choose takes or declines the actor's open choice.
type Choose struct {
	// Window says which choice a button belongs to, and so who acts.
	Window int  `json:"window,omitempty"`
	Use    bool `json:"use"`
}

// Apply implements [engine.Move].
func (m Choose) Apply(p *engine.Play) error {
	if m.Window != 0 {
		w := p.Window(m.Window)
		if w == nil {
			return engine.Refuse("That Test has closed. /tribo shows what waits for you.")
		}
		if _, err := p.ActFor(w.For[0]); err != nil {
			return err
		}
	}
	if p.Actor == nil || SheetOf(p.Game, p.Actor.ID).Choice == nil {
		return engine.Refuse("No Test is waiting for that choice. Only Spite and Burn give one; /tribo shows what waits for you.")
	}
	if m.Use && !SheetOf(p.Game, p.Actor.ID).Usable() {
		return engine.Refuse("%s has no Resistance left to Burn. Decline it instead.", p.Actor)
	}
	engine.Record(p, []change{answer(p, p.Actor, m.Use)})
	return nil
}

// Expire declines a choice. It implements [engine.Rules].
func (*Party) Expire(p *engine.Play, w *engine.Window) {
	engine.Record(p, decline(p, p.Character(w.For[0])))
}

// decline closes a character's open Test, if there is one.
func decline(p *engine.Play, who *engine.Character) []change {
	if SheetOf(p.Game, who.ID).Choice == nil {
		return nil
	}
	return []change{answer(p, who, false)}
}

func answer(p *engine.Play, who *engine.Character, use bool) change {
	sheet := SheetOf(p.Game, who.ID)
	pot := sheet.Potential(sheet.Choice.Potential)
	before, r := pot.clone(), sheet.Choice.resume(pot.Die)
	p.Close(sheet.Choice.Window)
	sheet.Choice = nil
	if use {
		p.Say("%s uses %s to %s", who, r.Perk, r.bargain())
		r.use(&pot.Track)
	} else {
		p.Say("%s declines %s", who, r.Perk)
	}
	r.close(&pot.Track)
	return conclude(p, who, pot, before, r)
}
