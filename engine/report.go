package engine

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// MaxRecounted is how many entries an undo or a veto puts into words. The journal has the rest.
const MaxRecounted = 10

func numbers(entries []*Entry) (list []int) {
	for _, e := range entries {
		list = append(list, e.ID.Number)
	}
	return list
}

// recount says what the entries were that the move takes back, and gives it the same characters.
func (p *Play) recount(entries []*Entry) {
	told, public := 0, 0
	for _, e := range entries {
		if !e.ID.Sealed() {
			public++
		}
	}
	for _, e := range entries {
		if e.hidden() {
			p.rememberRecall(e)
		}
		if e.ID.Sealed() == p.sealed {
			for _, id := range e.Involves {
				p.involve(id)
			}
		}
		switch {
		case e.ID.Sealed():
			p.quote(e, Phrasef("That was, sealed"))
		case public == 1:
			p.quote(e, Phrasef("That was"))
		case told < MaxRecounted:
			p.quote(e, Phrasef("Entry %d was", e.ID.Number))
			told++
		}
	}
	if public > MaxRecounted {
		p.Say("/ledger history marks %d more", public-MaxRecounted)
	}
}

// quote says an entry's gist after some words. If the table was never told it, only this move's
// maker is, and only as far as they may see it.
func (p *Play) quote(e *Entry, words *Phrase) {
	if !e.hidden() {
		p.Say("%s: %s", words, p.recalled(e))
	} else if seen := p.Visible(e, p.People[p.entry.By]); seen != nil {
		p.Say("%s: %s", words, p.recalled(seen)).OnlyFor().NotForGMs()
	}
}

// A reading is one thing that the table may know of a character or, with no owner, of the game,
// other than a balance. An undo reports the readings that it changes.
type reading struct {
	owner       CharacterID
	name, value string
	// blank is the value when there is no such reading.
	blank string
}

func (g *Game) readings() []reading {
	open := g.unsealed()
	summary := open.Summary()
	all := slices.Concat(open.settingReadings(), open.factReadings(0, summary.Game))
	for _, c := range g.Characters {
		all = append(all, reading{owner: c.ID, name: "name", value: c.Name})
		all = append(all, open.factReadings(c.ID, summary.Of(c))...)
	}
	return append(all, g.ownReadings()...)
}

// unsealed is a copy of the game, to read, that holds no secret.
func (g *Game) unsealed() *Game {
	open := *g
	open.Secrets, open.Holds = nil, slices.Clone(g.Holds)
	for i, h := range open.Holds {
		if h.Sealed {
			open.Holds[i] = &Hold{ID: h.ID, Account: h.Account, Sealed: true}
		}
	}
	return &open
}

func (g *Game) settingReadings() []reading {
	s := g.Settings
	all := []reading{
		{name: "pace", value: string(s.Pace)},
		{name: "window", value: Span(s.Window)},
		{name: "open to new characters", value: yesOrNo(!s.GMJoins), blank: "no"},
		{name: "absent after", value: fmt.Sprint(s.AbsentAfter)},
		{name: "scheduled to end", value: yesOrNo(g.Chapter.Schedule != nil), blank: "no"},
		{name: "faces supplied", value: fmt.Sprint(len(g.Faces))},
		{name: g.system.Chapter, value: fmt.Sprint(g.Chapter.Number)},
	}
	for _, rule := range g.system.HouseRules {
		all = append(all, reading{name: spelled.Replace(rule.Key), value: rule.Get(g)})
	}
	return all
}

var spelled = strings.NewReplacer("_", " ", ".", " ")

// unreported are the core's keys whose change is no news, or is told in another way.
var unreported = []string{"name", "chapter", "entry", "waiting"}

