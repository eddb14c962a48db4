package ui

import (
	"errors"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"tribo/engine"
)

func FuzzParseDuration(f *testing.F) {
	for _, text := range []string{"90m", "1d12h", "2 days", "1.5h", "1 week and 2 days", "999999999w", "0s"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		d, err := ParseDuration(text)
		if err != nil {
			_, refused := errors.AsType[*engine.Refusal](err)
			require.True(t, refused, err)
			return
		}
		require.True(t, d >= time.Second && d <= engine.MaxDuration, d)
		again, err := ParseDuration(engine.Span(d))
		require.NoError(t, err)
		require.Equal(t, d, again)
	})
}

func FuzzParseButton(f *testing.F) {
	for _, id := range []string{"12|op bid|proposal=#3|@=7", "|tribo", "x|y", "1|a|b", "1|a|?=as.0"} {
		f.Add(id)
	}
	f.Fuzz(func(t *testing.T, id string) {
		if b, ok := parseButton(id); ok {
			require.Equal(t, id, b.id())
			require.Regexp(t, `^\d*$`, b.game)
		}
	})
}
