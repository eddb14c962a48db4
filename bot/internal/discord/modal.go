package discord

import "encoding/json"

// A Modal is a form. It can only be a first response, and never to another modal.
type Modal struct {
	CustomID string  `json:"custom_id"`
	Title    string  `json:"title"`
	Inputs   []Input `json:"components"`
}

// An Input is a text box in a modal. Its text comes back as the option named CustomID.
type Input struct {
	CustomID    string `json:"custom_id"`
	Label       string `json:"-"`
	Description string `json:"-"`
	Placeholder string `json:"placeholder,omitempty"`
	Value       string `json:"value,omitempty"` // filled in beforehand
	Required    bool   `json:"required"`
	Paragraph   bool   `json:"-"`
	MaxLength   int    `json:"max_length,omitempty"`
}

const (
	shortStyle     = 1
	paragraphStyle = 2
)

type plainInput Input

type wireInput struct {
	Type  int `json:"type"`
	Style int `json:"style"`
	plainInput
}

type wireLabel struct {
	Type        int       `json:"type"`
	Label       string    `json:"label"`
	Description string    `json:"description,omitempty"`
	Component   wireInput `json:"component"`
}

// MarshalJSON writes Discord's form: a label around a text input.
func (in Input) MarshalJSON() ([]byte, error) {
	box := wireInput{typeInput, shortStyle, plainInput(in)}
	if in.Paragraph {
		box.Style = paragraphStyle
	}
	return json.Marshal(wireLabel{typeLabel, in.Label, in.Description, box})
}

// UnmarshalJSON reads Discord's form.
func (in *Input) UnmarshalJSON(data []byte) error {
	var w wireLabel
	err := json.Unmarshal(data, &w)
	*in = Input(w.Component.plainInput)
	in.Label, in.Description, in.Paragraph = w.Label, w.Description, w.Component.Style == paragraphStyle
	return err
}
