package volatility

import (
	"maps"
	"slices"

	"tribo/engine"
)

// Veto implements [engine.Rules].
func (party *Party) Veto(p *engine.Play, e *engine.Entry) error {
	for _, who := range p.Members() {
		sheet := party.Sheets[who.ID]
		if sheet.Help != nil && sheet.Help.Entry == e.ID.Number {
			sheet.Help = nil
			p.Say("%s loses that Help", who)
		}
		if c := sheet.Choice; c != nil && p.Window(c.Window).Entry == e.ID.Number {
			p.Close(c.Window)
			sheet.Choice = nil
			if p.Roll != nil && !party.choosing() {
				p.Roll.Flag("pending", false)
			}
			p.Say("%s's open Test is dropped", who)
			return takeBack(p, e)
		}
	}
	if changes, _ := engine.Recorded[[]change](e); len(changes) == 0 && e.Kind == engine.KindOf(Test{}) {
		fate, err := engine.FateOf(p.Journal, e.ID.Number)
		if err != nil {
			return err
		}
		if len(fate.Amendments) > 0 {
			return engine.Refuse("That Test took effect in entry %d, when its choice was settled. Veto that one.", fate.Amendments[0].ID.Number)
		}
	}
	return takeBack(p, e)
}

func (party *Party) choosing() bool {
	return slices.ContainsFunc(slices.Collect(maps.Values(party.Sheets)), func(s *Sheet) bool { return s.Choice != nil })
}

// takeBack reverses an entry's changes, as far as later moves leave room for it.
func takeBack(p *engine.Play, e *engine.Entry) error {
	changes, _ := engine.Recorded[[]change](e)
	for _, c := range slices.Backward(changes) {
		// A restored game's journal is as untrusted as its state.
		who := p.Character(c.Character)
		if who == nil || !c.Before.sound() || !c.After.sound() || SheetOf(p.Game, who.ID).Potential(c.After.Name) == nil {
			return engine.Refuse("Entry %d cannot be taken back. Use /gm adjust and /volatility potential.", e.ID.Number)
		}
		pot := SheetOf(p.Game, who.ID).Potential(c.After.Name)
		track := pot.Track
		pot.Stress += c.Before.Stress - c.After.Stress
		pot.Spent += c.Before.Spent - c.After.Spent
		pot.trim()
		sayTrack(p, who, pot, track)
		c.takeBackDie(p, who, pot)
		pot.refit(p, pot.Die.Size)
	}
	return nil
}

func (c change) takeBackDie(p *engine.Play, who *engine.Character, pot *Potential) {
	die, before, after := &pot.Die, c.Before.Die, c.After.Die
	switch bought := c.bought(); {
	case bought != "":
		die.Owned = slices.DeleteFunc(die.Owned, func(perk Perk) bool { return perk == bought })
		p.Say("%s no longer owns %s for %s", who, bought, pot.Name)
	case before.laidOutAs(after):
	case die.laidOutAs(after):
		before.Owned = die.Owned
		*die = before
		p.Say("%s's %s die is as it was before", who, pot.Name)
	case after.Charged && !before.Charged && die.Charged && die.Size == after.Size:
		die.Charged = false
		p.Say("%s's %s die loses its Charge", who, pot.Name)
	default:
		p.Say("%s's %s die has changed since, and stays as it is", who, pot.Name)
	}
}

// laidOutAs reports whether two dice are alike in all but the Perks that they own.
func (d Die) laidOutAs(other Die) bool {
	return d.Size == other.Size && d.Charged == other.Charged &&
		maps.Equal(d.Slots, other.Slots) && slices.Equal(d.Recollects, other.Recollects)
}
