package ui

import (
	"slices"
	"strconv"
	"strings"

	"tribo/bot/internal/discord"
	"tribo/engine"
)

// A Button runs a command with some of its options filled in. The user is asked for the rest.
type Button struct {
	Label string
	Style discord.Style

	game string // set only for another game than the message's
	path string
	args []arg
}

type arg struct{ name, value string }

// Press returns a button for the command at a path.
func Press(label, path string) Button { return Button{Label: label, path: path} }

// With fills in an option with a short keyword, never a user's text. An empty one keeps a form
// from asking for an [Option.Asked].
func (b Button) With(name, keyword string) Button {
	b.args = append(slices.Clip(b.args), arg{name, keyword})
	return b
}

// Number fills in a number or a [Ref].
func (b Button) Number(name string, n int) Button { return b.With(name, strconv.Itoa(n)) }

// Item fills in a [Pick].
func (b Button) Item(name string, item Item) Button { return b.With(name, item.reference()) }

// Character fills in a [Character]. Zero fills in nothing.
func (b Button) Character(name string, id engine.CharacterID) Button {
	if id == 0 {
		return b
	}
	return b.Item(name, Item{ID: int(id)})
}

// As says which character acts.
func (b Button) As(id engine.CharacterID) Button { return b.Character(optionAs, id) }

// Primary colours the button as the likely next step.
func (b Button) Primary() Button { b.Style = discord.Primary; return b }

// Danger colours the button as one to think about.
func (b Button) Danger() Button { b.Style = discord.Danger; return b }

// A button's id is "game|path|name=value|…". Buttons outlive releases, so this form is for good.
// Two names are no option's.
const (
	argWhile  = "@" // what Command.While returned
	argChosen = "?" // the option that a menu's pick fills in
)

var errOutOfDate = engine.Refuse("That button is out of date. /tribo shows what you can do now.")

func (b Button) id() string {
	id := b.game + "|" + b.path
	for _, a := range b.args {
		id += "|" + a.name + "=" + a.value
	}
	return id
}

func parseButton(id string) (b Button, ok bool) {
	parts := strings.Split(id, "|")
	if len(parts) < 2 || strings.Trim(parts[0], "0123456789") != "" {
		return b, false
	}
	b.game, b.path = parts[0], parts[1]
	for _, part := range parts[2:] {
		name, value, ok := strings.Cut(part, "=")
		if !ok {
			return b, false
		}
		b.args = append(b.args, arg{name, value})
	}
	return b, true
}

// Bind ties buttons to a game as it is now, so that they can stand in a message about another.
func (t *Table) Bind(id string, g *engine.Game, buttons []Button) []Button {
	bound := slices.Clone(buttons)
	for i, b := range bound {
		if b.game != "" || g == nil {
			continue
		}
		tied := slices.ContainsFunc(b.args, func(a arg) bool { return a.name == argWhile })
		if while := t.commands[b.path].While; while != nil && !tied {
			b = b.Number(argWhile, while(g))
		}
		b.game = id
		bound[i] = b
	}
	return bound
}

// rows lays bound buttons out. It drops repeats, and those that a message has no room for.
func rows(buttons []Button) []discord.Row {
	var laid []discord.Button
	for _, b := range buttons {
		id := b.id()
		if len(laid) < discord.MaxRows*discord.MaxButtons && !slices.ContainsFunc(laid, func(d discord.Button) bool { return d.CustomID == id }) {
			laid = append(laid, discord.Button{Label: discord.Clip(b.Label, discord.MaxLabel), CustomID: id, Style: b.Style})
		}
	}
	return discord.ButtonRows(laid...)
}
