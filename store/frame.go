package store

import (
	"encoding/binary"
	"hash/fnv"
	"io"

	bolt "go.etcd.io/bbolt"
)

// bbolt loads its freelist unchecked while it opens a file, and a panic there leaks the lock. So
// this file reads the two structures involved by itself, in version 2 of bbolt's layout.

const (
	freelistFlag = 0x10
	longFreelist = 0xFFFF // the real count is then the list's first number
)

type pageHeader struct {
	ID           uint64
	Flags, Count uint16
	Overflow     uint32
}

type metaPage struct {
	Magic, Version, PageSize, Flags       uint32
	Root, Sequence, Freelist, Pages, TxID uint64
	Checksum                              uint64
}

// checkFrame refuses a file that is cut short or whose freelist is unreadable.
func (f *file) checkFrame(tx *bolt.Tx) error {
	info, err := f.os.Stat()
	if err != nil {
		return err
	}
	if info.Size() < tx.Size() {
		return damaged("the file is cut short: it has %d of its %d bytes", info.Size(), tx.Size())
	}
	for _, meta := range f.soundMetaPages() {
		if meta.TxID == uint64(tx.ID()) && f.soundFreelist(meta) {
			return nil
		}
	}
	return damaged("its list of free pages is unreadable")
}

// page returns a page's header, and a reader of what follows it.
func (f *file) page(id uint64) (h pageHeader, body io.Reader, err error) {
	body = io.NewSectionReader(f.os, int64(id)*int64(f.bolt.Info().PageSize), 1<<40)
	err = binary.Read(body, binary.NativeEndian, &h)
	return h, body, err
}

// soundMetaPages returns those of the file's two meta pages that pass their checksum.
func (f *file) soundMetaPages() (sound []metaPage) {
	for id := range uint64(2) {
		var meta metaPage
		if _, body, err := f.page(id); err != nil || binary.Read(body, binary.NativeEndian, &meta) != nil {
			continue
		}
		raw, err := binary.Append(nil, binary.NativeEndian, meta)
		if err != nil {
			continue
		}
		sum := fnv.New64a()
		sum.Write(raw[:len(raw)-numberSize])
		if sum.Sum64() == meta.Checksum {
			sound = append(sound, meta)
		}
	}
	return sound
}

// soundFreelist reports whether the freelist is a rising list of pages within the file.
func (f *file) soundFreelist(meta metaPage) bool {
	h, body, err := f.page(meta.Freelist)
	if err != nil || h.ID != meta.Freelist || h.Flags != freelistFlag || h.ID+uint64(h.Overflow) >= meta.Pages {
		return false
	}
	count := uint64(h.Count)
	if count == longFreelist && binary.Read(body, binary.NativeEndian, &count) != nil || count > meta.Pages {
		return false
	}
	ids := make([]uint64, count)
	if binary.Read(body, binary.NativeEndian, ids) != nil {
		return false
	}
	previous := uint64(1)
	for _, id := range ids {
		if id <= previous || id >= meta.Pages {
			return false
		}
		previous = id
	}
	return true
}
