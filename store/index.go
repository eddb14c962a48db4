package store

import (
	"cmp"
	"errors"
	"time"

	bolt "go.etcd.io/bbolt"
)

// Due lists the games whose due time is at or before until, earliest first: at most limit of them,
// or all when limit is 0. A damaged row hides no other game.
func (tx *Tx) Due(until time.Time, limit int) ([]GameID, error) {
	return guarded(func() (games []GameID, _ error) {
		index := dueBucket.find(tx.bolt)
		if index == nil {
			return nil, nil
		}
		c, end := index.Cursor(), encodeTime(until)
		for k, _ := c.First(); k != nil && (limit <= 0 || len(games) < limit); k, _ = c.Next() {
			row := keyString(k)
			if _, err := tx.read(dueBucket, row); err != nil && !tx.confirmsDue(row) {
				continue
			}
			if row[:timeSize] > end {
				break
			}
			id, _ := gameOfRow(row)
			games = append(games, id)
		}
		return games, nil
	})
}

// confirmsDue reports whether a row of the due index agrees with its game's own record.
func (tx *Tx) confirmsDue(row string) bool {
	if len(row) != timeSize+gameSize {
		return false
	}
	_, game := gameOfRow(row)
	at, err := tx.readSized(game, dueKey, timeSize)
	return err == nil && at == row[:timeSize]
}

// SetDue sets the one time at which a game next needs attention. The zero time clears it.
// An unchanged time dirties no page.
func (c *Change) SetDue(id GameID, at time.Time) {
	if at.IsZero() {
		game := c.game(id)
		c.add(func(btx *bolt.Tx) error { return c.db.tx(btx).clearDue(game) })
		return
	}
	game, when := c.existingGame(id), encodeTime(at)
	record, row := c.wrap(game, dueKey, []byte(when)), c.wrap(dueBucket, when+game.row(), nil)
	c.add(func(btx *bolt.Tx) error {
		tx := c.db.tx(btx)
		if tx.confirmsDue(row.key) && dueBucket.get(btx, row.key) != nil {
			return nil
		}
		return cmp.Or(tx.clearDue(game), record.put(btx), row.put(btx))
	})
}

func (tx *Tx) clearDue(game bucket) error {
	at, err := tx.readSized(game, dueKey, timeSize)
	if errors.Is(err, ErrNotFound) {
		return nil
	}
	rows := []string{at + game.row()}
	if err != nil {
		rows = dueBucket.keys(tx.bolt) // without the time, the game's row must be searched for
	}
	return cmp.Or(tx.removeRows(dueBucket, rows, game), game.remove(tx.bolt, dueKey))
}

// Owing lists the games that owe Discord a post or an edit. A damaged row hides no other game.
func (tx *Tx) Owing() ([]GameID, error) {
	return guarded(func() (games []GameID, _ error) {
		for _, row := range owingBucket.keys(tx.bolt) {
			if _, err := tx.read(owingBucket, row); err == nil || tx.namesGame(row) {
				id, _ := gameOfRow(row)
				games = append(games, id)
			}
		}
		return games, nil
	})
}

// namesGame reports whether a row of an index ends with a game that exists.
func (tx *Tx) namesGame(row string) bool {
	if len(row) < gameSize {
		return false
	}
	id, _ := gameOfRow(row)
	_, err := tx.existingGame(id)
	return err == nil
}

// SetOwing records whether a game owes Discord a post or an edit. No change dirties no page.
func (c *Change) SetOwing(id GameID, owing bool) {
	if !owing {
		c.remove(owingBucket, c.game(id).row())
		return
	}
	row := c.wrap(owingBucket, c.existingGame(id).row(), nil)
	c.add(func(tx *bolt.Tx) error {
		if owingBucket.get(tx, row.key) != nil {
			return nil
		}
		return row.put(tx)
	})
}

// unindex takes a game out of every index.
func (tx *Tx) unindex(game bucket) error {
	return cmp.Or(tx.clearDue(game), owingBucket.remove(tx.bolt, game.row()), tx.clearUsers(game))
}
