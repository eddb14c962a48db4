package ui

import (
	"regexp"
	"slices"
	"strings"
)

// pastedLink is a link to a message as [Escape] has left it, and the mark of one that was cut short.
var pastedLink = regexp.MustCompile(`https\\://(?:(?:ptb|canary)\.)?discord(?:app)?\.com/channels/(\d+)(/\d+/\d+)(…?)`)

// Linked shows the links in users' text that lead to a message on the game's server. Any other
// address stays text.
func (v View) Linked(lines []Markup) []Markup {
	lines = slices.Clone(lines)
	for i, line := range lines {
		if !strings.Contains(string(line), `\://`) {
			continue
		}
		lines[i] = Markup(pastedLink.ReplaceAllStringFunc(string(line), func(pasted string) string {
			parts := pastedLink.FindStringSubmatch(pasted)
			if parts[1] != v.ID.Guild || parts[3] != "" {
				return pasted
			}
			return "<https://discord.com/channels/" + parts[1] + parts[2] + ">"
		}))
	}
	return lines
}
