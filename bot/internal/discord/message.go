package discord

import "encoding/json"

// A Message is what the bot says. As an edit, it replaces the old message whole.
type Message struct {
	Content string
	Embeds  []Embed
	Rows    []Row
	Files   []File
	// Pings are the users to notify. Each must be mentioned in Content, and Discord notifies
	// only for a new post or an immediate reply. No other mention ever pings. An edit must list them
	// again, or the message stops being among their mentions.
	Pings []string
	// Private shows a reply to its user alone. The first response fixes it; a post cannot have it.
	Private bool
}

// A File is uploaded with a message.
type File struct {
	Name    string
	Data    []byte
	AltText string
}

// URL names the file as the Image of an embed in the same message.
func (f File) URL() string { return "attachment://" + f.Name }

// An Embed is a card under a message's content.
type Embed struct {
	Title       string  `json:"title,omitempty"`
	Description string  `json:"description,omitempty"`
	Color       int     `json:"color,omitempty"`
	Fields      []Field `json:"fields,omitempty"`
	Footer      string  `json:"-"`
	Image       string  `json:"-"` // see [File.URL]
}

// A Field is a heading and its text in an embed. Neither may be blank.
type Field struct {
	Name   string `json:"name"`
	Value  string `json:"value"`
	Inline bool   `json:"inline,omitempty"`
}

// Length is what the embed counts towards [MaxEmbedTotal].
func (e Embed) Length() int {
	n := Length(e.Title) + Length(e.Description) + Length(e.Footer)
	for _, f := range e.Fields {
		n += Length(f.Name) + Length(f.Value)
	}
	return n
}

type plainEmbed Embed

type wireEmbed struct {
	plainEmbed
	Footer struct {
		Text string `json:"text"`
	} `json:"footer,omitzero"`
	Image struct {
		URL string `json:"url"`
	} `json:"image,omitzero"`
}

// MarshalJSON writes Discord's form.
func (e Embed) MarshalJSON() ([]byte, error) {
	w := wireEmbed{plainEmbed: plainEmbed(e)}
	w.Footer.Text, w.Image.URL = e.Footer, e.Image
	return json.Marshal(w)
}

// UnmarshalJSON reads Discord's form.
func (e *Embed) UnmarshalJSON(data []byte) error {
	var w wireEmbed
	err := json.Unmarshal(data, &w)
	*e = Embed(w.plainEmbed)
	e.Footer, e.Image = w.Footer.Text, w.Image.URL
	return err
}

// Posted is a message of the bot's as Discord holds it. Discord trims the ends of its texts and
// replaces an attached Image's URL, so compare with care.
type Posted struct {
	ID      string  `json:"id"`
	Content string  `json:"content"`
	Embeds  []Embed `json:"embeds"`
	Rows    []Row   `json:"components"`
	// Interaction has the id of the one that the message answers, if it does.
	Interaction struct {
		ID string `json:"id"`
	} `json:"interaction_metadata"`
}
