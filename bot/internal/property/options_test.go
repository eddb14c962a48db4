package property_test

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"strconv"

	"github.com/stretchr/testify/require"

	"tribo/bot/internal/command"
	"tribo/bot/internal/discord"
	"tribo/bot/internal/localdiscord"
	"tribo/bot/internal/referee"
	"tribo/bot/internal/rig"
)

// learn reads a command's example, which is all that tells what its free texts should look like.
func (g *randomGame) learn(cmd *command.Command) {
	_, args, err := g.Discord.Parse(cmd.Usage())
	require.NoError(g.t, err)
	g.examples[cmd.Path] = args
}

func (g *randomGame) example(path, option string) string {
	for _, arg := range g.examples[path] {
		if arg.Name == option {
			return arg.Value
		}
	}
	return ""
}

// fillIn gives a command its required options and, half the time, just those of its example.
func (g *randomGame) fillIn(user, place string, cmd *command.Command) (args []localdiscord.Arg) {
	options := cmd.Typed()
	if at := slices.IndexFunc(options, func(o discord.Option) bool { return o.Name == "as" }); at >= 0 {
		as := options[at] // first, since other suggestions go by it
		as.Required = user == "gm" && cmd.Who == command.Player
		options = slices.Insert(slices.Delete(options, at, at+1), 0, as)
	}
	byExample := g.random.IntN(2) == 0
	for _, o := range options {
		example := g.example(cmd.Path, o.Name)
		wanted := g.random.IntN(4) == 0 || o.Autocomplete && o.Name != "as" && g.random.IntN(2) == 0
		if byExample {
			wanted = example != ""
		}
		if !wanted && !o.Required {
			continue
		}
		arg := localdiscord.Arg{Name: o.Name}
		if o.Autocomplete {
			o.Choices = g.suggestions(user, place, cmd.Path, append(slices.Clone(args), arg))
		}
		arg.Value = g.value(o, example)
		args = append(args, arg)
	}
	return args
}

func (g *randomGame) suggestions(user, place, path string, args []localdiscord.Arg) []discord.Choice {
	return g.interact(user, path, func(r *rig.Rig, _ localdiscord.Answer) (localdiscord.Answer, error) {
		choices, err := r.User(user).Autocomplete(r.Channel(place), path, args...)
		return localdiscord.Answer{Choices: choices}, err
	}).Choices
}

// value is something that Discord's app would let through: mostly sensible, and sometimes not.
func (g *randomGame) value(o discord.Option, example string) string {
	odd := g.random.IntN(25) == 0
	switch {
	case len(o.Choices) > 0 && (!o.Autocomplete || !odd):
		return oneOf(g.random, o.Choices...).Value
	case o.Type == discord.BooleanOption:
		return oneOf(g.random, "true", "true", "false")
	case o.Type == discord.UserOption:
		return oneOf(g.random, randomPlayers...)
	case o.Type == discord.IntegerOption && odd:
		return strconv.Itoa(oneOf(g.random, *o.Min, *o.Max))
	case odd:
		return oneOf(g.random, "Vex", "Moth, Moth", "0", "-1", ",1", "d4", "**@everyone", " ")
	case example != "" && (o.Type != discord.IntegerOption || g.random.IntN(3) == 0):
		return example
	case o.Type == discord.IntegerOption:
		return strconv.Itoa(min(max(oneOf(g.random, -2, 1, 1, 2, 2, 3, 5), *o.Min), *o.Max))
	}
	return oneOf(g.random, "Vex", "Moth", "something")
}

func (g *randomGame) fillForm(form *discord.Modal) (inputs []localdiscord.Arg) {
	path := pathOf(form.CustomID)
	var options []discord.Option
	for _, cmd := range referee.Registry().Commands() {
		if cmd.Path == path {
			options = cmd.Typed()
		}
	}
	for _, in := range form.Inputs {
		if !in.Required && g.random.IntN(3) > 0 {
			continue
		}
		value := "1" // for a cmd that only a button has
		if at := slices.IndexFunc(options, func(o discord.Option) bool { return o.Name == in.CustomID }); at >= 0 {
			value = g.value(options[at], g.example(path, in.CustomID))
		}
		inputs = append(inputs, localdiscord.Arg{Name: in.CustomID, Value: discord.Clip(value, cmp.Or(in.MaxLength, discord.MaxInput))})
	}
	return inputs
}

func oneOf[T any](random *rand.Rand, items ...T) T { return items[random.IntN(len(items))] }
