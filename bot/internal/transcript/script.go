// Package transcript plays games that are written as text, through the whole bot.
package transcript

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"tribo/bot/internal/localdiscord"
	"tribo/bot/internal/rig"
)

var update = flag.Bool("update", false, "rewrite commands.md and what the transcripts show")

// New returns a script that plays at a rig, beginning in #table.
func New(t *testing.T, r *rig.Rig) *Script {
	t.Cleanup(func() { require.Empty(t, r.Script(), "faces were left over") })
	return &Script{Rig: r, t: t, here: "table", pressed: map[string]localdiscord.Message{}}
}

// Golden requires that a file holds a text. With the flag -update it writes it there.
func Golden(t *testing.T, file, got string) {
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

// A Script plays the steps of a transcript.
type Script struct {
	*rig.Rig
	t    *testing.T
	out  strings.Builder
	line string // the step being played, with its number

	here     string
	revision int
	last     localdiscord.Answer
	pressed  map[string]localdiscord.Message
}

// Play plays steps, and returns them with what the players see.
func (s *Script) Play(text string) string {
	for n, line := range strings.Split(strings.TrimRight(text, "\n"), "\n") {
		if strings.HasPrefix(line, indent) {
			continue
		}
		s.out.WriteString(line + "\n")
		if s.line = fmt.Sprintf("line %d: %s", n+1, line); line != "" && line[0] != '#' {
			s.step(line)
		}
	}
	return s.out.String()
}

func (s *Script) show(format string, args ...any) {
	for line := range strings.SplitSeq(fmt.Sprintf(format, args...), "\n") {
		s.out.WriteString(indent + line + "\n")
	}
}

// showChanges writes out the messages that have appeared or changed, but for the board.
func (s *Script) showChanges() {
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

func (s *Script) names(users []string) string {
	names := slices.Clone(users)
	for i, id := range users {
		names[i] = s.Discord.User(id).Name
	}
	return strings.Join(names, " ")
}
