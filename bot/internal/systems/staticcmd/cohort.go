package staticcmd

import (
	"strconv"

	"tribo/bot/internal/command"
	"tribo/engine"
	"tribo/engine/static"
)

var cohortCommands = []*command.Command{
	{
		Path: "static earn", Who: command.Player,
		Help:    "Earn 1 Static for Selflessness or Acceptance, each once a scene",
		Example: "kind:selflessness for:took the bullet",
		Options: []command.Option{
			command.Choice("kind", "A sacrifice for the cohort, or bearing with a member's Scar", static.Selflessness, static.Acceptance),
			command.Text("for", "What you did").Asked(),
			command.Scene,
		},
		Move: func(c *command.Context) engine.Move {
			return static.Earn{Kind: static.Virtue(c.Text("kind")), For: c.Text("for")}
		},
	},
	{
		Path: "static callout", Who: command.Player,
		Help:    "Discharge Static and roll it, to put a debtor in the Doghouse. Once a chapter",
		Example: "target:Juno amount:2",
		Options: []command.Option{
			command.CharacterAmong("target", "Which debtor", func(c *command.Context, who *engine.Character) bool {
				return static.Of(c.Game).Callable(c.Game, who.ID, c.Place)
			}),
			command.Price("amount", "Static, a die each, up to their debt: 1 is a 30% chance, 2 is 51%, 3 is 66%, 4 is 76%"),
		},
		Move: func(c *command.Context) engine.Move {
			return static.CallOut{Target: c.Character("target"), Amount: c.Int("amount")}
		},
	},
	{
		Path: "static doghouse", Who: command.GM,
		Help:    "Put a debtor in the Doghouse, or lift it, with no roll and no Beat",
		Example: "character:Juno by:Vex",
		Options: []command.Option{
			command.Character("character", "Which debtor"),
			command.Character("by", "Who imposes it, and earns for it each chapter").Optional(),
			command.Flag("lift", "End it instead"),
		},
		Move: func(c *command.Context) engine.Move {
			return static.Doghouse{Character: c.Character("character"), By: c.Character("by"), Lift: c.Bool("lift")}
		},
	},
	{
		Path: "static roll", Who: command.Player,
		Help:    "Roll a Chronicles of Darkness pool",
		Example: "pool:5 again:9 for:pick the lock",
		Options: []command.Option{
			command.Number("pool", "How many dice. Below 1 it is a chance die", -engine.MaxPool, engine.MaxPool),
			command.Choice("again", "The lowest face that adds a die; 10 by default", "10", "9", "8", "none").Asked(),
			command.Flag("rote", "Roll failed dice once more").Asked(),
			command.Choice("willpower", "Plain adds 3 dice. Boosted adds 5, for 1 from the Operation Pool", static.Plain, static.Boosted).Asked(),
			command.Text("for", "What you are trying").Asked(),
		},
		Move: func(c *command.Context) engine.Move {
			again := 10
			if c.Has("again") {
				again, _ = strconv.Atoi(c.Text("again")) // "none" is 0
			}
			return static.Roll{
				Pool: c.Int("pool"), Again: again, Rote: c.Bool("rote"),
				Willpower: static.Willpower(c.Text("willpower")), For: c.Text("for"),
			}
		},
	},
	{
		Path: "static spend", Who: command.Player,
		Help:    "Spend Experience, which takes five Beats each",
		Example: "experience:1 for:a dot of Stealth",
		Options: []command.Option{
			command.Number("experience", "How much Experience", 1, engine.MaxAmount/static.BeatsPerExperience),
			command.Text("for", "What it buys").Asked(),
		},
		Move: func(c *command.Context) engine.Move {
			return static.Spend{Experience: c.Int("experience"), For: c.Text("for")}
		},
	},
	{
		Path: "static social", Who: command.Player,
		Help:    "Set the dice pool that breaks your ties. It is 3 until set",
		Example: "dice:5",
		Options: []command.Option{command.Number("dice", "Such as Presence + Persuasion", 1, 20)},
		Move:    func(c *command.Context) engine.Move { return static.SetSocial{Dice: c.Int("dice")} },
	},
}
