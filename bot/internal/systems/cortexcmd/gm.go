package cortexcmd

import (
	"cmp"

	"tribo/bot/internal/command"
	"tribo/bot/internal/ui"
	"tribo/engine"
	"tribo/engine/cortex"
)

var gmCommands = []*command.Command{
	{
		Path: "cortex award", Who: command.GM,
		Help:    "Give plot points, a hero die, or both. It costs the bank nothing",
		Example: "to:Vex, Moth amount:1 for:a hitch",
		Options: []command.Option{
			command.Several("to", "One or more characters, or everyone").Labelled("Who gets it"),
			command.Number("amount", "How many plot points: 1 by default, or none with a hero die", 0, engine.MaxAmount).Asked().Labelled("Plot points"),
			die("hero", "A hero die, such as d8").Asked().Labelled("Hero die"),
			command.Text("for", "What earned it").Asked(),
		},
		Move: func(c *command.Context) engine.Move {
			return cortex.Award{Several: new(c.Several("to")), Amount: given(c, "amount"), Hero: c.Text("hero"), For: c.Text("for")}
		},
	},
	{
		Path: "cortex oppose", Who: command.GM,
		Help:    "Commit NPCs' resources to oppose the next roll against a pool, for 1 plot point each",
		Example: "resources:Hive:2",
		Options: []command.Option{resources("Which resources and how many dice, as Hive:2")},
		Move:    func(c *command.Context) engine.Move { return cortex.Oppose{Resources: c.List("resources")} },
	},
	{
		Path: "cortex npc", Who: command.GM,
		Help:    "Add or remove an NPC, who can carry traits and resources",
		Example: "name:Sectoid",
		Options: []command.Option{
			command.Name("name", "The NPC's name").Hinting(func(c *command.Context, typed string) []ui.Item {
				return command.Matching(npcs(c), typed)
			}).Adapted(func(c *command.Context, o command.Option) command.Option {
				if c.Bool("remove") {
					return o.Offering(npcs)
				}
				return o
			}),
			command.Flag("remove", "Remove them, with all that they carry").Asked(),
		},
		Move: func(c *command.Context) engine.Move {
			return cortex.Cast{Name: c.Text("name"), Remove: c.Bool("remove")}
		},
	},
	{
		Path: "cortex doom", Who: command.GM, Title: "Doom pool",
		Help:    "Change the doom pool",
		Example: "action:add dice:d8",
		Options: []command.Option{
			command.Choice("action", "Add dice, remove them, or step them up", cortex.AddDoom, cortex.RemoveDoom, cortex.StepDoom),
			command.Text("dice", "Which dice, such as d8 or 2d6").Adapted(func(c *command.Context, o command.Option) command.Option {
				return o.Noting("The doom pool is %s", cmp.Or(cortex.Of(c.Game).Doom.Compact(), "empty"))
			}),
		},
		Move: func(c *command.Context) engine.Move {
			return cortex.Doom{Action: cortex.DoomAction(c.Text("action")), Dice: c.Text("dice")}
		},
	},
}

func npcs(c *command.Context) (items []ui.Item) {
	for _, npc := range cortex.Of(c.Game).NPCs {
		items = append(items, ui.Item{Name: npc.Name})
	}
	return items
}
