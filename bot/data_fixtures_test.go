package bot_test

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"tribo/bot/internal/localdiscord"
	"tribo/bot/internal/referee"
	"tribo/bot/internal/rig"
)

var writeFixtures = flag.Bool("write-fixtures", false, "write the fixtures of the newest format anew; a released format's must never change")

// fixtureRig makes its users and channels first, so that they have the ids that the fixtures hold.
func fixtureRig(t testing.TB) *rig.Rig {
	r := rig.New(t, rig.Options{Direct: true})
	for _, name := range cast {
		r.User(name)
	}
	for _, name := range []string{"static", "cortex", "volatility", "courage", "discipline"} {
		r.Channel(name)
	}
	return r
}

func fixtures(t testing.TB, name string) []string {
	paths, err := filepath.Glob(filepath.Join("testdata", "fixtures", "format*", name))
	require.NoError(t, err)
	require.NotEmpty(t, paths, name)
	return paths
}

func unzipped(t testing.TB, path string) []byte {
	zipped, err := os.ReadFile(path)
	require.NoError(t, err)
	r, err := gzip.NewReader(bytes.NewReader(zipped))
	require.NoError(t, err)
	data, err := io.ReadAll(r)
	require.NoError(t, err)
	return data
}

func zip(t testing.TB, data []byte) []byte {
	var zipped bytes.Buffer
	w := gzip.NewWriter(&zipped)
	_, err := w.Write(data)
	require.NoError(t, err)
	require.NoError(t, w.Close())
	return zipped.Bytes()
}

func TestWriteFixtures(t *testing.T) {
	if !*writeFixtures {
		t.Skip("needs -write-fixtures")
	}
	games, err := os.ReadFile("testdata/fixtures/games.txt")
	require.NoError(t, err)
	s := &script{Rig: fixtureRig(t), t: t, pressed: map[string]localdiscord.Message{}}
	s.play(string(games))
	var folder string
	for _, game := range s.Games() {
		data := export(t, s.Rig, game.SystemKey, "json")
		var head struct{ Format int }
		require.NoError(t, json.Unmarshal(data, &head))
		folder = fmt.Sprint("testdata/fixtures/format", head.Format)
		require.NoError(t, os.MkdirAll(folder, 0o755))
		require.NoError(t, os.WriteFile(filepath.Join(folder, game.SystemKey+".json.gz"), zip(t, data), 0o644))
	}
	s.Stop()
	db, err := os.ReadFile(s.Path)
	s.Start()
	require.NoError(t, err)
	require.NoError(t, os.WriteFile(filepath.Join(folder, "games.db.gz"), zip(t, db), 0o644))
}

func TestEveryFormatsExportRestoresAndPlaysOn(t *testing.T) {
	t.Parallel()
	for _, system := range referee.Table().Systems {
		for _, path := range fixtures(t, system.Rules.Key+".json.gz") {
			t.Run(filepath.ToSlash(path), func(t *testing.T) {
				t.Parallel()
				r := fixtureRig(t)
				r.Advance(time.Hour)
				require.True(t, restore(t, r, "table", zip(t, unzipped(t, path))))
				requireSummary(t, r, "table", unzipped(t, path))
				require.Positive(t, playOn(t, r, "table"))
			})
		}
	}
}

func TestEveryFormatsDatabaseOpensAndPlaysOn(t *testing.T) {
	t.Parallel()
	for _, path := range fixtures(t, "games.db.gz") {
		r := fixtureRig(t)
		r.Stop()
		require.NoError(t, os.WriteFile(r.Path, unzipped(t, path), 0o600))
		r.Advance(24 * time.Hour)
		r.Start()
		r.Audit()
		exports, err := filepath.Glob(filepath.Join(filepath.Dir(path), "*.json.gz"))
		require.NoError(t, err)
		require.Len(t, r.Games(), len(exports))
		for _, exported := range exports {
			requireSummary(t, r, strings.TrimSuffix(filepath.Base(exported), ".json.gz"), unzipped(t, exported))
		}
		for _, game := range r.Games() {
			require.Positive(t, playOn(t, r, game.SystemKey))
		}
	}
}

// requireSummary requires that a game has every fact that an export's summary has, but for its
// latest entry. A later version may add facts.
func requireSummary(t *testing.T, r *rig.Rig, channel string, exported []byte) {
	type summary struct {
		Summary struct {
			Game, Roll map[string]any
			Characters map[string]map[string]any
		}
	}
	var was, is summary
	require.NoError(t, json.Unmarshal(exported, &was))
	require.NoError(t, json.Unmarshal(export(t, r, channel, "json"), &is))
	delete(was.Summary.Game, "entry")
	require.Subset(t, is.Summary.Game, was.Summary.Game)
	require.Subset(t, is.Summary.Roll, was.Summary.Roll)
	require.Len(t, is.Summary.Characters, len(was.Summary.Characters))
	for name, facts := range was.Summary.Characters {
		require.Subset(t, is.Summary.Characters[name], facts, name)
	}
}
