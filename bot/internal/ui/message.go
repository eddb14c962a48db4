package ui

import (
	"slices"
	"strings"

	"tribo/bot/internal/discord"
)

// Only a refusal and a failure start with these.
const (
	refusalSign = "⚠️"
	failureSign = "🐞"
)

// color is the stripe of every embed.
const color = 0x7c6cf0

// Refusal is the private message that says why something was not done.
func (t *Table) Refusal(reason string) discord.Message {
	return discord.Message{Content: discord.Clip(refusalSign+" "+string(t.Prose(reason)), discord.MaxContent), Private: true}
}

// Failure is the private message for a fault, which the log holds under the same id.
func Failure(what Markup, id string) discord.Message {
	return discord.Message{Content: string(Format("%s %s Give the bot's operator this id: `%s`", failureSign, what, id)), Private: true}
}

// Message lays a reply out for Discord.
func (c *Call) Message(r Reply) discord.Message {
	if c.Campaign != nil {
		r.Buttons = c.Table.Bind(c.Campaign.ID.Game, c.Game, r.Buttons)
	}
	r.Public = r.Public || c.Command.Shareable && c.Bool(optionPublic)
	return r.message(nil)
}

// message puts the lines in the content if they are few, and else in embeds. The content always
// ends with tail, since only a mention there can ping.
func (r Reply) message(tail []Markup) discord.Message {
	m := discord.Message{Rows: rows(r.Buttons), Private: !r.Public}
	content := slices.Concat(r.Lines, tail)
	if r.Title != "" || r.Picture != nil || length(content) > discord.MaxContent-1 {
		content, m.Embeds = tail, embeds(r.Title, r.Lines)
	}
	shown, _ := fit(content, discord.MaxContent-1)
	m.Content = string(Join(shown, "\n"))
	if strings.HasPrefix(m.Content, "⚠") || strings.HasPrefix(m.Content, failureSign) {
		m.Content = "\u200b" + m.Content // a character's name, which must not pass for either
	}
	if r.Picture != nil {
		m.Files, m.Embeds[0].Image = append(m.Files, *r.Picture), r.Picture.URL()
	}
	if r.File != nil {
		m.Files = append(m.Files, *r.File)
	}
	return m
}

func length(lines []Markup) (n int) {
	for _, line := range lines {
		n += discord.Length(string(line)) + 1
	}
	return n
}

// fit returns the lines that fit in so much room, and the rest. The first is cut if it has to be.
func fit(lines []Markup, room int) (shown, rest []Markup) {
	for i, line := range lines {
		if size := length(lines[i : i+1]); size <= room {
			room -= size
		} else if i > 0 {
			return lines[:i:i], lines[i:]
		} else {
			return []Markup{Markup(discord.Clip(string(line), room))}, lines[1:]
		}
	}
	return lines, nil
}

// embedRoom is what a message's embeds can hold besides a title and a word on what was left out.
const embedRoom = discord.MaxEmbedTotal - discord.MaxTitle - 100

func embeds(title Markup, lines []Markup) []discord.Embed {
	first, rest := fit(lines, discord.MaxDescription)
	all := []discord.Embed{{Title: discord.Clip(string(title), discord.MaxTitle), Description: string(Join(first, "\n")), Color: color}}
	if len(rest) > 0 {
		second, rest := fit(rest, min(embedRoom-length(first), discord.MaxDescription-100))
		if len(rest) > 0 {
			second = append(second, Format("… and %d more lines.", len(rest)))
		}
		all = append(all, discord.Embed{Description: string(Join(second, "\n")), Color: color})
	}
	return all
}

// Flatten puts sections one under the other.
func Flatten(sections ...Section) []Markup {
	var lines []Markup
	for _, s := range sections {
		if len(s.Lines) == 0 {
			continue
		}
		if len(lines) > 0 {
			lines = append(lines, "")
		}
		if s.Heading != "" {
			lines = append(lines, "**"+s.Heading+"**")
		}
		lines = append(lines, s.Lines...)
	}
	return lines
}
