package static

import (
	"cmp"
	"slices"
	"time"

	"tribo/engine"
)

// house holds a table's house rules. Each zero is the book's.
type house struct {
	// Familiarity is the base point of a chapter's end.
	Familiarity    *int   `json:"familiarity,omitempty"`
	StartingStatic int    `json:"starting_static,omitempty"`
	DoghouseEnds   string `json:"doghouse_ends,omitempty"`
	Forgiveness    string `json:"forgiveness,omitempty"`
	Compensation   string `json:"compensation,omitempty"`
	// Discussion is how long after the first proposal only a GM can call the question.
	Discussion time.Duration `json:"discussion,omitempty"`
}

// When the Doghouse ends, how many must forgive, and what that does to Compensation.
const (
	whenCleared = "cleared"
	withChapter = "chapter"
	whenLifted  = "gm"

	byHalf     = "half"
	byMajority = "majority"
	byAll      = "all"

	stands   = "stands"
	refunded = "refunded"
)

const (
	maxFamiliarity    = 5
	maxStartingStatic = 20
)

func (h house) familiarity() int {
	if h.Familiarity == nil {
		return 1
	}
	return *h.Familiarity
}

// needed is how many of so many others must forgive a lapse.
func (h house) needed(others int) int {
	switch h.Forgiveness {
	case byAll:
		return others
	case byMajority:
		return min(others, others/2+1)
	}
	return (others + 1) / 2
}

var houseRules = []engine.HouseRule{
	engine.NumberRule("familiarity", "The Static that Familiarity pays each member at a chapter's end", 0, maxFamiliarity,
		func(g *engine.Game) int { return Of(g).House.familiarity() },
		func(g *engine.Game, n int) { Of(g).House.Familiarity = &n }),
	engine.NumberRule("starting_static", "The Static that a member starts with", 0, maxStartingStatic,
		func(g *engine.Game) int { return Of(g).House.StartingStatic },
		func(g *engine.Game, n int) { Of(g).House.StartingStatic = n }),
	choiceRule("doghouse_ends", "The Doghouse ends once debt is cleared, with the chapter too, or only by the GM",
		func(h *house) *string { return &h.DoghouseEnds }, whenCleared, withChapter, whenLifted),
	choiceRule("forgiveness", "How many of the other members must forgive a lapse",
		func(h *house) *string { return &h.Forgiveness }, byHalf, byMajority, byAll),
	choiceRule("compensation", "What becomes of Compensation when its lapse is forgiven",
		func(h *house) *string { return &h.Compensation }, stands, refunded),
	engine.DurationRule("discussion", "How long after the first proposal only a GM can call the question",
		func(g *engine.Game) time.Duration { return Of(g).House.Discussion },
		func(g *engine.Game, d time.Duration) { Of(g).House.Discussion = d }),
}

// choiceRule is a house rule of a few words, of which the first is the book's.
func choiceRule(key, help string, field func(*house) *string, choices ...string) engine.HouseRule {
	return engine.HouseRule{
		Key: key, Help: help, Choices: choices,
		Get: func(g *engine.Game) string { return cmp.Or(*field(&Of(g).House), choices[0]) },
		Set: func(g *engine.Game, choice string) { *field(&Of(g).House) = choice },
	}
}

func (h house) valid(g *engine.Game) bool {
	unknown := func(r engine.HouseRule) bool { return r.Choices != nil && !slices.Contains(r.Choices, r.Get(g)) }
	return h.familiarity() >= 0 && h.familiarity() <= maxFamiliarity &&
		h.StartingStatic >= 0 && h.StartingStatic <= maxStartingStatic &&
		h.Discussion >= 0 && h.Discussion <= engine.MaxDuration && !slices.ContainsFunc(houseRules, unknown)
}
