package cortex

import (
	"fmt"
	"slices"
)

// A Pick is a [Trade] that is worth making, and what the roll would come to.
type Pick struct {
	Trade
	Prospect string
}

// Picks lists the trades that neither the standing pick nor another beats, once a heroic success
// has stepped the effect up.
func (t *Tracker) Picks(r *Throw) []Pick {
	rivals := []outcome{t.workOut(r)}
	var picks []Pick
	for _, trade := range r.Trades() { // the highest total first
		tried := *r
		trade.pick(&tried)
		o := t.workOut(&tried)
		if !slices.ContainsFunc(rivals, o.noBetterThan) {
			rivals, picks = append(rivals, o), append(picks, Pick{trade, o.brief(r)})
		}
	}
	return picks
}

func (o outcome) noBetterThan(rival outcome) bool {
	own, theirs := o.effects.with(), rival.effects.with()
	for i := range own {
		if own[i] > theirs[i] {
			return false
		}
	}
	return o.total <= rival.total
}

// Prospect says what a roll would come to with one more plot point, and with a hero die unless
// that is zero. A hero die in the total has to be rolled, so it has no prospect.
func (t *Tracker) Prospect(r *Throw, on Use, hero Size) string {
	tried := *r
	tried.Boosts = append(slices.Clone(r.Boosts), boost{On: on, Hero: Die{Size: hero}})
	return t.workOut(&tried).brief(r)
}

// brief fits a button, as "success with 15, effect d8".
func (o outcome) brief(now *Throw) string {
	text := fmt.Sprintf("%s with %d", o.result, o.total)
	if o.result == "" {
		text = fmt.Sprint("total ", o.total)
	}
	if len(o.effects) == 1 {
		text += ", effect " + o.effects.String()
	} else {
		text += ", effects " + join(o.effects, " and ")
	}
	if now.Banked != 0 && o.result != heroic {
		text += ", loses the hero die"
	}
	return text
}
