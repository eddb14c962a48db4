package demo

import (
	"bytes"
	"encoding/json"
	"html"
	"io"
	"mime/multipart"
	"net/http"
	"net/http/httptest"
	"net/url"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/rs/zerolog"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tribo/bot"
	"tribo/engine"
	"tribo/store"
)

var noon = time.Date(2030, time.January, 1, 12, 0, 0, 0, time.UTC)

const origin = "http://127.0.0.1:8000"

// A visitor asks a site what its page would, from one channel.
type visitor struct {
	t        *testing.T
	practice *practice
	site     http.Handler
	channel  string
}

func newVisitor(t *testing.T) visitor {
	return visit(t, filepath.Join(t.TempDir(), "practice.db"), noon)
}

// visit opens a practice table whose real time stands still, and checks it when the test ends.
func visit(t *testing.T, path string, wall time.Time) visitor {
	log := zerolog.New(zerolog.NewTestWriter(t)).Level(zerolog.ErrorLevel)
	p, err := open(path, func() time.Time { return wall }, log)
	require.NoError(t, err)
	t.Cleanup(func() {
		assert.NoError(t, p.discord.Violations())
		assert.NoError(t, p.close())
		_, err := store.Check(path, store.Options{Audit: bot.Audit})
		assert.NoError(t, err)
	})
	return visitor{t, p, newSite(p, log), talk}
}

func (v visitor) in(channel string) visitor {
	v.channel = channel
	return v
}

func (v visitor) serve(r *http.Request) response {
	w := httptest.NewRecorder()
	v.site.ServeHTTP(w, r)
	return response{w.Code, w.Header(), w.Body.String()}
}

func (v visitor) get(path string) response {
	return v.serve(httptest.NewRequest(http.MethodGet, origin+path, nil))
}

func (v visitor) from(user string) string { return "?channel=" + v.channel + "&user=" + user }

func (v visitor) post(path, user string, fields url.Values) response {
	r := httptest.NewRequest(http.MethodPost, origin+path+v.from(user), strings.NewReader(fields.Encode()))
	r.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	return v.serve(r)
}

// ok posts a request that must succeed, and returns its answer.
func (v visitor) ok(path, user string, fields url.Values) string {
	v.t.Helper()
	r := v.post(path, user, fields)
	require.Equal(v.t, http.StatusOK, r.status, r.body)
	return r.body
}

func (v visitor) send(user, line string) {
	v.t.Helper()
	v.ok("/send", user, url.Values{"line": {line}})
}

// press presses the latest button with a label, and returns any form that it opens.
func (v visitor) press(user, label string) string {
	v.t.Helper()
	s, err := v.practice.seat(user, v.channel)
	require.NoError(v.t, err)
	m, offered := s.offering(label)
	require.True(v.t, offered, label)
	return v.ok("/press", user, url.Values{"message": {m.ID}, "button": {label}})
}

// pick finds the value of a radio button or checkbox in a form.
func (v visitor) pick(form, label string) string {
	return v.find(`value="([^"]+)"[^>]*>\s*<span>`+label, form)
}

func (v visitor) submit(user, form string, answers url.Values) {
	v.t.Helper()
	fields := url.Values{"form": {v.find(`name="form" value="([^"]+)"`, form)}}
	for name, values := range answers {
		fields["input."+name] = values
	}
	v.ok("/submit", user, fields)
}

func (v visitor) upload(command, data string) response {
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	require.NoError(v.t, form.WriteField("line", command+" file:my game"))
	file, err := form.CreateFormFile("file", "my game")
	require.NoError(v.t, err)
	_, err = io.WriteString(file, data)
	require.NoError(v.t, err)
	require.NoError(v.t, form.Close())
	r := httptest.NewRequest(http.MethodPost, origin+"/send"+v.from(gm), &body)
	r.Header.Set("Content-Type", form.FormDataContentType())
	return v.serve(r)
}

func (v visitor) view(user string) (seen view) {
	r := v.get("/view" + v.from(user))
	require.NoError(v.t, json.Unmarshal([]byte(r.body), &seen), r.body)
	return seen
}

// last is the last message that a user sees.
func (v visitor) last(user string) fragment {
	messages := v.view(user).Messages
	return messages[len(messages)-1]
}

// find returns a pattern's group in some HTML.
func (v visitor) find(pattern, text string) string {
	found := regexp.MustCompile(pattern).FindStringSubmatch(text)
	require.NotNil(v.t, found, "%s in %s", pattern, text)
	return html.UnescapeString(found[1])
}

func (v visitor) game() (game *engine.Game) {
	require.NoError(v.t, v.practice.do(gm, v.channel, func(s seat) error {
		games, err := s.gamesIn(s.room)
		require.Len(v.t, games, 1)
		game = games[0].Game
		return err
	}))
	return game
}

// fact reads a summary key of a character, or with "" of the game. A zero is empty.
func (v visitor) fact(character, key string) string {
	summary := v.game().Summary()
	facts := summary.Game
	if character != "" {
		facts = summary.Characters[character]
	}
	if string(facts[key]) == "0" {
		return ""
	}
	return strings.Trim(string(facts[key]), `"`)
}
