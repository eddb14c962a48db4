package bot_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"tribo/bot/internal/localdiscord"
	"tribo/bot/internal/rig"
)

var update = flag.Bool("update", false, "rewrite commands.md and what the transcripts show")

// TestTranscripts plays each transcript through discordgo and the local Discord. Its format is in
// testdata/transcripts/README.md.
func TestTranscripts(t *testing.T) {
	files, err := filepath.Glob("testdata/transcripts/*.txt")
	require.NoError(t, err)
	require.NotEmpty(t, files)
	for _, file := range files {
		t.Run(strings.TrimSuffix(filepath.Base(file), ".txt"), func(t *testing.T) {
			t.Parallel()
			want, err := os.ReadFile(file)
			require.NoError(t, err)
			s := &script{Rig: rig.New(t, rig.Options{}), t: t, here: "table", pressed: map[string]localdiscord.Message{}}
			golden(t, file, s.play(string(want)))
		})
	}
}

func golden(t *testing.T, file, got string) {
	t.Helper()
	if *update {
		require.NoError(t, os.WriteFile(file, []byte(got), 0o644))
	}
	want, err := os.ReadFile(file)
	require.NoError(t, err)
	if string(want) != got {
		wanted, lines := strings.Split(string(want), "\n"), strings.Split(got, "\n")
		n := 0
		for n < min(len(wanted), len(lines))-1 && wanted[n] == lines[n] {
			n++
		}
		t.Fatalf("%s:%d is stale; if the change is meant, run with -update\nwas: %s\nnow: %s", file, n+1, wanted[n], lines[n])
	}
}

const indent = "    "

type script struct {
	*rig.Rig
	t    *testing.T
	out  strings.Builder
	line string // the step being played, with its number

	here     string
	revision int
	last     localdiscord.Answer
	pressed  map[string]localdiscord.Message
}

func (s *script) play(text string) string {
	for n, line := range strings.Split(strings.TrimRight(text, "\n"), "\n") {
		if strings.HasPrefix(line, indent) {
			continue
		}
		s.out.WriteString(line + "\n")
		if s.line = fmt.Sprintf("line %d: %s", n+1, line); line != "" && line[0] != '#' {
			s.step(line)
		}
	}
	require.Empty(s.t, s.Script(), "faces were left over")
	return s.out.String()
}

func (s *script) show(format string, args ...any) {
	for line := range strings.SplitSeq(fmt.Sprintf(format, args...), "\n") {
		s.out.WriteString(indent + line + "\n")
	}
}

// showChanges writes out the messages that have appeared or changed, but for the board.
func (s *script) showChanges() {
	s.Settle()
	since := s.revision
	var changed []localdiscord.Message
	changed, s.revision = s.Discord.Changes(since)
	for _, m := range changed {
		var marks []string
		text := s.Text(m.Message)
		if m.Pinned || m.Deleted {
			continue
		}
		if m.Channel != s.Channel(s.here) {
			marks = append(marks, "in #"+m.Channel.Name)
		}
		switch {
		case m.Private:
			marks = append(marks, "only "+m.ReplyTo.Name)
		case m.Created <= since:
			lines := strings.Split(text, "\n")
			marks, text = append(marks, "edited"), fmt.Sprintf("%.30s… %s", lines[0], lines[len(lines)-1])
		case len(m.Pings) > 0:
			marks = append(marks, "pings "+s.names(m.Pings))
		}
		if len(marks) > 0 {
			text = "(" + strings.Join(marks, ", ") + ") " + text
		}
		s.show("> %s", strings.ReplaceAll(text, "\n", "\n  "))
	}
}

func (s *script) names(users []string) string {
	names := slices.Clone(users)
	for i, id := range users {
		names[i] = s.Discord.User(id).Name
	}
	return strings.Join(names, " ")
}
