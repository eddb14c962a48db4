package staticcmd

import (
	"slices"

	"tribo/bot/internal/ui"
	"tribo/engine"
	"tribo/engine/static"
)

var operationCommands = []*ui.Command{
	{
		Path: "op boost", Who: ui.Owner, While: operation,
		Help:    "Spend 1 from the pool on Willpower: your own if Invested, anyone's if you lead",
		Example: "character:Moth kind:resistance",
		Options: []ui.Option{
			ui.Character("character", "Whose Willpower").Picked(),
			ui.Choice("kind", "What it buys: +5 dice, or +3 resistance", "dice", "resistance").Picked(),
		},
		Move: func(c *ui.Call) engine.Move {
			return static.Boost{Character: c.Character("character"), Resistance: c.Text("kind") == "resistance"}
		},
	},
	{
		Path: "op allow", Who: ui.Owner, While: operation,
		Help:    "Leader: let any member boost without asking you",
		Example: "keep:2",
		Options: []ui.Option{ui.Number("keep", "How much must stay in the pool", 0, engine.MaxAmount)},
		Move:    func(c *ui.Call) engine.Move { return static.Allow{Keep: c.Int("keep")} },
	},
	{
		Path: "op predict", Who: ui.Player, While: operation,
		Help:    "Dissenter: foresee a complication. The dissenters share one a scene",
		Example: "complication:The guard has a dog",
		Options: []ui.Option{ui.Text("complication", "What will go wrong")},
		Move:    func(c *ui.Call) engine.Move { return static.Predict{Complication: c.Text("complication")} },
	},
	{
		Path: "op twist", Who: ui.GM, While: operation,
		Help:    "A complication arises: a Beat for each dissenter",
		Example: "predicted_by:Moth",
		Options: []ui.Option{ui.CharacterAmong("predicted_by", "The dissenter who foresaw it", predicted).Optional()},
		Move:    func(c *ui.Call) engine.Move { return static.Twist{PredictedBy: c.Character("predicted_by")} },
	},
	{
		Path: "op blunder", Who: ui.GM, While: operation,
		Help: "A member failed their part: a Beat for the leader",
		Move: func(*ui.Call) engine.Move { return static.Blunder{} },
	},
	{
		Path: "op loss", Who: ui.GM, While: operation,
		Help: "Something significant is lost, which rules out aborting",
		Move: func(*ui.Call) engine.Move { return static.Loss{} },
	},
	{
		Path: "op abort", Who: ui.Owner, While: operation,
		Help: "Leader: call the operation off for 1 Static, before any boost or loss",
		Move: func(*ui.Call) engine.Move { return static.Abort{} },
	},
	{
		Path: "op end", Who: ui.GM, While: operation,
		Help:    "End the operation, and settle its pool",
		Example: "outcome:success",
		Options: []ui.Option{ui.Choice("outcome", "How it went", static.Success, static.Failure, static.Inconclusive)},
		Move:    func(c *ui.Call) engine.Move { return static.End{Outcome: static.Outcome(c.Text("outcome"))} },
	},
	{
		Path: "op share", Who: ui.Owner, While: shareOut,
		Help:    "Leader: hand out the pool after a success",
		Example: "to:Moth amount:2",
		Options: []ui.Option{ui.Character("to", "Who gets a share"), ui.Amount("amount", "How much Static")},
		Move: func(c *ui.Call) engine.Move {
			return static.Share{To: c.Character("to"), Amount: c.Int("amount")}
		},
	},
	{
		Path: "op lead", Who: ui.GM, While: operation,
		Help:    "Make an investor the leader",
		Example: "character:Moth",
		Options: []ui.Option{ui.Character("character", "The new leader")},
		Move:    func(c *ui.Call) engine.Move { return static.Lead{Character: c.Character("character")} },
	},
	{
		Path: "op status", Shareable: true,
		Help:    "Show the proposals, the bids or the pool",
		Options: []ui.Option{ui.Page},
		Show:    showOperation,
	},
}

func operation(g *engine.Game) int {
	if op := static.Of(g).Operation; op != nil {
		return op.ID
	}
	return 0
}

func shareOut(g *engine.Game) int {
	if s := static.Of(g).ShareOut; s != nil {
		return s.ID
	}
	return 0
}

func predicted(c *ui.Call, who *engine.Character) bool {
	op := static.Of(c.Game).Operation
	return op != nil && slices.ContainsFunc(op.Predictions, func(p static.Prediction) bool { return p.By == who.ID })
}

func showOperation(c *ui.Call) (ui.Reply, error) {
	var waiting ui.Section
	for _, w := range c.Game.Windows {
		if w.Priority > 0 {
			waiting.Lines = append(waiting.Lines, c.Table.Awaited(c.Game, w)...)
		}
	}
	lines := ui.Flatten(append([]ui.Section{waiting}, operationSections(c.Game, engine.MaxText)...)...)
	if len(lines) == 0 {
		return ui.Say("There is no proposal or operation. Start with `/op propose`.")
	}
	return c.Paged(ui.Reply{Title: ui.Heading(c.Game), Lines: lines}, ui.Press("", "op status"))
}
