package engine

import (
	"fmt"
	"slices"
)

// An Inspection helps [Rules.Check] walk a system's references into the core. It keeps the first
// fault, and counts off the windows and holds that the system accounts for.
type Inspection struct {
	*Game
	windows, holds map[int]bool
	fault          error
}

// Inspect begins an inspection.
func Inspect(g *Game) *Inspection {
	return &Inspection{Game: g, windows: map[int]bool{}, holds: map[int]bool{}}
}

// Require notes a fault in what, as "an offer", unless ok. It returns ok.
func (i *Inspection) Require(ok bool, what string) bool {
	if !ok && i.fault == nil {
		i.fault = fmt.Errorf("%s is not valid", what)
	}
	return ok
}

// RequireCharacters requires that characters exist.
func (i *Inspection) RequireCharacters(what string, ids ...CharacterID) bool {
	return i.Require(!slices.ContainsFunc(ids, func(id CharacterID) bool { return i.Character(id) == nil }), what)
}

// RequireMembers requires that characters exist and are not retired.
func (i *Inspection) RequireMembers(what string, ids ...CharacterID) bool {
	return i.Require(!slices.ContainsFunc(ids, func(id CharacterID) bool { return !i.InCast(id) }), what)
}

// RequireWindow counts off an open window of a kind.
func (i *Inspection) RequireWindow(id int, kind string) {
	w := i.Window(id)
	i.Require(w != nil && w.Kind == kind && !i.windows[id], "the window of "+kind)
	i.windows[id] = true
}

// RequireHold counts off a hold on a member's currency, and returns that member.
func (i *Inspection) RequireHold(id int, currency, what string) (owner CharacterID) {
	if h := i.Hold(id); i.Require(h != nil && h.Account.Currency == currency && !i.holds[id], what) {
		owner = h.Account.Owner
	}
	i.holds[id] = true
	i.RequireMembers(what, owner)
	return owner
}

// Done returns the first fault. A window or hold that was not counted off is one.
func (i *Inspection) Done() error {
	i.Require(len(i.windows) == len(slices.DeleteFunc(slices.Clone(i.Windows), (*Window).core)) && len(i.holds) == len(i.Holds), "a window or hold")
	return i.fault
}
