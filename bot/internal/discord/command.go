package discord

import (
	"encoding/json"
	"strconv"
)

// A Command is a top-level slash command, or an item of a message's Apps menu. It is registered for
// use in servers only.
type Command struct {
	Name        string   `json:"name"`
	Description string   `json:"description,omitempty"`
	Options     []Option `json:"options,omitempty"`
	// OnMessage puts it in the menu. Its Name is then a label in any case, and it has nothing else.
	OnMessage bool `json:"-"`
}

// Discord's numbers for the types of command.
const (
	typeSlashCommand   = 1
	typeMessageCommand = 3
)

type plainCommand Command

type wireCommand struct {
	plainCommand
	Type             int   `json:"type"`
	Contexts         []int `json:"contexts"`
	IntegrationTypes []int `json:"integration_types"`
}

// OptionType says what an option takes.
type OptionType int

// The types of option.
const (
	Subcommand       OptionType = 1
	SubcommandGroup  OptionType = 2
	StringOption     OptionType = 3
	IntegerOption    OptionType = 4
	BooleanOption    OptionType = 5
	UserOption       OptionType = 6
	ChannelOption    OptionType = 7
	RoleOption       OptionType = 8
	NumberOption     OptionType = 10
	AttachmentOption OptionType = 11
)

// Nests reports whether the option is a word of the command's path rather than a value.
func (t OptionType) Nests() bool { return t == Subcommand || t == SubcommandGroup }

// Numeric reports whether the option's values are JSON numbers.
func (t OptionType) Numeric() bool { return t == IntegerOption || t == NumberOption }

// An Option declares a value that a command takes, a subcommand or a group of them.
type Option struct {
	Type         OptionType `json:"type"`
	Name         string     `json:"name"`
	Description  string     `json:"description"`
	Required     bool       `json:"required,omitempty"`
	Autocomplete bool       `json:"autocomplete,omitempty"`
	Choices      []Choice   `json:"choices,omitempty"`
	Min          *int       `json:"min_value,omitempty"`
	Max          *int       `json:"max_value,omitempty"`
	MinLength    int        `json:"min_length,omitempty"`
	MaxLength    int        `json:"max_length,omitempty"`
	Options      []Option   `json:"options,omitempty"`
}

// A Choice is a fixed or suggested value. For a numeric option, Value holds its digits.
type Choice struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

// MarshalJSON writes Discord's form, with the places where the command may be used.
func (c Command) MarshalJSON() ([]byte, error) {
	const inServers, installedInServers = 0, 0
	w := wireCommand{plainCommand(c), typeSlashCommand, []int{inServers}, []int{installedInServers}}
	if c.OnMessage {
		w.Type = typeMessageCommand
	}
	return json.Marshal(w)
}

// UnmarshalJSON reads Discord's form.
func (c *Command) UnmarshalJSON(data []byte) error {
	var w wireCommand
	err := json.Unmarshal(data, &w)
	*c = Command(w.plainCommand)
	c.OnMessage = w.Type == typeMessageCommand
	return err
}

// MarshalJSON writes Discord's form, in which choices have the option's type.
func (o Option) MarshalJSON() ([]byte, error) {
	type plain Option
	return json.Marshal(struct {
		plain
		Choices []wireChoice `json:"choices,omitempty"`
	}{plain(o), typedChoices(o.Choices, o.Type)})
}

// UnmarshalJSON reads a choice of any type.
func (c *Choice) UnmarshalJSON(data []byte) error {
	var w wireChoice
	err := json.Unmarshal(data, &w)
	*c = Choice{w.Name, scalarText(w.Value)}
	return err
}

type wireChoice struct {
	Name  string          `json:"name"`
	Value json.RawMessage `json:"value"`
}

// typedChoices never returns nil, since Discord wants an empty list of suggestions spelled out.
func typedChoices(choices []Choice, t OptionType) []wireChoice {
	typed := make([]wireChoice, len(choices))
	for n, c := range choices {
		typed[n].Name = c.Name
		if number, err := strconv.ParseFloat(c.Value, 64); err == nil && t.Numeric() {
			typed[n].Value = strconv.AppendFloat(nil, number, 'f', -1, 64)
		} else {
			typed[n].Value, _ = json.Marshal(c.Value) // a string always encodes
		}
	}
	return typed
}

// scalarText gives a JSON string's text, and any other value as it was written.
func scalarText(value json.RawMessage) string {
	var text string
	if json.Unmarshal(value, &text) != nil {
		return string(value)
	}
	return text
}
