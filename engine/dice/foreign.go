package dice

import (
	"cmp"
	"strings"
)

// A foreignRule is one that other bots have: Avrae, Dice Maiden, Foundry, Roll20 or rpg-dice-roller.
type foreignRule struct {
	does string
	// ours is how Tribo writes it, if it can. N stands for the number, and ? for a condition on it.
	ours string
	// alone marks a rule that is taken for one with no number after it.
	alone bool
}

var foreignRules = map[string]foreignRule{
	"t":   {does: "count successes", ours: ">=N"},
	"tl":  {does: "count successes", ours: "<=N"},
	"cs":  {does: "count successes or mark criticals", ours: "?", alone: true},
	"cf":  {does: "count or mark failures", ours: "?", alone: true},
	"e":   {does: "explode dice", ours: "!?", alone: true},
	"ie":  {does: "explode dice", ours: "!?", alone: true},
	"x":   {does: "explode dice", ours: "!?", alone: true},
	"p":   {does: "drop dice by face, or penetrate", alone: true},
	"pl":  {does: "drop the lowest", ours: "dlN"},
	"ph":  {does: "drop the highest", ours: "dhN"},
	"h":   {does: "keep the highest", ours: "khN", alone: true},
	"l":   {does: "keep the lowest", ours: "klN", alone: true},
	"tn":  {does: "count successes", ours: ">=N"},
	"ms":  {does: "subtract a target from the total", ours: " vs N"},
	"rr":  {does: "reroll again and again", ours: "r?"},
	"ir":  {does: "reroll again and again", ours: "r<=N"},
	"rg":  {does: "reroll high faces once", ours: "ro>=N"},
	"irg": {does: "reroll high faces again and again", ours: "r>=N"},
	"rol": {does: "reroll the lowest dice"},
	"roh": {does: "reroll the highest dice"},
	"ra":  {does: "reroll one die and add it"},
	"xo":  {does: "explode dice only once", alone: true},
	"f":   {does: "subtract failures", alone: true},
	"b":   {does: "count botches", ours: "<=N", alone: true},
	"c":   {does: "cancel failures", alone: true},
	"i":   {does: "implode dice", alone: true},
	"ds":  {does: "count a success twice"},
	"km":  {does: "keep the middle dice", alone: true},
	"mi":  {does: "raise low faces"},
	"min": {does: "raise low faces"},
	"ma":  {does: "lower high faces"},
	"max": {does: "lower high faces"},
	"m":   {does: "find matching dice", alone: true},
	"mt":  {does: "count matching dice", alone: true},
	"u":   {does: "reroll duplicates", alone: true},
	"uo":  {does: "reroll duplicates", alone: true},

	"bnw": otherGame, "cpr": otherGame, "fitd": otherGame, "gb": otherGame, "gbs": otherGame, "hsh": otherGame,
	"hsk": otherGame, "hsn": otherGame, "mnm": otherGame, "sil": otherGame, "wng": otherGame, "ww": otherGame,
}

var otherGame = foreignRule{does: "apply one game's own rules", alone: true}

var (
	ruleNumber = pattern(`^([<>=]{0,2})(\d{1,16})|^\s*([<>=]{0,2})\s*(\d{1,16})\s*(?:$|[^\s\d\pL])`)
	ruleEnds   = pattern(`^\s*($|[` + regexpSigns + `]($|[^\pL]))`)
)

// atForeignRule reports whether another bot's rule comes next. Many are also words or initials, so
// after a space they need a number or else to end the roll.
func (p *parser) atForeignRule() bool {
	if p.peek() < 'a' {
		return false
	}
	word := letters(p.rest())
	name := strings.ToLower(word)
	rule, ok := foreignRules[name]
	after := p.rest()[len(word):]
	return ok && (!p.spaced() || name == "ie" || ruleNumber().MatchString(after) || rule.alone && name == word && ruleEnds().MatchString(after))
}

func (p *parser) foreignAdvice() string {
	word := letters(p.rest())
	name := strings.ToLower(word)
	rule := foreignRules[name]
	var comparison, number string
	if m := ruleNumber().FindStringSubmatch(p.rest()[len(word):]); m != nil {
		comparison, number = m[1]+m[3], m[2]+m[4]
	}
	advice := "other bots use " + word + " to " + rule.does
	switch {
	case name == "t" && p.lastPool == nil && number != "":
		return "Tribo writes a die with d. Type " + p.soFar() + "d" + number
	case name == "b" && number != "":
		return advice + ", or to keep the best dice. Here, type " + p.with("<="+number) + " or " + p.with("kh"+number)
	case name == "f" && p.lastPool != nil:
		return advice + ", which Tribo cannot do with the same dice. Count the successes alone, as in 5d10>=8, and take off the low faces yourself"
	case rule.ours == "":
		return advice + ", which Tribo cannot do. Leave it out, or put # before a label"
	case number == "" && rule.ours == "!?":
		return advice + ". Here, type " + p.with("!") + ", or put # before a label"
	}
	number = cmp.Or(number, "1")
	if comparison == "" && rule.ours == "?" {
		comparison = "="
	}
	return advice + ". Here, type " + p.with(strings.NewReplacer("N", number, "?", comparison+number).Replace(rule.ours)) + ", or put # before a label"
}
