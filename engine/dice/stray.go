package dice

import (
	"fmt"
	"strings"
)

var (
	repeatedBySpace = pattern(`^(\d+)\s+(\d+[dw][\d%f].*)`)
	repeatedInWords = pattern(`^(\d+)\s*times\b`)
	orMore          = pattern(`^(\d+)\+\s*$`)
	lateRule        = pattern(`^(k[hl]?|d[hl]|ro?|s)($|[^\pL])`)
	difficulty      = pattern(`^[ad]c(\d+)`)
	// otherDie is a die in Cyrillic letters, as in 1к20.
	otherDie = pattern(`^[кд](\d+)`)
	// These match a whole roll: 4d6-L, and dice after a command or a label.
	droppedByLetter = pattern(`^(.*d\d+)\s*[-−–]\s*([lh])\s*$`)
	diceAfterWords  = pattern(`^(?:[/!.]?(?:roll|r)\s+|dice:\s*|\[\[|\x60)?(?:([^\d]*?):?\s+)?(\d*d[\d%].*?)(?:\]\]|\x60)?\s*$`)
)

// missingTerm says what is wrong with what stands where dice or a number should.
func (p *parser) missingTerm() string {
	const missing = "dice or a number must come here. "
	roll := p.text[p.start:]
	if m := droppedByLetter().FindStringSubmatch(roll); m != nil {
		return fmt.Sprintf("other bots drop a die this way. Here, type %sd%s1", shorten(m[1], maxQuoted), strings.ToLower(m[2]))
	}
	if m := diceAfterWords().FindStringSubmatch(roll); m != nil && p.at == p.start {
		dice, words := shorten(m[2], maxQuoted), shorten(m[1], maxQuoted)
		if _, twice := advantages[strings.ToLower(words)]; !twice && words != "" {
			words = "# " + words
		}
		return missing + "Start with the dice, as in " + strings.TrimSpace(dice+" "+words)
	}
	if p.part.dice > 0 && letters(p.rest()) != "" {
		return missing + "After a sign, type dice, a number or the name of one of your macros. For a label, put # in place of the sign"
	}
	return missing + "Type a roll such as 2d6+3, and any label after it"
}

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
		if words == "" {
			return "only dice explode. Put the ! straight after them, as in 2d6!+3"
		}
		return fmt.Sprintf("other bots start a comment with !, but here it explodes dice. Type %s # %s for a label, or put the ! straight after the dice to explode them, as in 2d6! fire", roll, words)
	}
	if p.atForeignRule() {
		return p.foreignAdvice()
	}
	if m := repeatedBySpace().FindStringSubmatch(p.text[p.start:]); m != nil {
		return fmt.Sprintf("a sign is missing. Type %[1]s#%[2]s to repeat the roll, or %[1]s+%[2]s to add", shorten(m[1], maxQuoted), shorten(m[2], maxQuoted))
	}
	if m := repeatedInWords().FindStringSubmatch(p.rest()); m != nil {
		return "a repeat comes first. Type " + figure(m[1]) + "#" + p.soFar()
	}
	if m := difficulty().FindStringSubmatch(p.rest()); m != nil {
		return "this looks like a target. Type " + p.soFar() + " vs " + figure(m[1]) + ", or put # before a label"
	}
	if m := otherDie().FindStringSubmatch(p.rest()); m != nil && p.lastPool == nil {
		return "Tribo writes a die with d. Type " + p.soFar() + "d" + figure(m[1])
	}
	if m := orMore().FindStringSubmatch(p.rest()); m != nil {
		return fmt.Sprintf("this could test the total or count dice. Type %s vs %s for the total, or %s to count", p.soFar(), figure(m[1]), p.with(">="+figure(m[1])))
	}
	switch next := p.peek(); {
	case p.lastPool != nil && p.poolEnd < p.passed && lateRule().MatchString(p.rest()):
		return "a rule goes straight after its dice, as in 4d6kh3+2. For a label, put # before it"
	case next == 'd' && !p.spaced() && strings.HasSuffix(p.since(p.start), ")"):
		return "the number of dice is a plain number, as in 3d6. Work it out or roll it first"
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
