package demo

import (
	"errors"
	"sync/atomic"
	"time"

	"tribo/store"
)

const (
	day            = 24 * time.Hour
	maxSkippedDays = 3650
	// skippedNote holds the time skipped so far. It also marks a database as a practice table's.
	skippedNote = "practice.skipped"
)

// A clock is the real time plus all that was skipped. It stands still until the table catches up,
// so that each deadline can be met at its own moment.
type clock struct {
	wall    func() time.Time
	skipped time.Duration
	nanos   atomic.Int64
}

func (c *clock) now() time.Time   { return time.Unix(0, c.nanos.Load()) }
func (c *clock) set(to time.Time) { c.nanos.Store(to.UnixNano()) }

// loadClock sets the clock from the database, and reports whether that is a new one.
func (t *table) loadClock() (fresh bool, err error) {
	err = t.db.View(func(tx *store.Tx) error {
		note, err := tx.Note(skippedNote)
		if err == nil {
			t.clock.skipped, err = time.ParseDuration(string(note))
		}
		if fresh = errors.Is(err, store.ErrNotFound); !fresh {
			return err
		}
		beat, err := tx.Heartbeat()
		if err == nil && !beat.At.IsZero() {
			return errors.New("a real bot has used this database; name a new file for the practice table")
		}
		return err
	})
	t.clock.set(t.clock.wall().Add(t.clock.skipped))
	if err == nil && fresh {
		err = t.saveSkipped(0)
	}
	return fresh, err
}

func (t *table) saveSkipped(skipped time.Duration) error {
	change := t.db.Change()
	change.PutNote(skippedNote, []byte(skipped.String()))
	if err := change.Commit(); err != nil {
		return err
	}
	t.clock.skipped = skipped
	return nil
}

// skipDay stores the skip first, so that no later start is behind what the games have seen.
func (t *table) skipDay() error {
	if t.clock.skipped >= maxSkippedDays*day {
		return cannot("a practice table skips %d days at most; start a new one", maxSkippedDays)
	}
	if err := t.saveSkipped(t.clock.skipped + day); err != nil {
		return err
	}
	return t.catchUp()
}

// catchUp brings the clock to the present, with a stop at each reminder and deadline on the way.
func (t *table) catchUp() error {
	present := t.clock.wall().Add(t.clock.skipped)
	for {
		if err := t.settle(); err != nil || !t.clock.now().Before(present) {
			return err
		}
		games, err := t.games()
		if err != nil {
			return err
		}
		stop := present
		for _, game := range games {
			if next := game.Next(); next.After(t.clock.now()) && next.Before(stop) {
				stop = next
			}
		}
		t.clock.set(stop)
	}
}
