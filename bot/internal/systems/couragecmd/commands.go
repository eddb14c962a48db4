package couragecmd

import (
	"tribo/bot/internal/command"
	"tribo/engine"
	"tribo/engine/courage"
)

var commands = []*command.Command{
	{
		Path: "courage test", Who: command.PlayerOrGM,
		Help:    "Make a Test: your highest die plus your skill",
		Example: "dice:3 skill:3 difficulty:7 for:punch the assassin",
		Options: []command.Option{
			command.Number("dice", "How many dice", 1, engine.MaxPool),
			command.Number("skill", "What you add to the highest", 0, engine.MaxAmount),
			command.Number("difficulty", "The total to reach", 0, engine.MaxAmount).Asked(),
			command.Number("courage", "Points to put in now: the first buys a Drama Die, each other adds 1", 0, courage.MaxSpent).Asked().Offering(stakes),
			command.Text("for", "What you are trying").Asked(),
		},
		Move: func(c *command.Context) engine.Move {
			roll := courage.Roll{Dice: c.Int("dice"), Skill: c.Int("skill"), Courage: c.Int("courage"), For: c.Text("for")}
			if difficulty := c.Int("difficulty"); c.Has("difficulty") {
				roll.Difficulty = &difficulty
			}
			return roll
		},
	},
	{
		Path: "courage push", Who: command.PlayerOrGM,
		Help:    "Add Courage to your latest Test in this scene, up to 3 in all",
		Example: "points:1 for:a surge of anger",
		Options: []command.Option{
			command.Number("points", "The first in a Test buys a Drama Die, and each other adds 1", 1, courage.MaxSpent),
			command.Text("for", "How it shows in the story").Optional(),
			command.Ref("shown"),
		},
		Move: func(c *command.Context) engine.Move {
			return courage.Push{Shown: c.Int("shown"), Points: c.Int("points"), For: c.Text("for")}
		},
	},
	{
		Path: "courage spend", Who: command.PlayerOrGM,
		Help:    "Buy an effect from the menu, with Courage or the Narrator's Disaster Points",
		Example: "effect:props points:2 for:the car keys are in the visor",
		Options: []command.Option{
			command.Pick("effect", "What you buy", "effect", menu).Among(affordable).First().Adapted(withPurse),
			command.Amount("points", "Only to pay more for props, slow-motion or take-that").Asked().Offering(prices).Adapted(withPurse),
			command.Text("for", "How it happens. Without this, the Narrator may add a complication").Asked(),
		},
		Warning: func(c *command.Context) string {
			if c.Pick("effect").Name != "dream" || c.As == courage.Narrator {
				return ""
			}
			return "Dream Sequence lowers your maximum Courage by 2, for good."
		},
		Move: func(c *command.Context) engine.Move {
			return courage.Spend{Effect: c.Pick("effect").Name, Points: c.Int("points"), For: c.Text("for")}
		},
	},
	{
		Path: "courage disaster", Who: command.GM, Title: "Disaster Dice",
		Help:    "Put Disaster Dice on a character's next Test, for 1 Disaster Point each",
		Example: "target:Ratchet dice:2",
		Options: []command.Option{
			command.CharacterAmong("target", "Whose next Test", func(c *command.Context, who *engine.Character) bool {
				return len(courage.Of(c.Game).Members[who.ID].DisasterDice) < courage.MaxDisasterDice
			}),
			command.Number("dice", "How many; a Test has 2 at most", 1, courage.MaxDisasterDice).Offering(disasterDice).Adapted(withPurse),
		},
		Move: func(c *command.Context) engine.Move {
			return courage.Menace{Target: c.Character("target"), Dice: c.Int("dice")}
		},
	},
	{
		Path: "courage award", Who: command.GM,
		Help:    "Give characters Courage, up to their maximum",
		Example: "to:Kar points:2 for:held the line",
		Options: []command.Option{
			command.Several("to", "One or more characters, or everyone").Labelled("Who has earned it").Among(hasRoom),
			command.Amount("points", "How much each gets; 1 by default").Asked(),
			command.Text("for", "What they did").Asked(),
		},
		Move: func(c *command.Context) engine.Move {
			return courage.Award{Several: new(c.Several("to")), Points: c.IntOr("points", 1), For: c.Text("for")}
		},
	},
	{
		Path: "courage quote", Who: command.Player,
		Help:    "Offer a line to the table. If it is found worthy, earn 1 Courage, once an episode",
		Example: "line:I am an engineer, not a ladder.",
		Options: []command.Option{command.Text("line", "What your character said")},
		Move:    func(c *command.Context) engine.Move { return courage.Quip{Line: c.Text("line")} },
	},
	{
		Path: "courage worthy", ButtonOnly: true, Options: []command.Option{command.Ref("quote")},
		Move: func(c *command.Context) engine.Move {
			applause := courage.Applaud{Quote: c.Int("quote")}
			for _, who := range c.Mine() {
				applause.Characters = append(applause.Characters, who.ID)
			}
			return applause
		},
	},
	{
		Path: "courage maximum", Who: command.GM,
		Help:    "Set a character's maximum Courage. Added points come filled",
		Example: "character:Tusk size:4",
		Options: []command.Option{command.Character("character", "Whose maximum"), command.Number("size", "The new maximum", 0, engine.MaxAmount)},
		Move: func(c *command.Context) engine.Move {
			return courage.SetMaximum{Character: c.Character("character"), Size: c.Int("size")}
		},
	},
	{
		Path: "courage refill", Who: command.GM, ButtonOnly: true, Options: []command.Option{command.Ref("act")},
		Move: func(c *command.Context) engine.Move { return courage.Refill{Act: c.Int("act")} },
	},
	{
		Path: "courage episode", Who: command.GM,
		Help: "Begin an episode: full Courage, 3 Disaster Points a character, and fresh quotes",
		Warning: func(*command.Context) string {
			return "A new episode resets everyone's points, and no veto takes it back."
		},
		Move: func(*command.Context) engine.Move { return courage.NewEpisode{} },
	},
}
