package sheet

import (
	"regexp"
	"strings"

	"golang.org/x/text/width"
)

var (
	signed = regexp.MustCompile(`^(?:\+|([-−–])) ?(\d.*)$`)
	// Three zeros after a point or comma are left out: 1.000 is one in London, and a thousand in Berlin.
	digits  = regexp.MustCompile(`^(\d+|[1-9]\d{0,2}(?:[ '’]\d{3})+)(?:[.,](?:0|00|0{4,}))?$`)
	spacers = strings.NewReplacer(" ", "", "'", "", "’", "")
)

// Plain rewrites a whole number, such as "3,0", "+2" or "−2", as Go reads one. It leaves any other
// cell as it is, and so one that could mean two numbers.
func Plain(cell string) string {
	sign, rest := "", width.Fold.String(cell)
	if parts := signed.FindStringSubmatch(rest); parts != nil {
		if rest = parts[2]; parts[1] != "" {
			sign = "-"
		}
	}
	if number := digits.FindStringSubmatch(rest); number != nil {
		return sign + spacers.Replace(number[1])
	}
	return cell
}
