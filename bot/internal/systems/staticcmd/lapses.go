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
}

// The options that describe a lapse.
var (
	lapseOption     = command.Pick("lapse", "What kind of lapse", "lapse", catalogue)
	costOption      = command.Amount("cost", "A cost of your own: 1 minor, 2 most, 4 serious, 6 egregious").Optional()
	modifiersOption = command.Text("modifiers", "The lapse's own, such as accident, or a number from -2 to +2").Many().Asked().
			Labelled("Circumstances").Noting("What makes it better or worse. Tick at most one of the excused and worse boxes")
	victimsOption = command.CharacterAmong("victims", "Members who are owed Compensation, with commas between", notOffender).Many().Asked()
	storyOption   = command.Text("for", "What happened").Asked().Labelled("The story")
)

var lapseCommands = []*command.Command{
	{
		Path: "static stray", Who: command.Owner, Title: "A lapse",
		Help:    "Charge a lapse: your own, or for a GM anyone's",
		Example: "character:Vex lapse:harming-minor modifiers:accident victims:Moth",
		Options: []command.Option{
			command.CharacterAmong("character", "Who strayed", command.Controlled).Labelled("Offender"),
			lapseOption.Picked(),
			costOption,
			modifiersOption.Hinting(func(c *command.Context, typed string) []ui.Item { return command.Matching(modifiers(c), typed) }).Offering(modifiers),
			victimsOption.Adapted(func(c *command.Context, o command.Option) command.Option { return askingVictims(o, family(c)) }),
			storyOption,
			command.Flag("secret", "Seal it until the cohort finds out").Asked(),
			command.Scene,
		},
		Move: func(c *command.Context) engine.Move {
			m := stray(c, c.Character("character"))
			m.Secret = c.Bool("secret")
			return m
		},
	},
	{
		Path: "static reveal", Who: command.Owner,
		Help:    "Charge a sealed lapse, now that the cohort knows: your own, or for a GM anyone's",
		Example: "character:Vex",
		Options: sealedLapseOptions,
		Move: func(c *command.Context) engine.Move {
			return static.Reveal{Character: c.Character("character"), Lapse: c.Pick("lapse").ID}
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
		Options: []command.Option{command.CharacterAmong("character", "Whose lapse", strayed), command.Price("amount", "How much Static").Adapted(notingUncovered), command.Ref("entry")},
		Move: func(c *command.Context) engine.Move {
			return static.Cover{Character: c.Character("character"), Entry: c.Int("entry"), Amount: c.Int("amount")}
		},
	},
}

func strayed(c *command.Context, who *engine.Character) bool {
	return who.ID != c.As && static.Of(c.Game).Members[who.ID].Lapse != 0
}

func stray(c *command.Context, offender engine.CharacterID) static.Stray {
	return static.Stray{
		Character: offender, Lapse: c.Pick("lapse").Name, Cost: c.Int("cost"),
		Modifiers: c.List("modifiers"), Victims: c.Characters("victims"), For: c.Text("for"),
	}
}

func notOffender(c *command.Context, who *engine.Character) bool {
	return who.ID != c.Character("character")
}

func askingVictims(o command.Option, f static.Family) command.Option {
	o = o.Noting("Each is paid half the price as Compensation")
	if f.Harms() {
		return o.Picked()
	}
	return o
}

func catalogue(*command.Context) (items []ui.Item) {
	for _, family := range static.Catalogue() {
		items = append(items, lapseItems(family)...)
	}
	return items
}

func lapseItems(family static.Family) (items []ui.Item) {
	for _, lapse := range family.Lapses {
		name := static.LapseName(lapse.Key)
		items = append(items, ui.Item{
			Name: lapse.Key, Also: []string{strings.ReplaceAll(lapse.Key, "-", " "), name}, Family: family.Name(),
			Label: fmt.Sprintf("%s (%d)", name, lapse.Cost), About: engine.Capital(lapse.Meaning),
		})
	}
	return items
}

// family is that of the lapse that has been named, or the one picked on the way there.
func family(c *command.Context) static.Family {
	name := c.Family("lapse")
	for _, family := range static.Catalogue() {
		if family.Name() == name {
			return family
		}
	}
	return static.Family{}
}

func modifiers(c *command.Context) []ui.Item { return modifierItems(family(c)) }

func modifierItems(family static.Family) (items []ui.Item) {
	for _, m := range family.Modifiers {
		label := fmt.Sprintf("%s (%s)", engine.Capital(m.Name()), ui.Signed(m.Cost))
		items = append(items, ui.Item{Name: m.Key, Label: label, About: engine.Capital(m.Meaning)})
	}
	return append(items,
		ui.Item{Name: "-2", Label: "Much excused (−2)"}, ui.Item{Name: "-1", Label: "Partly excused (−1)"},
		ui.Item{Name: "+1", Label: "Worse (+1)"}, ui.Item{Name: "+2", Label: "Much worse (+2)"})
}

func notingUncovered(c *command.Context, o command.Option) command.Option {
	e, err := c.Game.Entry(c.Journal, c.Int("entry"))
	if err != nil {
		return o
	}
	s, err := static.StandingOf(c.Game, c.Journal, e)
	if s == nil || err != nil {
		return o
	}
	return o.Noting("%d is left to cover. You have %d Static free", s.Compensation-s.Covered, free(c))
}

// sealedLapses lists those of the character named, and to an outsider none.
func sealedLapses(c *command.Context) []ui.Item { return sealedLapsesOf(c, c.Character("character")) }

func sealedLapsesOf(c *command.Context, id engine.CharacterID) (items []ui.Item) {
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
