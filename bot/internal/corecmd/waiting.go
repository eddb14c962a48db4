package corecmd

import (
	"slices"

	"tribo/bot/internal/command"
	"tribo/bot/internal/gamestore"
	"tribo/bot/internal/ui"
	"tribo/engine"
)

type pending struct {
	game   *gamestore.Campaign
	window *engine.Window
}

// waitingFor shows the windows that want the user's answer, this game's first, then the soonest to close.
func waitingFor(c *command.Context, games []*gamestore.Campaign) ui.Panel {
	var all []pending
	for _, game := range games {
		for _, w := range game.Windows {
			mine := slices.ContainsFunc(w.For, func(id engine.CharacterID) bool { return game.Plays(c.User, id) })
			if mine || game.Waiting(w).GM && game.IsGM(c.User) {
				all = append(all, pending{game, w})
			}
		}
	}
	slices.SortStableFunc(all, func(a, b pending) int {
		switch {
		case a.game == c.Campaign && b.game != c.Campaign:
			return -1
		case a.game != c.Campaign && b.game == c.Campaign:
			return +1
		}
		return a.game.Deadline(a.window).Compare(b.game.Deadline(b.window))
	})
	first := all[:min(len(all), inboxWindows)]
	cards, labels := make([]ui.Panel, len(first)), map[string]int{}
	for i, p := range first {
		cards[i] = c.Registry.Window(viewOf(c, p.game), p.window)
		for _, b := range cards[i].Buttons {
			labels[b.Label]++
		}
	}
	var card ui.Panel
	for i, p := range first {
		shown, name := cards[i], p.window.Name
		if p.game != c.Campaign {
			name += ", in " + p.game.Name
		}
		// Buttons that read alike share a mark with their window. A plain number would pass for an amount.
		if slices.ContainsFunc(shown.Buttons, func(b ui.Button) bool { return labels[b.Label] > 1 }) {
			mark := string('①' + rune(i))
			name = mark + " " + name
			for j := range shown.Buttons {
				shown.Buttons[j].Label = mark + " " + shown.Buttons[j].Label
			}
		}
		card.Say("⏳ **%s**", name)
		card.Lines = append(card.Lines, shown.Lines...)
		if !p.window.Nudge {
			card.Say("%s", c.Registry.Closes(p.game.Game, p.window))
		}
		card.Offer(true, c.Registry.Bind(viewOf(c, p.game), shown.Buttons)...)
	}
	if len(all) > inboxWindows {
		card.Say("… and %d more, once these are answered.", len(all)-inboxWindows)
	}
	return card
}
