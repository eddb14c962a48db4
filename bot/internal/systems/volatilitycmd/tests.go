package volatilitycmd

import (
	"tribo/bot/internal/ui"
	"tribo/engine"
	"tribo/engine/volatility"
)

var attemptOptions = []ui.Option{
	potentialOption("Which Potential is tested", always),
	ui.Flag("proficient", "Proficient in the Skill: 1 die").Asked(),
	ui.Flag("domain", "One or more of your Domains apply: 1 die").Asked(),
	ui.Number("knacks", "How many Knacks apply: 1 die each", 0, engine.MaxPool).Asked(),
	ui.Number("extra", "Dice from other abilities. Help is added for you", 0, engine.MaxPool).Asked(),
	ui.Choice("risk", "Uncertain, the default, costs no dice; risky 1, dire 2, desperate 3", volatility.Risks()...).Picked(),
	ui.Text("for", "What you are trying").Asked(),
}

func attempt(c *ui.Call) volatility.Attempt {
	return volatility.Attempt{
		Potential: potential(c), Proficient: c.Bool("proficient"), Domain: c.Bool("domain"),
		Knacks: c.Int("knacks"), Extra: c.Int("extra"), Risk: volatility.Risk(c.Text("risk")),
	}
}

var testCommands = []*ui.Command{
	{
		Path: "volatility potential", Who: ui.Player,
		Help:    "Set up or correct a Potential. What you leave out stays as it is",
		Example: "name:wit score:8 die:d6",
		Options: []ui.Option{
			ui.Choice("name", "Which Potential", volatility.Names()...),
			ui.Number("score", "From 1 to 19", 1, volatility.MaxScore),
			sizeOption().Asked(),
			ui.Number("stress", "Its Stress; 0 at first", 0, volatility.MaxScore).Asked(),
			ui.Number("spent", "Its spent Resistance; 0 at first", 0, volatility.MaxScore).Asked(),
		},
		Move: func(c *ui.Call) engine.Move {
			return volatility.SetPotential{
				Name: volatility.Name(c.Text("name")), Score: c.Int("score"), Die: size(c),
				Stress: given(c, "stress"), Spent: given(c, "spent"),
			}
		},
	},
	{
		Path: "volatility test", Who: ui.Player,
		Help:    "Roll a Test: the d20, then your Volatility pool",
		Example: "potential:wit proficient:True risk:risky for:read the runes",
		Options: attemptOptions,
		Move:    func(c *ui.Call) engine.Move { return volatility.Test{Attempt: attempt(c), For: c.Text("for")} },
	},
	{
		Path: "volatility odds", Who: ui.Player, Shareable: true,
		Help:    "The exact chance of each level of a Test, with your Stress, Perks and Help",
		Example: "potential:wit proficient:True knacks:1",
		Options: attemptOptions,
		Show:    showOdds,
	},
	{
		Path: "volatility choose", Who: ui.Owner,
		Help:    "Use or decline the Spite or Burn that holds your Test open",
		Example: "use:True",
		Options: []ui.Option{ui.Flag("use", "True uses the Perk, and False declines it").Required(), ui.Ref("window")},
		Move: func(c *ui.Call) engine.Move {
			return volatility.Choose{Window: c.Int("window"), Use: c.Bool("use")}
		},
	},
	{
		Path: "volatility assist", Who: ui.Player,
		Help:    "Take the Help Action: 1 more die in another character's next Test",
		Example: "target:Mara intention:holds the lamp",
		Options: []ui.Option{ui.CharacterAmong("target", "Whom you help", helpable), ui.Text("intention", "How you help")},
		Move: func(c *ui.Call) engine.Move {
			return volatility.Assist{Target: c.Character("target"), Intention: c.Text("intention")}
		},
	},
	{
		Path: "volatility stress", Who: ui.Player,
		Help:    "Add or remove Stress. More than the track holds causes Fallout",
		Example: "potential:wit amount:-2",
		Options: trackOptions("Stress to add. A negative number removes it"),
		Move: func(c *ui.Call) engine.Move {
			return volatility.Stress{Potential: potential(c), Amount: c.Int("amount")}
		},
	},
	{
		Path: "volatility resist", Who: ui.Player,
		Help:    "Spend Resistance, or get it back",
		Example: "potential:nerve amount:1",
		Options: trackOptions("Resistance to spend. A negative number returns it"),
		Move: func(c *ui.Call) engine.Move {
			return volatility.Resist{Potential: potential(c), Amount: c.Int("amount")}
		},
	},
}

func trackOptions(help string) []ui.Option {
	return []ui.Option{
		potentialOption("Which Potential's track", always),
		ui.Number("amount", help, -engine.MaxAmount, engine.MaxAmount),
	}
}

func helpable(c *ui.Call, who *engine.Character) bool {
	return ui.Others(c, who) && volatility.SheetOf(c.Game, who.ID).Help == nil
}
