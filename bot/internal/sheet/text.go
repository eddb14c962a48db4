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

var errNoSheet = engine.Refuse("That file is neither text nor a workbook that Tribo reads. Save the sheet as .xlsx, .ods or CSV, and import that.")

// fence is the line that a chat puts round pasted text.
var fence = regexp.MustCompile("(?m)^```\\w*$")

var lineEnds = strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n", "\u0085", "\n", "\u2028", "\n")

// decode returns a file's text with plain line ends, and whether it was taken for Windows-1252.
func decode(data []byte) (text string, legacy bool, err error) {
	starts := func(magic string) bool { return bytes.HasPrefix(data, []byte(magic)) }
	from := unicode.UTF8
	switch {
	case starts("\xd0\xcf\x11\xe0"):
		return "", false, engine.Refuse("That is an old .xls workbook, or one with a password. Save it as .xlsx, .ods or CSV, with no password, and import that.")
	case starts("%PDF"):
		return "", false, errNoSheet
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
		return "", false, errNoSheet
	}
	return fence.ReplaceAllString(lineEnds.Replace(text), ""), legacy, nil
}

// holdsUTF8 reports whether anything beyond ASCII reads as UTF-8, which by chance it almost never
// does. The rest of such a file decodes to U+FFFD, and not to wrong letters.
func holdsUTF8(data []byte) bool {
	return bytes.ContainsFunc(data, func(r rune) bool { return r >= utf8.RuneSelf && r != utf8.RuneError })
}
