package courage

import (
	"fmt"
	"slices"
	"strings"

	"tribo/engine"
	"tribo/engine/dice"
)

// MaxSpent is the most Courage that can go into one Test.
const MaxSpent = 3

const (
	blank, topFace = 0, 5
	dramaticMargin = 5
)

// A Test is a roll that Courage may still be added to.
type Test struct {
	// ID is the number of the entry that rolled it.
	ID int `json:"id"`
	// Shown is the number of the entry that last gave its total, whose buttons alone can push it.
	Shown      int                `json:"shown"`
	Roller     engine.CharacterID `json:"roller,omitempty"`
	Place      engine.Place       `json:"place"`
	Highest    int                `json:"highest"`
	Skill      int                `json:"skill"`
	Difficulty *int               `json:"difficulty,omitempty"`
	// Blanks counts those among its Disaster Dice.
	Blanks int `json:"blanks,omitempty"`
	Spent  int `json:"spent,omitempty"`
	// Drama is the face of the Drama Die, which the first point spent buys.
	Drama int `json:"drama,omitempty"`
}

// ShownBy finds the Test that can be pushed from an entry. It is nil if there is none.
func (e *Episode) ShownBy(entry int) *Test {
	return find(e.Tests, func(t *Test) bool { return t.Shown == entry })
}

// Latest finds a roller's latest Test in a place's scene. It is nil if there is none.
func (e *Episode) Latest(roller engine.CharacterID, place engine.Place) *Test {
	return find(e.Tests, func(t *Test) bool { return t.Roller == roller && t.Place == place })
}

func find[T any](items []*T, match func(*T) bool) *T {
	if i := slices.IndexFunc(items, match); i >= 0 {
		return items[i]
	}
	return nil
}

// Roll makes a Test, for a character or the Narrator.
type Roll struct {
	engine.ByPlayerOrGM
	Dice       int    `json:"dice"`
	Skill      int    `json:"skill"`
	Difficulty *int   `json:"difficulty,omitempty"`
	Courage    int    `json:"courage,omitempty"`
	For        string `json:"for,omitempty"`
}

// Apply implements [engine.Move].
func (m Roll) Apply(p *engine.Play) error {
	roller := p.ActorID()
	if err := m.check(); err != nil {
		return err
	}
	e := Of(p.Game)
	t := &Test{ID: p.Number(), Roller: roller, Place: p.Place, Skill: m.Skill, Difficulty: m.Difficulty}
	e.keep(t)

	pool := throw(p, m.Dice)
	best := slices.Index(pool, slices.MaxFunc(pool, func(a, b dice.Die) int { return a.Face - b.Face }))
	pool[best].Hit, t.Highest = true, pool[best].Face
	p.Say("%s makes a Test", name(p.Game, roller)).Quoting(m.For).Showing(pool, "")

	looming := e.looming(roller)
	engine.Record(p, trace{Who: roller, Test: t.ID, Rolled: *looming})
	t.courtDisaster(p, len(*looming))
	*looming = nil
	return t.makeItCount(p, m.Courage)
}

// Repeat is the same Test once more, without Courage.
func (m Roll) Repeat() engine.Move {
	m.Courage = 0
	return m
}

func (m Roll) check() error {
	if m.Difficulty != nil {
		if err := engine.Within("The difficulty", *m.Difficulty, 0, engine.MaxAmount); err != nil {
			return err
		}
	}
	if err := engine.Within("The dice", m.Dice, 1, engine.MaxPool); err != nil {
		return err
	}
	if err := engine.Within("The skill", m.Skill, 0, engine.MaxAmount); err != nil {
		return err
	}
	return engine.Within("The Courage in a Test", m.Courage, 0, MaxSpent)
}

// keep makes a Test its roller's latest. The oldest of all gives way once there are too many.
func (e *Episode) keep(t *Test) {
	e.Tests = slices.DeleteFunc(e.Tests, func(old *Test) bool { return old.Roller == t.Roller && old.Place == t.Place })
	e.Tests = append(e.Tests[max(0, len(e.Tests)+1-engine.MaxScenes):], t)
}

func throw(p *engine.Play, n int) []dice.Die {
	thrown := make([]dice.Die, n)
	for i := range thrown {
		thrown[i].Face = p.Draw(blank, topFace)
	}
	return thrown
}

// mishaps are what no, one and two Blanks among the Disaster Dice bring.
var mishaps = [MaxDisasterDice + 1]struct{ key, words string }{
	{"", "no Blank"},
	{"mishap", "a Blank: a mishap, whatever the result"},
	{"disaster", "two Blanks: a disaster, whatever the result"},
}

func (t *Test) courtDisaster(p *engine.Play, n int) {
	if n == 0 {
		return
	}
	thrown := throw(p, n)
	for i := range thrown {
		if thrown[i].Face == blank {
			thrown[i].Hit = true
			t.Blanks++
		}
	}
	p.Say("%s", make(DisasterDice, n)).Showing(thrown, mishaps[t.Blanks].words)
	if t.Blanks > 0 {
		p.NotifyGMs()
	}
}

// makeItCount adds points to the Test, which may be none, and says what it comes to.
func (t *Test) makeItCount(p *engine.Play, points int) error {
	if err := p.Spend(Purse(t.Roller), points, "Make It Count"); err != nil {
		return err
	}
	if t.Spent == 0 && points > 0 {
		die := throw(p, 1)
		die[0].Hit, t.Drama = true, die[0].Face
		p.Say("Drama Die").Showing(die, "")
	}
	t.Spent += points
	t.report(p)
	return nil
}

// Total is what the Test comes to.
func (t *Test) Total() int {
	if t.Spent == 0 {
		return t.Highest + t.Skill
	}
	return t.Highest + t.Skill + t.Drama + t.Spent - 1
}

// report shows the working, and makes the Test the game's latest roll.
func (t *Test) report(p *engine.Play) {
	t.Shown = p.Number()
	total, working := t.Total(), fmt.Sprintf("Highest %d + skill %d", t.Highest, t.Skill)
	if t.Spent > 0 {
		working = fmt.Sprintf("%s + Drama Die %d", working, t.Drama)
	}
	if extra := t.Spent - 1; extra > 0 {
		working = fmt.Sprintf("%s + Make It Count %d", working, extra)
	}
	p.Roll = engine.Facts{}.Number("total", total).Number("spent", t.Spent).Text("mishap", mishaps[t.Blanks].key)
	if t.Difficulty == nil {
		p.Say("%s", working).Showing(nil, fmt.Sprint(total))
		return
	}
	margin := total - *t.Difficulty
	p.Roll.Number("margin", margin).Text("result", result(margin))
	words := strings.ReplaceAll(result(margin), "-", " ")
	p.Say("%s", working).Showing(nil, fmt.Sprintf("%d against %d: %s", total, *t.Difficulty, words))
}

func result(margin int) string {
	switch {
	case margin >= dramaticMargin:
		return "dramatic-success"
	case margin >= 0:
		return "success"
	case margin > -dramaticMargin:
		return "failure"
	}
	return "dramatic-failure"
}
