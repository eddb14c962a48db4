package outbox_test

import (
	"context"
	"fmt"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tribo/bot/internal/discord"
	"tribo/bot/internal/localdiscord"
	"tribo/bot/internal/notice"
	"tribo/bot/internal/referee"
	"tribo/bot/internal/rig"
	"tribo/bot/internal/rig/faulty"
)

func TestFaultsLostPostIsMadeOnce(t *testing.T) {
	for name, later := range map[string]time.Duration{"by its nonce": time.Second, "after the nonce": time.Hour} {
		t.Run(name, func(t *testing.T) {
			f := faulty.Direct(t)
			f.Discord.Inject(localdiscord.Fault{Route: localdiscord.RoutePost, Lost: true})
			f.Channel("table/secret", f.User("gm"))
			f.Run("gm", "table/secret", faulty.Rumour(1))
			require.Len(t, f.Game("table").Desk.Posts, 1)
			f.Stop()
			f.Advance(later)
			f.Start()
			f.Settle()
			assert.Equal(t, "1", f.Rumours("table"))
			assert.Empty(t, f.Game("table").Desk.Posts)
		})
	}
}

func TestFaultsPostsKeepTheirOrder(t *testing.T) {
	for name, fault := range map[string]localdiscord.Fault{"502": {Times: 3}, "429": {RetryAfter: 3 * time.Second}} {
		t.Run(name, func(t *testing.T) {
			f := faulty.Direct(t)
			fault.Route = localdiscord.RoutePost
			f.Discord.Inject(fault)
			for n := range 4 {
				f.Unanswered("table", n)
				f.Settle()
			}
			assert.Empty(t, f.Rumours("table"))
			for range 5 {
				f.Pass(time.Second)
			}
			assert.Equal(t, "0 1 2 3", f.Rumours("table"))
		})
	}
}

func TestFaultsRetriesAreBounded(t *testing.T) {
	for name, route := range map[string]localdiscord.Route{"post": localdiscord.RoutePost, "edit": localdiscord.RouteEdit} {
		t.Run(name, func(t *testing.T) {
			f := faulty.Direct(t)
			f.Discord.Inject(localdiscord.Fault{Route: route, Times: localdiscord.Always})
			tries := f.Requests(route)
			f.Unanswered("table", 1)
			for range 320 {
				f.Pass(5 * time.Minute)
			}
			assert.Equal(t, 301, tries())
			desk := f.Game("table").Desk
			assert.True(t, len(desk.Posts) == 0 && !desk.Stale, "nothing is owed")

			f.Discord.Heal()
			f.Run("gm", "table", faulty.Rumour(2))
			assert.Contains(t, f.Text(f.Board("table").Message), "**Vex** 7 Static")
		})
	}
}

func TestFaultsRateLimitsAreObeyed(t *testing.T) {
	t.Run("of a route", func(t *testing.T) {
		f := faulty.Direct(t)
		f.Discord.LimitRoute(localdiscord.RoutePost, 2, 5*time.Second)
		for n := range 5 {
			f.Unanswered("table", n)
		}
		for _, told := range []string{"0 1", "0 1 2 3", "0 1 2 3 4"} {
			f.Pass(5 * time.Second)
			assert.Equal(t, told, f.Rumours("table"))
		}
		assert.Zero(t, f.Discord.Throttled())
	})
	t.Run("global", func(t *testing.T) {
		f := faulty.Direct(t)
		f.Discord.Inject(localdiscord.Fault{Route: localdiscord.RoutePost, RetryAfter: time.Minute, Global: true})
		posts, edits := f.Requests(localdiscord.RoutePost), f.Requests(localdiscord.RouteEdit)
		f.Unanswered("table", 1)
		f.Settle()
		f.Pass(59 * time.Second)
		f.Run("gm", "table", faulty.Rumour(2)) // answers are outside the limit
		assert.Equal(t, []int{1, 0}, []int{posts(), edits()})
		f.Pass(time.Second)
		assert.Equal(t, "2 1", f.Rumours("table"))
	})
}

func TestFaultsRejectedPostIsNotRetried(t *testing.T) {
	for _, code := range []int{discord.CodeInvalidBody, discord.CodeAutoMod, discord.CodeHarmfulLink} {
		t.Run(fmt.Sprint(code), func(t *testing.T) {
			f := faulty.Direct(t)
			f.Discord.Inject(localdiscord.Fault{Route: localdiscord.RoutePost, Code: code})
			f.Unanswered("table/docks", 1)
			f.Unanswered("table/docks", 2)
			f.Settle()
			f.Pass(time.Hour)
			assert.Equal(t, "2", f.Rumours("table/docks"))
			assert.Empty(t, f.Rumours("table"))
			assert.Contains(t, f.Log.String(), fmt.Sprint("code ", code))
		})
	}
}

