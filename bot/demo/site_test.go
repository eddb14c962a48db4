package demo

import (
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"

	"tribo/bot/internal/discord"
	"tribo/bot/internal/localdiscord"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

type response struct {
	status int
	header http.Header
	body   string
}

func fetch(t *testing.T, request *http.Request) response {
	r, err := http.DefaultClient.Do(request)
	require.NoError(t, err)
	defer r.Body.Close()
	body, err := io.ReadAll(r.Body)
	require.NoError(t, err)
	return response{r.StatusCode, r.Header, string(body)}
}

func TestOtherHostsAndOriginsAreRefused(t *testing.T) {
	site := guard(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {}))
	for _, c := range []struct {
		name, url, origin, site, mode string
		status                        int
	}{
		{"the page itself", origin + "/send", origin, "same-origin", "cors", http.StatusOK},
		{"localhost", "http://localhost:8000/", "", "none", "navigate", http.StatusOK},
		{"a link to the page", origin + "/", "", "cross-site", "navigate", http.StatusOK},
		{"another host", "http://other.example:8000/", "", "same-origin", "navigate", http.StatusForbidden},
		{"another origin", origin + "/send", "http://other.example", "", "", http.StatusForbidden},
		{"another port", origin + "/send", "http://127.0.0.1:9000", "", "", http.StatusForbidden},
		{"a hidden origin", origin + "/send", "null", "", "", http.StatusForbidden},
		{"another site's picture", origin + "/file", "", "cross-site", "no-cors", http.StatusForbidden},
		{"another site's form", origin + "/skip", "", "same-site", "navigate", http.StatusForbidden},
	} {
		r, w := httptest.NewRequest(http.MethodPost, c.url, nil), httptest.NewRecorder()
		r.Header = http.Header{"Origin": {c.origin}, "Sec-Fetch-Site": {c.site}, "Sec-Fetch-Mode": {c.mode}}
		site.ServeHTTP(w, r)
		assert.Equal(t, c.status, w.Code, c.name)
		assert.Contains(t, w.Header().Get("Content-Security-Policy"), "default-src 'none'", c.name)
	}
}

func TestAPrivateFileIsItsOwnersAndCanBeUploaded(t *testing.T) {
	t.Parallel()
	v := newVisitor(t)
	v.send(gm, "/game export")
	export := v.last(gm)
	assert.NotEqual(t, export.ID, v.last(vex).ID)
	href := v.find(`class="file" href="([^"]+)"`, export.HTML)
	assert.Equal(t, http.StatusBadRequest, v.get(strings.Replace(href, "user=GM", "user=Vex", 1)).status)
	assert.Equal(t, http.StatusBadRequest, v.get(strings.Replace(href, "file=0", "file=1", 1)).status)
	file := v.get(href)
	assert.Contains(t, file.header.Get("Content-Disposition"), "attachment")

	assert.Contains(t, v.in("your-game").upload("/game restore", strings.Repeat("x", maxRequest)).body, "under 1 MiB")
	require.Equal(t, http.StatusOK, v.in("your-game").upload("/game restore", file.body).status)
	v.in("your-game").press(gm, "Apply")
	assert.Equal(t, "Ashfall", v.in("your-game").game().Name)

	v.post("/dismiss", gm, url.Values{"message": {export.ID}})
	assert.Equal(t, v.last(vex).ID, v.last(gm).ID)
}

func TestBadRequestsAreExplained(t *testing.T) {
	t.Parallel()
	v := newVisitor(t)
	for want, r := range map[string]response{
		"no such person":  v.post("/skip", "Nobody", nil),
		"no command /x":   v.post("/send", vex, url.Values{"line": {"/x"}}),
		"option “amount”": v.post("/send", vex, url.Values{"line": {"/op invest"}}),
		"has no option":   v.post("/send", vex, url.Values{"line": {"/tribo colour:red"}}),
		"message is gone": v.post("/press", vex, url.Values{"message": {"1"}}),
		"out of date":     v.post("/submit", vex, nil),
	} {
		assert.Equal(t, http.StatusBadRequest, r.status, want)
		assert.Contains(t, r.body, want)
	}
}

func TestHistoryIsBoundedAndKeepsTheBoard(t *testing.T) {
	t.Parallel()
	s, err := newVisitor(t).practice.seat(vex, talk)
	require.NoError(t, err)
	for range maxMessages + 1 {
		_, err := s.send("more talk")
		require.NoError(t, err)
	}
	assert.Len(t, s.user.Messages(s.channel), maxMessages+1)
	assert.Len(t, s.channel.Pins(), 1)
}

func TestAFormCarriesEachKindOfAnswer(t *testing.T) {
	t.Parallel()
	v := newVisitor(t)
	v.send(juno, "/tribo")
	opened := v.press(juno, "Bribe")
	assert.Contains(t, opened, `type="radio"`)
	v.submit(juno, opened, url.Values{"to": {v.pick(opened, "Moth")}, "amount": {"1"}, "for": {"a secret"}, "private": {"true"}})
	assert.Equal(t, "1", v.fact(juno, "held"))
	assert.NotContains(t, v.last(vex).HTML, "a secret")

	two := []discord.SelectOption{{Label: "One", Value: "1", Default: true}, {Label: "Two", Value: "2"}}
	s, err := v.practice.seat(gm, talk)
	require.NoError(t, err)
	modal := &discord.Modal{Inputs: []discord.Input{
		{CustomID: "boxes", Kind: discord.Checkboxes, Options: two},
		{CustomID: "several", Kind: discord.Menu, Options: two, MaxValues: 2},
		{CustomID: "person", Kind: discord.UserMenu, Users: []string{s.discord.User(moth).ID}},
		{CustomID: "tick", Kind: discord.Checkbox, Value: "true"},
	}}
	var page strings.Builder
	require.NoError(t, parseTemplates(v.practice).ExecuteTemplate(&page, "form", s.form(modal)))
	for _, want := range []string{
		`"checkbox" name="input.boxes" value="1" checked`, `"checkbox" name="input.several" value="2"`,
		`<option value="Moth" selected>`, `name="input.tick" value="true" checked`,
	} {
		assert.Contains(t, page.String(), want)
	}
	assert.Equal(t, []localdiscord.Arg{
		{Name: "boxes"}, {Name: "several", Value: "1"}, {Name: "several", Value: "2"}, {Name: "person"}, {Name: "tick"},
	}, answers(modal, url.Values{"input.several": {"1", "2"}}), "what was unticked is cleared")
}
