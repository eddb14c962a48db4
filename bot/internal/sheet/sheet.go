// Package sheet reads cells from files as people save them, and writes a file that a spreadsheet
// opens safely. It knows formats, not what the cells mean. A file that it cannot read, it refuses
// with an [engine.Refusal].
package sheet

import (
	"bytes"
	"cmp"
	"errors"
)

// ErrNoGrid is a file that holds nothing that its reader takes.
var ErrNoGrid = errors.New("no grid was taken")

// textFormats each split a text into grids. Only the right one yields a grid that is taken.
var textFormats = []func(b *book, text string) error{readWiki, delimited(','), delimited(';'), delimited('\t'), readMarkdown}

// Read offers take each grid of a file, in any format and encoding. Legacy reports text that was
// not Unicode, and was read as Windows-1252.
func Read(data []byte, take func(*Grid) bool) (legacy bool, err error) {
	if bytes.HasPrefix(data, []byte(zipMagic)) {
		b := &book{take: take}
		if err := readWorkbook(b, data); err != nil || b.taken {
			return false, err
		}
		return false, cmp.Or(b.oversize, ErrNoGrid)
	}
	text, legacy, err := decode(data)
	if err != nil {
		return false, err
	}
	var firstErr error
	for _, read := range textFormats {
		b := &book{take: take}
		err := read(b, text)
		b.endGrid()
		if b.taken {
			return legacy, err
		}
		firstErr = cmp.Or(firstErr, err, b.oversize)
	}
	return false, cmp.Or(firstErr, ErrNoGrid)
}
