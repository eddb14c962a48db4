package discord

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
)

func TestADayOfCrashesLeavesTheReserve(t *testing.T) {
	limit := startLimit{Total: 1000, Remaining: 1000}
	var longest time.Duration
	for left := 24 * time.Hour; left > 0; left -= time.Millisecond {
		limit.ResetAfter = left.Milliseconds()
		wait, spent := limit.delay()
		assert.Equal(t, limit.Remaining > 500, wait == 0)
		left, longest = left-wait, max(longest, wait)
		if !spent {
			limit.Remaining--
		}
	}
	assert.Equal(t, 100, limit.Remaining)
	assert.Less(t, longest, 4*time.Minute, "a mended bot is soon back")

	wait, spent := startLimit{Total: 1000, Remaining: 100, ResetAfter: 60_000}.delay()
	assert.True(t, spent)
	assert.Equal(t, time.Minute, wait)
}