func (g *Game) factReadings(owner CharacterID, facts Facts) (all []reading) {
	for _, key := range slices.Sorted(maps.Keys(facts)) {
		r := reading{owner: owner, name: spelled.Replace(key)}
		if i := slices.IndexFunc(g.system.Facts, func(f Fact) bool { return f.Key == key }); i >= 0 {
			r.name = g.system.Facts[i].Name
		}
		if key == "npc" {
			r.name = "an NPC"
		}
		if _, balance := g.Currency(key); balance || r.name == "" || slices.Contains(unreported, key) {
			continue
		}
		r.value, r.blank = inWords(facts[key])
		all = append(all, r)
	}
	return all
}

// inWords reads a fact, and says what its absence would read as.
func inWords(fact json.RawMessage) (value, blank string) {
	var text string
	var flag bool
	switch {
	case json.Unmarshal(fact, &flag) == nil:
		return yesOrNo(flag), "no"
	case json.Unmarshal(fact, &text) != nil:
		return string(fact), "0"
	case text == "":
		return "none", "none"
	}
	return text, "none"
}

func yesOrNo(b bool) string {
	if b {
		return "yes"
	}
	return "no"
}

func (r reading) change(from, to string) string {
	switch {
	case r.blank != "no":
		return fmt.Sprintf("%s %s → %s", r.name, from, to)
	case to == "no":
		return "no longer " + r.name
	}
	return r.name + " again"
}

// differences says, for each owner, how readings have changed.
func differences(before, after []reading) map[CharacterID][]string {
	type subject struct {
		owner CharacterID
		name  string
	}
	was, changes := map[subject]string{}, map[CharacterID][]string{}
	for _, r := range before {
		was[subject{r.owner, r.name}] = r.value
	}
	note := func(r reading, from, to string) {
		if from != to {
			changes[r.owner] = append(changes[r.owner], r.change(from, to))
		}
		delete(was, subject{r.owner, r.name})
	}
	for _, r := range after {
		from, known := was[subject{r.owner, r.name}]
		if !known {
			from = r.blank
		}
		note(r, from, r.value)
	}
	for _, r := range before {
		if _, gone := was[subject{r.owner, r.name}]; gone {
			note(r, r.value, r.blank)
		}
	}
	return changes
}

// reportChanges says what an undo has changed besides balances, which the entry's postings show.
func (p *Play) reportChanges(was *State, readings []reading, departed []string) {
	const perNote = 5
	for names := range slices.Chunk(departed, 2*perNote) {
		p.Say("No longer in the game: %s", List(names, "and"))
	}
	changes := differences(readings, p.readings())
	for some := range slices.Chunk(changes[0], perNote) {
		p.Say("%s", Shorten(Capital(strings.Join(some, "; ")), MaxNoteText/2))
	}
	for _, c := range p.Characters {
		for some := range slices.Chunk(changes[c.ID], perNote) {
			p.Say("%s: %s", c, Shorten(strings.Join(some, "; "), MaxNoteText/2))
		}
		wasNPC := slices.ContainsFunc(was.Characters, func(then *Character) bool { return then.ID == c.ID && then.NPC })
		if wasNPC && !c.NPC && p.Seats[c.ID] == 0 {
			p.Say("%s's seat is empty, until /character assign names a player", c)
		}
	}
	for _, w := range was.Windows {
		if p.Window(w.ID) == nil && !w.Nudge && !p.Confined(w) {
			p.Say("No longer open: %s", p.Called(w))
		}
	}
}

func (g *Game) ownReadings() (all []reading) {
	for _, d := range g.Definitions() {
		all = append(all, reading{name: d.Name, value: "(" + d.terms(g.system) + ")", blank: "out of play"})
		for _, id := range slices.Sorted(maps.Keys(d.Personal)) {
			all = append(all, reading{owner: id, name: d.Name, value: "(" + d.termsOf(g.system, id) + ")", blank: "as for everyone"})
		}
	}
	for _, tag := range g.Own.Tags {
		all = append(all, reading{owner: tag.Owner, name: "tagged “" + tag.Text + "”", value: "yes", blank: "no"})
	}
	return all
}
