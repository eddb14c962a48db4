package demo

import (
	"slices"
	"strings"

	"tribo/bot/internal/discord"
)

// spell names the options of a command that was typed without their names, as Discord's app does
// while one types: "/static bribe Moth 2" becomes "/static bribe to:Moth amount:2". It also returns
// the first required option that is still missing. Any other line stays as it is.
func spell(commands []discord.Option, line string) (spelled string, missing *discord.Option) {
	at := slices.IndexFunc(commands, func(c discord.Option) bool {
		return len(line) >= len(c.Name) && strings.EqualFold((line + " ")[:len(c.Name)+1], c.Name+" ")
	})
	if at < 0 {
		return line, nil
	}
	c := commands[at]
	rest := line[len(c.Name):]
	end := len(rest)
	var unnamed []discord.Option
	for _, o := range c.Options {
		if at := strings.Index(rest, " "+o.Name+":"); at >= 0 {
			end = min(end, at)
		} else {
			unnamed = append(unnamed, o)
		}
	}
	bare, named := strings.TrimSpace(rest[:end]), rest[end:]
	if first, _, _ := strings.Cut(bare, " "); strings.Contains(first, ":") {
		return c.Name + rest, nil // a mistyped name, which sending will point out
	}
	spelled = c.Name
	for bare != "" && len(unnamed) > 0 {
		value, left := cutWord(bare, unnamed)
		spelled, bare, unnamed = spelled+" "+unnamed[0].Name+":"+value, left, unnamed[1:]
	}
	switch {
	case bare != "":
		return c.Name + rest, nil
	case len(unnamed) > 0 && unnamed[0].Required:
		return spelled + named, &unnamed[0]
	}
	return spelled + named, nil
}

// cutWord takes the value of the first of some options. That is one word, or all that is left if
// it is the last option, or free text that no required option follows.
func cutWord(text string, options []discord.Option) (value, left string) {
	free := options[0].Type == discord.StringOption && len(options[0].Choices) == 0
	if len(options) == 1 || free && !options[1].Required {
		return text, ""
	}
	value, left, _ = strings.Cut(text, " ")
	return value, strings.TrimSpace(left)
}
