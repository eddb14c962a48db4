package staticcmd

import (
	"strconv"

	"tribo/bot/internal/command"
	"tribo/bot/internal/ui"
	"tribo/engine"
	"tribo/engine/static"
)

var orderOptions = []command.Option{
	proposal("The proposal that you back").Among(running),
	command.Number("up_to", "The most that you would bid on it in all; 0 by default", 0, engine.MaxStandingOrder).Asked(),
	command.Number("invest", "What you invest beyond your bid if it wins; 0 by default", 0, engine.MaxAmount).Asked(),
	command.Name("otherwise", "If another wins: pass (the default), dissent, touchstone, or a number to invest").Hinting(fallbacks).Asked(),
}

var orderCommands = []*command.Command{
	{
		Path: "op orders", Who: command.Player,
		Help:    "Say it all in one visit, in private: what you back, bid and invest. Tribo plays it for you",
		Example: "proposal:A up_to:3 invest:1 otherwise:dissent",
		Options: orderOptions,
		Move:    func(c *command.Context) engine.Move { return static.GiveOrders{Wishes: wishes(c)} },
	},
	{
		Path: "op call", ButtonOnly: true, Who: command.Player,
		Options: orderOptions,
		Move: func(c *command.Context) engine.Move {
			orders := wishes(c)
			return static.CallQuestion{Proposal: orders.Proposal, Amount: 1, Orders: &orders}
		},
	},
	{
		Path: "op keep", ButtonOnly: true, Who: command.Player, While: newestProposal,
		Move: func(*command.Context) engine.Move { return static.KeepOrders{} },
	},
}

func wishes(c *command.Context) static.Wishes {
	return static.Wishes{Proposal: proposalID(c), UpTo: c.Int("up_to"), Invest: c.Int("invest"), Otherwise: fallback(c)}
}

func fallback(c *command.Context) static.Fallback {
	text := c.Text("otherwise")
	switch engine.Keyword(text) {
	case "", "pass":
		return static.Fallback{}
	case "dissent":
		return static.Fallback{Dissent: true}
	case "touchstone":
		return static.Fallback{Dissent: true, Touchstone: true}
	}
	n, err := strconv.Atoi(text)
	if err != nil {
		c.Fail(engine.Refuse("The option otherwise is pass, dissent, touchstone, or a number to invest, not “%s”.", text))
	}
	return static.Fallback{Invest: n}
}

func fallbacks(_ *command.Context, typed string) []ui.Item {
	items := []ui.Item{
		{Name: "pass", Label: "Pass"},
		{Name: "dissent", Label: "Dissent, for 1 Static"},
		{Name: "touchstone", Label: "Dissent for a Touchstone, for free"},
	}
	for n := range 5 {
		items = append(items, ui.Item{Name: strconv.Itoa(n + 1), Label: "Invest " + strconv.Itoa(n+1)})
	}
	return command.Matching(items, typed)
}

// newestProposal keeps an old button from confirming orders against a proposal made since.
func newestProposal(g *engine.Game) int { return static.Of(g).Newest() }
