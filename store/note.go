package store

import (
	"errors"
	"time"
)

// A Heartbeat says when the bot was last known to run, and how long it has been down in all.
type Heartbeat struct {
	At       time.Time
	Downtime time.Duration
}

// Heartbeat returns the latest heartbeat, or the zero one when there is none.
func (tx *Tx) Heartbeat() (Heartbeat, error) {
	data, err := tx.readSized(statusBucket, heartbeatKey, timeSize+numberSize)
	if errors.Is(err, ErrNotFound) {
		return Heartbeat{}, nil
	} else if err != nil {
		return Heartbeat{}, err
	}
	return Heartbeat{decodeTime(data), time.Duration(decodeNumber(data[timeSize:]))}, nil
}

// PutHeartbeat replaces the heartbeat.
func (c *Change) PutHeartbeat(h Heartbeat) {
	c.add(c.wrap(statusBucket, heartbeatKey, []byte(encodeTime(h.At)+encodeNumber(uint64(h.Downtime)))).put)
}

// Note returns a small record that belongs to the whole file.
func (tx *Tx) Note(name string) ([]byte, error) { return tx.read(notesBucket, name) }

// PutNote saves a small record that belongs to the whole file.
func (c *Change) PutNote(name string, data []byte) { c.add(c.wrap(notesBucket, name, data).put) }
