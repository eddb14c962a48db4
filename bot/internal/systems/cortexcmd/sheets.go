package cortexcmd

import (
	"tribo/bot/internal/command"
	"tribo/bot/internal/ui"
	"tribo/engine"
	"tribo/engine/cortex"
)

var sheetCommands = []*command.Command{
	{
		Path: "cortex resource", Who: command.Owner,
		Help:    "Give a character or an NPC a resource, or rate one anew",
		Example: "name:Fixer dice:3d6 kind:extra tags:Crime, Politics",
		Options: []command.Option{
			command.Name("name", "What it is called"),
			command.Name("dice", "Dice of one size, such as 3d6"),
			command.Choice("kind", "What kind of resource", cortex.ResourceKinds()...),
			command.Text("tags", "None, or two, as Crime, Politics").Many().Asked(),
			on("Whose it is; by default yours").Picked().Among(func(c *command.Context, item ui.Item) bool {
				return item.ID != 0 && changeable(c.View, cortex.HolderID(item.ID))
			}),
		},
		Move: func(c *command.Context) engine.Move {
			return cortex.Equip{Name: c.Text("name"), Dice: c.Text("dice"), Kind: c.Text("kind"), Tags: c.List("tags"), On: holder(c)}
		},
	},
	{
		Path: "cortex trait", Who: command.Owner,
		Help:    "Create an asset, complication or stress. On one that exists, it raises the die",
		Example: "kind:asset name:High ground die:d6 on:scene",
		Options: []command.Option{
			command.Choice("kind", "What kind of trait", cortex.Asset, cortex.Complication, cortex.Stress),
			command.Name("name", "What it is called"),
			die("die", "Its die"),
			on("A character, an NPC or the scene; by default you").Picked(),
		},
		Move: func(c *command.Context) engine.Move {
			return cortex.Attach{Kind: cortex.TraitKind(c.Text("kind")), Name: c.Text("name"), Die: c.Text("die"), On: holder(c)}
		},
	},
	{
		Path: "cortex step", Who: command.Owner,
		Help:    "Step a trait up or down. Below d4 it is cleared",
		Example: "name:Pinned by:-1",
		Options: []command.Option{
			command.Pick("name", "Which trait", "trait", carried(false)),
			command.Number("by", "Steps up, or with a minus sign down", -engine.MaxAmount, engine.MaxAmount),
			on("Whose it is; by default yours").Optional().Omitted(),
		},
		Move: func(c *command.Context) engine.Move { return cortex.Step{Trait: c.Pick("name").ID, By: c.Int("by")} },
	},
	{
		Path: "cortex clear", Who: command.Owner,
		Help:    "Remove a trait or a resource",
		Example: "name:High ground on:scene",
		Options: []command.Option{
			command.Pick("name", "Which trait or resource", "trait or resource", carried(true)),
			on("Whose it is; by default yours").Optional().Omitted(),
		},
		Move: func(c *command.Context) engine.Move { return cortex.Clear{ID: c.Pick("name").ID} },
	},
	{
		Path: "cortex show", Shareable: true,
		Help:    "List every trait, resource and NPC",
		Options: []command.Option{command.Page},
		Show: func(c *command.Context) (ui.Reply, error) {
			return c.Paged(ui.Reply{Title: ui.Heading(c.Game), Lines: ui.Flatten(tracker(c.View)...)}, ui.Press("", "cortex show"))
		},
	},
}
