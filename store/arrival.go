package store

import (
	"cmp"

	bolt "go.etcd.io/bbolt"
)

// Arrival starts a change for a game that does not exist yet, and whose history is too long for one
// commit. It takes that game's Append, PutReceipt and PutCheckpoint. No reader sees them until
// [Change.Admit], and [Open] drops those that were never admitted.
func (db *DB) Arrival(id GameID) *Change { return &Change{db: db, arriving: id} }

// arriving is where a game's buckets are until it is admitted.
func (b bucket) arriving() bucket { return append(arrivingBucket[:1:1], b...) }

// Admit gives a new game all that its arrivals have committed, in a time that does not depend on
// how much that is. It follows the game's first PutSnapshot, and comes before its other writes.
func (c *Change) Admit(id GameID) {
	game := c.existingGame(id)
	c.add(func(tx *bolt.Tx) error {
		from := game.arriving()
		for _, name := range from.keys(tx) {
			if err := from.find(tx).MoveBucket([]byte(name), game.find(tx)); err != nil {
				return err
			}
		}
		return nil
	})
	c.Abandon(id)
}

// Abandon drops what a game's arrivals have committed, unless it has been admitted.
func (c *Change) Abandon(id GameID) {
	b := c.game(id).arriving()
	c.add(func(tx *bolt.Tx) (err error) {
		for depth := len(b); depth > 0 && (depth == len(b) || len(b[:depth].keys(tx)) == 0); depth-- {
			err = cmp.Or(err, b[:depth].drop(tx))
		}
		return err
	})
}
