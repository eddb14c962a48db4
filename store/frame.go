package store

import (
	"encoding/binary"
	"hash/fnv"
	"io"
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
func (f *file) checkFrame() error {
	info, err := f.os.Stat()
	if err != nil {
		return err
	}
	if size := int64(f.meta.Pages) * int64(f.meta.PageSize); info.Size() < size {
		return damaged("the file is cut short: it has %d of its %d bytes", info.Size(), size)
	}
	if _, ok := f.freelist(); !ok {
		return damaged("its list of free pages is unreadable")
	}
	return nil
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

// freelist returns the free pages and the list's own. It must be a rising list of pages within the file.
func (f *file) freelist() (pages []uint64, ok bool) {
	h, body, err := f.page(f.meta.Freelist)
	if err != nil || h.ID != f.meta.Freelist || h.Flags != freelistFlag || h.ID+uint64(h.Overflow) >= f.meta.Pages {
		return nil, false
	}
	count := uint64(h.Count)
	if count == longFreelist && binary.Read(body, binary.NativeEndian, &count) != nil || count > f.meta.Pages {
		return nil, false
	}
	pages = make([]uint64, count)
	if binary.Read(body, binary.NativeEndian, pages) != nil {
		return nil, false
	}
	previous := uint64(1)
	for _, id := range pages {
		if id <= previous || id >= f.meta.Pages {
			return nil, false
		}
		previous = id
	}
	for page := range uint64(h.Overflow) + 1 {
		pages = append(pages, h.ID+page)
	}
	return pages, true
}
