package discord

import (
	"encoding/json"
	"fmt"
	"slices"
)

// A Modal is a form. It can only be a first response, and never to another modal.
type Modal struct {
	CustomID string  `json:"custom_id"`
	Title    string  `json:"title"`
	Inputs   []Input `json:"components"`
}

// InputKind says how an input is filled in.
type InputKind int

// The kinds of input.
const (
	TextBox    InputKind = iota
	Menu                 // 1 to [MaxChoices] Options
	UserMenu             // the server's people, whose names come back in [Interaction.Names]
	Radios               // 2 to [MaxGroupOptions] Options, of which one is picked
	Checkboxes           // 1 to [MaxGroupOptions] Options
	Checkbox             // it comes back as "true" or "false", and cannot be required
)

// inputTypes holds Discord's number for each kind.
var inputTypes = []int{TextBox: 4, Menu: typeSelect, UserMenu: 5, Radios: 21, Checkboxes: 22, Checkbox: 23}

// ComponentType is Discord's number for the kind.
func (k InputKind) ComponentType() int { return inputTypes[k] }

// An Input is one labelled question of a modal. Its answer comes back as the option named CustomID.
// A field that its Kind has no use for is not sent.
type Input struct {
	Kind        InputKind
	CustomID    string
	Label       string
	Description string
	Placeholder string // of a text box or a menu
	Required    bool

	// Value is filled in beforehand: a text box's text, or "true" to tick a checkbox.
	Value     string
	Paragraph bool
	MaxLength int

	// Options are what there is to pick. Those marked Default are picked beforehand.
	Options []SelectOption
	// Users are the ids that a user menu has picked beforehand.
	Users []string
	// MaxValues is how many may be picked. Zero is one from a menu, and any number of checkboxes.
	MaxValues int
}

// MostPicks is how many answers the input takes.
func (in Input) MostPicks() int {
	switch {
	case in.Kind == Checkboxes && in.MaxValues == 0:
		return len(in.Options)
	case in.Kind == Checkboxes, in.Kind == Menu, in.Kind == UserMenu:
		return max(in.MaxValues, 1)
	}
	return 1
}

// Picked returns the values, or the users, that are picked when the form opens.
func (in Input) Picked() []string {
	picked := slices.Clone(in.Users)
	for _, o := range in.Options {
		if o.Default {
			picked = append(picked, o.Value)
		}
	}
	return picked
}

const (
	shortStyle     = 1
	paragraphStyle = 2
)

type wireLabel struct {
	Type        int       `json:"type"`
	Label       string    `json:"label"`
	Description string    `json:"description,omitempty"`
	Component   wireInput `json:"component"`
}

type wireInput struct {
	Type        int            `json:"type"`
	CustomID    string         `json:"custom_id"`
	Required    *bool          `json:"required,omitempty"`
	Placeholder string         `json:"placeholder,omitempty"`
	Style       int            `json:"style,omitempty"`
	Value       string         `json:"value,omitempty"`
	MaxLength   int            `json:"max_length,omitempty"`
	Options     []SelectOption `json:"options,omitempty"`
	Users       []wireDefault  `json:"default_values,omitempty"`
	MinValues   *int           `json:"min_values,omitempty"`
	MaxValues   int            `json:"max_values,omitempty"`
	Ticked      bool           `json:"default,omitempty"`
}

type wireDefault struct {
	ID   string `json:"id"`
	Type string `json:"type"`
}

// MarshalJSON writes Discord's form: a label around the input.
func (in Input) MarshalJSON() ([]byte, error) {
	w := wireInput{Type: in.Kind.ComponentType(), CustomID: in.CustomID, Required: &in.Required}
	var fewest *int // Discord's default of one would keep a pick from being cleared
	if !in.Required {
		fewest = new(0)
	}
	switch in.Kind {
	case TextBox:
		w.Placeholder, w.Value, w.MaxLength, w.Style = in.Placeholder, in.Value, in.MaxLength, shortStyle
		if in.Paragraph {
			w.Style = paragraphStyle
		}
	case Menu:
		w.Placeholder, w.Options, w.MinValues, w.MaxValues = in.Placeholder, in.Options, fewest, in.MaxValues
	case UserMenu:
		w.Placeholder, w.MinValues, w.MaxValues = in.Placeholder, fewest, in.MaxValues
		for _, id := range in.Users {
			w.Users = append(w.Users, wireDefault{id, "user"})
		}
	case Radios:
		w.Options = in.Options
	case Checkboxes:
		w.Options, w.MinValues, w.MaxValues = in.Options, fewest, in.MaxValues
	case Checkbox:
		w.Required, w.Ticked = nil, in.Value == "true"
	}
	return json.Marshal(wireLabel{typeLabel, in.Label, in.Description, w})
}

// UnmarshalJSON reads Discord's form.
func (in *Input) UnmarshalJSON(data []byte) error {
	var label wireLabel
	if err := json.Unmarshal(data, &label); err != nil {
		return err
	}
	w := label.Component
	kind := slices.Index(inputTypes, w.Type)
	if kind < 0 {
		return fmt.Errorf("a component of type %d in a label", w.Type)
	}
	*in = Input{
		Kind: InputKind(kind), CustomID: w.CustomID, Label: label.Label, Description: label.Description,
		Placeholder: w.Placeholder, Required: w.Required != nil && *w.Required,
		Value: w.Value, Paragraph: w.Style == paragraphStyle, MaxLength: w.MaxLength,
		Options: w.Options, MaxValues: w.MaxValues,
	}
	for _, user := range w.Users {
		in.Users = append(in.Users, user.ID)
	}
	if w.Ticked {
		in.Value = "true"
	}
	return nil
}
