package bot_test

import (
	"context"
	"fmt"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/rs/zerolog"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tribo/bot/internal/discord"
	"tribo/bot/internal/keeper"
	"tribo/bot/internal/localdiscord"
	"tribo/bot/internal/referee"
	"tribo/bot/internal/rig"
	"tribo/store"
)

func TestFaultsLostPostIsMadeOnce(t *testing.T) {
	for name, later := range map[string]time.Duration{"by its nonce": time.Second, "after the nonce": time.Hour} {
		t.Run(name, func(t *testing.T) {
			f := directTable(t)
			f.Discord.Inject(localdiscord.Fault{Route: localdiscord.RoutePost, Lost: true})
			f.Channel("table/secret", f.User("gm"))
			f.Run("gm", "table/secret", rumour(1))
			require.Len(t, f.Game("table").Desk.Posts, 1)
			f.Stop()
			f.Advance(later)
			f.Start()
			f.Settle()
			assert.Equal(t, "1", f.rumours("table"))
			assert.Empty(t, f.Game("table").Desk.Posts)
		})
	}
}

func TestFaultsPostsKeepTheirOrder(t *testing.T) {
	for name, fault := range map[string]localdiscord.Fault{"502": {Times: 3}, "429": {RetryAfter: 3 * time.Second}} {
		t.Run(name, func(t *testing.T) {
			f := directTable(t)
			fault.Route = localdiscord.RoutePost
			f.Discord.Inject(fault)
			for n := range 4 {
				f.unanswered("table", n)
				f.Settle()
			}
			assert.Empty(t, f.rumours("table"))
			for range 5 {
				f.pass(time.Second)
			}
			assert.Equal(t, "0 1 2 3", f.rumours("table"))
		})
	}
}

func TestFaultsRetriesAreBounded(t *testing.T) {
	for name, route := range map[string]localdiscord.Route{"post": localdiscord.RoutePost, "edit": localdiscord.RouteEdit} {
		t.Run(name, func(t *testing.T) {
			f := directTable(t)
			f.Discord.Inject(localdiscord.Fault{Route: route, Times: localdiscord.Always})
			tries := f.requests(route)
			f.unanswered("table", 1)
			for range 320 {
				f.pass(5 * time.Minute)
			}
			assert.Equal(t, 301, tries())
			desk := f.Game("table").Desk
			assert.True(t, len(desk.Posts) == 0 && !desk.Stale, "nothing is owed")

			f.Discord.Heal()
			f.Run("gm", "table", rumour(2))
			assert.Contains(t, f.Text(f.board("table").Message), "**Vex** 7 Static")
		})
	}
}

func TestFaultsRateLimitsAreObeyed(t *testing.T) {
	t.Run("of a route", func(t *testing.T) {
		f := directTable(t)
		f.Discord.LimitRoute(localdiscord.RoutePost, 2, 5*time.Second)
		for n := range 5 {
			f.unanswered("table", n)
		}
		for _, told := range []string{"0 1", "0 1 2 3", "0 1 2 3 4"} {
			f.pass(5 * time.Second)
			assert.Equal(t, told, f.rumours("table"))
		}
		assert.Zero(t, f.Discord.Throttled())
	})
	t.Run("global", func(t *testing.T) {
		f := directTable(t)
		f.Discord.Inject(localdiscord.Fault{Route: localdiscord.RoutePost, RetryAfter: time.Minute, Global: true})
		posts, edits := f.requests(localdiscord.RoutePost), f.requests(localdiscord.RouteEdit)
		f.unanswered("table", 1)
		f.Settle()
		f.pass(59 * time.Second)
		f.Run("gm", "table", rumour(2)) // answers are outside the limit
		assert.Equal(t, []int{1, 0}, []int{posts(), edits()})
		f.pass(time.Second)
		assert.Equal(t, "2 1", f.rumours("table"))
	})
}

