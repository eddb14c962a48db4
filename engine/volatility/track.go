package volatility

import (
	"cmp"
	"fmt"
	"strings"

	"tribo/engine"
)

// A Track is as long as its score, and is shared by Stress and spent Resistance.
type Track struct {
	Score  int `json:"score"`
	Stress int `json:"stress,omitempty"`
	Spent  int `json:"spent,omitempty"`
}

func (t Track) room() int { return t.Score - t.Stress - t.Spent }

// Resistance is how much is left to spend.
func (t Track) Resistance() int { return t.Score - t.Spent }

// mark adds Stress and spent Resistance. What does not fit causes Fallout, which clears the Stress.
func (t *Track) mark(stress, spent int) (fallout bool) {
	fallout = stress+spent > t.room()
	t.Stress, t.Spent = t.Stress+stress, min(t.Spent+spent, t.Score)
	if fallout {
		t.Stress = 0
	}
	return fallout
}

// trim drops what a correction has left outside the track.
func (t *Track) trim() {
	t.Spent = max(0, min(t.Spent, t.Score))
	t.Stress = max(0, min(t.Stress, t.Resistance()))
}

func (t Track) valid() error {
	err := cmp.Or(
		engine.Within("A score", t.Score, 1, MaxScore),
		engine.Within("Stress", t.Stress, 0, MaxScore),
		engine.Within("Spent Resistance", t.Spent, 0, MaxScore),
	)
	if err == nil && t.room() < 0 {
		return engine.Refuse("%d Stress and %d spent Resistance do not fit a score of %d. Give a lower stress or spent.", t.Stress, t.Spent, t.Score)
	}
	return err
}

// sayTrack shows how a track has changed, as the ledger shows a balance.
func sayTrack(p *engine.Play, who *engine.Character, pot *Potential, before Track) {
	var changes []string
	if before.Stress != pot.Stress {
		changes = append(changes, fmt.Sprintf("Stress %d → %d", before.Stress, pot.Stress))
	}
	if before.Spent != pot.Spent {
		changes = append(changes, fmt.Sprintf("spent Resistance %d → %d", before.Spent, pot.Spent))
	}
	if len(changes) > 0 {
		p.Say("%s's %s: %s (%d of %d boxes filled)", who, pot.Name, strings.Join(changes, ", "), pot.Stress+pot.Spent, pot.Score)
	}
}

// fallout tells of a track that has overflowed, and hands the story to the GM.
func fallout(p *engine.Play, who *engine.Character, pot *Potential) {
	pot.Reset = p.Number()
	p.Say("Fallout! %s's %s track overflows. The GM narrates what follows", who, pot.Name)
	p.NotifyGMs()
}

// Stress adds Stress to a Potential, or removes it.
type Stress struct {
	engine.ByPlayer
	Potential Name `json:"potential"`
	Amount    int  `json:"amount"`
}

// Apply implements [engine.Move].
func (m Stress) Apply(p *engine.Play) error {
	return alter(p, m.Potential, func(pot *Potential) error {
		if m.Amount < -pot.Stress {
			return engine.Refuse("%s has %d Stress in %s. Remove no more than that.", p.Actor, pot.Stress, pot.Name)
		}
		return markByHand(p, pot, m.Amount, 0)
	})
}

// Resist spends a Potential's Resistance or, with a negative amount, returns it.
type Resist struct {
	engine.ByPlayer
	Potential Name `json:"potential"`
	Amount    int  `json:"amount"`
}

// Apply implements [engine.Move].
func (m Resist) Apply(p *engine.Play) error {
	return alter(p, m.Potential, func(pot *Potential) error {
		switch {
		case m.Amount < -pot.Spent:
			return engine.Refuse("%s has spent %d Resistance in %s. Return no more than that.", p.Actor, pot.Spent, pot.Name)
		case m.Amount > pot.Resistance():
			return engine.Refuse("%s has %d Resistance left in %s. Spend no more than that.", p.Actor, pot.Resistance(), pot.Name)
		}
		return markByHand(p, pot, 0, m.Amount)
	})
}

func markByHand(p *engine.Play, pot *Potential, stress, spent int) error {
	if stress+spent == 0 {
		return engine.Refuse("An amount of 0 changes nothing. Give a positive one to add, or a negative one to remove.")
	}
	if err := engine.Within("The amount", stress+spent, -MaxScore, engine.MaxAmount); err != nil {
		return err
	}
	before := pot.Track
	if pot.mark(stress, spent) {
		p.Say("%s marks %d more on the %s track, which has room for %d", p.Actor, stress+spent, pot.Name, before.room())
		fallout(p, p.Actor, pot)
	}
	sayTrack(p, p.Actor, pot, before)
	return nil
}
