package ui

import (
	"hash/fnv"
	"regexp"
	"strings"

	"tribo/bot/internal/discord"
)

// Digest tells whether anything in a message has changed.
func Digest(m discord.Message) uint64 {
	h := fnv.New64a()
	add := func(texts ...string) { _, _ = h.Write([]byte(strings.Join(texts, "\x00") + "\x00")) }
	add(m.Content)
	for _, e := range m.Embeds {
		add(e.Title, e.Description, e.Footer)
		for _, f := range e.Fields {
			add(f.Name, f.Value)
		}
	}
	for _, row := range m.Rows {
		for _, b := range row.Buttons {
			add(b.Label, b.CustomID, b.URL)
		}
		if row.Select != nil {
			add(row.Select.CustomID, row.Select.Placeholder)
			for _, o := range row.Select.Options {
				add(o.Label, o.Value, o.Description)
			}
		}
	}
	return h.Sum64()
}

var (
	userMention = regexp.MustCompile(`<@(\d+)>`)
	// unsteady is the markup of people and times, which follow the game, and the space that Discord trims.
	unsteady = regexp.MustCompile(`<@\d+>|<t:\d+:\w>|\s`)
)

// Opening is the part of a post by which it can be found in its channel: its title and first line,
// which say what happened. The lines after that follow the game, and so may read otherwise by now.
func Opening(content string, embeds []discord.Embed) string {
	var title string
	if len(embeds) > 0 {
		title, content = embeds[0].Title, embeds[0].Description
	}
	first, _, _ := strings.Cut(strings.TrimSpace(content), "\n")
	return unsteady.ReplaceAllString(title+first, "")
}

// StruckOut is a reminder that has lapsed. It keeps its words and its mentions, and loses its buttons.
func StruckOut(content string) discord.Message {
	const stroke, small = "~~", "-# "
	var m discord.Message
	// A deadline that has passed would read "Closes 22 hours ago".
	lines := strings.Split(relativeTime.ReplaceAllString(content, "<t:$1:f>"), "\n")
	for i, line := range lines {
		words := strings.TrimPrefix(line, small)
		if words != "" && !strings.HasPrefix(words, stroke) {
			lines[i] = line[:len(line)-len(words)] + stroke + words + stroke
		}
	}
	m.Content = discord.Clip(strings.Join(lines, "\n"), discord.MaxContent)
	for _, mention := range userMention.FindAllStringSubmatch(m.Content, discord.MaxPings) {
		m.Pings = append(m.Pings, mention[1])
	}
	return m
}

var relativeTime = regexp.MustCompile(`<t:(\d+):R>`)
