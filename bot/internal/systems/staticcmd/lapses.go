package staticcmd

import (
	"fmt"
	"strings"

	"tribo/bot/internal/command"
	"tribo/bot/internal/ui"
	"tribo/engine"
	"tribo/engine/static"
)

var sealedLapseOptions = []command.Option{
	command.CharacterAmong("character", "Whose lapse", command.Controlled),
	command.Pick("lapse", "Which sealed lapse; the oldest by default", "sealed lapse", sealedLapses).Picked(),
	accusationRef,
}

var lapseCommands = []*command.Command{
	{
		Path: "static stray", Who: command.Owner,
		Help:    "Charge a lapse: your own, or for a GM anyone's",
		Example: "character:Vex lapse:harming-minor modifiers:accident victims:Moth",
		Options: []command.Option{
			command.CharacterAmong("character", "Who strayed", command.Controlled),
			command.Pick("lapse", "What kind of lapse", "lapse", catalogue).Picked(),
			command.Amount("cost", "A cost of your own: 1 minor, 2 most, 4 serious, 6 egregious").Optional(),
			command.Text("modifiers", "The lapse's own, such as accident, or a number from -2 to +2").Many().Hinting(modifiers).Asked(),
			command.Character("victims", "Members who are owed Compensation, with commas between").Many().Asked(),
			command.Text("for", "What happened").Asked(),
			command.Flag("secret", "Seal it until the cohort finds out").Asked(),
			command.Scene,
			accusationRef,
		},
		Move: func(c *command.Context) engine.Move {
			return static.Stray{
				Character: c.Character("character"), Lapse: c.Pick("lapse").Name, Cost: c.Int("cost"),
				Modifiers: c.List("modifiers"), Victims: c.Characters("victims"), For: c.Text("for"), Secret: c.Bool("secret"),
				Accusation: c.Int("accusation"),
			}
		},
	},
	{
		Path: "static reveal", Who: command.Owner,
		Help:    "Charge a sealed lapse, now that the cohort knows: your own, or for a GM anyone's",
		Example: "character:Vex",
		Options: sealedLapseOptions,
		Move: func(c *command.Context) engine.Move {
			return static.Reveal{Character: c.Character("character"), Lapse: c.Pick("lapse").ID, Accusation: c.Int("accusation")}
		},
	},
	{
		Path: "static dismiss", Who: command.GM,
		Help:    "Drop a sealed lapse that will never come out",
		Example: "character:Vex",
		Options: sealedLapseOptions,
		Move: func(c *command.Context) engine.Move {
			return static.Dismiss{Character: c.Character("character"), Lapse: c.Pick("lapse").ID}
		},
	},
	{
		Path: "static forgive", Who: command.Player,
		Help:    "Forgive a member's latest lapse. With half the others, the discharge comes back",
		Example: "character:Vex",
		Options: []command.Option{command.CharacterAmong("character", "Whose lapse", strayed), command.Ref("entry")},
		Move: func(c *command.Context) engine.Move {
			return static.Forgive{Character: c.Character("character"), Entry: c.Int("entry")}
		},
	},
	{
		Path: "static cover", Who: command.Player,
		Help:    "Pay a member back for the Compensation on their latest lapse",
		Example: "character:Vex amount:1",
		Options: []command.Option{command.CharacterAmong("character", "Whose lapse", strayed), command.Price("amount", "How much Static"), command.Ref("entry")},
		Move: func(c *command.Context) engine.Move {
			return static.Cover{Character: c.Character("character"), Entry: c.Int("entry"), Amount: c.Int("amount")}
		},
	},
}

func strayed(c *command.Context, who *engine.Character) bool {
	return who.ID != c.As && static.Of(c.Game).Members[who.ID].Lapse != 0
}

func catalogue(*command.Context) (items []ui.Item) {
	for _, family := range static.Catalogue() {
		for _, lapse := range family.Lapses {
			items = append(items, ui.Item{
				Name: lapse.Key, Also: []string{strings.ReplaceAll(lapse.Key, "-", " "), static.LapseName(lapse.Key)},
				Label: fmt.Sprintf("%s (%d) · %s", static.LapseName(lapse.Key), lapse.Cost, lapse.Meaning),
			})
		}
	}
	return items
}

func modifiers(c *command.Context, typed string) []ui.Item {
	var items []ui.Item
	for _, m := range static.FamilyOf(c.Pick("lapse").Name).Modifiers {
		items = append(items, ui.Item{Name: m.Key})
	}
	for _, number := range []string{"-2", "-1", "+1", "+2"} {
		items = append(items, ui.Item{Name: number})
	}
	return command.Matching(items, typed)
}

// sealedLapses lists those of the character named, and to an outsider none.
func sealedLapses(c *command.Context) (items []ui.Item) {
	id := c.Character("character")
	if !c.Game.Privy(c.User, id) {
		return nil
	}
	sealed, err := static.SealedLapses(c.Game, id)
	c.Fail(err)
	for i, kept := range sealed {
		item := ui.Item{ID: kept.ID, Name: kept.Data.Name, Label: describeLapse(kept.Data.Working, kept.Data.For), Also: []string{fmt.Sprint(i + 1), kept.Data.For}}
		items = append(items, item)
	}
	return items
}

func describeLapse(name, story string) string {
	if story == "" {
		return name
	}
	return fmt.Sprintf("%s · “%s”", name, engine.Shorten(story, 100))
}