func TestFaultsRejectedPostIsNotRetried(t *testing.T) {
	for _, code := range []int{discord.CodeInvalidBody, discord.CodeAutoMod, discord.CodeHarmfulLink} {
		t.Run(fmt.Sprint(code), func(t *testing.T) {
			f := directTable(t)
			f.Discord.Inject(localdiscord.Fault{Route: localdiscord.RoutePost, Code: code})
			f.unanswered("table/docks", 1)
			f.unanswered("table/docks", 2)
			f.Settle()
			f.pass(time.Hour)
			assert.Equal(t, "2", f.rumours("table/docks"))
			assert.Empty(t, f.rumours("table"))
			assert.Contains(t, f.log.String(), fmt.Sprint("code ", code))
		})
	}
}

func TestFaultsUntellablePostBlocksNoOther(t *testing.T) {
	f := directTable(t)
	game := f.Game("table")
	game.Owe(keeper.Subject{Entry: 999}, game.Home(), f.Now())
	require.NoError(t, game.Save())
	f.unanswered("table", 1)
	require.Error(t, f.Referee.CatchUp(t.Context()))
	assert.Equal(t, "1", f.rumours("table"))
	assert.Empty(t, f.Game("table").Desk.Posts)
}

func TestFaultsClosedThreadPostsAtHome(t *testing.T) {
	for name, shut := range map[string]func(*localdiscord.Channel){
		"deleted":   (*localdiscord.Channel).Delete,
		"locked":    (*localdiscord.Channel).Lock,
		"hidden":    func(c *localdiscord.Channel) { c.SetBotRights(0) },
		"read-only": func(c *localdiscord.Channel) { c.SetBotRights(discord.ViewChannel) },
	} {
		t.Run(name, func(t *testing.T) {
			f := directTable(t)
			for n := range 3 {
				f.unanswered("table/docks", n)
			}
			f.unanswered("table", 3)
			posts := f.requests(localdiscord.RoutePost)
			shut(f.Channel("table/docks"))
			f.Settle()
			assert.Equal(t, "0 1 2 3", f.rumours("table"))
			assert.LessOrEqual(t, posts(), 5, "the thread is tried once")
			assert.Equal(t, name == "hidden" || name == "read-only", strings.Contains(f.inbox("gm"), "Tribo lacks"))
		})
	}
}

func TestFaultsArchivedThreadIsReopened(t *testing.T) {
	f := directTable(t)
	f.Run("gm", "table/docks", "/game board")
	board := f.board("table/docks").ID
	f.Channel("table/docks").Archive()
	f.Run("gm", "table", rumour(1))
	assert.Equal(t, board, f.board("table/docks").ID)
	assert.Contains(t, f.Text(f.board("table/docks").Message), "**Vex** 6 Static")

	f.unanswered("table/docks", 2)
	f.Discord.Inject(localdiscord.Fault{Route: localdiscord.RoutePost, Code: discord.CodeThreadArchived})
	f.Settle()
	assert.Equal(t, "2", f.rumours("table/docks"))
}

func TestFaultsBoardLeavesAClosedThread(t *testing.T) {
	for name, shut := range map[string]func(*localdiscord.Channel){
		"deleted": (*localdiscord.Channel).Delete, "locked": (*localdiscord.Channel).Lock,
	} {
		t.Run(name, func(t *testing.T) {
			f := directTable(t)
			f.Run("gm", "table/docks", "/game board")
			require.Empty(t, f.Channel("table").Pins())
			shut(f.Channel("table/docks"))
			f.Run("gm", "table", rumour(1))
			f.pass(time.Second)
			assert.Contains(t, f.Text(f.board("table").Message), "**Vex** 6 Static")
		})
	}
}

func TestFaultsDeletedBoardIsPostedAnew(t *testing.T) {
	f := directTable(t)
	f.Channel("table").DeleteMessage(f.board("table").ID)
	f.Run("gm", "table", rumour(1))
	assert.Contains(t, f.Text(f.board("table").Message), "**Vex** 6 Static")
}

