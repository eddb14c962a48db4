package dice

import (
	"regexp"
	"strings"
	"sync"
	"unicode"
)

// notationWord matches a word without digits that could be part of a roll, such as "kh" or "d%".
// The letters that need a number after them can only end a run, so "rod" is not "ro" and "d".
var notationWord = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)^((chance|cod|d[fhl]|k[hl]?)*(d|f|ro?)?([-+*/()<>=!%−–—×÷≥≤]|$))+$`)
})

// splitLabel cuts text at a # or at the first word that has no digit and is not notation.
func splitLabel(text string) (notation, label string) {
	notation, label, _ = strings.Cut(text, "#")
	for rest := notation; rest != ""; {
		rest = strings.TrimLeftFunc(rest, unicode.IsSpace)
		word := rest
		if end := strings.IndexFunc(rest, unicode.IsSpace); end >= 0 {
			word = rest[:end]
		}
		if word != "" && !strings.ContainsFunc(word, unicode.IsDigit) && !notationWord().MatchString(word) {
			start := len(notation) - len(rest)
			notation, label = text[:start], text[start:]
			break
		}
		rest = rest[len(word):]
	}
	return strings.TrimRightFunc(notation, unicode.IsSpace), strings.TrimSpace(label)
}
