package store

import (
	"bytes"
	"compress/gzip"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"
	bolt "go.etcd.io/bbolt"
)

var addFixtures = flag.Bool("add-fixtures", false, "write the fixtures of a new format; old ones never change")

func TestEveryReleasedFormatStillOpens(t *testing.T) {
	eachSealing(t, func(t *testing.T, o Options) {
		suffix := "-" + filepath.Base(t.Name()) + ".db.gz"
		if *addFixtures {
			addFixture(t, fmt.Sprint("testdata/format", o.format(), suffix), o)
		}
		fixtures := must(filepath.Glob("testdata/format*" + suffix))
		require.Len(t, fixtures, int(o.format()))
		for _, fixture := range fixtures {
			path := tempPath(t)
			unzipped := must(gzip.NewReader(bytes.NewReader(must(os.ReadFile(fixture)))))
			require.NoError(t, os.WriteFile(path, must(io.ReadAll(unzipped)), 0o600))
			require.NoError(t, errOf(Check(path, o)))
			requirePopulated(t, open(t, path, o))
		}
	})
}

func addFixture(t *testing.T, name string, o Options) {
	out := must(os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644))
	zipped := gzip.NewWriter(out)
	must(zipped.Write(must(os.ReadFile(populated(t, o)))))
	require.NoError(t, errors.Join(zipped.Close(), out.Close()))
}

func TestEachKeyMistakeHasItsOwnError(t *testing.T) {
	plain, encrypted := populated(t, Options{}), populated(t, Options{Key: testKey})
	unchanged(t, plain)
	unchanged(t, encrypted)
	require.ErrorIs(t, errOf(Open(plain, Options{Key: testKey})), ErrKeyUnused)
	require.ErrorIs(t, errOf(Open(encrypted, Options{})), ErrKeyMissing)
	require.ErrorIs(t, errOf(Open(encrypted, Options{Key: testKey + "!"})), ErrKeyWrong)

	fresh := tempPath(t)
	require.ErrorIs(t, errOf(Open(fresh, Options{Key: testKey[:MinKeyLength-1]})), ErrKeyShort)
	require.NoFileExists(t, fresh)
	require.False(t, holds(encrypted, []byte(" of "+ashfall.Game+">")))
}

// appendToNote is a migration that shows when, and in what order, it ran.
func appendToNote(mark string) migration {
	return func(tx *bolt.Tx, s sealer) error {
		marks, _ := (&Tx{tx, s}).Note("marks")
		return s.seal(notesBucket, "marks", append(marks, mark...)).put(tx)
	}
}

func TestMigrationsRunOnceInOrderAfterABackup(t *testing.T) {
	eachSealing(t, func(t *testing.T, old Options) {
		path, newer := populated(t, old), old
		newer.migrations = append(old.steps(), appendToNote("a"), appendToNote("b"))
		require.NoError(t, errOf(Check(path, newer)))
		for range 2 {
			db := open(t, path, newer)
			requirePopulated(t, db)
			view(t, db, func(tx *Tx) { require.Equal(t, "ab", string(must(tx.Note("marks")))) })
			require.NoError(t, db.Close())
		}
		backups := namesIn(path + ".backups")
		require.Len(t, backups, 1)
		requirePopulated(t, open(t, filepath.Join(path+".backups", backups[0]), old))

		unchanged(t, path)
		require.ErrorIs(t, errOf(Open(path, old)), ErrNewer)
		require.ErrorIs(t, errOf(Check(path, old)), ErrNewer)
	})
}

func TestAFailedMigrationChangesNothing(t *testing.T) {
	path, broken := populated(t, Options{}), errors.New("broken")
	unchanged(t, path)
	o := Options{migrations: append(Options{}.steps(), appendToNote("a"), func(*bolt.Tx, sealer) error { return broken })}
	require.ErrorIs(t, errOf(Open(path, o)), broken)
	require.Empty(t, namesIn(path+".backups"))

	o.BackupDir = path // a file, so no backup can be written
	require.ErrorContains(t, errOf(Open(path, o)), "must be backed up")
}
