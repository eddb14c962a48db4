package staticcmd

import (
	"tribo/bot/internal/command"
	"tribo/bot/internal/ui"
	"tribo/engine"
	"tribo/engine/static"
)

var accusationRef = command.Ref("accusation")

var accusationCommands = []*command.Command{
	{
		Path: "static accuse", Who: command.Player,
		Help:    "Ask that another member be charged with a lapse. They or the GM answer",
		Example: "character:Moth lapse:promise-minor for:never came",
		Options: []command.Option{
			command.CharacterAmong("character", "Who strayed", command.Others).Labelled("Offender"),
			lapseOption,
			storyOption,
		},
		Move: func(c *command.Context) engine.Move {
			return static.Accuse{Character: c.Character("character"), Lapse: c.Pick("lapse").Name, For: c.Text("for")}
		},
	},
	{Path: "accusation confess", ButtonOnly: true, Options: []command.Option{accusationRef}, Move: chargeAsAccused},
	{Path: "accusation charge", ButtonOnly: true, Who: command.GM, Options: []command.Option{accusationRef}, Move: chargeAsAccused},
	{
		Path: "accusation dismiss", ButtonOnly: true, Who: command.GM, Options: []command.Option{accusationRef},
		Move: func(c *command.Context) engine.Move { return static.DismissAccusation{Accusation: c.Int("accusation")} },
	},
	{
		Path: "accusation amend", ButtonOnly: true, Title: "Amend",
		Admit: func(c *command.Context) error {
			_, err := answerable(c)
			return err
		},
		Options: []command.Option{
			accusationRef,
			command.Pick("lapse", "What it really was", "lapse", amendments).
				Adapted(asAccused(func(o command.Option, a static.Accusation) command.Option { return o.Filled(a.Lapse) })),
			modifiersOption.Offering(func(c *command.Context) []ui.Item { return modifierItems(static.FamilyOf(accusation(c).Lapse)) }),
			command.CharacterAmong("victims", "Who is owed Compensation", notAccused).Many().Asked().Adapted(accuserAsVictim),
			storyOption.Adapted(asAccused(func(o command.Option, a static.Accusation) command.Option { return o.Filled(a.For) })),
			costOption.Asked(),
		},
		Move: amended,
	},
}

// answerable finds the accusation that a button names, if the user may answer it.
func answerable(c *command.Context) (static.Accusation, error) {
	a, err := static.Of(c.Game).Accusation(c.Int("accusation"))
	if err == nil {
		_, err = c.Game.Controlled(c.User, a.Offender)
	}
	if err != nil {
		return static.Accusation{}, err
	}
	return a, nil
}

func accusation(c *command.Context) static.Accusation {
	a, err := answerable(c)
	c.Fail(err)
	return a
}

func chargeAsAccused(c *command.Context) engine.Move { return accusation(c).Stray() }

func accusationButton(label, path string, a static.Accusation) ui.Button {
	return ui.Press(label, path).Number("accusation", a.ID)
}

func accusationPanel(v ui.View, a static.Accusation) ui.Panel {
	var c ui.Panel
	if a.Readable(v.Game, v.User) {
		c.Say("%s", describeLapse(static.LapseName(a.Lapse), a.For))
	}
	accused, judge := v.User == "" || v.Game.Plays(v.User, a.Offender), v.User == "" || v.IsGM()
	c.Offer(accused, accusationButton("Confess", "accusation confess", a).Primary())
	c.Offer(judge, accusationButton("Charge", "accusation charge", a))
	c.Offer(accused || judge, accusationButton("Amend", "accusation amend", a))
	c.Offer(judge, accusationButton("Dismiss", "accusation dismiss", a))
	return c
}

// amendments lists the other degrees of the lapse, and then the sealed lapses that the accused could reveal instead.
func amendments(c *command.Context) []ui.Item {
	a := accusation(c)
	items := lapseItems(static.FamilyOf(a.Lapse))
	for i := range items {
		items[i].Family = ""
	}
	for _, sealed := range sealedLapsesOf(c, a.Offender) {
		items = append(items, ui.Item{ID: sealed.ID, Name: "sealed", Label: "Reveal: " + sealed.Label, About: "Charged as it was sealed"})
	}
	return items
}

func amended(c *command.Context) engine.Move {
	a := accusation(c)
	if sealed := c.Pick("lapse").ID; sealed != 0 {
		return static.Reveal{Character: a.Offender, Lapse: sealed, Accusation: a.ID}
	}
	m := stray(c, a.Offender)
	m.Accusation = a.ID
	return m
}

func asAccused(fill func(command.Option, static.Accusation) command.Option) func(*command.Context, command.Option) command.Option {
	return func(c *command.Context, o command.Option) command.Option { return fill(o, accusation(c)) }
}

func notAccused(c *command.Context, who *engine.Character) bool {
	return who.ID != accusation(c).Offender
}

func accuserAsVictim(c *command.Context, o command.Option) command.Option {
	a := accusation(c)
	return askingVictims(o, static.FamilyOf(a.Lapse)).Filled(c.Game.Names(a.Stray().Victims))
}
