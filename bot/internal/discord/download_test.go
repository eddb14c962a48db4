package discord_test

import (
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tribo/bot/internal/discord"
	local "tribo/bot/internal/localdiscord"
)

func TestDownloadOfAnUpload(t *testing.T) {
	r := newRig(t, local.Config{}).listen()
	var sheet discord.Attachment
	r.handle(func(i *discord.Interaction) {
		id, _ := i.Option("file")
		sheet = i.Attachments[id]
		require.NoError(t, second(r.client.Reply(t.Context(), i, hello)))
	})
	r.run("/static bribe file:sheet.csv", discord.File{Name: "sheet.csv", Data: []byte("Vex,5")})

	data, err := r.client.Download(t.Context(), sheet, 5)
	require.NoError(t, err)
	assert.Equal(t, "Vex,5", string(data))
	assert.ErrorIs(t, second(r.client.Download(t.Context(), sheet, 4)), discord.ErrTooLarge)
	sheet.Size = 1
	assert.ErrorIs(t, second(r.client.Download(t.Context(), sheet, 4)), discord.ErrTooLarge, "whatever size it claims")
	r.advance(48 * time.Hour)
	assert.Equal(t, discord.Expired, discord.KindOf(second(r.client.Download(t.Context(), sheet, 5))))
}

func TestDownloadAsksOnlyKnownHosts(t *testing.T) {
	var asked []string
	client := newClient(t, discord.Config{Token: "t", APIURL: "https://api.invalid/api/v10",
		Transport: discord.RoundTripFunc(func(r *http.Request) (*http.Response, error) { // opens no socket
			assert.Empty(t, r.Header.Get("Authorization"))
			asked = append(asked, r.URL.Host)
			w := httptest.NewRecorder()
			if to := r.URL.Query().Get("to"); to != "" {
				http.Redirect(w, r, to, http.StatusFound)
			}
			return w.Result(), nil
		})})
	for url, allowed := range map[string]bool{
		"https://cdn.discordapp.com/a":                          true,
		"https://api.invalid/a?to=https://media.discordapp.net": true,
		"https://api.invalid/a?to=https://other.invalid":        false,
		"http://cdn.discordapp.com/a":                           false,
		"https://cdn.discordapp.com.other.invalid/a":            false,
		"https://cdn.discordapp.com@other.invalid/a":            false,
		"https://api.invalid:8443/a":                            false,
		"not a url\n":                                           false,
	} {
		_, err := client.Download(t.Context(), discord.Attachment{URL: url}, 100)
		assert.Equal(t, !allowed, discord.KindOf(err) == discord.Rejected, url)
		assert.Equal(t, allowed, err == nil, url)
	}
	assert.ElementsMatch(t, []string{"cdn.discordapp.com", "api.invalid", "media.discordapp.net", "api.invalid"}, asked)
}
