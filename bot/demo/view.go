package demo

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"html/template"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"tribo/bot/internal/discord"
	"tribo/bot/internal/localdiscord"
)

const (
	dateLayout  = "Mon 2 Jan, 15:04"
	clockLayout = "2 Jan, 15:04"
)

// A view is a channel as one person sees it.
type view struct {
	// Run changes when the table starts, or starts over. The page then forgets what it had kept.
	Run   string `json:"run"`
	Clock string `json:"clock"`
	// Restarted marks that the games are older than the messages.
	Restarted bool       `json:"restarted"`
	Messages  []fragment `json:"messages"`
	// Pins are those of the whole room.
	Pins []fragment `json:"pins"`
	// News holds the latest public message of each of the room's channels.
	News map[string]string `json:"news"`
	Tip  *shownTip         `json:"tip"`
}

func (site *site) view(s seat, w http.ResponseWriter, _ *http.Request) error {
	v := view{Run: s.run, Clock: s.clock.now().Format(clockLayout), Restarted: s.resumed, News: s.news()}
	var pins []localdiscord.Message
	for _, c := range s.channels[s.room] {
		pins = append(pins, c.Pins()...)
	}
	var failed [3]error
	v.Messages, failed[0] = site.fragments(s, s.user.Messages(s.channel))
	v.Pins, failed[1] = site.fragments(s, pins)
	v.Tip, failed[2] = s.tip()
	if err := errors.Join(failed[:]...); err != nil {
		return err
	}
	return json.NewEncoder(w).Encode(v)
}

// A fragment is a message as HTML. The page replaces only those that change, so focus stays put.
type fragment struct {
	ID   string `json:"id"`
	HTML string `json:"html"`
}

// A post is a message with what its template needs to know of its reader.
type post struct {
	localdiscord.Message
	seat seat
}

func (p post) Sender() string {
	if p.Author == nil {
		return "Tribo"
	}
	return p.Author.Name
}

func (p post) When() string  { return p.Time.Format(dateLayout) }
func (p post) PingsMe() bool { return slices.Contains(p.Pings, p.seat.user.ID) }

// Apps lists the commands in the menu of a person's post.
func (p post) Apps() []discord.Command {
	return slices.DeleteFunc(p.seat.discord.Commands(), func(c discord.Command) bool { return !c.OnMessage })
}

// An attachment is a message's file, and where the page finds it.
type attachment struct {
	discord.File
	Href string
}

func (a attachment) IsPicture() bool { return strings.HasSuffix(a.Name, ".png") }
func (a attachment) Size() string    { return fmt.Sprintf("%.1f kB", float64(len(a.Data))/1000) }

// Attachments returns the files that an embed shows as its image, or with "" those that none does.
func (p post) Attachments(image string) (found []attachment) {
	for n, f := range p.Files {
		embedded := slices.ContainsFunc(p.Embeds, func(e discord.Embed) bool { return e.Image == f.URL() })
		if image == f.URL() || image == "" && !embedded {
			query := url.Values{
				"user": {p.seat.user.Name}, "channel": {p.Channel.Name}, "message": {p.ID},
				"file": {strconv.Itoa(n)}, "revision": {strconv.Itoa(p.Revision)},
			}
			found = append(found, attachment{f, "/file?" + query.Encode()})
		}
	}
	return found
}

func parseTemplates(p *practice) *template.Template {
	return template.Must(template.New("").Funcs(template.FuncMap{
		"markdown": newMarkdown(p).render,
		"initial":  func(name string) string { return name[:1] },
		"style": func(s discord.Style) string {
			return cmp.Or(map[discord.Style]string{discord.Primary: "primary", discord.Success: "success", discord.Danger: "danger"}[s], "plain")
		},
	}).ParseFS(pageFiles, "page/*.html"))
}

func (site *site) fragments(s seat, messages []localdiscord.Message) ([]fragment, error) {
	fragments := make([]fragment, len(messages))
	for i, m := range messages {
		var html strings.Builder
		if err := site.templates.ExecuteTemplate(&html, "message", post{m, s}); err != nil {
			return nil, err
		}
		fragments[i] = fragment{m.ID, html.String()}
	}
	return fragments, nil
}
