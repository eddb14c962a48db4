// Package volatilitycmd puts Volatility on Discord: /volatility, its board and its buttons.
package volatilitycmd

import (
	"slices"

	"tribo/bot/internal/command"
	"tribo/bot/internal/ui"
	"tribo/engine/volatility"
)

// System is Volatility.
var System = &command.System{
	Groups:   []command.Group{{Name: "volatility", Help: "Volatility: Tests, Stress, Perks and Charges"}},
	Commands: slices.Concat(testCommands, perkCommands),
	Screens: ui.Screens{
		Rules: volatility.System,
		About: []ui.Markup{
			"Give your character a score with `/volatility potential`, then test it: a d20 under the score succeeds.",
			"Volatility Dice move the result up a level, or down one if Stress has jinxed the face.",
			"Setbacks earn Beats. Spend them on Perks, fill a die and Charge it, and it can explode into a larger one.",
			"-# From the *Sunder* RPG. Tribo is unofficial.",
		},
		Board:  board,
		Status: status,
		Window: window,
		Card:   card,
		Inbox:  inbox,
		Claims: claims,
		Words:  words,
	},
}
