package cortex

import (
	"cmp"
	"slices"
	"unicode/utf8"

	"tribo/engine"
	"tribo/engine/dice"
)

// Roll throws a pool, for the actor or else for the GM.
type Roll struct {
	engine.ByPlayerOrGM
	Dice       string `json:"dice"`
	Difficulty *int   `json:"difficulty,omitempty"`
	// Against is the opposition's dice, or "doom".
	Against string `json:"against,omitempty"`
	// EffectFirst sets the largest die aside for the effect before the total is picked.
	EffectFirst bool `json:"effect_first,omitempty"`
	// Resources each read "Fixer:2". The GM's are those of NPCs.
	Resources []string `json:"resources,omitempty"`
	For       string   `json:"for,omitempty"`
}

// Apply implements [engine.Move].
func (m Roll) Apply(p *engine.Play) error {
	who := p.ActorID()
	pool, name, err := m.pool()
	if err != nil {
		return err
	}
	t := Of(p.Game)
	opposition, err := m.opposition(t)
	if err != nil {
		return err
	}
	committed, err := t.commit(p, who, m.Resources, nil)
	if err != nil {
		return err
	}
	p.Say("%s rolls %s", nameOf(p.Game, who), name).Quoting(m.For)
	r := &Throw{Entry: p.Number(), Roller: who, Place: p.Place, Against: m.Difficulty}
	if opposition != nil {
		r.Against, r.Prize = t.rollOpposition(p, opposition, m.againstDoom())
	}
	r.Dice = throw(p, pool)
	r.Aid = t.rollAid(p, "With", committed)
	if usable := r.Usable(); m.EffectFirst && len(usable) > 2 {
		r.Effect = new((&reading{dice: r.Dice, unused: usable}).largest())
	}
	t.closeThrowOf(who)
	t.Throws = append(t.Throws, r)
	engine.Record(p, receipt{Whose: who, Gained: t.show(p, r), Committed: committed})
	return nil
}

// pool reads the roller's dice, and names them as they were typed if they have labels.
func (m Roll) pool() (pool Pool, name string, err error) {
	if utf8.RuneCountInString(m.Dice) > engine.MaxText {
		return nil, "", engine.Refuse("A pool is typed in at most %d characters. Shorten its labels.", engine.MaxText)
	}
	pool, labelled, err := readPool(m.Dice)
	if labelled {
		return pool, engine.Tidy(m.Dice), nil
	}
	return pool, pool.Compact(), err
}

func (m Roll) againstDoom() bool { return same(m.Against, "doom") || same(m.Against, "doom pool") }

// opposition returns the pool to roll against, which is nil for a difficulty or for nothing.
func (m Roll) opposition(t *Tracker) (Pool, error) {
	switch {
	case m.Difficulty != nil && m.Against != "":
		return nil, engine.Refuse("A roll has a difficulty or an opposing pool. Leave one of them out.")
	case m.Difficulty != nil:
		return nil, engine.Within("The difficulty", *m.Difficulty, 0, engine.MaxAmount)
	case m.Against == "":
		return nil, nil
	case !m.againstDoom():
		pool, _, err := readPool(m.Against)
		return pool, err
	case len(t.Doom) == 0:
		return nil, engine.Refuse("The doom pool is empty. Name the opposing dice, or have a GM use /cortex doom.")
	}
	return t.Doom, nil
}

// rollOpposition returns the opposition's best total, and the size of its highest-rolling die.
func (t *Tracker) rollOpposition(p *engine.Play, pool Pool, doom bool) (*int, Size) {
	r := &Throw{Dice: throw(p, pool)}
	r.Aid = t.rollAid(p, "Opposed by", t.Opposing)
	t.Opposing = nil
	o := t.workOut(r)
	name := "Opposition"
	if doom {
		name = "Doom pool"
	}
	p.Say("%s", name).Showing(o.dice, o.working)
	highest := slices.MaxFunc(r.Dice, func(a, b Die) int { return cmp.Or(cmp.Compare(a.Face, b.Face), cmp.Compare(a.Size, b.Size)) })
	return &o.total, highest.Size
}

// rollAid rolls committed resources, and returns the highest face of them all.
func (t *Tracker) rollAid(p *engine.Play, lead string, committed []Commitment) int {
	if len(committed) == 0 {
		return 0
	}
	var shown []dice.Die
	best := 0
	for i, d := range throw(p, diceOf(committed)) {
		if shown = append(shown, dice.Die{Face: d.Face, Sides: int(d.Size)}); d.Face > shown[best].Face {
			best = i
		}
	}
	shown[best].Hit = true
	p.Say("%s %s", lead, t.describeAid(p.Game, committed)).Showing(shown, "")
	return shown[best].Face
}

func throw(p *engine.Play, pool Pool) []Die {
	thrown := make([]Die, len(pool))
	for i, size := range pool {
		thrown[i] = Die{size, p.Die(int(size))}
	}
	return thrown
}
