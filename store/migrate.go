package store

import (
	"fmt"

	bolt "go.etcd.io/bbolt"
)

// A migration rewrites a file of one format as the next.
type migration func(*bolt.Tx, sealer) error

// migrations[i] turns format i+1 into format i+2. To change the format, add one at the end.
var migrations []migration

func (o Options) steps() []migration {
	if o.migrations != nil {
		return o.migrations
	}
	return migrations
}

// format is the format that this version writes.
func (o Options) format() uint64 { return uint64(len(o.steps())) + 1 }

func (db *DB) migrate() error {
	if db.format != db.options.format() {
		return fmt.Errorf("%s has format %d, which cannot be migrated", db.path, db.format)
	}
	return nil
}
