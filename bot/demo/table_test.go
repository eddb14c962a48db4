package demo

import (
	"context"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/rs/zerolog"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tribo/bot"
	"tribo/bot/internal/localdiscord"
	"tribo/bot/internal/referee"
	"tribo/engine"
	"tribo/store"
)

var noon = time.Date(2030, time.January, 1, 12, 0, 0, 0, time.UTC)

func openAt(t *testing.T, path string, wall time.Time) *table {
	table, err := open(path, func() time.Time { return wall }, zerolog.New(zerolog.NewTestWriter(t)).Level(zerolog.ErrorLevel))
	require.NoError(t, err)
	return table
}

// newTable opens a table whose real time stands still, and checks it when the test ends.
func newTable(t *testing.T) *table {
	path := filepath.Join(t.TempDir(), "practice.db")
	table := openAt(t, path, noon)
	t.Cleanup(func() {
		assert.NoError(t, table.discord.Violations())
		assert.NoError(t, table.close())
		_, err := store.Check(path, store.Options{Audit: bot.Audit})
		assert.NoError(t, err)
	})
	return table
}

func gameIn(t *testing.T, table *table, channel string) *engine.Game {
	games, err := table.games()
	require.NoError(t, err)
	for _, game := range games {
		if game.Home() == engine.Place(table.channel(channel).ID) {
			return game.Game
		}
	}
	require.FailNow(t, "no game in #"+channel)
	return nil
}

// fact reads a summary key of a character, or with "" of the game, in #static.
func fact(t *testing.T, table *table, character, key string) string {
	summary := gameIn(t, table, "static").Summary()
	facts := summary.Game
	if character != "" {
		facts = summary.Characters[character]
	}
	return strings.Trim(string(facts[key]), `"`)
}

func TestEverySystemHasAGameWhoseTipsWork(t *testing.T) {
	t.Parallel()
	table := newTable(t)
	assert.Equal(t, "bidding", fact(t, table, "", "step"))
	assert.True(t, table.clock.now().Equal(noon))
	for _, system := range referee.Registry().Rules() {
		assert.Equal(t, system.Key, gameIn(t, table, system.Key).SystemKey)
		assert.Len(t, table.channel(system.Key).Pins(), 1)
	}
	for _, room := range rooms {
		for _, tip := range room.Tips {
			require.NoError(t, table.play(room.Channel, tip.step), "#%s: %s", room.Channel, tip.Text)
		}
	}
	assert.Equal(t, "success", fact(t, table, "", "outcome"))
	assert.Equal(t, "2", fact(t, table, "", "chapter"))
	assert.ErrorContains(t, table.play("static", step{vex, "/gm undo"}), "⚠️", "a refused step must not pass")
}

func TestSkippingADayMeetsEachDeadlineAtItsOwnTime(t *testing.T) {
	t.Parallel()
	table := newTable(t)
	channel := table.channel("static")
	before := len(channel.Messages())
	require.NoError(t, table.skipDay())

	var after []time.Duration
	for _, m := range channel.Messages()[before:] {
		after = append(after, m.Time.Sub(noon))
	}
	// Bidding opened three steps before the bribe. Each has a reminder with a quarter left.
	const lead = 3 * time.Minute
	assert.Equal(t, []time.Duration{18*time.Hour - lead, 18 * time.Hour, day - lead, day}, after)
	assert.Equal(t, "investing", fact(t, table, "", "step"))

	table.clock.skipped = maxSkippedDays * day
	assert.ErrorIs(t, table.skipDay(), localdiscord.ErrCannot)
}

func TestASecondStartGoesOnWhereTheFirstStopped(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "practice.db")
	first := openAt(t, path, noon)
	require.NoError(t, first.play("static", step{gm, skip}))
	require.NoError(t, first.play("static", step{vex, "/static bribe to:Moth amount:1 for:a lift home"}))
	entry := fact(t, first, "", "entry")
	require.NoError(t, first.close())

	second := openAt(t, path, noon.Add(7*day))
	defer func() { assert.NoError(t, second.close()) }()
	assert.True(t, second.clock.now().Equal(noon.Add(8*day)), "the skipped day is kept")
	assert.Equal(t, entry, fact(t, second, "", "entry"), "nothing is set up again, and nothing ran out meanwhile")
	for _, system := range referee.Registry().Rules() {
		assert.Len(t, second.channel(system.Key).Pins(), 1, system.Key)
	}
	require.NoError(t, second.play("static", step{moth, "[Accept]"}))
	assert.Equal(t, "4", fact(t, second, moth, "static"))
	assert.NoError(t, second.discord.Violations())
}

func TestARealBotsDatabaseIsLeftAlone(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "tribo.db")
	db, err := store.Open(path, store.Options{})
	require.NoError(t, err)
	change := db.Change()
	change.PutHeartbeat(store.Heartbeat{At: noon})
	require.NoError(t, change.Commit())
	require.NoError(t, db.Close())

	for range 2 { // the first try must not have claimed it
		_, err = open(path, time.Now, zerolog.Nop())
		require.ErrorContains(t, err, "a real bot has used this database")
	}
}

func TestRunServesOnLoopbackAndLeavesNothingBehind(t *testing.T) {
	temp := t.TempDir()
	t.Setenv("TMPDIR", temp)
	ctx, stop := context.WithCancel(t.Context())
	var page string
	require.NoError(t, Run(ctx, Config{Ready: func(url string) {
		defer stop()
		assert.True(t, strings.HasPrefix(url, "http://127.0.0.1:"), url)
		request, err := http.NewRequest(http.MethodGet, url, nil)
		require.NoError(t, err)
		page = fetch(t, request).body
	}}))
	assert.Contains(t, page, "Practice table, not Discord")
	left, err := os.ReadDir(temp)
	require.NoError(t, err)
	assert.Empty(t, left)
}

func TestSuggestions(t *testing.T) {
	t.Parallel()
	s, err := newTable(t).seat(vex, "static")
	require.NoError(t, err)
	for typed, want := range map[string]string{
		"/trib":                             "/tribo ",
		"/bribe":                            "/static bribe to:",
		"/static bribe ":                    "/static bribe to:",
		"/static bribe to:mo":               "/static bribe to:Moth amount:",
		"/static bribe to:Moth amount:1 f":  "/static bribe to:Moth amount:1 for:",
		"/static earn kind:acc":             "/static earn kind:acceptance ",
		"/game gm user:@ju":                 "/game gm user:Juno ",
		"/game gm user:Juno remove:t":       "/game gm user:Juno remove:True ",
		"/game import file:":                "/game import file:",
		"/static bribe amount:x to:":        "",
		"/static bribe colour:red":          "",
		`/static bribe for:"a to:b" amount`: `/static bribe for:"a to:b" amount:`,
		"/no such thing":                    "",
	} {
		m, err := s.suggest(typed)
		require.NoError(t, err, typed)
		assert.Equal(t, want, slices.Concat(m.Items, []suggestion{{}})[0].Line, typed)
	}
	const line = `/static bribe  for:"é to: " to:Old Vex amount:2 private:True as:Vex`
	for end := range line {
		_, err := s.suggest(line[:end])
		assert.NoError(t, err, line[:end])
	}
	all, err := s.suggest("/")
	require.NoError(t, err)
	assert.Len(t, all.Items, len(referee.Registry().Commands()))
}
