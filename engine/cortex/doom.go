package cortex

import (
	"slices"

	"tribo/engine"
)

// A DoomAction is a way to change the doom pool.
type DoomAction string

// StepDoom makes each of the named dice one size larger.
const (
	AddDoom    DoomAction = "add"
	RemoveDoom DoomAction = "remove"
	StepDoom   DoomAction = "step"
)

// Doom changes the doom pool.
type Doom struct {
	engine.ByGM
	Action DoomAction `json:"action"`
	Dice   string     `json:"dice"`
}

// Apply implements [engine.Move].
func (m Doom) Apply(p *engine.Play) error {
	named, _, err := readPool(m.Dice)
	if err != nil {
		return err
	}
	t := Of(p.Game)
	before := t.describeDoom()
	rest, held := t.Doom.without(named...)
	switch {
	case m.Action == AddDoom && len(t.Doom)+len(named) > engine.MaxPool:
		return engine.Refuse("The doom pool holds at most %d dice. Step some up instead.", engine.MaxPool)
	case m.Action == AddDoom:
		t.Doom = t.Doom.with(named...)
	case m.Action != RemoveDoom && m.Action != StepDoom:
		return engine.Refuse("The action is add, remove or step.")
	case !held:
		return engine.Refuse("The doom pool is %s, so it lacks %s. Name dice that it holds, or add some.", before, named.Compact())
	case m.Action == RemoveDoom:
		t.Doom = rest
	case slices.Contains(named, D12):
		return engine.Refuse("A d12 cannot be stepped up. Step a smaller die, or add one.")
	default:
		for i, die := range named {
			named[i] = die.stepped(1)
		}
		t.Doom = rest.with(named...)
	}
	p.Say("Doom pool %s → %s", before, t.describeDoom())
	return nil
}

func (t *Tracker) describeDoom() string {
	if len(t.Doom) == 0 {
		return "empty"
	}
	return t.Doom.Compact()
}
