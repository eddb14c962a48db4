package ui

import (
	"strings"

	"tribo/engine"
	"tribo/engine/dice"
)

// TellRoll puts a roll that has no entry into words, as [Renderer.Tell] would its entry.
func TellRoll(reading []byte, label string, working []dice.Line, secret bool) Markup {
	var lock string
	if secret {
		lock = "🔒 "
	}
	text := append(make([]byte, 0, 256), lock...)
	if plain(reading) && reading[0] < 'a' {
		text = append(text, reading...) // as most are, which saves making a string
	} else {
		text = append(text, Escape(engine.Capital(string(reading)))...)
	}
	if label == "" {
		text = append(text, '.')
	} else {
		text = append(text, Format(": “%s”", label)...)
	}
	for _, step := range working {
		text = append(append(append(text, '\n'), lock...), Escape(step.Text)...)
		if len(step.Dice) > 0 {
			if step.Text != "" {
				text = append(text, ' ')
			}
			text = appendFaces(text, step.Dice)
		}
		if step.Result == "" {
			text = append(text, '.')
		} else {
			text = append(append(append(text, " → **"...), Escape(step.Result)...), "**"...)
		}
	}
	return Markup(text)
}

// Lines cuts markup into its lines, so that a reply can be laid out.
func (m Markup) Lines() (lines []Markup) {
	for line := range strings.SplitSeq(string(m), "\n") {
		lines = append(lines, Markup(line))
	}
	return lines
}
