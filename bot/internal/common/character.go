package common

import (
	"tribo/bot/internal/ui"
	"tribo/engine"
)

var characterCommands = []*ui.Command{
	{
		Path:    "character create",
		Help:    "Join the game with a character. A GM names its player, or leaves the seat empty",
		Example: "name:Vex",
		Options: []ui.Option{ui.Name("name", "The character's name"), ui.User("player", "GM: who plays it").Optional()},
		Move:    func(c *ui.Call) engine.Move { return engine.Join{Name: c.Text("name"), Player: c.Person("player")} },
	},
	{
		Path:    "character rename",
		Help:    "Rename a character of yours, or for a GM any",
		Example: "character:Vex name:Vexilla",
		Options: []ui.Option{ui.CharacterAmong("character", "Which character", ui.Controlled), ui.Name("name", "The new name")},
		Move: func(c *ui.Call) engine.Move {
			return engine.Rename{Character: c.Character("character"), Name: c.Text("name")}
		},
	},
	{
		Path:    "character retire",
		Help:    "Take a character of yours, or for a GM any, out of play. Its history and balance stay",
		Example: "character:Vex",
		Options: []ui.Option{ui.CharacterAmong("character", "Which character", ui.Controlled)},
		Move:    func(c *ui.Call) engine.Move { return engine.Retire{Character: c.Character("character")} },
	},
	{
		Path: "character assign", Who: ui.GM,
		Help:    "Hand a character to another player",
		Example: "character:Vex player:@moth",
		Options: []ui.Option{ui.Character("character", "Which character"), ui.User("player", "Its new player")},
		Move: func(c *ui.Call) engine.Move {
			return engine.Assign{Character: c.Character("character"), Player: c.Person("player")}
		},
	},
	{
		Path: "character away", Who: ui.Owner,
		Help:    "Step away: you are still paid, but never waited for or pinged",
		Example: "duration:1w",
		Options: []ui.Option{ui.Duration("duration", "How long, such as 5d; else until you say you are back").Asked()},
		Move:    func(c *ui.Call) engine.Move { return engine.GoAway{For: c.Duration("duration")} },
	},
	{
		Path: "character back", Who: ui.Owner,
		Help: "Come back from being away",
		Move: func(*ui.Call) engine.Move { return engine.ComeBack{} },
	},
}
