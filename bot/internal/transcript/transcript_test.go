package transcript

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"tribo/bot/internal/rig"
)

// TestTranscripts plays each transcript through discordgo and the local Discord. Its format is in
// testdata/transcripts/README.md.
func TestTranscripts(t *testing.T) {
	files, err := filepath.Glob("testdata/transcripts/*.txt")
	require.NoError(t, err)
	require.NotEmpty(t, files)
	for i, file := range files {
		t.Run(strings.TrimSuffix(filepath.Base(file), ".txt"), func(t *testing.T) {
			if i%4 != 0 {
				rig.Sweep(t)
			}
			t.Parallel()
			want, err := os.ReadFile(file)
			require.NoError(t, err)
			Golden(t, file, New(t, rig.New(t, rig.Options{})).Play(string(want)))
		})
	}
}
