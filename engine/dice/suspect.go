package dice

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A suspicion is a place in a label that looks like part of the roll, and how to type it if it is.
type suspicion struct {
	at     int
	advice string
}

// A phrase says in words what notation would do. Its advice is given the pattern's groups, and is
// empty if these dice could not take the rule.
type phrase struct {
	pattern func() *regexp.Regexp
	advice  func(p *parser, groups []string) string
}

const (
	// Go's \b knows only ASCII, and takes the end of "déjà" for the start of a word.
	wordStart = `(?:^|[^\pL\pN'’])`
	wordEnd   = `(?:$|[^\pL\pN'’])`
	// After one of these, a signed number is a modifier, whatever follows it.
	modified = `str|dex|con|int|wis|cha|prof|acid|bludgeoning|cold|fire|force|lightning|necrotic|piercing|poison|psychic|radiant|slashing|thunder`
	// A count is in figures or in a word, and a rank is the end from which dice are kept or dropped.
	countWord = `\d+|one|two|three|four|five|six|seven|eight|nine|ten`
	rankWord  = `lowest|worst|highest|best`
	// These are ranks only where a label ends: "take higher ground" keeps no dice.
	lastRankWord = `(?:low|lower|high|higher|top|bottom|better|worse)(?:\s+(?:one|die|dice|roll))?\s*$`
)

var phrases = []phrase{
	{pattern(wordStart + `(secret|public)(?:\s*[:=]\s*|\s+)(?:true|false|yes|no)` + wordEnd), optionAdvice},
	{pattern(wordStart + `(as|dice|secret):\S`), optionAdvice},
	{pattern(wordStart + `(as):\s`), optionAdvice},
	{pattern(`^\(?(?:secret(?:ly|:)?|private(?:ly)?)\)?\s*$`), func(p *parser, _ []string) string { return optionAdvice(p, []string{"", "secret"}) }},
	{pattern(`^(?:ea|elven accuracy)\s*$`), func(*parser, []string) string { return "Type 3d20kh in place of 1d20 to keep the best of three" }},
	{pattern(`^(dis)?-?advantaged?\s*$`), func(p *parser, g []string) string {
		return "Type " + p.soFar() + " " + cmp.Or(g[1], "adv") + " to throw one d20 twice"
	}},
	{pattern(wordStart + `(adv|advantage|dis|disad|disadv|disadvantage)\d*(?:\s*$|[^-\pL\pN'’\s]|\s+(?:[^o\s]|o(?:$|[^f]|f\pL)))`), func(p *parser, g []string) string {
		return "Type " + p.soFar() + " " + g[1] + " to throw one d20 twice"
	}},
	{pattern(wordStart + `(drop|discard|keep|take)(?:ping|ing)?[\s-]+(?:the\s+)?(` + countWord + `)?\s*(` + rankWord + `|` + lastRankWord + `)\s*(` + countWord + `)?`), pickAdvice},
	{pattern(wordStart + `(remove|ignore|without|minus|use|pick|choose)\s+(?:the\s+)?(` + countWord + `)?\s*(` + rankWord + `|higher|lower)\s*(` + countWord + `)?(?:\s+(?:die|dice|roll))?\)?\s*$`), pickAdvice},
	{pattern(`^(drop|keep)\s+(\d+|(?:` + countWord + `)\s*$)()()`), pickAdvice},
	{pattern(`^()()(` + rankWord + `|higher|lower|high|low)\s*(` + countWord + `)?(?:\s*of\s+(?:` + countWord + `))?\s*$`), pickAdvice},
	{pattern(`^()()(top|bottom)\s*(` + countWord + `)\s*$`), pickAdvice},
	{pattern(`^sort(?:ed)?\s*$`), func(p *parser, _ []string) string { return "Type " + p.with("s") + " to sort the faces" }},
	{pattern(`^count(?:ing)?\s+(?:the\s+)?(?:successes|hits)` + wordEnd), func(*parser, []string) string {
		return "Say which faces count, as in 10d10>=8"
	}},
	{pattern(wordStart + `round(?:ed|ing)?\s+up\)?\s*$`), func(*parser, []string) string {
		return "Division rounds down. To round up, add one less than the divisor first, as in (1d6+1)/2"
	}},
	{pattern(`^(doubled|halved)\s*$|^(times|divided\s+by)\s+(` + countWord + `)\s*$`), scaleAdvice},
	{pattern(wordStart + `re-?roll(?:ing)?\s+(?:all\s+|any\s+|on\s+)?(?:(\d+)|ones)`), func(p *parser, g []string) string {
		face := shorten(cmp.Or(g[1], "1"), maxQuoted)
		return "Type " + p.with("ro"+face) + " to reroll once, " + p.with("r"+face) + " to reroll every time"
	}},
	{pattern(`^(?:with\s+)?explo(?:de|des|ding|sions?)(?:\s*$|\s+(?:on|dice|sixes|tens|\d+s?)` + wordEnd + `)`), func(p *parser, _ []string) string {
		return "Type " + p.with("!") + " to explode the dice"
	}},
	{pattern(wordStart + `(?:rote(?:\s+(?:action|quality))?\)?\s*$|(?:no|8|9|10|eight|nine|ten)[- ]?again)`), func(*parser, []string) string {
		return "Type 5codr for rote, 5cod9 or 5cod8 for 9-again or 8-again, 5codn for no added dice"
	}},
	{pattern(`^(twice|thrice)\s*$|` + wordStart + `(` + countWord + `)\s*times\s*$`), func(p *parser, g []string) string {
		return "Type " + figure(g[1]+g[2]) + "#" + p.soFar() + " to repeat the roll"
	}},
	{pattern(`^(?:vs\.?|versus)\s+(` + countWord + `)\s*$`), func(p *parser, g []string) string {
		return "Type " + p.soFar() + " vs " + figure(g[1]) + " for a target"
	}},
	{anyDice, func(p *parser, g []string) string {
		dice := shorten(g[1], maxQuoted)
		return "Type " + p.soFar() + "+" + dice + " to add these dice, " + p.soFar() + " ; " + dice + " to roll them apart"
	}},
	{pattern(wordStart + `(k[hl]\d*|(?:k|d[hl]|ro|rr|ie)\d+)` + wordEnd), func(*parser, []string) string {
		return "Put a rule straight after its dice, as in 4d6kh3 strength"
	}},
	{pattern(wordStart + `(?:(plus|minus|times)\s+|(?:` + modified + `)\s*([-+−–]))(\d+|(?:` + countWord + `)\s*$)` + wordEnd), func(p *parser, g []string) string {
		return p.numberAdvice(cmp.Or(g[2], signWords[strings.ToLower(g[1])]), figure(g[3]))
	}},
	{pattern(`\+\s*$|` + wordStart + `(?:` + modified + `)\s*\+\s*\pL|\+\s*(?:` + modified + `)` + wordEnd), func(p *parser, _ []string) string {
		return "Type the number to add, as in " + p.soFar() + "+3"
	}},
}

