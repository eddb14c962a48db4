package engine

import (
	"slices"
	"time"
)

// A silence is a run of windows that a character's player has let pass.
type silence struct {
	Missed int `json:"missed"`
	// Entry is the number of the latest one's deadline.
	Entry int `json:"entry"`
	// At is that deadline, in game time.
	At time.Time `json:"at,omitzero"`
	// Away marks that it has made them away.
	Away bool `json:"away,omitempty"`
}

// missing reports whether a character's player has been silent since a deadline.
func (g *Game) missing(c *Character) bool {
	seat := g.Seats[c.ID]
	return c.Silence.Entry != 0 && c.Status != Retired && seat != 0 && g.Heard[seat] < c.Silence.Entry
}

// Misses reports whether a user has let a window pass, and made no move or post since.
func (g *Game) Misses(u User) bool { return slices.ContainsFunc(g.PlayedBy(u), g.missing) }

// noteSilence counts a deadline against those who let it pass, and marks away a player who has let
// enough of them pass, one after the other.
func (p *Play) noteSilence(w *Window) {
	if !w.Attendance || p.Settings.AbsentAfter == 0 {
		return
	}
	for _, id := range p.Waiting(w).Characters {
		c := p.Character(id)
		switch {
		case c.Status != Active: // with their player's other character, a moment ago
			continue
		case !p.missing(c):
			c.Silence = silence{Missed: 1, Entry: p.Number()}
		case w.Entry >= c.Silence.Entry || !w.Due.Add(-w.Length).Before(c.Silence.At):
			c.Silence.Missed, c.Silence.Entry = c.Silence.Missed+1, p.Number()
		default: // it was open beside the one that they missed
			continue
		}
		c.Silence.At = w.Due
		if c.Silence.Missed >= p.Settings.AbsentAfter {
			p.markAbsent(p.Seats[id], c.Silence.Missed)
		}
	}
}

func (p *Play) markAbsent(player Person, missed int) {
	own := slices.DeleteFunc(p.PlayedBy(p.People[player]), func(c *Character) bool { return c.Status != Active })
	for _, c := range own {
		c.Status, c.AwayOf, c.Silence = Away, player, silence{Missed: missed, Entry: p.Number(), Away: true}
		p.involve(c.ID)
		p.entry.Absent = append(p.entry.Absent, c.ID)
	}
	p.Say("After that silence, nobody waits for %s. Their next move or post brings them back", Listing(own, "and"))
}

// settleSeats ends the silence of a player who has been heard, and the time away of a seat that has
// changed hands. It works from the table, so it holds after an undo too.
func (p *Play) settleSeats() {
	if by := p.entry.By; by != 0 && p.Misses(p.People[by]) {
		if p.Heard == nil {
			p.Heard = map[Person]int{}
		}
		p.Heard[by] = p.Number()
	}
	for _, c := range p.Characters {
		seat := p.Seats[c.ID]
		c.NPC = c.NPC && seat == 0
		if c.Silence.Entry != 0 && !p.missing(c) {
			if c.Silence.Away && c.Status == Away {
				p.welcome(c)
			}
			c.Silence = silence{}
		}
		if c.Status == Away && c.AwayOf != 0 && c.AwayOf != seat {
			c.arrive()
		}
	}
}
