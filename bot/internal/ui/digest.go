package ui

import (
	"hash/fnv"
	"regexp"
	"strings"

	"tribo/bot/internal/discord"
)

// Digest tells whether a message's buttons have changed. It is zero for none.
func Digest(m discord.Message) uint64 {
	if len(m.Rows) == 0 {
		return 0
	}
	return WholeDigest(discord.Message{Rows: m.Rows})
}

// WholeDigest tells whether anything in a message has changed.
func WholeDigest(m discord.Message) uint64 {
	h := fnv.New64a()
	add := func(texts ...string) { _, _ = h.Write([]byte(strings.Join(texts, "\x00") + "\x00")) }
	add(m.Content)
	for _, e := range m.Embeds {
		add(e.Title, e.Description)
	}
	for _, row := range m.Rows {
		for _, b := range row.Buttons {
			add(b.Label, b.CustomID)
		}
	}
	return h.Sum64()
}

// changeable is what depends on when a post is put into words, or has been edited in since.
var changeable = regexp.MustCompile(`(?m)` + strings.Join([]string{
	`^⏳.*$`, `still waiting for [^\[\n]*`, `<@\d+>`, `<t:\d+:\w>`, // who is waited for, and until when
	`^-# ✔.*$`,               // how a card ended
	`^.* (-?\d+ → -?\d+ \()`, // the names in the working
	`\s`,
}, "|"))

// Essence is what stays the same of a post, so that it can be recognised in its channel.
func Essence(content string, embeds []discord.Embed) string {
	for _, e := range embeds {
		content += "\n" + e.Title + "\n" + e.Description
	}
	return changeable.ReplaceAllString(content, "$1")
}
