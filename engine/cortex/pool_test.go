package cortex

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tribo/engine"
)

func TestPoolsReadAsTyped(t *testing.T) {
	for text, want := range map[string]string{
		"d8 2d6 10":                  "d8 d6 d6 d10",
		"d8, d6, d10":                "d8 d6 d10",
		"D8+1d6+12":                  "d8 d6 d12",
		"Soldier d8, Rifle d6":       "d8 d6",
		"Rifle(d6); Aim:d4 [d10]":    "d6 d4 d10",
		"AK47 d8 + R2D2 d6 + 3rd d4": "d8 d6 d4",
		"Squad 4, d8":                "d4 d8",
		"Soldier 8 Rifle 6":          "d8 d6",
		"Doom d8":                    "d8",
		"Hit & Run - d8, 東京 d6":      "d8 d6",
	} {
		pool, _, err := readPool(text)
		require.NoError(t, err, text)
		assert.Equal(t, want, pool.String(), text)
	}
}

func TestNoDieIsDropped(t *testing.T) {
	for _, text := range []string{
		"", "Soldier", "d8 d20", "d8 7", "d8 d2", "d8 d14", "d8 0d6", "d8 -1", "d8 -d6", "d8 d6x2", "d8 2xd6", "d8 4d6kh3",
		"d8 d6d6", "d8 Rifled6", "d8 d6/d4", "d8 d%", "d8 4dF", "d8 2d", "d8 6.5", "d8 ８",
		"Squad 4 d8", "Squad 3 d8", "Squad 4 (d8)", "Squad 4 8", "101d6", "100d6 d4", "99999999999999999999d6", "d99999999999999999999",
	} {
		_, _, err := readPool(text)
		var refusal *engine.Refusal
		assert.ErrorAs(t, err, &refusal, text)
	}
}
