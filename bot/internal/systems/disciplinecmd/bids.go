package disciplinecmd

import (
	"fmt"
	"slices"
	"strconv"

	"tribo/bot/internal/command"
	"tribo/bot/internal/ui"
	"tribo/engine"
	"tribo/engine/discipline"
)

func count(name, help string) command.Option { return command.Number(name, help, 0, engine.MaxAmount) }

// The options of either side of a bid, the likeliest first.
var (
	spend = count("spend", "How much Discipline").Adapted(func(c *command.Context, o command.Option) command.Option {
		if c.As == 0 {
			return o
		}
		return o.Noting("%s has %d Discipline", c.Game.Character(c.As), discipline.Spendable(c.Game, c.User, c.As))
	})
	circumstances = []command.Option{
		command.Text("for", "What you are trying").Asked(),
		count("advantages", "From the story; Tribo adds the rest").Asked(),
		count("disadvantages", "From the story").Asked(),
		command.Text("describe", "A few vivid sentences, for 1 advantage").Asked(),
		count("banked", "How many banked advantages to spend").Asked().Labelled("Banked advantages").Offering(bank),
	}
	stunt     = command.Flag("stunt", "Pay double cost, to earn a benefit")
	windowRef = command.Ref("window")
)

func bank(c *command.Context) (items []ui.Item) {
	const mostOffered = 10
	held := c.Game.Balance(engine.Account{Owner: c.As, Currency: discipline.Banked})
	for n := 1; n <= min(held, mostOffered); n++ {
		items = append(items, ui.Item{Name: strconv.Itoa(n), Label: fmt.Sprintf("%d of %d", n, held)})
	}
	return items
}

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
		Path: "discipline bid", Who: command.Player, Title: "Make a bid",
		Help:    "Spend Discipline to beat a target or, under seal, another character",
		Example: "spend:10 target:9 advantages:1 for:climb the wall",
		Options: slices.Concat(
			[]command.Option{
				spend,
				count("target", "The number to exceed, in a fixed bid").Picked(),
				command.CharacterAmong("against", "For an opposed bid: who must answer", command.Others).Picked().Noting("Who must answer"),
			},
			circumstances,
			[]command.Option{
				stunt.Asked(),
				command.Text("discover", "A character or piece of gear whose complications a win reveals").Hinting(publicSubjects).Asked(),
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
		Options: []command.Option{command.CharacterAmong("character", "Who bids?", command.Controlled), command.Ref("banked"), stunt.Omitted()},
	},
	{
		Path: "discipline answer", Who: command.Player,
		Help:    "Answer a sealed bid against you, which opens both. You win a tie",
		Example: "spend:20 advantages:1",
		Options: slices.Concat([]command.Option{spend}, circumstances, []command.Option{stunt, windowRef}),
		Move: func(c *command.Context) engine.Move {
			return discipline.Answer{Window: c.Int("window"), Terms: terms(c), For: c.Text("for")}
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

// bids are the two ways to begin a bid.
func bids(g *engine.Game, as engine.CharacterID) []ui.Button {
	var c ui.Panel
	c.Offer(true, ui.Press("Fixed bid", "discipline bid").As(as).With("against", "").Primary())
	c.Offer(len(g.Cast()) > 1, ui.Press("Opposed bid", "discipline bid").As(as).With("target", "").Primary())
	return c.Buttons
}

// prepare answers the first release's button for a bid.
func prepare(c *command.Context) (ui.Reply, error) {
	who, err := c.Game.Controlled(c.User, c.Character("character"))
	if err != nil {
		return ui.Reply{}, err
	}
	return ui.Reply{Lines: []ui.Markup{ui.Format("Which kind of bid does %s make?", who)}, Buttons: bids(c.Game, who.ID)}, nil
}
