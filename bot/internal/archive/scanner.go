package archive

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"fmt"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"tribo/engine"
)

// maxItems bounds those of all the lists and objects in one record, since an item of three bytes
// may take a hundred once it is decoded.
const maxItems = 10 * engine.MaxList

var errLongRecord = damaged(fmt.Errorf("a record is over %s", mebibytes(engine.MaxRecordBytes)))

// A scanner reads an export's JSON a record at a time, and never holds much more than one.
type scanner struct {
	*json.Decoder
	unzipped *io.LimitedReader
	text     io.Reader
	// given counts the bytes that the decoder has had.
	given int64
}

// scan reads a file, zipped or not, up to one byte past the limit.
func scan(data []byte) *scanner {
	var r io.Reader = bytes.NewReader(data)
	if zipped, err := gzip.NewReader(bytes.NewReader(data)); err == nil {
		r = zipped
	}
	s := &scanner{unzipped: &io.LimitedReader{R: r, N: engine.MaxUnzippedBytes + 1}}
	s.text = transform.NewReader(s.unzipped, unicode.BOMOverride(transform.Nop)) // an editor may have added a BOM
	s.Decoder = json.NewDecoder(s)
	return s
}

// Read feeds the decoder. It fills p, since the decoder goes over a run of blanks anew after each read.
func (s *scanner) Read(p []byte) (n int, err error) {
	if s.given-s.InputOffset() > engine.MaxRecordBytes {
		return 0, errLongRecord
	}
	for n < len(p) && err == nil {
		var more int
		more, err = s.text.Read(p[n:])
		n += more
	}
	s.given += int64(n)
	return n, err
}

// skip passes over the start of the text, before anything has been decoded.
func (s *scanner) skip(bytes int64) error {
	_, err := io.CopyN(io.Discard, s.text, bytes)
	return err
}

func (s *scanner) expect(delimiter json.Delim) error {
	token, err := s.Token()
	if err == nil && token != delimiter {
		return errNotExport
	}
	return err
}

// list passes each record of a list to take, which must copy what it keeps. It returns where in the
// text the list begins.
func (s *scanner) list(take func(json.RawMessage) error) (start int64, _ error) {
	if err := s.expect('['); err != nil {
		return 0, err
	}
	start = s.InputOffset() - 1
	var raw json.RawMessage
	for count := 1; s.More(); count++ {
		if count > engine.MaxEntries {
			return 0, damaged(fmt.Errorf("it has over %d entries", engine.MaxEntries))
		}
		if err := s.record(&raw); err != nil {
			return 0, err
		}
		if err := take(raw); err != nil {
			return 0, err
		}
	}
	return start, s.expect(']')
}

// record reads one value, and bounds it before anything is built from it.
func (s *scanner) record(raw *json.RawMessage) error {
	if err := s.Decode(raw); err != nil {
		return err
	}
	if len(*raw) > engine.MaxRecordBytes {
		return errLongRecord
	}
	return checkShape(*raw)
}

// checkShape bounds the nesting and the items of valid JSON.
func checkShape(raw []byte) error {
	var items [engine.MaxNesting + 1]int // of each list or object that is open
	depth, total, quoted := 0, 0, false
	for i := 0; i < len(raw); i++ {
		switch b := raw[i]; {
		case b == '\\':
			i++
		case b == '"':
			quoted = !quoted
		case quoted:
		case b == '[' || b == '{':
			if depth == engine.MaxNesting {
				return damaged(fmt.Errorf("it is nested over %d levels deep", engine.MaxNesting))
			}
			depth++
			items[depth] = 1
			total++
		case b == ']' || b == '}':
			depth--
		case b == ',':
			if items[depth] == engine.MaxList {
				return damaged(fmt.Errorf("a list has over %d items", engine.MaxList))
			}
			items[depth]++
			total++
		}
	}
	if total > maxItems {
		return damaged(fmt.Errorf("a record has over %d items", maxItems))
	}
	return nil
}
