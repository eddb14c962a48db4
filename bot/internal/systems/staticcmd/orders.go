package staticcmd

import (
	"strconv"

	"tribo/bot/internal/command"
	"tribo/bot/internal/ui"
	"tribo/engine"
	"tribo/engine/static"
)

var orderOptions = []command.Option{
	proposal("The proposal that you back").Among(running).Labelled("I back").
		Adapted(asOrdered(func(w static.Wishes) string { return ui.Item{ID: w.Proposal}.Reference() })),
	command.Number("up_to", "The most that you would bid on it in all; 0 by default", 0, engine.MaxStandingOrder).Asked().Labelled("Bid up to").
		Adapted(asOrdered(func(w static.Wishes) string { return strconv.Itoa(w.UpTo) })),
	command.Number("invest", "What you invest beyond your bid if it wins; 0 by default", 0, engine.MaxAmount).Asked().Labelled("If it wins, also invest").
		Adapted(asOrdered(func(w static.Wishes) string { return strconv.Itoa(w.Invest) })),
	command.Name("otherwise", "If another wins: pass (the default), dissent, touchstone, or a number to invest").
		Hinting(func(c *command.Context, typed string) []ui.Item { return command.Matching(fallbacks(c), typed) }).
		Offering(fallbacks).Asked().Labelled("If another wins").Noting("You pass, unless you choose otherwise").
		Adapted(asOrdered(func(w static.Wishes) string { return fallbackItem(w.Otherwise).Name })),
}

// asOrdered says what the actor has to spend, and fills the form in with the orders that they have given.
func asOrdered(value func(static.Wishes) string) func(*command.Context, command.Option) command.Option {
	return func(c *command.Context, o command.Option) command.Option {
		if c.As == 0 {
			return o
		}
		if o.Name == "up_to" {
			o = o.Noting("You have %d Static free", free(c))
		}
		if o.Name == "up_to" && c.Command.ButtonOnly {
			o = o.Noting("Calling the question bids the first 1. You have %d Static free", free(c))
		}
		if orders := static.Of(c.Game).Members[c.As].Orders; orders != nil {
			o = o.Filled(value(orders.Wishes))
		}
		return o
	}
}

func free(c *command.Context) int {
	return c.Game.Free(engine.Account{Owner: c.As, Currency: static.Static})
}

var orderCommands = []*command.Command{
	{
		Path: "op orders", Who: command.Player, Admit: during(static.StepProposing, static.StepBidding, static.StepUnderway),
		Help:    "Say it all in one visit, in private: what you back, bid and invest. Tribo plays it for you",
		Example: "proposal:A up_to:3 invest:1 otherwise:dissent",
		Title:   "Give orders",
		Options: orderOptions,
		Move:    func(c *command.Context) engine.Move { return static.GiveOrders{Wishes: wishes(c)} },
	},
	{
		Path: "op call", ButtonOnly: true, Who: command.Player, Title: "Call the question", Admit: during(static.StepProposing),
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
		c.Fail(engine.Refuse("The option “otherwise” is pass, dissent, touchstone, or a number to invest, not “%s”.", text))
	}
	return static.Fallback{Invest: n}
}

// fallbacks lists what the actor could do if another proposal wins, as far as a menu goes.
func fallbacks(c *command.Context) []ui.Item {
	all := []static.Fallback{{}, {Dissent: true}, {Dissent: true, Touchstone: true}}
	const most = 20
	for n := range min(c.Game.Balance(engine.Account{Owner: c.As, Currency: static.Static}), most) {
		all = append(all, static.Fallback{Invest: n + 1})
	}
	items := make([]ui.Item, len(all))
	for i, f := range all {
		items[i] = fallbackItem(f)
	}
	return items
}

func fallbackItem(f static.Fallback) ui.Item {
	switch {
	case f.Touchstone:
		return ui.Item{Name: "touchstone", Label: "Dissent for a Touchstone, for free"}
	case f.Dissent:
		return ui.Item{Name: "dissent", Label: "Dissent, for 1 Static"}
	case f.Invest > 0:
		return ui.Item{Name: strconv.Itoa(f.Invest), Label: "Invest " + strconv.Itoa(f.Invest)}
	}
	return ui.Item{Name: "pass", Label: "Pass"}
}

// newestProposal keeps an old button from confirming orders against a proposal made since.
func newestProposal(g *engine.Game) int { return static.Of(g).Newest() }
