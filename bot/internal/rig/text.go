package rig

import (
	"regexp"
	"strconv"
	"strings"
	"time"

	"tribo/bot/internal/discord"
	"tribo/engine"
)

var (
	userMention    = regexp.MustCompile(`<@(\d+)>`)
	channelMention = regexp.MustCompile(`<#(\d+)>`)
	timestamp      = regexp.MustCompile(`<t:(\d+):[Rf]>`)
	messageLink    = regexp.MustCompile(`https://discord\.com/channels/[\d/]+`)
)

// Text is a message as its reader sees it, with its Markdown left in. An embed's lines start with a bar.
func (r *Rig) Text(m discord.Message) string {
	var lines []string
	if m.Content != "" {
		lines = append(lines, m.Content)
	}
	for _, e := range m.Embeds {
		if e.Title != "" {
			lines = append(lines, "┃ # "+e.Title)
		}
		for line := range strings.SplitSeq(e.Description, "\n") {
			lines = append(lines, strings.TrimSpace("┃ "+line))
		}
	}
	for _, f := range m.Files {
		lines = append(lines, strings.TrimSpace("📎 "+f.Name+" "+f.AltText))
	}
	for _, row := range m.Rows {
		var labels []string
		for _, b := range row.Buttons {
			labels = append(labels, "["+b.Label+"]")
		}
		if row.Select != nil {
			labels = append(labels, "["+row.Select.Placeholder+" ▾]")
		}
		lines = append(lines, strings.Join(labels, " "))
	}
	return r.readable(strings.Join(lines, "\n"))
}

func (r *Rig) readable(text string) string {
	text = userMention.ReplaceAllStringFunc(text, func(mention string) string {
		if u := r.Discord.User(mention); u != nil {
			return "@" + u.Name
		}
		return mention
	})
	text = channelMention.ReplaceAllStringFunc(text, func(mention string) string {
		if c := r.Guild.Channel(mention); c != nil {
			return "#" + c.Name
		}
		return mention
	})
	text = timestamp.ReplaceAllStringFunc(text, func(stamp string) string {
		unix, _ := strconv.ParseInt(timestamp.FindStringSubmatch(stamp)[1], 10, 64)
		d := time.Unix(unix, 0).Sub(r.Now())
		switch {
		case strings.HasSuffix(stamp, "f>"):
			return time.Unix(unix, 0).UTC().Format("2 Jan 15:04")
		case d > 0:
			return "in " + engine.Span(d)
		case d < 0:
			return engine.Span(-d) + " ago"
		}
		return "just now"
	})
	return messageLink.ReplaceAllString(text, "link")
}
