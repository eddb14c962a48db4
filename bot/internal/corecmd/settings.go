package corecmd

import (
	"tribo/bot/internal/command"
	"tribo/bot/internal/ui"
	"tribo/engine"
)

func settingsCommand(systems []*command.System) *command.Command {
	options := []command.Option{
		command.Choice("pace", "Open lets everyone act in any order; turns goes round the table", engine.Open, engine.Turns).Optional(),
		command.Duration("window", "How long anything waits for a person, such as 48h").Optional(),
		command.Choice("joining", "Who adds characters: anyone, or only a GM", "open", "gm").Optional(),
	}
	var house []string
	for _, system := range systems {
		for _, rule := range system.Rules.HouseRules {
			house = append(house, rule.Key)
			options = append(options, command.Choice(rule.Key, system.Rules.Name+": "+rule.Help, rule.Choices...).Optional())
		}
	}
	return &command.Command{
		Path: "game settings", Who: command.GM,
		Help:    "Show the settings and house rules, or change them",
		Example: "window:36h joining:gm",
		Options: options,
		Show:    showSettings,
		Move: func(c *command.Context) engine.Move {
			m := engine.Configure{Pace: engine.Pace(c.Text("pace"))}
			if c.Has("window") {
				m.Window = new(c.Duration("window"))
			}
			if c.Has("joining") {
				m.GMJoins = new(c.Text("joining") == "gm")
			}
			for _, key := range house {
				if c.Has(key) {
					m.House = append(m.House, engine.HouseChoice{Rule: key, Choice: c.Text(key)})
				}
			}
			if m.Pace == "" && m.Window == nil && m.GMJoins == nil && m.House == nil {
				return nil
			}
			return m
		},
	}
}

func showSettings(c *command.Context) (ui.Reply, error) {
	g := c.Game
	joining := "open"
	if g.Settings.GMJoins {
		joining = "gm"
	}
	var card ui.Panel
	card.Say("System: %s", g.System().Name)
	card.Say("Pace: %s", g.Settings.Pace)
	card.Say("Window: %s", engine.Span(g.Settings.Window))
	card.Say("Joining: %s", joining)
	for _, rule := range g.System().HouseRules {
		card.Say("%s: %s", engine.Capital(rule.Key), rule.Get(g))
	}
	card.Say("GMs: %s", ui.GMs(g))
	var channels []ui.Markup
	for _, link := range g.Links {
		channels = append(channels, ui.Format("<#%s>", link.Channel))
	}
	card.Say("Channels: %s", ui.Join(channels, " "))
	return ui.Reply{Title: ui.Format("Settings of %s", g.Name), Lines: card.Lines}, nil
}
