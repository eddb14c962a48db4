package localdiscord

import (
	"slices"

	"tribo/bot/internal/discord"
)

// Discord's numbers for the types of component.
const (
	typeButton = 2
	typeSelect = 3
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
		value, found := valueOf(s.Options, pick)
		if !found || slices.Contains(values, value) {
			return Answer{}, cannot("%q is not in the select, or is picked twice", pick)
		}
		values = append(values, value)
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
