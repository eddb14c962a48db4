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
	"regexp"
	"strings"
	"testing"

	"github.com/rs/zerolog"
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

// A visitor asks a site what its page would.
type visitor struct {
	t     *testing.T
	table *table
	site  http.Handler
}

func newVisitor(t *testing.T) visitor {
	table := newTable(t)
	return visitor{t, table, newSite(table, zerolog.Nop())}
}

const origin = "http://127.0.0.1:8000"

func (v visitor) serve(r *http.Request) response {
	w := httptest.NewRecorder()
	v.site.ServeHTTP(w, r)
	return response{w.Code, w.Header(), w.Body.String()}
}

func (v visitor) get(path string) response {
	return v.serve(httptest.NewRequest(http.MethodGet, origin+path, nil))
}

func (v visitor) post(path, user string, fields url.Values) response {
	r := httptest.NewRequest(http.MethodPost, origin+path+"?channel=static&user="+user, strings.NewReader(fields.Encode()))
	r.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	return v.serve(r)
}

func (v visitor) send(user, line string) {
	r := v.post("/send", user, url.Values{"line": {line}})
	require.Equal(v.t, http.StatusOK, r.status, r.body)
}

func (v visitor) upload(channel, command, data string) response {
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	require.NoError(v.t, form.WriteField("line", command+" file:my game"))
	file, err := form.CreateFormFile("file", "my game")
	require.NoError(v.t, err)
	_, err = io.WriteString(file, data)
	require.NoError(v.t, err)
	require.NoError(v.t, form.Close())
	r := httptest.NewRequest(http.MethodPost, origin+"/send?user=GM&channel="+channel, &body)
	r.Header.Set("Content-Type", form.FormDataContentType())
	return v.serve(r)
}

// last is the last message that a user sees in #static.
func (v visitor) last(user string) fragment {
	var seen view
	require.NoError(v.t, json.Unmarshal([]byte(v.get("/view?channel=static&user="+user).body), &seen))
	return seen.Messages[len(seen.Messages)-1]
}

// find returns a pattern's group in some HTML.
func (v visitor) find(pattern, text string) string {
	found := regexp.MustCompile(pattern).FindStringSubmatch(text)
	require.NotNil(v.t, found, "%s in %s", pattern, text)
	return html.UnescapeString(found[1])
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

	assert.Contains(t, v.upload("your-game", "/game restore", strings.Repeat("x", maxRequest)).body, "under 1 MiB")
	require.Equal(t, http.StatusOK, v.upload("your-game", "/game restore", file.body).status)
	require.NoError(t, v.table.play("your-game", step{gm, "[Apply]"}))
	assert.Equal(t, "Ashfall", gameIn(t, v.table, "your-game").Name)

	v.post("/dismiss", gm, url.Values{"message": {export.ID}})
	assert.Equal(t, v.last(vex).ID, v.last(gm).ID)
}

func TestBadRequestsAreExplained(t *testing.T) {
	t.Parallel()
	v := newVisitor(t)
	for want, r := range map[string]response{
		"no such person":  v.post("/skip", "Nobody", nil),
		"no command /x":   v.post("/send", vex, url.Values{"line": {"/x"}}),
		"needs amount":    v.post("/send", vex, url.Values{"line": {"/op invest"}}),
		"message is gone": v.post("/press", vex, url.Values{"message": {"1"}}),
		"out of date":     v.post("/submit", vex, nil),
	} {
		assert.Equal(t, http.StatusBadRequest, r.status, want)
		assert.Contains(t, r.body, want)
	}
}

func TestHistoryIsBoundedAndKeepsTheBoard(t *testing.T) {
	t.Parallel()
	s, err := newTable(t).seat(vex, "static")
	require.NoError(t, err)
	for range maxMessages + 1 {
		_, err := s.send("more talk")
		require.NoError(t, err)
	}
	assert.Len(t, s.user.Messages(s.channel), maxMessages+1)
	assert.Len(t, s.channel.Pins(), 1)
}
