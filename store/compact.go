package store

import (
	"fmt"
	"slices"

	bolt "go.etcd.io/bbolt"
)

// rewriteBatch is the bytes that a rewrite holds in memory before it commits them.
const rewriteBatch = 4 << 20

// Compact rewrites a stopped bot's database without its free pages, and so without any trace of
// what was deleted. o.Key is its present key and newKey the one it gets: the same to keep it,
// another to add or change it, empty to remove it. Backups keep the key they were made with.
//
// The old file is replaced only when both it and the new one have passed [Check].
func Compact(path, newKey string, o Options) error {
	f, err := openForReading(resolve(path), o)
	if err != nil {
		return err
	}
	defer f.close()
	h, err := newHeader(f.format, newKey)
	if err != nil {
		return err
	}
	m := newMeter(f, o, 3)
	if _, err := f.check(o, m); err != nil {
		return refusal(path, err)
	}
	staged, err := stage(f.path)
	if err != nil {
		return explain(err)
	}
	defer staged.discard()
	o.Key = newKey
	if err := f.rewrite(staged, h, o, m, func(bucket, string) bool { return true }); err != nil {
		return fmt.Errorf("%s was left as it was: %w", path, err)
	}
	f.makeWay()
	return explain(staged.replace())
}

// rewrite fills a staged file with the records and buckets that keep accepts, wrapped anew under h,
// and verifies it with o. That takes two passes of the meter.
func (f *file) rewrite(s staged, h header, o Options, m *meter, keep func(b bucket, key string) bool) error {
	err := s.build(h, func(to *bolt.DB) error {
		return f.view(func(from *Tx) error {
			r := &rewriter{from: from, to: to, codec: h.codec, meter: m, keep: keep}
			if err := guard(func() error { return r.copy(nil) }); err != nil {
				return err
			}
			if h.format > 1 { // pseudonyms change with the key
				r.pending = append(r.pending, func(tx *bolt.Tx) error { return (&Tx{bolt: tx, codec: h.codec}).indexUsers() })
			}
			return r.flush()
		})
	})
	if err != nil {
		return explain(err)
	}
	m.endPass()
	_, err = s.verify(o, m)
	return err
}

type rewriter struct {
	from  *Tx
	to    *bolt.DB
	codec codec
	meter *meter
	keep  func(b bucket, key string) bool

	pending []write
	size    int
}

func (r *rewriter) copy(b bucket) error {
	return b.each(r.from.bolt, func(key string, value []byte) error {
		switch {
		case !r.keep(b, key), b.child(key).isMeta(), slices.Equal(b.child(key), usersBucket):
			return nil
		case value == nil:
			return r.copyBucket(b.child(key))
		}
		data, err := r.from.codec.unwrap(b, key, value)
		if err != nil {
			return err
		}
		r.pending = append(r.pending, r.codec.wrap(b, key, data).pack)
		r.meter.advance(len(key) + len(value))
		// A commit between a draft's data and its order would write their large leaf twice.
		if r.size += len(key) + len(value); r.size < rewriteBatch || key == dataKey {
			return nil
		}
		return r.flush()
	})
}

func (r *rewriter) copyBucket(b bucket) error {
	sequence := b.find(r.from.bolt).Sequence()
	r.pending = append(r.pending, func(tx *bolt.Tx) error {
		created, err := b.create(tx)
		if err != nil {
			return err
		}
		return created.SetSequence(sequence)
	})
	return r.copy(b)
}

func (r *rewriter) flush() error {
	batch := request{writes: r.pending}
	r.pending, r.size = nil, 0
	return r.to.Update(batch.apply)
}
