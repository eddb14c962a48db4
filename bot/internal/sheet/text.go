package sheet

import (
	"bytes"
	"regexp"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"

	"tribo/engine"
)

const bom = "\ufeff"

// fence is the line that a chat puts round pasted text.
var fence = regexp.MustCompile("(?m)^```\\w*$")

var lineEnds = strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n", "\u0085", "\n", "\u2028", "\n")

// decode returns a file's text with plain line ends, and whether it was taken for Windows-1252.
func decode(data []byte) (text string, legacy bool, err error) {
	starts := func(magic string) bool { return bytes.HasPrefix(data, []byte(magic)) }
	from := unicode.UTF8
	switch {
	case starts("PK\x03\x04"), starts("\xd0\xcf\x11\xe0"):
		return "", false, engine.Refuse("That is a workbook, such as .xlsx or .ods. Save the sheet as CSV, and import that.")
	case starts("\x1f\x8b"), starts(`{"format"`):
		return "", false, engine.Refuse("That is no sheet. If it is a whole game's export, use /game restore in a channel with no game.")
	case starts("\xff\xfe\x00\x00"), starts("\x00\x00\xfe\xff"):
		from = utf32.UTF32(utf32.LittleEndian, utf32.UseBOM)
	// With no BOM, UTF-16 shows in the zero half of its first letter.
	case starts("\xff\xfe"), starts("\xfe\xff"), len(data) > 1 && data[0] != 0 && data[1] == 0:
		from = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	case starts("\x00"):
		from = unicode.UTF16(unicode.BigEndian, unicode.UseBOM)
	case !holdsUTF8(data) && !utf8.Valid(data):
		from, legacy = charmap.Windows1252, true
	}
	decoded, err := from.NewDecoder().Bytes(data)
	text = strings.TrimRight(strings.TrimPrefix(string(decoded), bom), "\x00\x1a")
	if err != nil || strings.ContainsRune(text, 0) {
		return "", false, engine.Refuse("That file is not text. Save the sheet as CSV, and import that.")
	}
	return fence.ReplaceAllString(lineEnds.Replace(text), ""), legacy, nil
}

// holdsUTF8 reports whether anything beyond ASCII reads as UTF-8, which by chance it almost never
// does. The rest of such a file decodes to U+FFFD, and not to wrong letters.
func holdsUTF8(data []byte) bool {
	return bytes.ContainsFunc(data, func(r rune) bool { return r >= utf8.RuneSelf && r != utf8.RuneError })
}
