package dice

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A scanner reads notation in any letter case, with spaces anywhere but inside a word or number.
// It keeps its first error and reads nothing after it, so that callers need not check each step.
type scanner struct {
	text string // as typed, for errors
	end  int    // where the label starts
	at   int
	err  error
}

// peek skips spaces and returns the next character in its plain form, or 0 at the end.
func (s *scanner) peek() rune {
	for s.err == nil && s.at < s.end {
		if b := s.text[s.at]; b > ' ' && b < utf8.RuneSelf {
			return plain(rune(b))
		}
		r, size := utf8.DecodeRuneInString(s.text[s.at:])
		if !unicode.IsSpace(r) {
			return plain(r)
		}
		s.at += size
	}
	return 0
}

// plain undoes what a phone's keyboard does to a character.
func plain(r rune) rune {
	switch r {
	case '−', '–', '—':
		return '-'
	case '×':
		return '*'
	case '÷':
		return '/'
	}
	if r >= 'A' && r <= 'Z' {
		return r - 'A' + 'a'
	}
	return r
}

// skip passes the character that peek returned.
func (s *scanner) skip() {
	_, size := utf8.DecodeRuneInString(s.text[s.at:])
	s.at += size
}

// accept passes a character if it comes next.
func (s *scanner) accept(r rune) bool {
	if s.peek() != r {
		return false
	}
	s.skip()
	return true
}

// word passes some ASCII letters if they come next.
func (s *scanner) word(w string) bool {
	if s.peek() != rune(w[0]) || !strings.EqualFold(s.text[s.at:min(s.at+len(w), s.end)], w) {
		return false
	}
	s.at += len(w)
	return true
}

// number passes a number if one comes next.
func (s *scanner) number() (n int64, ok bool) {
	if !isDigit(s.peek()) {
		return 0, false
	}
	for start := s.at; s.at < s.end && isDigit(rune(s.text[s.at])); s.at++ {
		if n = n*10 + int64(s.text[s.at]-'0'); n > maxNumber {
			s.fail(start, "no number may pass 10^15. Use a smaller one")
			return 0, false
		}
	}
	return n, true
}

func isDigit(r rune) bool { return r >= '0' && r <= '9' }

// here is where the next character stands.
func (s *scanner) here() int {
	s.peek()
	return s.at
}

// fail refuses the roll, and points to a place in it.
func (s *scanner) fail(at int, problem string) {
	if s.err != nil {
		return
	}
	const quoted = 20
	at = len(s.text) - len(strings.TrimLeftFunc(s.text[at:], unicode.IsSpace))
	rest := []rune(s.text[at:])
	if len(rest) > quoted {
		rest = append(rest[:quoted], '…')
	}
	if len(rest) == 0 {
		s.err = fmt.Errorf("at the end of the roll: %s", problem)
		return
	}
	s.err = fmt.Errorf("at character %d, “%s”: %s", utf8.RuneCountInString(s.text[:at])+1, string(rest), problem)
}
