package store

import (
	"fmt"
	"os"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"
	bolt "go.etcd.io/bbolt"
)

func nthGame(i int) GameID { return GameID{fmt.Sprint(i << 22), "1"} }

// played returns a database whose games, each in a guild of its own, have had some moves.
func played(t testing.TB, o Options, games int, moves uint64) *DB {
	db := open(t, tempPath(t), o)
	db.bolt.NoSync = true
	for i := range games {
		for n := range moves {
			commit(t, db, func(c *Change) { move(c, nthGame(i), n+1) })
		}
	}
	db.bolt.NoSync = false
	require.NoError(t, db.bolt.Sync())
	return db
}

func TestAnEntryTakesAtMostOneKiBOnDisk(t *testing.T) {
	plainAndEncrypted(t, func(t *testing.T, o Options) {
		const moves = 2000
		view(t, played(t, o, 1, moves), func(tx *Tx) { require.Less(t, tx.bolt.Size(), int64(moves<<10)) })
	})
}

// BenchmarkBareCommit is the unit that the others are compared with.
func BenchmarkBareCommit(b *testing.B) {
	db := must(bolt.Open(tempPath(b), 0o600, nil))
	defer db.Close()
	for b.Loop() {
		require.NoError(b, db.Update(wrapped{notesBucket, "key", []byte("value")}.put))
	}
}

// BenchmarkMove loads a game and saves a move, as a command does.
func BenchmarkMove(b *testing.B) {
	for _, key := range []string{"", testKey} {
		for _, history := range []uint64{30, 50_000} {
			b.Run(fmt.Sprintf("encrypted=%t/history=%d", key != "", history), func(b *testing.B) {
				db, id, n, pages := played(b, Options{Key: key}, 1, history), nthGame(0), history, int64(0)
				for b.Loop() {
					n++
					require.NoError(b, db.View(func(tx *Tx) error { _, _, err := tx.Snapshot(id); return err }))
					pages += pagesOf(b, db, func(c *Change) { move(c, id, n) })
				}
				b.ReportMetric(float64(pages)/float64(b.N), "pages/op")
				b.ReportMetric(float64(must(os.Stat(db.path)).Size())/float64(n), "disk-B/entry")
			})
		}
	}
}

func BenchmarkMovesOf64Games(b *testing.B) {
	db := played(b, Options{}, 64, 30)
	var moves atomic.Int64
	var games sync.WaitGroup
	b.ResetTimer()
	for i := range 64 {
		games.Go(func() {
			for n := uint64(31); moves.Add(1) <= int64(b.N); n++ {
				if err := try(db, func(c *Change) { move(c, nthGame(i), n) }); err != nil {
					b.Error(err)
				}
			}
		})
	}
	games.Wait()
}

func BenchmarkOpen10000Games(b *testing.B) {
	db := played(b, Options{}, 10_000, 3)
	require.NoError(b, db.Close())
	b.ReportAllocs()
	for b.Loop() {
		require.NoError(b, must(Open(db.path, Options{})).Close())
	}
}

// BenchmarkOpen is the reading of every page with which the bot starts, from a warm cache.
func BenchmarkOpen(b *testing.B) {
	db := played(b, Options{}, 20, 2000)
	require.NoError(b, db.Close())
	b.SetBytes(must(os.Stat(db.path)).Size())
	for b.Loop() {
		require.NoError(b, must(Open(db.path, Options{})).Close())
	}
}
