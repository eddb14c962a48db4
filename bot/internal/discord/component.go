package discord

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
)

// A Row holds up to [MaxButtons] buttons, or one select.
type Row struct {
	Buttons []Button
	Select  *Select
}

// ButtonRows lays buttons out in as few rows as they need.
func ButtonRows(buttons ...Button) []Row {
	var rows []Row
	for chunk := range slices.Chunk(buttons, MaxButtons) {
		rows = append(rows, Row{Buttons: chunk})
	}
	return rows
}

// Style is a button's colour. A button without one is Secondary.
type Style int

// The styles of a button.
const (
	Primary Style = iota + 1
	Secondary
	Success
	Danger
	linkStyle
)

// A Button sends its CustomID when clicked or, if it has a URL instead, opens that.
type Button struct {
	Label    string `json:"label"`
	CustomID string `json:"custom_id,omitempty"`
	URL      string `json:"url,omitempty"`
	Style    Style  `json:"style"`
	Disabled bool   `json:"disabled,omitempty"`
}

// A Select is a menu. It takes exactly one pick unless MaxValues allows more.
type Select struct {
	CustomID    string         `json:"custom_id"`
	Placeholder string         `json:"placeholder,omitempty"`
	Options     []SelectOption `json:"options"`
	MaxValues   int            `json:"max_values,omitempty"`
	Disabled    bool           `json:"disabled,omitempty"`
}

// A SelectOption is one line of a menu, a radio group or a group of checkboxes.
type SelectOption struct {
	Label       string `json:"label"`
	Value       string `json:"value"`
	Description string `json:"description,omitempty"`
	Default     bool   `json:"default,omitempty"`
}

// Discord's numbers for the types of component.
const (
	typeRow    = 1
	typeButton = 2
	typeSelect = 3
	typeLabel  = 18
)

type wireRow[T any] struct {
	Type       int `json:"type"`
	Components []T `json:"components"`
}

type wireButton struct {
	Type int `json:"type"`
	Button
}

type wireSelect struct {
	Type int `json:"type"`
	Select
}

var errMixedRow = errors.New("a select must have a row to itself")

// MarshalJSON writes Discord's form.
func (r Row) MarshalJSON() ([]byte, error) {
	if r.Select != nil {
		if len(r.Buttons) > 0 {
			return nil, errMixedRow
		}
		return json.Marshal(wireRow[wireSelect]{typeRow, []wireSelect{{typeSelect, *r.Select}}})
	}
	buttons := make([]wireButton, len(r.Buttons))
	for n, b := range r.Buttons {
		b.Style = cmp.Or(b.Style, Secondary)
		if b.URL != "" {
			b.Style = linkStyle
		}
		buttons[n] = wireButton{typeButton, b}
	}
	return json.Marshal(wireRow[wireButton]{typeRow, buttons})
}

// UnmarshalJSON reads Discord's form.
func (r *Row) UnmarshalJSON(data []byte) error {
	var row wireRow[wireButton]
	if err := json.Unmarshal(data, &row); err != nil {
		return err
	}
	*r = Row{}
	for _, c := range row.Components {
		switch {
		case c.Type == typeButton:
			r.Buttons = append(r.Buttons, c.Button)
		case c.Type != typeSelect:
			return fmt.Errorf("a component of type %d in a row", c.Type)
		case len(row.Components) > 1:
			return errMixedRow
		default:
			var menu wireRow[Select]
			if err := json.Unmarshal(data, &menu); err != nil {
				return err
			}
			r.Select = &menu.Components[0]
		}
	}
	return nil
}
