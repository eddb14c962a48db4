package common

import (
	"slices"

	"tribo/bot/internal/ui"
)

var helpCommand = &ui.Command{
	Path: "help", Anywhere: true,
	Help:    "How Tribo works, and what each command does",
	Example: "topic:static bribe",
	Options: []ui.Option{ui.Pick("topic", "A command, or a rule system", "topic", topics).Optional(), ui.Page},
	Show:    showHelp,
}

func topics(c *ui.Call) (items []ui.Item) {
	add := func(name, help string, also ...string) {
		items = append(items, ui.Item{Name: name, Label: "/" + name + ": " + help, Also: append(also, "/"+name)})
	}
	for _, group := range c.Table.Groups() {
		if system := c.Table.System(group.Name); system != nil {
			add(group.Name, group.Help, system.Rules.Name)
		} else {
			add(group.Name, group.Help)
		}
	}
	for _, command := range c.Table.Commands() {
		add(command.Path, command.Help)
	}
	return items
}

func showHelp(c *ui.Call) (ui.Reply, error) {
	topic := c.Pick("topic")
	if topic.Name == "" {
		return overview(c), nil
	}
	var card ui.Card
	if system := c.Table.System(topic.Name); system != nil {
		card.Lines = append(slices.Clone(system.About), "")
	}
	for _, command := range c.Table.Commands() {
		if command.Path == topic.Name {
			card.Say("%s.", command.Help)
			card.Say("Who: %s", command.Who)
			for _, o := range command.Typed() {
				card.Say("`%s` %s", ui.Markup(o.Name), o.Description)
			}
			card.Say("For example: `%s`", ui.Markup(command.Usage()))
		} else if command.Top() == topic.Name {
			card.Say("`/%s` %s", ui.Markup(command.Path), command.Help)
		}
	}
	return c.Paged(ui.Reply{Title: ui.Format("/%s", topic.Name), Lines: card.Lines}, ui.Press("", "help").Item("topic", topic))
}

func overview(c *ui.Call) ui.Reply {
	card := ui.Card{Lines: []ui.Markup{
		"Tribo keeps the table's points, and does the waiting and the chasing.",
		"**Players** join with `/character create`. After that, `/tribo` has a button for every move.",
		"**GMs** start a game with `/game create`. Moves take effect at once; `/gm undo` and `/gm veto` take them back.",
		"Whatever waits for you has a deadline, and says what happens if you stay silent.",
	}}
	var system *ui.System
	if c.Game != nil {
		system = c.Table.System(c.Game.SystemKey)
		card.Lines = ui.Flatten(ui.Section{Lines: card.Lines}, ui.Section{Heading: ui.Escape(system.Rules.Name), Lines: system.About})
	}
	for _, group := range c.Table.Groups() {
		foreign := slices.ContainsFunc(c.Table.Systems, func(s *ui.System) bool { return s != system && slices.Contains(s.Groups, group) })
		card.Offer(system == nil || !foreign, ui.Press("/"+group.Name, "help").Item("topic", ui.Item{Name: group.Name}))
	}
	return ui.Reply{Title: "Tribo", Lines: card.Lines, Buttons: card.Buttons}
}