func TestFaultsUntellablePostBlocksNoOther(t *testing.T) {
	f := faulty.Direct(t)
	game := f.Game("table")
	game.Owe(notice.Subject{Entry: 999}, game.Home(), f.Now())
	require.NoError(t, game.Save())
	f.Unanswered("table", 1)
	require.Error(t, f.Referee.CatchUp(t.Context()))
	assert.Equal(t, "1", f.Rumours("table"))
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
			f := faulty.Direct(t)
			for n := range 3 {
				f.Unanswered("table/docks", n)
			}
			f.Unanswered("table", 3)
			posts := f.Requests(localdiscord.RoutePost)
			shut(f.Channel("table/docks"))
			f.Settle()
			assert.Equal(t, "0 1 2 3", f.Rumours("table"))
			assert.LessOrEqual(t, posts(), 5, "the thread is tried once")
			assert.Equal(t, name == "hidden" || name == "read-only", strings.Contains(f.Inbox("gm"), "Tribo lacks"))
		})
	}
}

func TestFaultsArchivedThreadIsReopened(t *testing.T) {
	f := faulty.Direct(t)
	f.Run("gm", "table/docks", "/game board")
	board := f.Board("table/docks").ID
	f.Channel("table/docks").Archive()
	f.Run("gm", "table", faulty.Rumour(1))
	assert.Equal(t, board, f.Board("table/docks").ID)
	assert.Contains(t, f.Text(f.Board("table/docks").Message), "**Vex** 6 Static")

	f.Unanswered("table/docks", 2)
	f.Discord.Inject(localdiscord.Fault{Route: localdiscord.RoutePost, Code: discord.CodeThreadArchived})
	f.Settle()
	assert.Equal(t, "2", f.Rumours("table/docks"))
}

func TestFaultsBoardLeavesAClosedThread(t *testing.T) {
	for name, shut := range map[string]func(*localdiscord.Channel){
		"deleted": (*localdiscord.Channel).Delete, "locked": (*localdiscord.Channel).Lock,
	} {
		t.Run(name, func(t *testing.T) {
			f := faulty.Direct(t)
			f.Run("gm", "table/docks", "/game board")
			require.Empty(t, f.Channel("table").Pins())
			shut(f.Channel("table/docks"))
			f.Run("gm", "table", faulty.Rumour(1))
			f.Pass(time.Second)
			assert.Contains(t, f.Text(f.Board("table").Message), "**Vex** 6 Static")
		})
	}
}

func TestFaultsDeletedBoardIsPostedAnew(t *testing.T) {
	f := faulty.Direct(t)
	f.Channel("table").DeleteMessage(f.Board("table").ID)
	f.Run("gm", "table", faulty.Rumour(1))
	assert.Contains(t, f.Text(f.Board("table").Message), "**Vex** 6 Static")
}

func TestFaultsLostBoardIsPostedOnce(t *testing.T) {
	f := faulty.Direct(t)
	f.Discord.Inject(localdiscord.Fault{Route: localdiscord.RoutePost, Lost: true})
	f.Run("gm", "table/docks", "/game board")
	f.Run("gm", "table", faulty.Rumour(1))
	f.Pass(time.Second)
	assert.Contains(t, f.Text(f.Board("table/docks").Message), "**Vex** 6 Static")
	assert.Len(t, f.Channel("table/docks").Messages(), 1)
}

