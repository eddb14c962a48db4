package store

import (
	"maps"
	"slices"

	bolt "go.etcd.io/bbolt"
)

// fences are buckets with a bad page, which could crash the whole bot if bbolt were to read it.
// All that is in them is ErrDamaged. The keys are the buckets' places.
type fences map[string]bucket

func (f fences) add(b bucket) { f[string(place(b, ""))] = b }

func (f fences) has(b bucket) bool { return f[string(place(b, ""))] != nil }

// bar refuses a bucket that is fenced off, or lies within one that is.
func (f fences) bar(b bucket) error {
	for depth := 1; len(f) > 0 && depth <= len(b); depth++ {
		if f.has(b[:depth]) {
			return damaged("%s has a bad page", describe(b[:depth-1], b[depth-1]))
		}
	}
	return nil
}

// bar refuses a bucket that is fenced off in the file.
func (f *file) bar(b bucket) error {
	if fenced := f.fences.Load(); fenced != nil {
		return fenced.bar(b)
	}
	return nil
}

// erase deletes a bucket, also one that is fenced off.
func (tx *Tx) erase(b bucket) error {
	if tx.file.bar(b) == nil {
		return b.drop(tx.bolt)
	}
	tx.bolt.OnCommit(func() { // commits come one at a time
		left := maps.Clone(*tx.file.fences.Load())
		maps.DeleteFunc(left, func(_ string, fenced bucket) bool { return slices.Equal(fenced[:min(len(b), len(fenced))], b) })
		tx.file.fences.Store(&left)
	})
	return b.discard(tx.bolt)
}

// discard moves a bucket out of use without reading it, since freeing its pages would. They stay
// in the file until it is compacted.
func (b bucket) discard(tx *bolt.Tx) error {
	parent, name := b[:len(b)-1].find(tx), []byte(b[len(b)-1])
	if parent == nil {
		return nil
	}
	if found, _ := parent.Cursor().Seek(name); !slices.Equal(found, name) {
		return nil
	}
	all, err := discardedBucket.create(tx)
	if err != nil {
		return err
	}
	n, err := all.NextSequence()
	if err != nil {
		return err
	}
	own, err := all.CreateBucket([]byte(encodeNumber(n)))
	if err != nil {
		return err
	}
	return parent.MoveBucket(name, own)
}
