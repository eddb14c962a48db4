package engine

import (
	"slices"
	"time"
)

// Pace is how a group decides.
type Pace string

// In the Open pace everyone acts in any order. Turns go round the table.
const (
	Open  Pace = "open"
	Turns Pace = "turns"
)

// Settings are a game's house rules that every system shares.
type Settings struct {
	Pace Pace `json:"pace"`
	// Window is how long anything waits for a person.
	Window time.Duration `json:"window"`
	// GMJoins lets only a GM add characters.
	GMJoins bool `json:"gm_joins,omitempty"`
}

// Configure changes settings. A zero field changes nothing.
type Configure struct {
	ByGM
	Pace    Pace           `json:"pace,omitempty"`
	Window  *time.Duration `json:"window,omitempty"`
	GMJoins *bool          `json:"gm_joins,omitempty"`
	House   []HouseChoice  `json:"house,omitempty"`
}

// A HouseChoice sets one of the system's house rules.
type HouseChoice struct {
	Rule   string `json:"rule"`
	Choice string `json:"choice"`
}

// Apply implements [Move].
func (m Configure) Apply(p *Play) error {
	switch m.Pace {
	case "":
	case Open:
		p.Settings.Pace = Open
		p.Say("The pace is open: from the next step, everyone acts in any order")
	case Turns:
		p.Settings.Pace = Turns
		p.Say("The pace is turns: from the next step, one character acts at a time")
	default:
		return Refuse("The pace is open or turns.")
	}
	if m.Window != nil {
		if err := lasting("A window", *m.Window, MinWindow); err != nil {
			return err
		}
		p.Settings.Window = *m.Window
		p.Say("From now on, everyone has %s to answer", Span(*m.Window))
	}
	if m.GMJoins != nil {
		if p.Settings.GMJoins = *m.GMJoins; *m.GMJoins {
			p.Say("Only a GM adds characters")
		} else {
			p.Say("Anyone can add a character")
		}
	}
	for _, h := range m.House {
		if err := p.setHouseRule(h); err != nil {
			return err
		}
	}
	if len(p.entry.Notes) == 0 {
		return Refuse("Name a setting to change.")
	}
	return nil
}

func (p *Play) setHouseRule(h HouseChoice) error {
	for _, rule := range p.system.HouseRules {
		if rule.Key != h.Rule {
			continue
		}
		if !slices.Contains(rule.Choices, h.Choice) {
			return Refuse("The setting %s is %s.", h.Rule, List(rule.Choices, "or"))
		}
		rule.Set(p.Game, h.Choice)
		p.Say("%s: %s", rule.Help, h.Choice)
		return nil
	}
	return Refuse("%s has no setting %s. Leave it out.", p.system.Name, h.Rule)
}
