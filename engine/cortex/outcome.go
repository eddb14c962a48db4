package cortex

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"tribo/engine"
	"tribo/engine/dice"
)

// A result is how a roll went. A roll with nothing to beat has none, unless it is a botch.
type result string

const (
	botch   result = "botch"
	failure result = "failure"
	success result = "success"
	heroic  result = "heroic"
)

// heroicMargin is how far a win must go to be heroic, and again for each further step.
const heroicMargin = 5

// sum returns a throw's total, and the working as "8 + 6 + 5 (resource) = 19".
func (r *Throw) sum(v *reading) (total int, working string) {
	if r.Botch() {
		return 0, "0"
	}
	var terms []string
	add := func(face int, source string) {
		total, terms = total+face, append(terms, strconv.Itoa(face)+source)
	}
	for _, i := range v.total {
		add(r.Dice[i].Face, "")
	}
	if r.Aid > 0 {
		add(r.Aid, " (resource)")
	}
	for _, face := range v.heroes {
		add(face, " (hero)")
	}
	if len(terms) == 1 {
		return total, terms[0]
	}
	return total, fmt.Sprintf("%s = %d", strings.Join(terms, " + "), total)
}

// marked returns a throw's dice for showing: those in the total stand out, and hitches are struck.
func (r *Throw) marked(v *reading) []dice.Die {
	shown := make([]dice.Die, len(r.Dice))
	for i, d := range r.Dice {
		shown[i] = dice.Die{Face: d.Face, Sides: int(d.Size), Hit: slices.Contains(v.total, i), Dropped: d.Hitch()}
	}
	return shown
}

func (t *Tracker) judge(r *Throw, total int) result {
	switch {
	case r.Botch():
		return botch
	case r.Against == nil:
		return ""
	case total >= *r.Against+heroicMargin:
		return heroic
	case total > *r.Against, total == *r.Against && t.ActorWinsTies:
		return success
	}
	return failure
}

// effectDice returns the effects, with the first rolled one stepped up, and each in words.
func (v *reading) effectDice(steps int) (sizes Pool, words []string) {
	for _, e := range v.effects {
		size, source := e.size, ""
		if e.hero {
			source = " (hero)"
		} else if size, steps = min(size.stepped(steps), D12), 0; size != e.size {
			source = fmt.Sprintf(" (up from %s)", e.size)
		}
		sizes, words = append(sizes, size), append(words, size.String()+source)
	}
	return sizes, words
}

// show works a throw out, says how it stands and makes it the game's latest roll. It returns the
// hero die that this banks, if any.
func (t *Tracker) show(p *engine.Play, r *Throw) (banked Size) {
	if r.Shown != 0 {
		p.Amend(r.Shown)
	}
	r.Shown = p.Number()
	v := r.read()
	total, working := r.sum(v)
	outcome, steps, hitches := t.judge(r, total), 0, len(r.Dice)-len(r.Usable())
	if outcome == heroic {
		steps = (total - *r.Against) / heroicMargin
	}
	effects, words := v.effectDice(steps)
	p.Roll = engine.Facts{}.Number("total", total).Text("effects", effects.String()).Number("hitches", hitches).Text("result", string(outcome))
	if r.Against != nil {
		p.Roll.Number("against", *r.Against)
	}
	p.Show(r.marked(v), working)
	p.Say("%s", r.verdict(outcome, total, words, hitches))
	if outcome != heroic || r.Prize == 0 || r.Banked != 0 {
		return 0
	}
	if t.gainHero(p, r.Roller, r.Prize) != nil {
		p.Say("%s has no room for another hero die", nameOf(p.Game, r.Roller))
		return 0
	}
	r.Banked = p.Number()
	p.Say("%s banks a %s hero die, for a later roll", nameOf(p.Game, r.Roller), r.Prize)
	return r.Prize
}

// verdict writes "Success, 12 against 11 · effect d4 · 1 hitch".
func (r *Throw) verdict(outcome result, total int, effects []string, hitches int) string {
	var text string
	switch outcome {
	case botch:
		return "Botch: every die is a hitch"
	case "":
		text = fmt.Sprint("Total ", total)
	default:
		name := map[result]string{failure: "Failure", success: "Success", heroic: "Heroic success"}[outcome]
		if total == *r.Against {
			name += " on a tie"
		}
		text = fmt.Sprintf("%s: %d against %d", name, total, *r.Against)
	}
	if len(effects) == 1 {
		text += " · effect " + effects[0]
	} else {
		text += " · effects " + strings.Join(effects, ", ")
	}
	if hitches > 0 {
		text += " · " + engine.Count(hitches, "hitch", "hitches")
	}
	return text
}
