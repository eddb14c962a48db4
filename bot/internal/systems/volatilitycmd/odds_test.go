package volatilitycmd

import (
	"math/big"
	"testing"

	"github.com/stretchr/testify/assert"

	"tribo/bot/internal/ui"
)

func TestPercent(t *testing.T) {
	for fraction, want := range map[string]ui.Markup{
		"0": "0%", "1/2": "50%", "11/40": "27.5%", "19/36": "52.78%", "1/10000": "0.01%", "1/30000": "under 0.01%", "1": "100%",
	} {
		chance, _ := new(big.Rat).SetString(fraction)
		assert.Equal(t, want, percent(chance), fraction)
	}
}
