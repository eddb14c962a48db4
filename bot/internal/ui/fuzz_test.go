package ui

import (
	"testing"

	"github.com/stretchr/testify/require"
)

func FuzzParseButton(f *testing.F) {
	for _, id := range []string{"12|op bid|proposal=#3|@=7", "|tribo", "x|y", "1|a|b", "1|a|?=as.0"} {
		f.Add(id)
	}
	f.Fuzz(func(t *testing.T, id string) {
		if b, ok := ParseButton(id); ok {
			require.Equal(t, id, b.ID())
			require.Regexp(t, `^\d*$`, b.Game)
		}
	})
}
