package disciplinecmd

import (
	"tribo/bot/internal/ui"
	"tribo/engine"
	"tribo/engine/discipline"
)

var benefitCommands = []*ui.Command{
	{
		Path: "discipline benefit", Who: ui.Player,
		Help:    "Spend your oldest benefit",
		Example: "kind:inspire targets:Ro, Juno",
		Options: []ui.Option{
			ui.Choice("kind", "Force a bid's cost, inspire allies, intimidate foes, pin one, or what the GM allows",
				discipline.Halve, discipline.Burden, discipline.Inspire, discipline.Intimidate, discipline.Pin, discipline.Other),
			ui.Character("targets", "Several to inspire or intimidate, else one. For half, you by default").Many().Asked(),
			ui.Text("for", "How it happens").Asked(),
			ui.Ref("earned"),
		},
		Move: func(c *ui.Call) engine.Move {
			return discipline.UseBenefit{
				Earned: c.Int("earned"), Kind: discipline.Kind(c.Text("kind")), Targets: c.Characters("targets"), For: c.Text("for"),
			}
		},
	},
	{
		Path: "discipline give", Who: ui.Player,
		Help:    "Pass your oldest benefit on. It still ends at its earner's next turn",
		Example: "to:Ro",
		Options: []ui.Option{ui.CharacterAmong("to", "Who gets it", ui.Others), ui.Ref("earned")},
		Move: func(c *ui.Call) engine.Move {
			return discipline.Give{Earned: c.Int("earned"), To: c.Character("to")}
		},
	},
	{
		Path:    "discipline turn",
		Help:    "Start a turn, which ends what that character earned: your own, or for a GM anyone's",
		Example: "character:Kit",
		Options: []ui.Option{ui.CharacterAmong("character", "Whose turn", ui.Controlled)},
		Move:    func(c *ui.Call) engine.Move { return discipline.StartTurn{Character: c.Character("character")} },
	},
}

func benefitButtons(holder *engine.Character, oldest discipline.Benefit, suffix string) []ui.Button {
	return []ui.Button{
		ui.Press("Use benefit"+suffix, "discipline benefit").Number("earned", oldest.Entry).As(holder.ID),
		ui.Press("Give benefit"+suffix, "discipline give").Number("earned", oldest.Entry).As(holder.ID),
	}
}