func TestFaultsLostBoardIsPostedOnce(t *testing.T) {
	f := directTable(t)
	f.Discord.Inject(localdiscord.Fault{Route: localdiscord.RoutePost, Lost: true})
	f.Run("gm", "table/docks", "/game board")
	f.Run("gm", "table", rumour(1))
	f.pass(time.Second)
	assert.Contains(t, f.Text(f.board("table/docks").Message), "**Vex** 6 Static")
	assert.Len(t, f.Channel("table/docks").Messages(), 1)
}

func TestFaultsDeletedChannelKeepsTheGame(t *testing.T) {
	for _, code := range []int{discord.CodeUnknownChannel, discord.CodeUnknownGuild} {
		t.Run(fmt.Sprint(code), func(t *testing.T) {
			f := directTable(t)
			f.Run("gm", "annex", "/game link game:Table")
			f.Discord.Inject(localdiscord.Fault{Channel: f.Channel("table"), Code: code, Times: localdiscord.Always})
			edits, posts := f.requests(localdiscord.RouteEdit), f.requests(localdiscord.RoutePost)
			for n := range 3 {
				f.Run("gm", "annex", rumour(n))
				f.pass(time.Minute)
			}
			assert.Equal(t, 1, edits()+posts())
			assert.Equal(t, "8", f.static("annex"))
			assert.Contains(t, f.Text(f.Run("gm", "annex", "/tribo").Message.Message), "`/game board`")
			f.Run("gm", "annex", "/game board")
			assert.Contains(t, f.Text(f.board("annex").Message), "**Vex** 8 Static")
		})
	}
}

func TestFaultsMissingRightIsNamed(t *testing.T) {
	for right, route := range map[discord.Permissions]localdiscord.Route{
		discord.PinMessages: localdiscord.RoutePin, discord.EmbedLinks: localdiscord.RoutePost,
		discord.SendMessages: localdiscord.RoutePost, discord.ViewChannel: localdiscord.RoutePost,
	} {
		name := right.Names()[0]
		t.Run(name, func(t *testing.T) {
			f := directTable(t)
			f.Channel("table").DeleteMessage(f.board("table").ID)
			f.Channel("table").SetBotRights(discord.BotPermissions &^ right)
			f.Run("gm", "table", rumour(1))
			tries, edits := f.requests(route), f.requests(localdiscord.RouteEdit)
			f.Run("gm", "table", rumour(2))
			f.pass(time.Hour)
			assert.Zero(t, tries(), "a refusal is not asked for again")
			assert.Equal(t, right == discord.PinMessages, edits() > 0)
			assert.Contains(t, f.inbox("gm"), "Tribo lacks "+name+" in #table")
			assert.NotContains(t, f.inbox("vex"), "lacks")

			f.Channel("table").SetBotRights(discord.BotPermissions)
			assert.NotContains(t, f.inbox("gm"), "lacks")
			f.Run("gm", "table", rumour(3))
			assert.Contains(t, f.Text(f.board("table").Message), "**Vex** 8 Static")
		})
	}
}

func TestFaultsFullPinsLeaveTheBoardUnpinned(t *testing.T) {
	f := directTable(t)
	f.Discord.Inject(localdiscord.Fault{Route: localdiscord.RoutePin, Code: discord.CodePinsFull, Times: localdiscord.Always})
	pins := f.requests(localdiscord.RoutePin)
	f.Run("gm", "table/docks", "/game board")
	f.Run("gm", "table", rumour(1))
	assert.Equal(t, 1, pins())
	board := f.Channel("table/docks").Messages()[0]
	assert.False(t, board.Pinned)
	assert.Contains(t, f.Text(board.Message), "**Vex** 6 Static")
}

