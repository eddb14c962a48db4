package referee_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"tribo/bot/internal/rig/faulty"
)

func TestAJumpJustAfterAServersOutageDoesNotHideIt(t *testing.T) {
	f := faulty.Direct(t)
	f.Run("vex", "table", "/static bribe to:Moth amount:1 for:silence")
	f.Guild.Outage()
	f.Advance(10 * time.Hour)
	f.Guild.Return()
	f.Jump(365 * 24 * time.Hour)
	f.Settle()
	game := f.Game("table")
	require.Equal(t, game.Settings.Window, game.Deadline(game.Windows[0]).Sub(f.Now()))
}
