package localdiscord

import (
	"cmp"
	"slices"
	"strings"

	"tribo/bot/internal/discord"
)

// Discord's numbers for the types of component.
const (
	typeButton = 2
	typeSelect = 3
	typeInput  = 4
	typeLabel  = 18
)

// Button finds a button by its label or its custom id.
func (m Message) Button(name string) (discord.Button, bool) {
	for _, row := range m.Rows {
		for _, b := range row.Buttons {
			if b.Label == name || b.CustomID != "" && b.CustomID == name {
				return b, true
			}
		}
	}
	return discord.Button{}, false
}

// Click presses a button, named by its label or custom id, and waits for the answer. It goes by m
// as given, so an old copy of a message stands for a screen that has not caught up.
func (u *User) Click(m Message, button string) (Answer, error) {
	b, found := m.Button(button)
	switch {
	case !found:
		return Answer{}, cannot("the message has no button %q", button)
	case b.Disabled || b.URL != "":
		return Answer{}, cannot("the button %q is disabled or a link", button)
	}
	return u.use(m, object{"component_type": typeButton, "custom_id": b.CustomID})
}

// Pick chooses from a select, by labels or values, and waits for the answer. The select is named by
// its placeholder or custom id; "" is the message's first.
func (u *User) Pick(m Message, menu string, picks ...string) (Answer, error) {
	at := slices.IndexFunc(m.Rows, func(r discord.Row) bool {
		return r.Select != nil && (menu == "" || r.Select.CustomID == menu || r.Select.Placeholder == menu)
	})
	if at < 0 || m.Rows[at].Select.Disabled {
		return Answer{}, cannot("the message has no select %q to pick from", menu)
	}
	s := m.Rows[at].Select
	if most := max(s.MaxValues, 1); len(picks) < 1 || len(picks) > most {
		return Answer{}, cannot("pick 1 to %d", most)
	}
	var values []string
	for _, pick := range picks {
		at := slices.IndexFunc(s.Options, func(o discord.SelectOption) bool { return o.Value == pick || o.Label == pick })
		if at < 0 || slices.Contains(values, s.Options[at].Value) {
			return Answer{}, cannot("%q is not in the select, or is picked twice", pick)
		}
		values = append(values, s.Options[at].Value)
	}
	return u.use(m, object{"component_type": typeSelect, "custom_id": s.CustomID, "values": values})
}

func (u *User) use(m Message, data object) (Answer, error) {
	return u.act(m.Channel, func(i *interaction) error {
		i.kind, i.data, i.clicked = discord.KindClick, data, m.Channel.messages[m.ID]
		if i.clicked == nil || !u.sees(i.clicked.Message) {
			return cannot("%s does not see that message", u.Name)
		}
		return nil
	})
}

// Submit fills in the modal that an answer opened, and waits for the next answer. An input is named
// by its label or custom id; one that is left out keeps the text that it opened with.
func (u *User) Submit(opened Answer, inputs ...Arg) (Answer, error) {
	opener := opened.interaction
	if opened.Modal == nil || opener == nil || opener.user != u {
		return Answer{}, cannot("%s has no modal open", u.Name)
	}
	boxes := slices.Clone(opened.Modal.Inputs)
	for _, arg := range inputs {
		at := slices.IndexFunc(boxes, func(in discord.Input) bool { return in.CustomID == arg.Name || strings.EqualFold(in.Label, arg.Name) })
		if at < 0 {
			return Answer{}, cannot("the modal has no input %q", arg.Name)
		}
		boxes[at].Value = arg.Value
	}
	var components []object
	for _, in := range boxes {
		if in.Required || in.Value != "" {
			if err := checkLength(in.Value, 1, cmp.Or(in.MaxLength, discord.MaxInput)); err != nil {
				return Answer{}, cannot("%s: %w", in.Label, err)
			}
		}
		components = append(components, object{"type": typeLabel,
			"component": object{"type": typeInput, "custom_id": in.CustomID, "value": in.Value}})
	}
	return u.act(opener.channel, func(i *interaction) error {
		i.kind, i.clicked = discord.KindModal, opener.clicked
		i.data = object{"custom_id": opened.Modal.CustomID, "components": components}
		return nil
	})
}
