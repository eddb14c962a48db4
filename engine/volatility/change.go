package volatility

import "tribo/engine"

// A change is what an entry did to a Potential. The entry keeps it for a veto, because tracks and
// dice are not on the ledger.
type change struct {
	Character engine.CharacterID `json:"character"`
	Before    Potential          `json:"before"`
	After     Potential          `json:"after"`
}

// alter makes a change to one of the actor's Potentials, on the record.
func alter(p *engine.Play, name Name, do func(*Potential) error) error {
	pot, err := PotentialOf(p.Game, p.Actor, name)
	if err != nil {
		return err
	}
	before := pot.clone()
	if err := do(pot); err != nil {
		return err
	}
	engine.Record(p, []change{{p.Actor.ID, before, *pot}})
	return nil
}

// A Gain is what an entry gave a die that is still to be used: a Perk, or else a Recollect.
type Gain struct {
	Character engine.CharacterID
	Potential Name
	Perk      Perk
}

// Unused finds an entry's gain, unless it has been slotted, spent or taken back.
func Unused(g *engine.Game, e *engine.Entry) (Gain, bool) {
	changes, _ := engine.Recorded[[]change](e)
	for _, c := range changes {
		if !g.IsMember(c.Character) {
			continue
		}
		pot, perk := SheetOf(g, c.Character).Potential(c.After.Name), c.bought()
		switch {
		case pot == nil:
		case perk != "" && pot.Die.Owns(perk) && pot.Die.SlotOf(perk) == 0 && pot.LastSlot() >= FirstSlot,
			len(c.After.Die.Recollects) > len(c.Before.Die.Recollects) && len(pot.Die.Recollects) > 0:
			return Gain{c.Character, pot.Name, perk}, true
		}
	}
	return Gain{}, false
}

// bought is the Perk that the change added, if any.
func (c change) bought() Perk {
	if owned := c.After.Die.Owned; len(owned) > len(c.Before.Die.Owned) {
		return owned[len(owned)-1]
	}
	return ""
}
