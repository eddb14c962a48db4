package staticcmd

import (
	"fmt"

	"tribo/bot/internal/command"
	"tribo/engine"
	"tribo/engine/static"
)

var shareCommands = []*command.Command{
	{
		Path: "op share", Who: command.Owner, While: shareOut,
		Help:    "Leader: hand out the pool after a success",
		Example: "to:Moth amount:2",
		Options: []command.Option{command.CharacterAmong("to", "Who gets a share", member), command.Amount("amount", "How much Static")},
		Move: func(c *command.Context) engine.Move {
			return static.Share{To: c.Character("to"), Amount: c.Int("amount")}
		},
	},
	{
		Path: "op distribute", ButtonOnly: true, Who: command.Owner, While: shareOut, Title: "Share",
		Fields: shareFields, Admit: admitSharer,
		Move: func(c *command.Context) engine.Move {
			var shares []static.Share
			for _, who := range c.Game.Members() {
				if n := c.Int(shareField(who)); n > 0 {
					shares = append(shares, static.Share{To: who.ID, Amount: n})
				}
			}
			return static.Distribute{Shares: shares}
		},
	},
}

func admitSharer(c *command.Context) error {
	s := static.Of(c.Game).ShareOut
	switch {
	case s == nil:
		return engine.Refuse("That pool has been shared out. /ledger history shows how.")
	case s.Leader(c.Game) == 0 && !c.IsGM():
		return engine.Refuse("That operation had no leader, so the GM shares out its pool. Ask them.")
	}
	return nil
}

func shareField(who *engine.Character) string { return fmt.Sprint("m", who.ID) }

// shareFields asks for each member's share.
func shareFields(c *command.Context) (fields []command.Option) {
	left := c.Game.Balance(engine.Pool(static.Unshared))
	for _, who := range c.Game.Members() {
		help := fmt.Sprintf("Their share of the %d left. They have %d Static", left, c.Game.Balance(who.Account(static.Static)))
		fields = append(fields, command.Number(shareField(who), help, 0, engine.MaxAmount).Asked().Labelled(who.Name))
	}
	return fields
}

func shareOut(g *engine.Game) int {
	if s := static.Of(g).ShareOut; s != nil {
		return s.ID
	}
	return 0
}
