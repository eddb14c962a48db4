package bot_test

import (
	"context"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tribo/bot"
	"tribo/bot/internal/discord"
	"tribo/bot/internal/localdiscord"
	"tribo/store"
)

// A runningBot is bot.Run as the program calls it, on the real clock.
type runningBot struct {
	*localdiscord.Server
	table   *localdiscord.Channel
	gm      *localdiscord.User
	http    string
	invite  chan string
	stopped chan error
	stop    context.CancelFunc
}

// runBot puts front, if there is one, before the local Discord.
func runBot(t *testing.T, token string, front func(http.Handler) http.HandlerFunc) *runningBot {
	t.Parallel()
	b := &runningBot{Server: localdiscord.New(localdiscord.Config{}), invite: make(chan string, 1), stopped: make(chan error, 1)}
	b.table, b.gm = b.AddGuild().AddChannel("table"), b.AddUser("gm", discord.ManageMessages)
	var handler http.Handler = b.Server
	if front != nil {
		handler = front(handler)
	}
	api := httptest.NewServer(handler)
	db, err := store.Open(filepath.Join(t.TempDir(), "tribo.db"), store.Options{})
	require.NoError(t, err)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	b.http = "http://" + listener.Addr().String()
	ctx, stop := context.WithCancel(t.Context())
	b.stop = stop
	go func() {
		defer close(b.stopped)
		b.stopped <- bot.Run(ctx, bot.Config{
			Token: token, APIURL: api.URL + "/api/v10", DB: db, HTTP: listener, Connected: func(link string) { b.invite <- link },
		})
	}()
	t.Cleanup(func() {
		assert.NoError(t, <-b.stopped)
		assert.NoError(t, db.Close())
		b.Close()
		api.Close()
	})
	return b
}

// serves waits until a page has a status and some text.
func (b *runningBot) serves(t *testing.T, path string, status int, texts ...string) {
	t.Helper()
	require.EventuallyWithT(t, func(t *assert.CollectT) {
		response, err := http.Get(b.http + path)
		require.NoError(t, err)
		defer response.Body.Close()
		page, err := io.ReadAll(response.Body)
		require.NoError(t, err)
		assert.Equal(t, status, response.StatusCode)
		for _, text := range texts {
			assert.Contains(t, string(page), text)
		}
	}, 30*time.Second, 20*time.Millisecond)
}

func TestRunServesHealthAndMetrics(t *testing.T) {
	b := runBot(t, localdiscord.Token, nil)
	assert.Equal(t, discord.InviteURL(localdiscord.AppID), <-b.invite)
	b.serves(t, "/healthz", http.StatusOK, "ok")
	for _, line := range []string{
		"/ledger show", "/game create name:Ashfall system:static", "/character create name:Vex player:gm", "/character away duration:2s",
	} {
		_, err := b.gm.Run(b.table, line)
		require.NoError(t, err)
	}
	b.serves(t, "/metrics", http.StatusOK,
		`tribo_interactions_total{command="ledger show",outcome="refused"} 1`,
		`tribo_interactions_total{command="game create",outcome="ok"} 1`,
		"tribo_interaction_seconds_count 4", "tribo_deadline_lag_seconds_count 1", "tribo_gateway_up 1",
		`tribo_backups_total{outcome="ok"} 0`)
	b.serves(t, "/metrics", http.StatusOK, `tribo_outbox_depth{queue="edits"} 0`, `tribo_outbox_depth{queue="posts"} 0`)

	b.Inject(localdiscord.Fault{Route: localdiscord.RouteEdit, RetryAfter: time.Hour})
	_, err := b.gm.Run(b.table, "/gm adjust amount:1 character:Vex reason:luck")
	require.NoError(t, err)
	b.InjectGateway(localdiscord.GatewayFault{At: localdiscord.BeforeHello, Times: localdiscord.Always})
	b.CutGateway()
	b.serves(t, "/healthz", http.StatusServiceUnavailable, "not connected")
	b.serves(t, "/metrics", http.StatusOK, "tribo_gateway_up 0", `tribo_outbox_depth{queue="edits"} 1`)
}

func TestRunStopsOnABadToken(t *testing.T) {
	require.ErrorIs(t, <-runBot(t, "not-the-token", nil).stopped, discord.ErrBadToken)
}

// An answer with a file would wait a minute for Discord, and the test's own limit is half that.
func TestRunStopsWhileDiscordHangs(t *testing.T) {
	hung := make(chan struct{})
	b := runBot(t, localdiscord.Token, func(api http.Handler) http.HandlerFunc {
		return func(w http.ResponseWriter, r *http.Request) {
			if !strings.HasPrefix(r.Header.Get("Content-Type"), "multipart/") {
				api.ServeHTTP(w, r)
				return
			}
			_, _ = io.Copy(io.Discard, r.Body) // only then does the server notice a hang-up
			close(hung)
			<-r.Context().Done()
		}
	})
	<-b.invite
	_, err := b.gm.Run(b.table, "/game create name:Ashfall system:static")
	require.NoError(t, err)
	go func() { _, _ = b.gm.Run(b.table, "/game export") }() // it is never answered
	<-hung
	b.stop()
	select {
	case err := <-b.stopped:
		require.NoError(t, err)
	case <-time.After(30 * time.Second):
		t.Fatal("the bot is still waiting for Discord")
	}
}
