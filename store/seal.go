package store

import (
	"bytes"
	"crypto/cipher"
	"encoding/binary"
	"hash/crc32"
)

// maxRecordSize bounds a record, so that a length from a bad page cannot exhaust memory.
const maxRecordSize = 64 << 20

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

// A sealer binds a value to its place in the file, so that one that was changed or moved is
// noticed. The zero sealer appends a checksum; one with a cipher encrypts.
type sealer struct{ cipher cipher.AEAD }

// A sealed record is ready to be written.
type sealed struct {
	bucket bucket
	key    string
	value  []byte
}

func (s sealer) overhead() int {
	if s.cipher != nil {
		return s.cipher.Overhead()
	}
	return crc32.Size
}

func (s sealer) seal(b bucket, key string, data []byte) sealed {
	value := make([]byte, 0, len(data)+s.overhead())
	if s.cipher != nil {
		return sealed{b, key, s.cipher.Seal(value, nil, data, place(b, key))}
	}
	return sealed{b, key, binary.BigEndian.AppendUint32(append(value, data...), checksum(b, key, data))}
}

// open verifies a value and returns a copy of its data, never nil.
func (s sealer) open(b bucket, key string, value []byte) ([]byte, error) {
	size := len(value) - s.overhead()
	switch {
	case size < 0 || size > maxRecordSize:
	case s.cipher != nil:
		if data, err := s.cipher.Open([]byte{}, nil, value, place(b, key)); err == nil {
			return data, nil
		}
	case checksum(b, key, value[:size]) == binary.BigEndian.Uint32(value[size:]):
		return bytes.Clone(value[:size]), nil
	}
	return nil, damaged("%s fails its checksum", describe(b, key))
}

func checksum(b bucket, key string, data []byte) uint32 {
	return crc32.Update(crc32.Checksum(place(b, key), castagnoli), castagnoli, data)
}

// place spells out a record's bucket and key, each name after its length.
func place(b bucket, key string) []byte {
	out := make([]byte, 0, 64)
	for _, name := range b {
		out = append(binary.AppendUvarint(out, uint64(len(name))), name...)
	}
	return append(binary.AppendUvarint(out, uint64(len(key))), key...)
}
