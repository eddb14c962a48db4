package static

import (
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
	// Refunded has forgiveness take Compensation back.
	Refunded bool `json:"refunded,omitempty"`
	// Discussion is how long after the first proposal only a GM can call the question.
	Discussion time.Duration `json:"discussion,omitempty"`
}

// When the Doghouse ends, and how many must forgive.
const (
	whenCleared = "cleared"
	withChapter = "chapter"
	whenLifted  = "gm"

	byHalf     = "half"
	byMajority = "majority"
	byAll      = "all"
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

func (h house) valid() bool {
	return h.familiarity() >= 0 && h.familiarity() <= maxFamiliarity &&
		h.StartingStatic >= 0 && h.StartingStatic <= maxStartingStatic &&
		h.Discussion >= 0 && h.Discussion <= engine.MaxDuration &&
		slices.Contains([]string{"", whenCleared, withChapter, whenLifted}, h.DoghouseEnds) &&
		slices.Contains([]string{"", byHalf, byMajority, byAll}, h.Forgiveness)
}
