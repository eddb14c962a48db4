package property_test

import (
	"bytes"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"tribo/bot/internal/command"
	"tribo/bot/internal/gamestore"
	"tribo/bot/internal/localdiscord"
	"tribo/bot/internal/rig"
	"tribo/engine"
)

// TestSealedMovesLeaveNoTrace plays each game twice, once with sealed moves slipped in. Every public
// message, and every answer and suggestion to an outsider, must be the same down to its ids.
func TestSealedMovesLeaveNoTrace(t *testing.T) {
	forEachSystem(t, func(t *testing.T, system *command.System) {
		compared := 0
		playRandomly(t, system, 4, func(g *randomGame) {
			g.twin = &twin{Rig: seatRandomTable(g.t, system), compared: &compared, kit: g.game.Named("Kit").ID}
			g.twin.revision, g.twin.original = g.twin.Discord.Revision(), g.Discord.Revision()
		})
		t.Logf("%d answers to outsiders were compared after a sealed move", compared)
		require.Greater(t, compared, 50)
	})
}

// sealedRecords are the GM's moves that keep a secret, in the systems that have any. All have a secret roll.
var sealedRecords = map[string]string{
	"static":     "/static stray character:Kit lapse:harming-serious victims:Vex secret:True for:" + secretWord,
	"discipline": "/discipline complication name:Leaks requirement:Rain effect:Sinks subject:" + secretWord,
}

const secretWord = "Zeppelin"

// A twin is the same game with secrets that only the GM and Kit's player may know.
type twin struct {
	*rig.Rig
	kit      engine.CharacterID
	last     localdiscord.Answer
	extra    []engine.EntryID // its sealed moves
	compared *int
	// revision and original are how far the twin's messages and the game's have been compared.
	revision, original int
}

func (w *twin) sealSomething(g *randomGame) {
	if len(w.extra) > 0 && g.random.IntN(8) > 0 {
		return
	}
	line, user := sealedRecords[g.system.Rules.Key], "gm"
	if line == "" || g.random.IntN(4) == 0 {
		if len(g.game.Faces) > 0 {
			return // the next roll takes the GM's announced faces, secret or not
		}
		line, user = "/roll dice:d6 secret:True", "kit"
		w.Script(4) // so that the twins' later dice stay alike
	}
	g.t.Logf("only in the twin, %s: %s", user, line)
	a, err := w.User(user).Run(w.Channel("table"), line)
	require.NoError(g.t, err)
	if w.Script(); !rig.Refused(a) {
		w.extra = append(w.extra, w.Game("table").Latest)
	}
	w.wait(g, 0)
}

// mirror repeats the interaction that the game has just had.
func (w *twin) mirror(g *randomGame, user string, do interaction, before *gamestore.Campaign) {
	undo := len(g.game.Undoable) < len(before.Undoable)
	if undo {
		w.undoExtras()
	}
	privy, hidden := user == "kit" || before.Privy(engine.User(g.User(user).ID), w.kit), 0
	if privy && !undo {
		hidden = w.secrets()
	}
	w.Advance(time.Millisecond)
	a, err := do(w.Rig, w.last)
	require.NoError(g.t, err)
	switch w.last = a; {
	case !privy:
		require.Equal(g.t, shown(g.last), shown(a), "%s can tell", user)
		*w.compared += min(1, len(w.extra))
	case hidden > 0 && w.secrets() < hidden || w.sharesOwner(g.game):
		g.t.Logf("the twins part: a secret is out, or can be taken for another")
		g.twin = nil
	}
}

// undoExtras clears the way for an undo. That too must leave no trace.
func (w *twin) undoExtras() {
	for _, id := range slices.Backward(w.Game("table").Undoable) {
		if !slices.Contains(w.extra, id) {
			return
		}
		w.Run("gm", "table", "/gm undo")
	}
}

func (w *twin) secrets() (n int) {
	for _, s := range w.Game("table").Secrets {
		n += bytes.Count(s.Data, []byte(secretWord))
	}
	return n
}

func (w *twin) sharesOwner(original *gamestore.Campaign) bool {
	return slices.ContainsFunc(original.Secrets, func(s engine.Secret) bool { return s.Owner == w.kit })
}

func (w *twin) wait(g *randomGame, d time.Duration) {
	w.Advance(d)
	w.Settle()
	require.Equal(g.t, publicChanges(g.Rig, &w.original), publicChanges(w.Rig, &w.revision), "the table can tell")
}

func publicChanges(r *rig.Rig, revision *int) (public []localdiscord.Answer) {
	var changed []localdiscord.Message
	changed, *revision = r.Discord.Changes(*revision)
	for _, m := range changed {
		if !m.Private {
			public = append(public, shown(localdiscord.Answer{Message: m}))
		}
	}
	return public
}

// shown is all of an answer that reaches a user's screen.
func shown(a localdiscord.Answer) localdiscord.Answer {
	m := localdiscord.Message{Message: a.Message.Message, ID: a.ID, Typed: a.Typed, Pinned: a.Pinned, Deleted: a.Deleted}
	return localdiscord.Answer{Message: m, Modal: a.Modal, Choices: a.Choices}
}