func TestFaultsDeletedChannelKeepsTheGame(t *testing.T) {
	for _, code := range []int{discord.CodeUnknownChannel, discord.CodeUnknownGuild} {
		t.Run(fmt.Sprint(code), func(t *testing.T) {
			f := faulty.Direct(t)
			f.Run("gm", "annex", "/game link game:Table")
			f.Discord.Inject(localdiscord.Fault{Channel: f.Channel("table"), Code: code, Times: localdiscord.Always})
			edits, posts := f.Requests(localdiscord.RouteEdit), f.Requests(localdiscord.RoutePost)
			for n := range 3 {
				f.Run("gm", "annex", faulty.Rumour(n))
				f.Pass(time.Minute)
			}
			assert.Equal(t, 1, edits()+posts())
			assert.Equal(t, "8", f.Static("annex"))
			assert.Contains(t, f.Text(f.Run("gm", "annex", "/tribo").Message.Message), "`/game board`")
			f.Run("gm", "annex", "/game board")
			assert.Contains(t, f.Text(f.Board("annex").Message), "**Vex** 8 Static")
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
			f := faulty.Direct(t)
			f.Channel("table").DeleteMessage(f.Board("table").ID)
			f.Channel("table").SetBotRights(discord.BotPermissions &^ right)
			f.Run("gm", "table", faulty.Rumour(1))
			tries, edits := f.Requests(route), f.Requests(localdiscord.RouteEdit)
			f.Run("gm", "table", faulty.Rumour(2))
			f.Pass(time.Hour)
			assert.Zero(t, tries(), "a refusal is not asked for again")
			assert.Equal(t, right == discord.PinMessages, edits() > 0)
			assert.Contains(t, f.Inbox("gm"), "Tribo lacks "+name+" in #table")
			assert.NotContains(t, f.Inbox("vex"), "lacks")

			f.Channel("table").SetBotRights(discord.BotPermissions)
			assert.NotContains(t, f.Inbox("gm"), "lacks")
			f.Run("gm", "table", faulty.Rumour(3))
			assert.Contains(t, f.Text(f.Board("table").Message), "**Vex** 8 Static")
		})
	}
}

func TestFaultsFullPinsLeaveTheBoardUnpinned(t *testing.T) {
	f := faulty.Direct(t)
	f.Discord.Inject(localdiscord.Fault{Route: localdiscord.RoutePin, Code: discord.CodePinsFull, Times: localdiscord.Always})
	pins := f.Requests(localdiscord.RoutePin)
	f.Run("gm", "table/docks", "/game board")
	f.Run("gm", "table", faulty.Rumour(1))
	assert.Equal(t, 1, pins())
	board := f.Channel("table/docks").Messages()[0]
	assert.False(t, board.Pinned)
	assert.Contains(t, f.Text(board.Message), "**Vex** 6 Static")
}

func TestFaultsTooManyEditsAreMerged(t *testing.T) {
	f := faulty.Direct(t)
	f.Discord.Inject(localdiscord.Fault{Route: localdiscord.RouteEdit, Code: discord.CodeTooManyEdits, RetryAfter: time.Minute})
	edits := f.Requests(localdiscord.RouteEdit)
	for n := range 4 {
		f.Run("gm", "table", faulty.Rumour(n))
	}
	f.Pass(time.Minute)
	assert.Equal(t, 2, edits())
	assert.Contains(t, f.Text(f.Board("table").Message), "**Vex** 9 Static")
}

func TestFaultsBlockedChannelDelaysNoOther(t *testing.T) {
	f := faulty.Direct(t)
	f.Discord.Inject(localdiscord.Fault{Route: localdiscord.RoutePost, Channel: f.Channel("table/docks"), RetryAfter: time.Hour})
	f.Unanswered("table/docks", 1)
	f.Unanswered("table", 2)
	f.Unanswered("table/docks", 3)
	f.Settle()
	assert.Equal(t, "2", f.Rumours("table"))
	assert.Empty(t, f.Rumours("table/docks"))
	f.Pass(time.Hour)
	assert.Equal(t, "1 3", f.Rumours("table/docks"))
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

// More threads are blocked than the outbox has workers. What they owe is found at the start.
func TestFaultsBlockedChannelsDelayNoOtherInTheBackground(t *testing.T) {
	t.Parallel()
	f := faulty.New(t, rig.Options{})
	var blocked []string
	for n := range 20 {
		channel := fmt.Sprint("table/blocked", n)
		blocked = append(blocked, channel)
		f.Discord.Inject(localdiscord.Fault{Route: localdiscord.RoutePost, Channel: f.Channel(channel), RetryAfter: time.Hour})
		f.Unanswered(channel, 1)
	}
	f.Unanswered("table/hung", 2)
	f.Unanswered("table", 3)
	f.Unanswered("table", 4)
	f.Advance(time.Minute)

	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	pit := &tarPit{channel: f.Channel("table/hung").ID}
	f.Stop()
	_, stop := f.RunOwn(referee.Config{}, pit)
	assert.NoError(t, f.Discord.Await(ctx, func() bool { return f.Rumours("table") == "3 4" }))
	assert.False(t, pit.timedOut.Load(), "they did not wait for the hung thread")
	stop()
	assert.Empty(t, f.Rumours(blocked[0]))

	f.Discord.Heal()
	f.Pass(time.Hour)
	assert.Equal(t, "2", f.Rumours("table/hung"))
	assert.Equal(t, "3 4", f.Rumours("table"))
	for _, channel := range blocked {
		assert.Equal(t, "1", f.Rumours(channel))
	}
}
