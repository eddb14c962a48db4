package sheet

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"tribo/engine"
)

func isHeader(cells []string) bool {
	return slices.Contains(cells, "Name") && slices.Contains(cells, "Static")
}

const clean = "Name,Static\nVex,3\nZoë,-2\n"

func encoded(e encoding.Encoding) string {
	text, _ := e.NewEncoder().String(clean) // it fits every encoding here
	return text
}

var forms = map[string]string{
	"clean":        clean,
	"semicolons":   strings.ReplaceAll(clean, ",", ";"),
	"tabs":         strings.ReplaceAll(clean, ",", "\t"),
	"fenced":       "```csv\n" + clean + "```",
	"BOM":          bom + clean,
	"CRLF":         strings.ReplaceAll(clean, "\n", "\r\n"),
	"CR":           strings.ReplaceAll(clean, "\n", "\r"),
	"UTF-16LE":     encoded(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)),
	"UTF-16BE":     encoded(unicode.UTF16(unicode.BigEndian, unicode.UseBOM)),
	"bare UTF-16":  encoded(unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)),
	"Windows-1252": encoded(charmap.Windows1252),
	"title":        "sep=;\n\"Ashfall\" so far, in all;\n;\nName;Static\n;\nVex;3;;\n\nName;Static\nZoë;-2",
	"quoted":       "\"Name\", \"Static\"\n \"Vex\",\"3\"\nZoë\u00a0,'-2\n",
	"Markdown":     "# Crew\n| NPC | Die |\n|-|-|\n| Rook | d8 |\n\n| **Name** | Static |\n|:--|--:|\n| [Vex](u) | `3` |\n\nRetired:\n\n| Zo&euml; | \\-2 |",
	"bare bars":    "Name | Static\n--- | ---\nVex | 3\nZoë | -2",
	"grid":         "+---+---+\n| Name | Static |\n+---+---+\n| Vex | 3 |\n+---+---+\n| Zoë | -2 |\n+---+---+",
	"wiki":         "{| class=\"x\"\n|+ Crew\n! colspan=2 | All\n|-\n! Name !! Static\n|-\n| [[V|Vex]] || align=right | 3\n<!--\n|-\n| Old || 9\n-->\n|-\n! scope=\"row\" | '''Zoë'''\n| -2\n|}",
}

func TestEveryFormReadsAlike(t *testing.T) {
	for name, form := range forms {
		s, err := Read([]byte(form), isHeader)
		require.NoError(t, err, name)
		var cells [][]string
		for _, row := range s.Rows {
			cells = append(cells, row.Cells)
		}
		require.Equal(t, [][]string{{"Vex", "3"}, {"Zoë", "-2"}}, cells, name)
		require.Equal(t, name == "Windows-1252", s.Legacy, name)
	}
}

func TestADoubtfulFileIsRefused(t *testing.T) {
	for text, cause := range map[string]string{
		clean + "Moth,3,0": "Row 4 has more cells than the header",
		"Name,Static,Notes\nVex,3,\"a\nb\"\nZoë,1,\"open\nMoth,2,": "Row 3 has a quote mark",
		clean + "\nStatic,Name\n1,Moth":                            "Row 5 begins a second table",
		"Name|Static\nVex|3\nMoth 4":                               "Row 3 has no |",
		"{|\n!Name!!Static\n|-\n|Vex||rowspan=2|3\n|-\n|Zoë\n|}":   "Row 4 has merged cells",
		clean + strings.Repeat("A,1\n", engine.MaxSheetRows):       "at most 1000 rows",
		"PK\x03\x04":        "Save the sheet as CSV",
		"\x89PNG\x00\x00ab": "not text",
		"Vex,3":             ErrNoHeader.Error(),
	} {
		_, err := Read([]byte(text), isHeader)
		require.ErrorContains(t, err, cause)
	}
}

func TestPlainRewritesOnlyWhatHasOneMeaning(t *testing.T) {
	for cell, want := range map[string]string{"3,0": "3", "3.00": "3", "+2": "2", "−2": "-2", "– 2": "-2", "１２": "12", "1 000": "1000", "1'000": "1000"} {
		require.Equal(t, want, Plain(cell))
	}
	for _, cell := range []string{"1,000", "1.000", "2.5", "3 4", "2²", "(2)", "--2", "-", "d8"} {
		require.Equal(t, cell, Plain(cell))
	}
}

func FuzzRead(f *testing.F) {
	for _, form := range forms {
		f.Add([]byte(form))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		s, err := Read(data, isHeader)
		if err != nil {
			_, refused := errors.AsType[*engine.Refusal](err)
			require.True(t, refused || errors.Is(err, ErrNoHeader), err)
			return
		}
		last := s.Header.Number
		for _, row := range s.Rows {
			require.Len(t, row.Cells, len(s.Header.Cells))
			require.Greater(t, row.Number, last)
			last = row.Number
		}
	})
}

func FuzzANameSurvivesWriting(f *testing.F) {
	for _, name := range []string{"Vex", "=1+1", "'-", `"a";@b`, "{|", "a|b"} {
		f.Add(name)
	}
	f.Fuzz(func(t *testing.T, typed string) {
		name, err := engine.CleanName(typed)
		if err != nil {
			t.Skip()
		}
		require.NotRegexp(t, `^[=+\-@]`, Text(name))
		s, err := Read(Write([][]string{{"Name", "Static"}, {Text(name), "1"}}), isHeader)
		require.NoError(t, err)
		require.Equal(t, []string{name, "1"}, s.Rows[0].Cells)
	})
}
