package localdiscord

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"net/http"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"tribo/bot/internal/discord"
)

const (
	uploadPath = "/attachments/"
	uploadLife = 24 * time.Hour
	maxNumber  = 1<<53 - 1
)

type upload struct {
	data    []byte
	expires time.Time
}

// value checks an option as Discord's app does before it sends anything, and returns its JSON value.
func (f form) value(o discord.Option, arg Arg) (any, error) {
	text, err := choose(o.Choices, arg.Value)
	if err != nil {
		return nil, err
	}
	switch o.Type {
	case discord.StringOption:
		return text, checkLength(text, max(o.MinLength, 1), cmp.Or(o.MaxLength, discord.MaxOptionText))
	case discord.IntegerOption, discord.NumberOption:
		return number(o, text)
	case discord.BooleanOption:
		return boolean(text)
	case discord.UserOption:
		return f.person(text)
	case discord.ChannelOption:
		c := f.channel.Guild.findChannel(text)
		if c == nil || !c.visibleTo(f.user) {
			return nil, fmt.Errorf("there is no channel %q", text)
		}
		return f.resolve("channels", c.ID, c.wire()), nil
	case discord.AttachmentOption:
		return f.upload(text, arg.File)
	}
	return nil, fmt.Errorf("this Discord has no options of type %d", o.Type)
}

func boolean(text string) (bool, error) {
	yes := strings.EqualFold(text, "true")
	if !yes && !strings.EqualFold(text, "false") {
		return false, errors.New("give true or false")
	}
	return yes, nil
}

// person resolves a user's name, and returns their id.
func (f form) person(name string) (string, error) {
	u := f.user.server.findUser(name)
	if u == nil {
		return "", fmt.Errorf("there is no user %q", name)
	}
	f.resolve("members", u.ID, object{"permissions": f.channel.rightsOf(u.ID, u.rights)})
	return f.resolve("users", u.ID, u.wire()), nil
}

func (f form) resolve(kind, id string, value object) string {
	if f.resolved[kind] == nil {
		f.resolved[kind] = object{}
	}
	f.resolved[kind][id] = value
	return id
}

func choose(choices []discord.Choice, text string) (string, error) {
	var values []string
	for _, c := range choices {
		if c.Value == text || strings.EqualFold(c.Name, text) {
			return c.Value, nil
		}
		values = append(values, c.Value)
	}
	if len(choices) > 0 {
		return "", fmt.Errorf("choose one of %s", strings.Join(values, ", "))
	}
	return text, nil
}

func checkLength(text string, least, most int) error {
	if n := utf8.RuneCountInString(text); n < least || n > most {
		return fmt.Errorf("give %d to %d characters", least, most)
	}
	return nil
}

func number(o discord.Option, text string) (float64, error) {
	n, err := strconv.ParseFloat(text, 64)
	switch {
	case err != nil || math.IsNaN(n) || math.Abs(n) > maxNumber:
		return 0, errors.New("give a number")
	case o.Type == discord.IntegerOption && n != math.Trunc(n):
		return 0, errors.New("give a whole number")
	case o.Min != nil && n < float64(*o.Min):
		return 0, fmt.Errorf("give %d or more", *o.Min)
	case o.Max != nil && n > float64(*o.Max):
		return 0, fmt.Errorf("give %d or less", *o.Max)
	}
	return n, nil
}

func (f form) upload(name string, data []byte) (string, error) {
	if len(data) > discord.MaxFileSize {
		return "", fmt.Errorf("a file is at most %d MiB", discord.MaxFileSize>>20)
	}
	s := f.user.server
	id := s.newID()
	s.uploads[id], f.uploads = upload{data, s.config.Now().Add(uploadLife)}, append(f.uploads, id)
	return f.resolve("attachments", id, object{"id": id, "filename": name, "size": len(data), "url": s.origin + uploadPath + id}), nil
}

func (s *Server) serveUpload(w http.ResponseWriter, r *http.Request) {
	s.mu.Lock()
	file := s.uploads[r.PathValue("id")]
	s.mu.Unlock()
	if !s.config.Now().Before(file.expires) {
		http.NotFound(w, r)
		return
	}
	w.Header().Set("Content-Type", "application/octet-stream")
	_, _ = w.Write(file.data)
}
