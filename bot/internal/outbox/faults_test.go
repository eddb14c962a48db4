package outbox_test

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"

	"tribo/bot/internal/discord"
	"tribo/bot/internal/localdiscord"
	"tribo/bot/internal/rig"
	"tribo/bot/internal/rig/faulty"
	"tribo/store"
)

func TestFaultsOfAnAnswerLeaveOneResult(t *testing.T) {
	for name, fault := range map[string]localdiscord.Fault{
		"unknown interaction": {Code: discord.CodeUnknownInteraction},
		"unknown webhook":     {Code: discord.CodeUnknownWebhook},
		"invalid token":       {Code: discord.CodeInvalidToken},
		"already answered":    {Code: discord.CodeAlreadyAnswered, Lost: true},
		"bad gateway":         {},
		"rate limited":        {RetryAfter: time.Second},
		"arrived, but lost":   {Lost: true},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			synctest.Test(t, func(t *testing.T) { // the user waits a while for an answer that may not come
				f := faulty.New(t, rig.Options{Direct: true})
				fault.Route = localdiscord.RouteCallback
				f.Discord.Inject(fault)
				_, _ = f.User("gm").Run(f.Channel("table"), faulty.Rumour(1))
				f.Settle()
				assert.Equal(t, "1", f.Rumours("table"))
				f.Pass(time.Hour)
				assert.Equal(t, "1", f.Rumours("table"))
				assert.Equal(t, "6", f.Static("table"))
				assert.Empty(t, f.Game("table").Desk.Posts)
			})
		})
	}
}

func TestAnUnsavedWaitFollowsAJumpOfTheClock(t *testing.T) {
	f := faulty.Direct(t)
	f.Unanswered("table", 1)
	f.Discord.Inject(localdiscord.Fault{Route: localdiscord.RoutePost, Times: localdiscord.Always})
	f.Disk.Store(new(func(store.Stage) error { return store.ErrFull }))
	f.Advance(time.Minute)
	assert.ErrorIs(t, f.Referee.CatchUp(t.Context()), store.ErrFull)
	f.Jump(-365 * 24 * time.Hour)
	f.Disk.Store(nil)
	f.Discord.Heal()
	f.Pass(time.Minute)
	assert.Equal(t, "1", f.Rumours("table"))
}
