package discord

import (
	"bytes"
	"encoding/json"
	"mime/multipart"
	"slices"
	"strconv"
)

const flagPrivate = 1 << 6

// wireMessage leaves a nil list out, and sends an empty one as [].
type wireMessage struct {
	Content     string     `json:"content"`
	Embeds      []Embed    `json:"embeds,omitzero"`
	Rows        []Row      `json:"components,omitzero"`
	Attachments []wireFile `json:"attachments,omitzero"`
	Mentions    struct {
		Parse [0]string `json:"parse"` // no mention pings unless it is listed
		Users []string  `json:"users,omitempty"`
	} `json:"allowed_mentions"`
	Flags        int    `json:"flags,omitempty"`
	Nonce        string `json:"nonce,omitempty"`
	EnforceNonce bool   `json:"enforce_nonce,omitempty"`
}

type wireFile struct {
	ID      string `json:"id"`
	Name    string `json:"filename"`
	AltText string `json:"description,omitempty"`
}

// asNew encodes m as a new message.
func (m Message) asNew() *wireMessage {
	w := &wireMessage{Content: m.Content, Embeds: m.Embeds, Rows: m.Rows, Flags: privacy(m.Private)}
	w.Mentions.Users = slices.Compact(slices.Sorted(slices.Values(m.Pings))) // Discord refuses a repeat
	for n, f := range m.Files {
		w.Attachments = append(w.Attachments, wireFile{strconv.Itoa(n), f.Name, f.AltText})
	}
	return w
}

// asEdit encodes m as an edit. Discord keeps whatever an edit leaves out, so every list is sent.
func (m Message) asEdit() *wireMessage {
	w := m.asNew()
	w.Embeds, w.Rows, w.Attachments = orEmpty(w.Embeds), orEmpty(w.Rows), orEmpty(w.Attachments)
	w.Flags = 0
	return w
}

func privacy(private bool) int {
	if private {
		return flagPrivate
	}
	return 0
}

func orEmpty[T any](list []T) []T {
	if list == nil {
		return []T{}
	}
	return list
}

// encodeBody writes a request's body: JSON, or a multipart form if it has files.
func encodeBody(payload any, files []File) (contentType string, body []byte, err error) {
	if payload == nil {
		return "", nil, nil
	}
	body, err = json.Marshal(payload)
	if err != nil || len(files) == 0 {
		return "application/json", body, err
	}
	// Writes to a buffer cannot fail.
	var buffer bytes.Buffer
	form := multipart.NewWriter(&buffer)
	_ = form.WriteField("payload_json", string(body))
	for n, f := range files {
		part, _ := form.CreateFormFile("files["+strconv.Itoa(n)+"]", f.Name)
		_, _ = part.Write(f.Data)
	}
	_ = form.Close()
	return form.FormDataContentType(), buffer.Bytes(), nil
}
