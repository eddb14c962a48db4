package cortex

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"tribo/engine"
)

// An opposition is the pool that a roll is made against.
type opposition struct {
	pool Pool
	name string
	// remark says how the typed dice were read, where the roller may have meant something else.
	remark string
}

var errNoDoom = engine.Refuse("The doom pool is empty. Name the dice, or have a GM use /cortex doom.")

// readOpposition reads dice among which the doom pool may stand.
func readOpposition(text string, doom Pool) (*opposition, error) {
	terms := termsOf(text)
	number := len(terms) == 1 && terms[0].bareNumber()
	dooms := len(slices.DeleteFunc(slices.Clone(terms), func(t term) bool { return !t.isDoom() }))
	pool, err := poolOf(terms, doom)
	switch {
	case err != nil && number:
		return nil, engine.Refuse("“%.10s” is not a Cortex die. For a number to beat, use the option “difficulty”.", text)
	case err != nil:
		return nil, err
	case dooms > 1:
		return nil, engine.Refuse("The doom pool opposes a roll once. Name it once, as in doom, d8.")
	case dooms == 1 && len(doom) == 0:
		return nil, errNoDoom
	case len(pool) == 0:
		return nil, namesNoDice(text)
	}
	o := &opposition{pool: pool, name: "Opposition"}
	switch {
	case dooms == 1 && len(pool) == len(doom):
		o.name = "Doom pool"
	case dooms == 1:
		others, _ := pool.without(doom...)
		o.name = "Doom pool and " + others.Compact()
	case number:
		o.remark = fmt.Sprintf("The %d is rolled as a %s. For a number to beat, use the option “difficulty”", int(pool[0]), pool[0])
	case doomWord.MatchString(strings.ToLower(text)):
		o.remark = "The word doom is read as part of a label. To add the doom pool, set it apart with a comma"
	}
	return o, nil
}

// rollOpposition returns the opposition's best total, and the size of its highest-rolling die.
func (t *Tracker) rollOpposition(p *engine.Play, against *opposition) (*int, Size) {
	r := &Throw{Dice: throw(p, against.pool)}
	r.Aid = t.rollAid(p, "Opposed by", t.Opposing)
	t.Opposing = nil
	o := t.workOut(r)
	p.Say("%s", against.name).Showing(o.dice, o.working)
	highest := slices.MaxFunc(r.Dice, func(a, b Die) int { return cmp.Or(cmp.Compare(a.Face, b.Face), cmp.Compare(a.Size, b.Size)) })
	return &o.total, highest.Size
}
