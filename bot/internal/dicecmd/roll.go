package dicecmd

import (
	"tribo/bot/internal/command"
	"tribo/bot/internal/ui"
	"tribo/engine"
	"tribo/engine/dice"
)

func roll(c *command.Context) engine.Roll {
	return engine.Roll{Dice: c.Text("dice"), Secret: c.Bool("secret")}
}

func rollInGame(c *command.Context) engine.Move {
	if c.Game == nil {
		return nil
	}
	c.As = roller(c)
	return roll(c)
}

// roller is the character named, or the user's only one, or none.
func roller(c *command.Context) engine.CharacterID {
	if c.Has("as") {
		return c.Character("as")
	}
	if mine := c.Mine(); len(mine) == 1 {
		return mine[0].ID
	}
	return 0
}

// rollOutside stores nothing.
func rollOutside(c *command.Context) (ui.Reply, error) {
	if c.Has("as") {
		return ui.Reply{}, engine.Refuse("There is no game in this channel, so no character to roll as. Leave the option as out.")
	}
	return unstored(c, roll(c))
}

func unstored(c *command.Context, m engine.Roll) (ui.Reply, error) {
	lines, err := throw(c.Registry, m, c.Dice)
	return ui.Reply{Lines: lines, Buttons: rerollButton(c, m), Public: !m.Secret}, err
}

func throw(r *command.Registry, m engine.Roll, roller dice.Roller) ([]ui.Markup, error) {
	notes, _, err := m.Throw(roller)
	if err != nil {
		return nil, err
	}
	notes[0].Text = engine.Capital(notes[0].Text)
	entry := engine.Entry{Notes: make([]*engine.Note, len(notes))}
	for i := range notes {
		entry.Notes[i] = &notes[i]
	}
	return r.Tell(noGame, &entry), nil
}

// noGame serves for an entry that names no person and no account.
var noGame = new(engine.Game)
