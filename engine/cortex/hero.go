package cortex

import (
	"slices"
	"strings"

	"tribo/engine"
	"tribo/engine/dice"
)

// HeroDice lists the hero dice that can be spent on a roll: all its roller's but the one it banked.
func (t *Tracker) HeroDice(r *Throw) Pool {
	hero := t.Sheets[r.Roller].Hero
	if r.Banked != 0 {
		hero, _ = hero.without(r.Prize)
	}
	return hero
}

// Hero spends a plot point and a hero die on a roll.
type Hero struct {
	Card
	Die string `json:"die"`
	Use Use    `json:"use"`
}

// Apply implements [engine.Move].
func (m Hero) Apply(p *engine.Play) error {
	die, err := readDie(m.Die)
	if err != nil {
		return err
	}
	r, err := m.throw(p)
	if err != nil {
		return err
	}
	t, name := Of(p.Game), nameOf(p.Game, r.Roller)
	if err := m.fits(t, r, die, name); err != nil {
		return err
	}
	if err := p.Spend(Purse(r.Roller), 1, "hero die"); err != nil {
		return err
	}
	b := boost{Entry: p.Number(), On: m.Use, Hero: Die{Size: die}}
	if m.Use == OnEffect {
		p.Say("%s spends a %s hero die as an effect", name, die)
	} else if b.Hero.Face = p.Die(int(die)); b.Hero.Hitch() {
		p.Say("%s rolls a hero die", name).Showing([]dice.Die{{Face: 1, Sides: int(die)}}, "adds nothing, and is kept")
		t.show(p, r)
		return nil
	} else {
		p.Say("%s rolls a hero die", name).Showing([]dice.Die{{Face: b.Hero.Face, Sides: int(die), Hit: true}}, "")
	}
	if err := r.add(b); err != nil {
		return err
	}
	sheet := t.Sheets[r.Roller]
	sheet.Hero, _ = sheet.Hero.without(die)
	engine.Record(p, receipt{Whose: r.Roller, Spent: die, Gained: t.show(p, r)})
	return nil
}

func (m Hero) fits(t *Tracker, r *Throw, die Size, name string) error {
	switch held := t.Sheets[r.Roller].Hero; {
	case m.Use != OnEffect && m.Use != OnTotal:
		return engine.Refuse("A hero die is used as an effect or in the total.")
	case r.Botch():
		return errBotch
	case len(held) == 0:
		return engine.Refuse("%s has no hero dice. A heroic success against a pool banks one.", name)
	case !slices.Contains(held, die):
		return engine.Refuse("%s has no %s hero die. Pick from %s.", name, die, held.Compact())
	case !slices.Contains(t.HeroDice(r), die):
		return engine.Refuse("This roll banked that %s, so it cannot be spent on it. Keep it for a later roll.", die)
	}
	return nil
}

func (t *Tracker) gainHero(p *engine.Play, who engine.CharacterID, die Size) error {
	sheet := t.Sheets[who]
	if len(sheet.Hero) >= engine.MaxTraits {
		return engine.Refuse("%s has %d hero dice, which is the most. One must be spent first.", nameOf(p.Game, who), engine.MaxTraits)
	}
	sheet.Hero = sheet.Hero.with(die)
	return nil
}

// Award gives a character plot points, a hero die, or both. It costs the bank nothing.
type Award struct {
	engine.ByGM
	To engine.CharacterID `json:"to"`
	// Amount, left out, is 1 without a hero die and 0 with one.
	Amount *int   `json:"amount,omitempty"`
	Hero   string `json:"hero,omitempty"`
	For    string `json:"for,omitempty"`
}

// Apply implements [engine.Move].
func (m Award) Apply(p *engine.Play) error {
	who, err := p.Member(m.To)
	if err != nil {
		return err
	}
	least := 1
	if m.Hero != "" {
		least = 0
	}
	amount := least
	if m.Amount != nil {
		amount = *m.Amount
	}
	if err := engine.Within("The amount", amount, least, engine.MaxAmount); err != nil {
		return err
	}
	var gifts []string
	if amount > 0 {
		gifts = append(gifts, plotPoints(amount))
		p.Earn(Purse(who.ID), amount, "award")
	}
	if m.Hero != "" {
		die, err := readDie(m.Hero)
		if err != nil {
			return err
		}
		if err := Of(p.Game).gainHero(p, who.ID, die); err != nil {
			return err
		}
		gifts = append(gifts, "a "+die.String()+" hero die")
		engine.Record(p, receipt{Whose: who.ID, Gained: die})
	}
	p.Say("The GM awards %s %s", who, engine.List(gifts, "and")).Quoting(m.For)
	return nil
}

func importHero(p *engine.Play, who *engine.Character, cell string) error {
	var hero Pool
	if !slices.Contains([]string{"", "0", "-", "–", "—", "none"}, strings.ToLower(strings.TrimSpace(cell))) {
		pool, _, err := readPool(cell)
		if err != nil {
			return err
		}
		hero = pool.with()
	}
	sheet := Of(p.Game).Sheets[who.ID]
	switch {
	case len(hero) > engine.MaxTraits:
		return engine.Refuse("A character has at most %d hero dice.", engine.MaxTraits)
	case slices.Equal(hero, sheet.Hero):
		return nil
	}
	p.Say("%s's hero dice: %s → %s", who, orNone(sheet.Hero), orNone(hero))
	sheet.Hero = hero
	return nil
}

func orNone(pool Pool) string {
	if len(pool) == 0 {
		return "none"
	}
	return pool.Compact()
}
