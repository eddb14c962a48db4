package engine

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestFold(t *testing.T) {
	for _, alike := range [][2]string{
		{"O’Neil", "o'neil"}, {"O´Neil", "O`NEIL"}, {"Frédéric", "FREDERIC"}, {"Mc Coy", "mccoy"},
		{"Søren", "soren"}, {"Straße", "STRASSE"}, {"İpek", "ipek"}, {"Ｖｅｘ", "vex"}, {"e\u0301", "é"},
	} {
		require.Equal(t, Fold(alike[0]), Fold(alike[1]))
	}
	for _, apart := range [][2]string{{"がく", "かく"}, {"मीरा", "मेरा"}, {"ONeil", "O'Neil"}} {
		require.NotEqual(t, Fold(apart[0]), Fold(apart[1]))
	}
}

func TestCleanName(t *testing.T) {
	name, err := CleanName("  \u202eOld\n Vex\u200b ")
	require.NoError(t, err)
	require.Equal(t, "Old Vex", name)

	name, err = CleanName(strings.Repeat("🎲", MaxName))
	require.NoError(t, err)
	require.Equal(t, strings.Repeat("🎲", MaxName), name)

	for _, bad := range []string{"", " \u200b", "\u0301", "a,b", strings.Repeat("x", MaxName+1)} {
		_, err := CleanName(bad)
		require.ErrorAs(t, err, new(*Refusal), bad)
	}
}