var (
	anyDice   = pattern(wordStart + `(\d*d\d+|\d+w\d+|\d*d%|\d+(?:df|cod)\b)`)
	signWords = map[string]string{"plus": "+", "minus": "-", "times": "×"}
)

// figure writes a count in figures, however it was typed.
func figure(count string) string {
	count = strings.ToLower(strings.TrimSpace(count))
	if n := slices.Index(strings.Split(countWord, "|"), count); n > 0 {
		return strconv.Itoa(n)
	}
	return cmp.Or(map[string]string{"twice": "2", "thrice": "3"}[count], shorten(count, maxQuoted))
}

func scaleAdvice(p *parser, g []string) string {
	by := figure(cmp.Or(g[3], "2"))
	if verb := strings.ToLower(g[1] + g[2]); verb == "doubled" || verb == "times" {
		return "Type (" + p.soFar() + ")×" + by + " to multiply"
	}
	return "Type (" + p.soFar() + ")/" + by + " to divide"
}

func optionAdvice(_ *parser, g []string) string {
	return "Pick the option “" + strings.ToLower(g[1]) + "” from the command's list, outside the dice"
}

// pickAdvice takes a verb, a count, an end and a count again, any of which may be missing.
func pickAdvice(p *parser, g []string) string {
	verb, end := strings.ToLower(g[1]), strings.ToLower(g[3])
	if verb == "" && g[4] == "" && p.part.dice == 1 {
		return "" // as in 1d20 high
	}
	drop := slices.Contains([]string{"drop", "discard", "remove", "ignore", "without", "minus"}, verb)
	rule, does := "k", " to keep the "
	if drop {
		rule, does = "d", " to drop the "
	}
	if strings.HasPrefix(end, "low") || strings.HasPrefix(end, "wors") || strings.HasPrefix(end, "bottom") || end == "" && drop {
		rule, does = rule+"l", does+"lowest"
	} else {
		rule, does = rule+"h", does+"highest"
	}
	return "Type " + p.with(rule+figure(cmp.Or(g[2], g[4], "1"))) + does
}

func (p *parser) numberAdvice(sign, number string) string {
	number = shorten(number, maxQuoted)
	sign = strings.TrimSpace(sign)
	switch {
	case sign == "", strings.ContainsAny(sign, "^＋"):
		return "Type " + p.soFar() + "+" + number + " to add it, " + p.soFar() + " vs " + number + " for a target"
	case strings.ContainsAny(sign, "<>=≥≤"):
		return "Type " + p.soFar() + sign + number + " to compare"
	}
	return "Type " + p.soFar() + sign + number + " to count it"
}

// token matches an emoji, a number with any sign and suffix, or a word.
var token = pattern(`<a?:\w+:\d+>|((?:[-+*/^<>=−–—×÷≥≤＋]{1,2}\s*|\bx)?)(\pN+(?:[-./,:]\pN+)*)(\pL*)|\pL[\pL\pM\pN'’]*`)

// suspect finds what looks like part of the roll in a label without #. It returns nil if nothing does.
func (p *parser) suspect(words string) *suspicion {
	for _, f := range phrases {
		groups := f.pattern().FindStringSubmatch(words)
		if groups == nil {
			continue
		}
		if advice := f.advice(p, groups); advice != "" {
			return &suspicion{f.pattern().FindStringIndex(words)[0], advice}
		}
	}
	// A number is part of a label only with a word on each side.
	tokens := token().FindAllStringSubmatchIndex(words, -1)
	group := func(i, n int) string { return words[tokens[i][2*n]:tokens[i][2*n+1]] }
	isWord := func(i int) bool {
		return i >= 0 && i < len(tokens) && (tokens[i][2] < 0 || len(group(i, 3)) > 1) // as "2nd" is
	}
	for i, t := range tokens {
		if isWord(i) {
			continue
		}
		if sign := group(i, 1); !isWord(i-1) || !isWord(i+1) || strings.TrimSpace(sign) != sign {
			return &suspicion{t[0], p.numberAdvice(sign, group(i, 2))}
		}
	}
	return nil
}
