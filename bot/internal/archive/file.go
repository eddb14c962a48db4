package archive

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strconv"
	"time"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"tribo/engine"
)

// A file is an export that has been taken apart, but not yet believed.
type file struct {
	Format   int
	Exported time.Time
	Server   string
	// Checkpoints are in the order of the table's undoable entries.
	Table, State                json.RawMessage
	Checkpoints, Journal, Posts []json.RawMessage
}

// A post is where an entry was posted.
type post struct {
	Entry   int          `json:"entry"`
	Place   engine.Place `json:"place"`
	Message string       `json:"message"`
}

var (
	errNotExport = engine.Refuse("That is not a whole Tribo export. Attach a JSON file from /game export. For a sheet, use /game import.")
	errTooLong   = engine.Refuse("Unzipped, that file is over the limit of %s. Use /game import with a sheet of its balances.", mebibytes(engine.MaxUnzippedBytes))
)

// unzip reads a file, zipped or not, up to one byte past the limit.
func unzip(data []byte) *io.LimitedReader {
	var r io.Reader = bytes.NewReader(data)
	if zipped, err := gzip.NewReader(bytes.NewReader(data)); err == nil {
		r = zipped
	}
	return &io.LimitedReader{R: r, N: engine.MaxUnzippedBytes + 1}
}

// read takes an export apart within the limits. It holds the
// journal once, undecoded. Its errors are refusals.
func read(data []byte) (*file, error) {
	f, text := new(file), unzip(data)
	// An editor may have added a BOM.
	err := f.decode(json.NewDecoder(transform.NewReader(text, unicode.BOMOverride(transform.Nop))))
	_, refused := errors.AsType[*engine.Refusal](err)
	switch {
	case f.Format > engine.Format:
		return nil, engine.Refuse("That export is of format %d, and this Tribo reads up to %d. Ask its operator to upgrade it.", f.Format, engine.Format)
	case text.N == 0:
		return nil, errTooLong
	case refused:
		return nil, err
	case err != nil || f.Format < 1 || f.Table == nil || f.State == nil || f.Exported.IsZero():
		return nil, errNotExport
	}
	return f, nil
}

func damaged(cause error) error {
	return engine.Refuse("That export is damaged or has been edited: %s. Attach it as /game export sent it, or an earlier one.", engine.Tidy(cause.Error()))
}

func (f *file) decode(d *json.Decoder) error {
	if err := expect(d, '{'); err != nil {
		return err
	}
	values := map[json.Token]any{"format": &f.Format, "exported": &f.Exported, "server": &f.Server, "table": &f.Table, "state": &f.State}
	lists := map[json.Token]*[]json.RawMessage{"checkpoints": &f.Checkpoints, "journal": &f.Journal, "posts": &f.Posts}
	for d.More() {
		key, err := d.Token()
		if err != nil {
			return err
		}
		var raw json.RawMessage
		if list := lists[key]; list != nil {
			*list, err = records(d)
		} else if raw, err = record(d); err == nil && values[key] != nil {
			err = json.Unmarshal(raw, values[key])
		}
		if err != nil {
			return err
		}
	}
	if err := expect(d, '}'); err != nil {
		return err
	}
	if _, err := d.Token(); !errors.Is(err, io.EOF) { // which also verifies gzip's checksum
		return errNotExport
	}
	return nil
}

func expect(d *json.Decoder, delimiter json.Delim) error {
	if token, err := d.Token(); err != nil || token != delimiter {
		return errNotExport
	}
	return nil
}

func records(d *json.Decoder) (list []json.RawMessage, _ error) {
	if err := expect(d, '['); err != nil {
		return nil, err
	}
	for d.More() {
		raw, err := record(d)
		if err != nil {
			return nil, err
		}
		if list = append(list, raw); len(list) > engine.MaxEntries {
			return nil, damaged(fmt.Errorf("it has over %d entries", engine.MaxEntries))
		}
	}
	return list, expect(d, ']')
}

// record reads one value, and bounds it before anything is built from it.
func record(d *json.Decoder) (raw json.RawMessage, _ error) {
	if err := d.Decode(&raw); err != nil {
		return nil, err
	}
	if len(raw) > engine.MaxRecordBytes {
		return nil, damaged(fmt.Errorf("a record is over %s", mebibytes(engine.MaxRecordBytes)))
	}
	var items []int // of each list or object that is open
	quoted := false
	for i := 0; i < len(raw); i++ {
		switch b := raw[i]; {
		case b == '\\':
			i++
		case b == '"':
			quoted = !quoted
		case quoted:
		case b == '[' || b == '{':
			if items = append(items, 1); len(items) > engine.MaxNesting {
				return nil, damaged(fmt.Errorf("it is nested over %d levels deep", engine.MaxNesting))
			}
		case b == ']' || b == '}':
			items = items[:len(items)-1]
		case b == ',':
			if items[len(items)-1]++; items[len(items)-1] > engine.MaxList {
				return nil, damaged(fmt.Errorf("a list has over %d items", engine.MaxList))
			}
		}
	}
	return raw, nil
}

// entries decodes the journal, an entry at a time.
func (f *file) entries(yield func(*engine.Entry, error) bool) {
	for i, raw := range f.Journal {
		e := new(engine.Entry)
		if json.Unmarshal(raw, e) != nil {
			yield(nil, fmt.Errorf("item %d of the journal cannot be read", i+1))
			return
		}
		if !yield(e, nil) {
			return
		}
	}
}

// snowflake reports whether a text is an id as Discord writes one.
func snowflake(id string) bool {
	n, err := strconv.ParseUint(id, 10, 64)
	return err == nil && n > 0 && strconv.FormatUint(n, 10) == id
}