func TestFaultsTooManyEditsAreMerged(t *testing.T) {
	f := directTable(t)
	f.Discord.Inject(localdiscord.Fault{Route: localdiscord.RouteEdit, Code: discord.CodeTooManyEdits, RetryAfter: time.Minute})
	edits := f.requests(localdiscord.RouteEdit)
	for n := range 4 {
		f.Run("gm", "table", rumour(n))
	}
	f.pass(time.Minute)
	assert.Equal(t, 2, edits())
	assert.Contains(t, f.Text(f.board("table").Message), "**Vex** 9 Static")
}

func TestFaultsBlockedChannelDelaysNoOther(t *testing.T) {
	f := directTable(t)
	f.Discord.Inject(localdiscord.Fault{Route: localdiscord.RoutePost, Channel: f.Channel("table/docks"), RetryAfter: time.Hour})
	f.unanswered("table/docks", 1)
	f.unanswered("table", 2)
	f.unanswered("table/docks", 3)
	f.Settle()
	assert.Equal(t, "2", f.rumours("table"))
	assert.Empty(t, f.rumours("table/docks"))
	f.pass(time.Hour)
	assert.Equal(t, "1 3", f.rumours("table/docks"))
}

// A tarPit never answers the requests about one channel.
type tarPit struct {
	channel  string
	timedOut atomic.Bool
}

func (p *tarPit) RoundTrip(r *http.Request) (*http.Response, error) {
	if !strings.Contains(r.URL.Path, "/channels/"+p.channel+"/") {
		return http.DefaultTransport.RoundTrip(r)
	}
	<-r.Context().Done()
	p.timedOut.Store(true)
	return nil, r.Context().Err()
}

// runOwn runs a bot of another kind on the stopped rig's file. Stopping it starts the rig's again.
func (f *faultyTable) runOwn(config referee.Config, transport http.RoundTripper) (bot *referee.Referee, stop func()) {
	db, err := store.Open(f.Path, store.Options{})
	require.NoError(f.t, err)
	config.DB, config.Discord, config.Log, config.Now = db, f.Discord.ClientConfig(), zerolog.New(&f.log), f.Now
	config.Discord.Transport = transport
	bot, err = referee.New(config)
	require.NoError(f.t, err)
	ctx, cancel := context.WithCancel(f.t.Context())
	stopped := make(chan error, 1)
	go func() { stopped <- bot.Run(ctx) }()
	return bot, func() {
		cancel()
		assert.NoError(f.t, <-stopped)
		require.NoError(f.t, db.Close())
		f.Start()
	}
}

// More threads are blocked than the outbox has workers. What they owe is found at the start.
func TestFaultsBlockedChannelsDelayNoOtherInTheBackground(t *testing.T) {
	t.Parallel()
	f := newFaultyTable(t, rig.Options{})
	var blocked []string
	for n := range 20 {
		channel := fmt.Sprint("table/blocked", n)
		blocked = append(blocked, channel)
		f.Discord.Inject(localdiscord.Fault{Route: localdiscord.RoutePost, Channel: f.Channel(channel), RetryAfter: time.Hour})
		f.unanswered(channel, 1)
	}
	f.unanswered("table/hung", 2)
	f.unanswered("table", 3)
	f.unanswered("table", 4)
	f.Advance(time.Minute)

	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	pit := &tarPit{channel: f.Channel("table/hung").ID}
	f.Stop()
	_, stop := f.runOwn(referee.Config{}, pit)
	assert.NoError(t, f.Discord.Await(ctx, func() bool { return f.rumours("table") == "3 4" }))
	assert.False(t, pit.timedOut.Load(), "they did not wait for the hung thread")
	stop()
	assert.Empty(t, f.rumours(blocked[0]))

	f.Discord.Heal()
	f.pass(time.Hour)
	assert.Equal(t, "2", f.rumours("table/hung"))
	assert.Equal(t, "3 4", f.rumours("table"))
	for _, channel := range blocked {
		assert.Equal(t, "1", f.rumours(channel))
	}
}
