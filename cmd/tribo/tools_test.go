package main

import (
	"os"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tribo/store"
)

func writeTo(t *testing.T, write func(*store.Change)) {
	db, err := store.Open("tribo.db", store.Options{})
	require.NoError(t, err)
	change := db.Change()
	write(change)
	require.NoError(t, change.Commit())
	require.NoError(t, db.Close())
}

// withGuilds makes a database with a guild in each of three shards.
func withGuilds(t *testing.T) {
	inEmptyFolder(t)
	writeTo(t, func(change *store.Change) {
		for shard := range 3 {
			change.PutDraft(strconv.Itoa(shard<<22+1), "1", []byte("a preview"))
		}
	})
}

func guildsIn(t *testing.T, path, key string) (guilds []string) {
	db, err := store.Open(path, store.Options{Key: key})
	require.NoError(t, err)
	defer db.Close()
	require.NoError(t, db.View(func(tx *store.Tx) (err error) {
		guilds, err = tx.Guilds()
		return err
	}))
	return guilds
}

func TestToolsCreateNoDatabase(t *testing.T) {
	inEmptyFolder(t)
	for _, args := range [][]string{{"check"}, {"backup"}, {"restore", "a.bak"}, {"compact"}, {"salvage", "a.db"}, {"split", "--shards=1", "a.db=0"}} {
		assert.Contains(t, exits(t, exitFailure, args...), "check the path")
	}
	files, err := os.ReadDir(".")
	require.NoError(t, err)
	assert.Empty(t, files)
}

// The game's checksums are right, so only an audit can find it out.
func TestToolsAuditGames(t *testing.T) {
	withGuilds(t)
	writeTo(t, func(change *store.Change) {
		change.PutSnapshot(store.GameID{Guild: "1", Game: "2"}, []byte("no game"), nil)
	})
	assert.Contains(t, exits(t, 0, "backup"), "past damage to game 2 of server 1")
	assert.Contains(t, exits(t, 0, "compact"), "past damage to game 2 of server 1")
	assert.Contains(t, exits(t, exitFailure, "check"), "game 2 of server 1")
	assert.Contains(t, exits(t, 0, "salvage", "new.db"), "Left out: game 2 of server 1")
	exits(t, 0, "restore", "new.db")
	assert.Contains(t, exits(t, 0, "check"), "is sound")
	assert.Len(t, guildsIn(t, "tribo.db", ""), 3)
}

func TestBackupAndRestore(t *testing.T) {
	withGuilds(t)
	t.Setenv("TRIBO_BACKUP_DIR", "safe")
	assert.Contains(t, exits(t, 0, "backup"), filepath.Join("safe", "tribo.db-"))
	exits(t, 0, "backup", "copy.bak")
	assert.Contains(t, exits(t, exitFailure, "backup", "copy.bak"), "exists")

	require.NoError(t, os.Truncate("tribo.db", 100))
	assert.Contains(t, exits(t, exitFailure, "check"), "tribo restore")
	assert.Contains(t, exits(t, 0, "restore", "copy.bak"), "kept as tribo.db.replaced-")
	assert.Len(t, guildsIn(t, "tribo.db", ""), 3)
}

func TestCompactRemovesAKeyOnlyWhenTold(t *testing.T) {
	withGuilds(t)
	assert.Contains(t, exits(t, 0, "compact"), "is not encrypted")
	assert.Contains(t, exits(t, exitFailure, "compact", "--new-key=short"), "too short")
	assert.Contains(t, exits(t, 0, "compact", "--new-key", firstKey), "is now encrypted")
	assert.Contains(t, exits(t, exitFailure, "compact", "--remove-key"), "set TRIBO_KEY")

	t.Setenv("TRIBO_KEY", firstKey)
	assert.Contains(t, exits(t, 0, "compact"), "keeps its key")
	t.Setenv("TRIBO_NEW_KEY", "")
	exits(t, exitUsage, "compact")
	assert.Len(t, guildsIn(t, "tribo.db", firstKey), 3)

	t.Setenv("TRIBO_NEW_KEY", secondKey)
	assert.Contains(t, exits(t, 0, "compact"), "has a new key")
	assert.Contains(t, exits(t, exitFailure, "check"), "not the key")

	require.NoError(t, os.Unsetenv("TRIBO_NEW_KEY"))
	t.Setenv("TRIBO_KEY", secondKey)
	assert.Contains(t, exits(t, 0, "compact", "--remove-key"), "no longer encrypted")
	assert.Len(t, guildsIn(t, "tribo.db", ""), 3)
}

func TestSplit(t *testing.T) {
	withGuilds(t)
	assert.Contains(t, exits(t, exitFailure, "split", "--shards=3", "a.db=0,2"), "shard 1 is in no file")
	assert.Contains(t, exits(t, 0, "split", "--shards=3", "a.db=0,2", "b.db=1"), "--db a.db --shards 3 --shard-ids 0,2")
	assert.Equal(t, []string{"1", "8388609"}, guildsIn(t, "a.db", ""))
	assert.Equal(t, []string{"4194305"}, guildsIn(t, "b.db", ""))
}
