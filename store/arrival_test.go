package store

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"
)

var newcomer = GameID{"12582912", "15"}

// arrive commits the history that populate gives a game, an entry at a time.
func arrive(t *testing.T, db *DB, id GameID) {
	for n := uint64(1); n <= 3; n++ {
		c := db.Arrival(id)
		c.Append(id, n<<32, text(id, fmt.Sprint("entry ", n), 400), 1+n%5, 9)
		c.PutReceipt(id, n<<32, text(id, "receipt", 40))
		c.PutCheckpoint(id, n, text(id, "checkpoint", 700))
		require.NoError(t, c.Commit())
	}
}

func TestAnArrivingGameIsUnseenUntilItIsAdmitted(t *testing.T) {
	plainAndEncrypted(t, func(t *testing.T, o Options) {
		db := open(t, populated(t, o), o)
		arrive(t, db, newcomer)
		admit := func(channel string) error {
			return try(db, func(c *Change) {
				c.PutSnapshot(newcomer, text(newcomer, "head", 1000), text(newcomer, "state", 700))
				c.Admit(newcomer)
				c.PutCheckpoint(newcomer, 4, nil)
				c.Link(newcomer, channel)
			})
		}
		require.Error(t, admit(""))
		requirePopulated(t, db)
		requirePopulated(t, open(t, must(db.Backup(noon)), o))

		require.NoError(t, admit("10"+newcomer.Game))
		commit(t, db, func(c *Change) { c.Abandon(newcomer) })
		view(t, db, func(tx *Tx) {
			requireGame(t, tx, newcomer)
			require.Nil(t, arrivingBucket.find(tx.bolt))
		})
		require.NoError(t, errOf(db.Backup(noon)))
		requireBoltAgrees(t, db)
	})
}

func TestAnArrivalThatIsAbandonedOrCutShortLeavesNothing(t *testing.T) {
	path, other := populated(t, Options{}), GameID{newcomer.Guild, "16"}
	db := open(t, path, Options{})
	arrive(t, db, newcomer)
	arrive(t, db, other)
	commit(t, db, func(c *Change) { c.Abandon(other) })
	view(t, db, func(tx *Tx) {
		require.Equal(t, []string{newcomer.Game}, must(guildBucket(newcomer.Guild)).arriving().ids(tx.bolt))
	})
	require.NoError(t, db.Close())

	db = open(t, path, Options{})
	view(t, db, func(tx *Tx) { require.Nil(t, arrivingBucket.find(tx.bolt)) })
	requireBoltAgrees(t, db)
}
