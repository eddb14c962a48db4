package volatilitycmd

import (
	"fmt"

	"tribo/bot/internal/command"
	"tribo/bot/internal/ui"
	"tribo/engine/volatility"
)

// potentialOption takes any Potential, and suggests those of the actor's that suit the command.
func potentialOption(help string, suits func(*volatility.Potential) bool) command.Option {
	return command.Pick("potential", help, "Potential", func(c *command.Context) []ui.Item {
		var items []ui.Item
		for _, name := range volatility.Names() {
			item := ui.Item{Name: string(name), Label: name.String()}
			if pot := actors(c, name); pot != nil {
				item.Label = fmt.Sprintf("%s %d · %s", name, pot.Score, pot.Die.Size)
			}
			items = append(items, item)
		}
		return items
	}).Among(func(c *command.Context, item ui.Item) bool {
		// With none to go by, all are listed, and the move says how to set one up.
		if c.As == 0 || len(volatility.SheetOf(c.Game, c.As).Potentials) == 0 {
			return true
		}
		pot := actors(c, volatility.Name(item.Name))
		return pot != nil && suits(pot)
	})
}

// actors finds a Potential of the character who acts. It is nil if there is none yet.
func actors(c *command.Context, name volatility.Name) *volatility.Potential {
	if c.As == 0 {
		return nil
	}
	return volatility.SheetOf(c.Game, c.As).Potential(name)
}

func potential(c *command.Context) volatility.Name { return volatility.Name(c.Pick("potential").Name) }

func always(*volatility.Potential) bool { return true }

func slottable(pot *volatility.Potential) bool {
	return len(pot.Die.Owned) > 0 && pot.LastSlot() >= volatility.FirstSlot
}

func chargeable(pot *volatility.Potential) bool { return pot.Die.Full() && !pot.Die.Charged }

func recollectable(pot *volatility.Potential) bool { return len(pot.Die.Recollects) > 0 }

// perkOption takes any Perk. Once the Potential is known, it suggests those owned, or those not.
func perkOption(help string, owned bool) command.Option {
	return command.Pick("perk", help, "Perk", func(*command.Context) []ui.Item {
		var items []ui.Item
		for _, l := range volatility.Market() {
			item := ui.Item{Name: string(l.Perk), Also: []string{l.Perk.String()}, Label: l.Perk.String()}
			if !owned {
				item.Label = fmt.Sprintf("%s, %d Beats: %s", l.Perk, l.Cost, l.Effect)
			}
			items = append(items, item)
		}
		return items
	}).Among(func(c *command.Context, item ui.Item) bool {
		if !c.Has("potential") {
			return true
		}
		pot := actors(c, potential(c))
		return pot == nil || pot.Die.Owns(volatility.Perk(item.Name)) == owned
	})
}

func perk(c *command.Context) volatility.Perk { return volatility.Perk(c.Pick("perk").Name) }

// given returns a number, or nil if it was left out.
func given(c *command.Context, name string) *int {
	if !c.Has(name) {
		return nil
	}
	return new(c.Int(name))
}

func sizeOption() command.Option {
	var names []string
	for _, size := range volatility.Sizes() {
		names = append(names, size.String())
	}
	return command.Choice("die", "Its Volatility Die; a d4 at first", names...)
}

func size(c *command.Context) volatility.Size {
	for _, size := range volatility.Sizes() {
		if size.String() == c.Text("die") {
			return size
		}
	}
	return 0
}
