package store

import (
	"cmp"
	"fmt"

	bolt "go.etcd.io/bbolt"
)

// A Tx reads one consistent state of the database. It is valid only inside [DB.View], on that
// goroutine. What its methods return is the caller's to keep. A record that does not exist is
// ErrNotFound, and one that cannot be trusted is ErrDamaged.
type Tx struct {
	bolt  *bolt.Tx
	file  *file
	codec *codec
}

// guarded is guard for code with a result.
func guarded[T any](f func() (T, error)) (result T, err error) {
	err = guard(func() (err error) {
		result, err = f()
		return err
	})
	return result, err
}

func (tx *Tx) read(b bucket, key string) ([]byte, error) {
	return guarded(func() ([]byte, error) {
		if err := tx.file.bar(b); err != nil {
			return nil, err
		}
		value := b.get(tx.bolt, key)
		if value == nil {
			return nil, fmt.Errorf("%s: %w", describe(b, key), ErrNotFound)
		}
		return tx.codec.unwrap(b, key, value)
	})
}

// readSized reads one of the store's own records, whose size is fixed.
func (tx *Tx) readSized(b bucket, key string, size int) (string, error) {
	data, err := tx.read(b, key)
	if err == nil && len(data) != size {
		return "", damaged("%s has the wrong size", describe(b, key))
	}
	return string(data), err
}

// readOf reads a record from one of a game's nested buckets.
func (tx *Tx) readOf(id GameID, name, key string) ([]byte, error) {
	game, err := gameBucket(id)
	if err != nil {
		return nil, err
	}
	return tx.read(game.child(name), key)
}

// guild returns a guild's bucket, unless it is fenced off.
func (tx *Tx) guild(guild string) (bucket, error) {
	b, err := guildBucket(guild)
	return b, cmp.Or(err, tx.file.bar(b))
}
