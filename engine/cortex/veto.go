package cortex

import (
	"slices"

	"tribo/engine"
)

// A receipt is what an entry did beside the ledger, kept for a veto to take back.
type receipt struct {
	// Whose are the hero dice that were Gained and Spent.
	Whose     engine.CharacterID `json:"whose,omitempty"`
	Gained    Size               `json:"gained,omitempty"`
	Spent     Size               `json:"spent,omitempty"`
	Committed []Commitment       `json:"committed,omitempty"`
}

// Veto moves hero dice and resources back with the plot points, and takes what they bought out of a
// roll that is still open. It implements [engine.Rules].
func (t *Tracker) Veto(p *engine.Play, e *engine.Entry) error {
	number := e.ID.Number
	if command, ok := putRightBy[e.Kind]; ok {
		return engine.Refuse("Entry %d moved no plot points or dice for a veto to return. Put it right with %s.", number, command)
	}
	did, ok := engine.Recorded[receipt](e)
	if !ok || t.Sheets[did.Whose] == nil {
		return nil
	}
	if err := t.returnHeroDice(p, did); err != nil {
		return err
	}
	t.standDown(p, func(c Commitment) bool { return c.Entry == number })
	if number > t.Recovered {
		t.returnResources(p, did.Committed)
	}
	if r := t.ThrowOf(did.Whose); r != nil {
		t.unwind(p, r, number)
	}
	return nil
}

var putRightBy = map[string]string{
	engine.KindOf(Attach{}): "/cortex step or /cortex clear",
	engine.KindOf(Step{}):   "/cortex step or /cortex trait",
	engine.KindOf(Clear{}):  "/cortex trait or /cortex resource",
	engine.KindOf(Equip{}):  "/cortex resource or /cortex clear",
	engine.KindOf(Cast{}):   "/cortex npc",
	engine.KindOf(Doom{}):   "/cortex doom",
}

func (t *Tracker) returnHeroDice(p *engine.Play, did receipt) error {
	sheet, name := t.Sheets[did.Whose], nameOf(p.Game, did.Whose)
	if did.Gained.isDie() {
		var held bool
		if sheet.Hero, held = sheet.Hero.without(did.Gained); !held {
			return engine.Refuse("%s no longer has that %s hero die. Veto the entry that spent it first, or use /gm adjust for plot points.", name, did.Gained)
		}
		p.Say("%s gives up the %s hero die", name, did.Gained)
	}
	if !did.Spent.isDie() {
		return nil
	}
	p.Say("%s has the %s hero die back", name, did.Spent)
	return t.gainHero(p, did.Whose, did.Spent)
}

func (t *Tracker) returnResources(p *engine.Play, committed []Commitment) {
	var returned []Commitment
	for _, c := range committed {
		if r := t.resourceOf(p.Game, c); r != nil {
			r.Spent = max(0, r.Spent-len(c.Dice))
			returned = append(returned, c)
		}
	}
	if len(returned) > 0 {
		p.Say("Resource dice return to %s", t.describeAid(p.Game, returned))
	}
}

// unwind takes a vetoed entry out of an open roll.
func (t *Tracker) unwind(p *engine.Play, r *Throw, vetoed int) {
	if r.Entry == vetoed {
		t.closeThrowOf(r.Roller)
		p.Say("The roll does not count, and is closed")
		return
	}
	if r.Banked == vetoed {
		r.Banked = 0
	}
	bought := len(r.Boosts)
	if r.Boosts = slices.DeleteFunc(r.Boosts, func(b boost) bool { return b.Entry == vetoed }); len(r.Boosts) < bought {
		p.Say("%s's roll is worked out again", nameOf(p.Game, r.Roller))
		t.show(p, r)
	}
}
