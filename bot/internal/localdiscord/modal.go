package localdiscord

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"tribo/bot/internal/discord"
)

// Submit fills in the modal that an answer opened, and waits for the next answer. An input is named
// by its label or custom id, and one that is left out stays as it opened.
//
// A pick is given by its label or value, a person by name, and a checkbox as true or false. Several
// picks are separated by commas or given as several args, and an empty value clears them.
func (u *User) Submit(opened Answer, args ...Arg) (Answer, error) {
	opener := opened.interaction
	if opened.Modal == nil || opener == nil || opener.user != u {
		return Answer{}, cannot("%s has no modal open", u.Name)
	}
	inputs := opened.Modal.Inputs
	given := make([][]string, len(inputs))
	for _, arg := range args {
		at := slices.IndexFunc(inputs, func(in discord.Input) bool { return in.CustomID == arg.Name || strings.EqualFold(in.Label, arg.Name) })
		if at < 0 {
			return Answer{}, cannot("the modal has no input %q", arg.Name)
		}
		given[at] = append(given[at], arg.Value)
	}
	return u.act(opener.channel, func(i *interaction) error {
		f := form{interaction: i, resolved: map[string]object{}}
		var components []object
		for n, in := range inputs {
			field, value, err := f.answer(in, given[n])
			if err != nil {
				return cannot("%s: %w", in.Label, err)
			}
			components = append(components, object{"type": typeLabel,
				"component": object{"type": in.Kind.ComponentType(), "custom_id": in.CustomID, field: value}})
		}
		i.kind, i.clicked = discord.KindModal, opener.clicked
		i.data = object{"custom_id": opened.Modal.CustomID, "components": components, "resolved": f.resolved}
		return nil
	})
}

// answer checks an input as Discord's app does, and returns the JSON field that carries it.
func (f form) answer(in discord.Input, given []string) (field string, value any, err error) {
	text := in.Value
	if len(given) > 0 {
		text = given[len(given)-1]
	}
	switch in.Kind {
	case discord.TextBox:
		if in.Required || text != "" {
			err = checkLength(text, 1, cmp.Or(in.MaxLength, discord.MaxInput))
		}
		return "value", text, err
	case discord.Checkbox:
		value, err = boolean(cmp.Or(text, "false"))
		return "value", value, err
	}
	picks, err := f.picks(in, given)
	switch {
	case in.Kind != discord.Radios:
		return "values", picks, err
	case len(picks) == 0:
		return "value", nil, err
	}
	return "value", picks[0], err
}

func (f form) picks(in discord.Input, given []string) ([]string, error) {
	if len(given) == 0 {
		given = in.Picked()
	}
	picks := []string{}
	for _, name := range splitPicks(in.Options, given) {
		value, err := f.pick(in, name)
		if err != nil {
			return nil, err
		}
		if slices.Contains(picks, value) {
			return nil, fmt.Errorf("%q is picked twice", name)
		}
		picks = append(picks, value)
	}
	switch {
	case in.Required && len(picks) == 0:
		return nil, errors.New("pick one")
	case len(picks) > in.MostPicks():
		return nil, fmt.Errorf("pick at most %d", in.MostPicks())
	}
	return picks, nil
}

// splitPicks cuts each text at its commas, unless the whole of it names an option.
func splitPicks(options []discord.SelectOption, texts []string) (names []string) {
	for _, text := range texts {
		if _, whole := valueOf(options, text); whole {
			names = append(names, text)
			continue
		}
		for name := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == ',' }) {
			names = append(names, strings.TrimSpace(name))
		}
	}
	return names
}

func (f form) pick(in discord.Input, name string) (string, error) {
	if in.Kind == discord.UserMenu {
		return f.person(name)
	}
	value, found := valueOf(in.Options, name)
	if !found {
		return "", fmt.Errorf("%q is not among the choices", name)
	}
	return value, nil
}

// valueOf finds an option by its value, or else by its label.
func valueOf(options []discord.SelectOption, name string) (value string, found bool) {
	if slices.ContainsFunc(options, func(o discord.SelectOption) bool { return o.Value == name }) {
		return name, true
	}
	at := slices.IndexFunc(options, func(o discord.SelectOption) bool { return strings.EqualFold(o.Label, name) })
	if at < 0 {
		return "", false
	}
	return options[at].Value, true
}
