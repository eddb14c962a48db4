package cortexcmd

import (
	"tribo/bot/internal/command"
	"tribo/bot/internal/ui"
	"tribo/engine"
	"tribo/engine/cortex"
)

var gmCommands = []*command.Command{
	{
		Path: "cortex award", Who: command.GM,
		Help:    "Give plot points, a hero die, or both. It costs the bank nothing",
		Example: "to:Vex amount:1 for:a hitch",
		Options: []command.Option{
			command.Character("to", "Who gets it"),
			command.Number("amount", "Plot points; by default 1, or none with a hero die", 0, engine.MaxAmount).Asked(),
			die("hero", "A hero die, such as d8").Asked(),
			command.Text("for", "What earned it").Asked(),
		},
		Move: func(c *command.Context) engine.Move {
			return cortex.Award{To: c.Character("to"), Amount: given(c, "amount"), Hero: c.Text("hero"), For: c.Text("for")}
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
				var items []ui.Item
				for _, npc := range cortex.Of(c.Game).NPCs {
					items = append(items, ui.Item{Name: npc.Name})
				}
				return command.Matching(items, typed)
			}),
			command.Flag("remove", "Remove them, with all that they carry").Asked(),
		},
		Move: func(c *command.Context) engine.Move {
			return cortex.Cast{Name: c.Text("name"), Remove: c.Bool("remove")}
		},
	},
	{
		Path: "cortex doom", Who: command.GM,
		Help:    "Change the doom pool",
		Example: "action:add dice:d8",
		Options: []command.Option{
			command.Choice("action", "Add dice, remove them, or step them up", cortex.AddDoom, cortex.RemoveDoom, cortex.StepDoom),
			command.Text("dice", "Which dice, such as d8 or 2d6"),
		},
		Move: func(c *command.Context) engine.Move {
			return cortex.Doom{Action: cortex.DoomAction(c.Text("action")), Dice: c.Text("dice")}
		},
	},
}
