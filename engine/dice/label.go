package dice

import (
	"fmt"
	"strings"
	"unicode"
)

// notationWord matches the start of text whose first letters could be part of a roll, such as "kh"
// or "d%". The letters that need a number after them can only end a run, so "rod" is not "ro" and "d".
var notationWord = pattern(`^(chance|cod[rn]{0,2}|d[fhl]|k[hl]?|s)*([dfn]|ro?)?($|[\s\d` + regexpSigns + `])`)

const regexpSigns = `\-+*/()\[{}<>=!%#;,−–—×÷≥≤`

func isNotation(text string) bool {
	if len(text) > 1 && plain(rune(text[0])) == 'd' && isDigit(rune(text[1])) {
		return true // by far the commonest
	}
	return letters(text) != "" && notationWord().MatchString(text)
}

// atWord reports whether letters come next that are not notation. Those that touch what is before
// them are taken for notation, unless a term starts there.
func (p *parser) atWord(termStarts bool) bool {
	switch next := p.peek(); {
	case next < 'a' || !unicode.IsLetter(next):
		return false
	case termStarts || p.spaced():
		return !isNotation(p.rest())
	}
	return len(p.text) > p.at+2 && strings.EqualFold(p.text[p.at:p.at+3], "dis")
}

// label reads the words that end a roll, and refuses whatever else stands there.
func (p *parser) label() string {
	start := p.here()
	if start == len(p.text) || p.peek() == ';' || p.peek() == '#' || p.err != nil {
		return ""
	}
	words := p.text[start:p.labelEnd()]
	first, _, _ := strings.Cut(words, " ")
	apart := p.spaced() || p.text[start-1] == ']'
	if !apart || p.looseBang > 0 || p.atForeignRule() || !p.atSmiley() && startsLikeNotation(first) {
		p.fail(p.strayAt(), p.stray())
		return ""
	}
	p.needDice()
	if s := p.suspect(words); s != nil {
		p.fail(start+s.at, fmt.Sprintf("this looks like part of the roll. %s, or type %s to keep it as a label", s.advice, p.asLabel(words)))
	}
	if strings.HasPrefix(p.text[start+len(words):], "#") {
		words = p.text[start:]
	}
	p.pass(len(strings.TrimSpace(words)))
	return p.since(start)
}

func startsLikeNotation(word string) bool {
	return isNotation(word) || strings.ContainsFunc(word, unicode.IsNumber) || strings.IndexAny(word, "!%=>≥≤)]}") == 0
}

// labelEnd is the first # or the first ; that does not stand between ordinary words.
func (p *parser) labelEnd() int {
	for i := p.at; i < len(p.text); i++ {
		if p.text[i] == '#' {
			return i
		}
		if p.text[i] != ';' {
			continue
		}
		after := strings.TrimSpace(p.text[i+1:])
		if letters(after) == "" || isNotation(after) || germanDie().MatchString(after) || p.startsWithMacro(after) {
			return i
		}
	}
	return len(p.text)
}

func (p *parser) needDice() {
	if p.part.dice == 0 {
		p.fail(p.start, "there are no dice here to label or repeat. Type a roll such as 1d20+3 perception, or 6#4d6k3")
	}
}

// maxQuoted is how many characters of a roll or label a refusal repeats in its advice.
const maxQuoted = 40

// soFar is the roll up to the next character.
func (p *parser) soFar() string { return shorten(p.since(p.start), maxQuoted) }

// with is the roll so far, with one more rule on its last dice.
func (p *parser) with(rule string) string {
	if p.lastPool == nil || p.lastPool.cod != nil && !strings.ContainsAny(rule, "rn") {
		return "4d6" + rule
	}
	return shorten(strings.TrimSpace(p.text[p.start:p.poolEnd]+rule+p.text[p.poolEnd:p.at]), maxQuoted)
}

func (p *parser) asLabel(words string) string {
	return p.soFar() + " # " + shorten(strings.TrimSpace(words), maxQuoted)
}

var repeatedBySpace = pattern(`^(\d+)\s+(\d+[dw][\d%f].*)`)

// strayAt is where the trouble starts, when something stands after a whole roll.
func (p *parser) strayAt() int {
	if p.looseBang > 0 {
		return p.looseBang
	}
	return p.here()
}

// stray says what is wrong with what stands after a whole term.
func (p *parser) stray() string {
	if at := p.strayAt(); strings.HasPrefix(p.text[at:], "!") {
		roll, words := shorten(strings.TrimSpace(p.text[p.start:at]), maxQuoted), shorten(strings.TrimSpace(p.text[at+1:]), maxQuoted)
		return fmt.Sprintf("other bots start a comment with !, but here it explodes dice. Type %s # %s for a label, or put the ! straight after the dice to explode them, as in 2d6! fire", roll, words)
	}
	if p.atForeignRule() {
		return p.foreignAdvice()
	}
	if m := repeatedBySpace().FindStringSubmatch(p.text[p.start:]); m != nil {
		return fmt.Sprintf("a sign is missing. Type %[1]s#%[2]s to repeat the roll, or %[1]s+%[2]s to add", shorten(m[1], maxQuoted), shorten(m[2], maxQuoted))
	}
	switch next := p.peek(); {
	case next == ')' || next == '}':
		return "this bracket was never opened. Take it out"
	case next == ',':
		return "a comma belongs in a set, as in (d8, d6)kh1. Put ; between rolls, or # before a label"
	case next == '.' && strings.IndexFunc(p.rest(), isDigit) == 1:
		return "numbers are whole. To halve a roll, divide it, as in 3d6/2"
	case isComparison(next):
		return "a roll has one target, which ends it, as in 1d20+5>=15. To count dice, put the condition straight after them, as in 10d10>=8"
	}
	return "that is not dice notation here. Join terms with +, −, × or /, put ; between rolls, or put # before a label"
}
