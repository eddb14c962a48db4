package sheet

import (
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"
)

var (
	// The accounting format puts a debt in brackets, a dash for nothing, and perhaps a currency's sign.
	currencySign = regexp.MustCompile(`^([-−(]?)\p{Sc} ?| ?\p{Sc}(\)?)$`)
	dash         = regexp.MustCompile(`^[-−–—]$`)
	negative     = regexp.MustCompile(`^(?:[-−–] ?(\d.*)|\( ?(\d.*?) ?\)|(\d.*?)[-−])$`)
	positive     = regexp.MustCompile(`^\+ ?(\d.*)$`)
	// Three zeros after a point or comma are left out: 1.000 is one in London, and a thousand in Berlin.
	digits     = regexp.MustCompile(`^(\d+|[1-9]\d{0,2}(?:[ '’]\d{3})+)(?:[.,](?:0|00|0{4,}))?$`)
	spacers    = strings.NewReplacer(" ", "", "'", "", "’", "")
	scientific = regexp.MustCompile(`^(\d)(?:[.,](\d+))?[Ee]\+?0?(\d)$`)
	decimal    = regexp.MustCompile(`^\d+(?:[.,]\d+)?$`)

	outOf = regexp.MustCompile(`^(\d{1,9}) ?(?:/|of|out of) ?(\d{1,9})$`)
	pips  = regexp.MustCompile(`^●*○*$`)
)

// unsigned splits a number, however its sign is written.
func unsigned(cell string) (sign, rest string) {
	rest = currencySign.ReplaceAllString(width.Fold.String(cell), "$1$2")
	if dash.MatchString(rest) {
		return "", "0"
	}
	if parts := negative.FindStringSubmatch(rest); parts != nil {
		return "-", parts[1] + parts[2] + parts[3]
	}
	return "", positive.ReplaceAllString(rest, "$1")
}

// Plain rewrites a whole number, such as "3,0", "+2", "−2" or "(2)", as Go reads one. It leaves
// any other cell as it is, and so one that could mean two numbers.
func Plain(cell string) string {
	sign, rest := unsigned(cell)
	if number := digits.FindStringSubmatch(rest); number != nil {
		return sign + spacers.Replace(number[1])
	}
	// 1.2E+03 may have been rounded from 1234, so every digit must be written.
	if parts := scientific.FindStringSubmatch(rest); parts != nil {
		figures, whole := parts[1]+parts[2], int(parts[3][0]-'0')+1
		if whole <= len(figures) && strings.Trim(figures[whole:], "0") == "" {
			return sign + figures[:whole]
		}
	}
	return cell
}

// Number reads a cell that may have decimals, as an average has. It takes 1,000 for one, so it is
// for comparing cells and never for a balance.
func Number(cell string) (n float64, ok bool) {
	if !strings.ContainsFunc(cell, func(r rune) bool { return unicode.IsDigit(r) || unicode.Is(unicode.Dash, r) }) {
		return 0, false
	}
	sign, rest := unsigned(Plain(cell))
	if !decimal.MatchString(rest) {
		return 0, false
	}
	n, err := strconv.ParseFloat(sign+strings.Replace(rest, ",", ".", 1), 64)
	return n, err == nil
}

// IsNumber reports whether [Number] reads a cell.
func IsNumber(cell string) bool {
	_, ok := Number(cell)
	return ok
}

// OutOf reads a value with its maximum: "2/3", "2 of 3" or "●●○".
func OutOf(cell string) (value, most int, ok bool) {
	if parts := outOf.FindStringSubmatch(cell); parts != nil {
		// Nine digits fit an int.
		value, _ = strconv.Atoi(parts[1])
		most, _ = strconv.Atoi(parts[2])
		return value, most, true
	}
	if cell != "" && pips.MatchString(cell) {
		return strings.Count(cell, "●"), utf8.RuneCountInString(cell), true
	}
	return 0, 0, false
}
