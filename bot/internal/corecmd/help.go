package corecmd

import (
	"slices"

	"tribo/bot/internal/command"
	"tribo/bot/internal/ui"
)

var helpCommand = &command.Command{
	Path: "help", Anywhere: true,
	Help:    "How Tribo works, and what each command does",
	Example: "topic:static bribe",
	Options: []command.Option{command.Pick("topic", "A command, or a rule system", "topic", topics).Optional(), command.Page},
	Show:    showHelp,
}

func topics(c *command.Context) (items []ui.Item) {
	add := func(name, help string, also ...string) {
		items = append(items, ui.Item{Name: name, Label: "/" + name + ": " + help, Also: append(also, "/"+name)})
	}
	for _, group := range c.Registry.Groups() {
		if system := c.Registry.System(group.Name); system != nil {
			add(group.Name, group.Help, system.Rules.Name)
		} else {
			add(group.Name, group.Help)
		}
	}
	for _, cmd := range c.Registry.Commands() {
		add(cmd.Path, cmd.Help)
	}
	return items
}

func showHelp(c *command.Context) (ui.Reply, error) {
	topic := c.Pick("topic")
	if topic.Name == "" {
		return overview(c), nil
	}
	var card ui.Panel
	if system := c.Registry.System(topic.Name); system != nil {
		card.Lines = append(slices.Clone(system.About), "")
	}
	for _, cmd := range c.Registry.Commands() {
		if cmd.Path == topic.Name {
			card.Say("%s.", cmd.Help)
			card.Say("Who: %s", cmd.Who)
			for _, o := range cmd.Typed() {
				card.Say("`%s` %s", ui.Markup(o.Name), o.Description)
			}
			card.Say("For example: `%s`", ui.Markup(cmd.Usage()))
		} else if cmd.Top() == topic.Name {
			card.Say("`/%s` %s", ui.Markup(cmd.Path), cmd.Help)
		}
	}
	return c.Paged(ui.Reply{Title: ui.Format("/%s", topic.Name), Lines: card.Lines}, ui.Press("", "help").Item("topic", topic))
}

func overview(c *command.Context) ui.Reply {
	card := ui.Panel{Lines: []ui.Markup{
		"Tribo keeps the table's points, and does the waiting and the chasing.",
		"**Players** join with `/character create`. After that, `/tribo` has a button for every move.",
		"**GMs** start a game with `/game create`. Moves take effect at once; `/gm undo` and `/gm veto` take them back.",
		"Whatever waits for you has a deadline, and says what happens if you stay silent.",
	}}
	var system *command.System
	if c.Game != nil {
		system = c.Registry.System(c.Game.SystemKey)
		card.Lines = ui.Flatten(ui.Section{Lines: card.Lines}, ui.Section{Heading: ui.Escape(system.Rules.Name), Lines: system.About})
	}
	for _, group := range c.Registry.Groups() {
		foreign := slices.ContainsFunc(c.Registry.Systems, func(s *command.System) bool { return s != system && slices.Contains(s.Groups, group) })
		card.Offer(system == nil || !foreign, ui.Press("/"+group.Name, "help").Item("topic", ui.Item{Name: group.Name}))
	}
	return ui.Reply{Title: "Tribo", Lines: card.Lines, Buttons: card.Buttons}
}
