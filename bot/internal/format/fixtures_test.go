package format_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"tribo/bot/internal/referee"
	"tribo/bot/internal/rig"
	"tribo/bot/internal/transcript"
)

var writeFixtures = flag.Bool("write-fixtures", false, "write the fixtures of the newest format anew; a released format's must never change")

func TestWriteFixtures(t *testing.T) {
	if !*writeFixtures {
		t.Skip("needs -write-fixtures")
	}
	games, err := os.ReadFile("testdata/games.txt")
	require.NoError(t, err)
	s := transcript.New(t, rig.ForFixtures(t))
	s.Play(string(games))
	var folder string
	for _, game := range s.Games() {
		data := rig.Export(t, s.Rig, game.SystemKey, "json")
		var head struct{ Format int }
		require.NoError(t, json.Unmarshal(data, &head))
		folder = fmt.Sprint("testdata/format", head.Format)
		require.NoError(t, os.MkdirAll(folder, 0o755))
		require.NoError(t, os.WriteFile(filepath.Join(folder, game.SystemKey+".json.gz"), rig.Zip(t, data), 0o644))
	}
	s.Stop()
	db, err := os.ReadFile(s.Path)
	s.Start()
	require.NoError(t, err)
	require.NoError(t, os.WriteFile(filepath.Join(folder, "games.db.gz"), rig.Zip(t, db), 0o644))
}

func TestEveryFormatsExportRestoresAndPlaysOn(t *testing.T) {
	t.Parallel()
	for _, system := range referee.Registry().Systems {
		for _, path := range rig.Fixtures(t, system.Rules.Key+".json.gz") {
			t.Run(filepath.ToSlash(path), func(t *testing.T) {
				t.Parallel()
				r := rig.ForFixtures(t)
				r.Advance(time.Hour)
				require.True(t, rig.Restore(t, r, "table", rig.Zip(t, rig.Unzipped(t, path))))
				rig.RequireSummary(t, r, "table", rig.Unzipped(t, path))
				require.Positive(t, rig.PlayOn(t, r, "table"))
			})
		}
	}
}

func TestEveryFormatsDatabaseOpensAndPlaysOn(t *testing.T) {
	t.Parallel()
	for _, path := range rig.Fixtures(t, "games.db.gz") {
		r := rig.ForFixtures(t)
		r.Stop()
		require.NoError(t, os.WriteFile(r.Path, rig.Unzipped(t, path), 0o600))
		r.Advance(24 * time.Hour)
		r.Start()
		r.Audit()
		exports, err := filepath.Glob(filepath.Join(filepath.Dir(path), "*.json.gz"))
		require.NoError(t, err)
		require.Len(t, r.Games(), len(exports))
		for _, exported := range exports {
			rig.RequireSummary(t, r, strings.TrimSuffix(filepath.Base(exported), ".json.gz"), rig.Unzipped(t, exported))
		}
		for _, game := range r.Games() {
			require.Positive(t, rig.PlayOn(t, r, game.SystemKey))
		}
	}
}
