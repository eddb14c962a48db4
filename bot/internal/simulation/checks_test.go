package simulation_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"tribo/bot/internal/discord"
	"tribo/bot/internal/gamestore"
	"tribo/bot/internal/localdiscord"
	"tribo/bot/internal/rig"
	"tribo/bot/internal/ui"
	"tribo/engine"
)

var (
	simulationTag = regexp.MustCompile(`"(?:for|reason|name|goal)":"(tag\d+x)"`)
	discordTime   = regexp.MustCompile(`<t:\d+:R>`)
)

// checkJournal requires that the round's entries are its moves and deadlines, and nothing else. It
// returns the public ones.
func (s *simulation) checkJournal() (public []*engine.Entry) {
	for e, err := range s.game.Entries(gamestore.Range{From: s.began.Latest}) {
		require.NoError(s.t, err)
		if e.ID == s.began.Latest {
			continue
		}
		tag, made := s.made[e.ID]
		require.Equal(s.t, made, e.By != 0, "entry %v, a %s", e.ID, e.Kind)
		if stored := simulationTag.FindSubmatch(e.Move); stored != nil {
			require.Equal(s.t, tag, string(stored[1]), "entry %v is another move", e.ID)
		}
		if delete(s.made, e.ID); !made {
			s.tally["deadlines"]++
		}
		if !e.ID.Sealed() {
			public = append(public, e)
		}
	}
	require.Empty(s.t, s.made, "moves have left the journal")
	return public
}

// checkPosts requires that the round's public messages are one for each entry and one for each
// reminder, and that the board is up to date.
func (s *simulation) checkPosts(entries []*engine.Entry) {
	posts := s.newPosts()
	for _, e := range entries {
		receipt, err := s.game.Receipt(e.ID.Number)
		require.NoError(s.t, err)
		m, posted := posts[receipt.Message]
		require.True(s.t, posted, "entry %d, a %s, has no post of its own", e.ID.Number, e.Kind)
		if text, gist := wordsOf(m.Message), strings.TrimSuffix(e.Gist(), "…"); !strings.Contains(text, gist) {
			s.t.Fatalf("the post of entry %d does not say %q:\n%s", e.ID.Number, gist, text)
		}
		delete(posts, m.ID)
	}
	for _, m := range posts {
		require.Contains(s.t, m.Content, "⏰", "a post was made twice: %s", wordsOf(m.Message))
	}
	owed := s.game.Desk.LastPost - s.began.Desk.LastPost - len(entries)
	require.LessOrEqual(s.t, len(posts), owed, "a reminder was posted twice")
	if !slices.ContainsFunc(entries, mayEndReminder) {
		require.Len(s.t, posts, owed, "a reminder was not posted")
	}
	s.tally["posts of entries"] += len(entries)
	s.tally["posts of reminders"] += len(posts)

	pins := s.Channel("table").Pins()
	require.Len(s.t, pins, 1)
	// A brief outage moves deadlines without an edit.
	want, got := wordsOf(s.Referee.Registry.Board(ui.Public(s.game, s.Now()))), wordsOf(pins[0].Message)
	require.Equal(s.t, discordTime.ReplaceAllString(want, ""), discordTime.ReplaceAllString(got, ""), "the board is stale")
}

// mayEndReminder reports whether an entry can have closed a window or ended a schedule, whose
// reminder is then rightly dropped.
func mayEndReminder(e *engine.Entry) bool { return len(e.About()) > 0 || e.Title != "" }

// newPosts are the round's messages that the whole table can read, by id.
func (s *simulation) newPosts() map[string]localdiscord.Message {
	posts := map[string]localdiscord.Message{}
	changed, _ := s.Discord.Changes(s.revision)
	for _, m := range changed {
		if m.Created > s.revision && !m.Private && m.Channel != s.Channel("table/secret") {
			posts[m.ID] = m
		}
	}
	return posts
}

func wordsOf(m discord.Message) string {
	text := m.Content
	for _, e := range m.Embeds {
		text += "\n" + e.Title + "\n" + e.Description
	}
	return text
}

// A short simulation is unlikely to meet this.
func TestReopenedWindowOfPrivateThreadClosesInPublic(t *testing.T) {
	t.Parallel()
	r := rig.New(t, rig.Options{Direct: true})
	r.Seat("table", "static", "Vex=1", "Moth")
	r.Channel("table/secret", r.User("vex"))
	r.Run("vex", "table/secret", "/static bribe to:Moth amount:1 for:silence")
	r.Run("gm", "table", "/gm skip")
	r.Run("gm", "table", "/gm undo")
	r.Advance(48 * time.Hour)
	r.Settle()
	posts := r.Channel("table").Messages()
	require.Contains(t, posts[len(posts)-1].Content, "time is up")
}
