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
			command.CharacterAmong("character", "Who strayed", command.Others),
			command.Pick("lapse", "What kind of lapse", "lapse", catalogue),
			command.Text("for", "What happened").Asked(),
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
	{Path: "accusation amend", ButtonOnly: true, Options: []command.Option{accusationRef}, Show: showAmendments},
}

func chargeAsAccused(c *command.Context) engine.Move {
	a, err := static.Of(c.Game).Accusation(c.Int("accusation"))
	c.Fail(err)
	return a.Stray()
}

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

// showAmendments offers the other ways to answer an accusation: another lapse, or a sealed one.
func showAmendments(c *command.Context) (ui.Reply, error) {
	a, err := static.Of(c.Game).Accusation(c.Int("accusation"))
	if err != nil {
		return ui.Reply{}, err
	}
	if _, err := c.Game.Controlled(c.User, a.Offender); err != nil {
		return ui.Reply{}, err
	}
	sealed, err := static.SealedLapses(c.Game, a.Offender)
	r := ui.Reply{Lines: []ui.Markup{"Answer the accusation with:"}}
	r.Buttons = []ui.Button{accusationButton("Another lapse", "static stray", a).Character("character", a.Offender)}
	for _, kept := range sealed {
		reveal := accusationButton("Reveal "+kept.Data.Working, "static reveal", a)
		r.Buttons = append(r.Buttons, reveal.Character("character", a.Offender).Item("lapse", ui.Item{ID: kept.ID}))
	}
	return r, err
}
