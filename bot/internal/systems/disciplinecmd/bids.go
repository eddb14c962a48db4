package disciplinecmd

import (
	"fmt"
	"slices"

	"tribo/bot/internal/command"
	"tribo/bot/internal/ui"
	"tribo/engine"
	"tribo/engine/discipline"
)

func count(name, help string) command.Option { return command.Number(name, help, 0, engine.MaxAmount) }

// The options of either side of a bid.
var (
	spend    = count("spend", "How much Discipline")
	odds     = []command.Option{count("advantages", "From the story; Tribo adds the rest").Asked(), count("disadvantages", "From the story").Asked()}
	banked   = count("banked", "How many banked advantages to spend")
	flourish = []command.Option{
		command.Flag("stunt", "Pay double cost, to earn a benefit"),
		command.Text("describe", "A few vivid sentences, for 1 advantage").Asked(),
	}
	windowRef = command.Ref("window")
)

func terms(c *command.Context) discipline.Terms {
	return discipline.Terms{
		Spend: c.Int("spend"), Advantages: c.Int("advantages"), Disadvantages: c.Int("disadvantages"),
		Banked: c.Int("banked"), Stunt: c.Bool("stunt"), Describe: c.Text("describe"),
	}
}

// given returns a number for which 0 differs from leaving it out.
func given(c *command.Context, name string) *int {
	if n := c.Int(name); c.Has(name) {
		return &n
	}
	return nil
}

var bidCommands = []*command.Command{
	{
		Path: "discipline bid", Who: command.Player,
		Help:    "Spend Discipline to beat a target or, under seal, another character",
		Example: "spend:10 target:9 advantages:1 for:climb the wall",
		Options: slices.Concat(
			[]command.Option{
				spend,
				count("target", "For a fixed bid: the number to exceed").Picked(),
				command.CharacterAmong("against", "For an opposed bid: who must answer", command.Others).Picked(),
			},
			odds, []command.Option{banked.Optional()}, flourish,
			[]command.Option{
				command.Text("discover", "A character or piece of gear whose complications a win reveals").Hinting(publicSubjects).Asked(),
				command.Text("for", "What you are trying").Optional(),
			},
		),
		Move: func(c *command.Context) engine.Move {
			return discipline.MakeBid{
				Terms: terms(c), Target: given(c, "target"), Against: c.Character("against"),
				Discover: c.Text("discover"), For: c.Text("for"),
			}
		},
	},
	{
		Path: "discipline prepare", ButtonOnly: true, Show: prepare,
		Options: []command.Option{command.CharacterAmong("character", "Who bids?", command.Controlled), command.Ref("banked"), command.Flag("stunt", "")},
	},
	{
		Path: "discipline answer", Who: command.Player,
		Help:    "Answer a sealed bid against you, which opens both. You win a tie",
		Example: "spend:20 advantages:1",
		Options: slices.Concat([]command.Option{spend}, odds, []command.Option{banked.Asked()}, flourish, []command.Option{windowRef}),
		Move: func(c *command.Context) engine.Move {
			return discipline.Answer{Window: c.Int("window"), Terms: terms(c)}
		},
	},
	{
		Path: "discipline flashback", Who: command.Player,
		Help:    "Turn a loss that is still open, with a memory",
		Example: "scene:The orchard wall, aged nine.",
		Options: []command.Option{command.Text("scene", "The memory, in a few sentences"), windowRef},
		Move: func(c *command.Context) engine.Move {
			return discipline.Flashback{Window: c.Int("window"), Scene: c.Text("scene")}
		},
	},
	{
		Path: "discipline accept", Who: command.Player,
		Help:    "Let a loss stand, with no flashback",
		Options: []command.Option{windowRef},
		Move:    func(c *command.Context) engine.Move { return discipline.Accept{Window: c.Int("window")} },
	},
	{
		Path: "discipline sacrifice", Who: command.Player,
		Help:    "Lose a bid on purpose, for a benefit: the one you must answer, or else any",
		Example: "for:steps into the blow",
		Options: []command.Option{command.Text("for", "What you lose, and how").Asked(), windowRef},
		Move: func(c *command.Context) engine.Move {
			return discipline.Sacrifice{Window: given(c, "window"), For: c.Text("for")}
		},
	},
	{
		Path: "discipline pool", Who: command.Player,
		Help:    "Set and fill your Discipline. It is 300 until set",
		Example: "size:240",
		Options: []command.Option{count("size", "Your Discipline when full")},
		Move:    func(c *command.Context) engine.Move { return discipline.SetPool{Size: c.Int("size")} },
	},
}

// prepare settles by buttons the parts of a bid that its form has no room for.
func prepare(c *command.Context) (ui.Reply, error) {
	who, err := c.Game.Controlled(c.User, c.Character("character"))
	if err != nil {
		return ui.Reply{}, err
	}
	bank := c.Game.Balance(who.Account(discipline.Banked))
	spent, stunt := min(c.Int("banked"), bank), c.Bool("stunt")
	with := func(b ui.Button, spent int, stunt bool) ui.Button {
		if stunt {
			b = b.With("stunt", "yes")
		}
		return b.Number("banked", spent)
	}
	bid := func(label string) ui.Button { return with(ui.Press(label, "discipline bid").As(who.ID), spent, stunt) }
	again := func(label string) ui.Button {
		return ui.Press(label, "discipline prepare").Character("character", who.ID)
	}

	var card ui.Panel
	card.Say("%s can spend %d Discipline.", who, c.Game.Free(who.Account(discipline.Discipline)))
	card.Offer(true, bid("Fixed bid").With("against", "").With("discover", "").Primary())
	card.Offer(len(c.Game.Members()) > 1, bid("Opposed bid").With("target", "").Primary())
	card.Offer(true, bid("Discover").With("against", "").With("describe", ""))
	if bank > 0 {
		card.Say("This bid spends %d of %s.", spent, engine.Count(bank, "banked advantage", "banked advantages"))
		next := (spent + 1) % (bank + 1)
		card.Offer(true, with(again(fmt.Sprint("Spend ", next, " banked")), next, stunt))
	}
	if stunt {
		card.Say("It is a stunt: double cost, for a benefit.")
		card.Offer(true, with(again("No stunt"), spent, false))
	} else {
		card.Offer(true, with(again("Make it a stunt"), spent, true))
	}
	return ui.Reply{Lines: card.Lines, Buttons: card.Buttons, Replace: c.Has("banked")}, nil
}
