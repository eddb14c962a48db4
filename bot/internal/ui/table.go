package ui

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"tribo/bot/internal/discord"
	"tribo/engine"
)

// The options that the table adds to commands.
const (
	optionAs     = "as"
	optionPublic = "public"
)

// A Table holds every command and every system. It is safe for concurrent use.
type Table struct {
	Systems []*System

	groups   []Group
	listed   []*Command
	commands map[string]*Command
	paths    *regexp.Regexp
}

// NewTable puts the commands of every game and those of each system together.
func NewTable(groups []Group, common []*Command, systems []*System) *Table {
	t := &Table{Systems: systems, groups: slices.Clone(groups), commands: map[string]*Command{}}
	t.add(common, nil)
	for _, system := range systems {
		t.groups = append(t.groups, system.Groups...)
		t.add(system.Commands, system)
	}
	var paths []string
	for _, command := range t.listed {
		paths = append(paths, command.Path)
	}
	for _, group := range t.groups {
		paths = append(paths, group.Name)
	}
	t.paths = regexp.MustCompile(`\B/(?:` + strings.Join(paths, "|") + `)\b`)
	t.paths.Longest()
	return t
}

func (t *Table) add(commands []*Command, system *System) {
	for _, declared := range commands {
		command := *declared
		command.system, command.Options = system, slices.Clone(command.Options)
		if command.Who.acts() {
			command.Options = append(command.Options, CharacterAmong(optionAs, "Which of your characters; for a GM, anyone", Controlled).Optional())
		}
		if command.Shareable {
			command.Options = append(command.Options, Flag(optionPublic, "Show it to everyone"))
		}
		if t.commands[command.Path] != nil {
			panic(fmt.Sprintf("/%s is declared twice", command.Path))
		}
		t.commands[command.Path] = &command
		if !command.ButtonOnly {
			t.listed = append(t.listed, &command)
		}
	}
}

// Rules lists the engine's side of each system.
func (t *Table) Rules() []*engine.System {
	rules := make([]*engine.System, len(t.Systems))
	for i, system := range t.Systems {
		rules[i] = system.Rules
	}
	return rules
}

// System returns the system with a key, or nil.
func (t *Table) System(key string) *System {
	for _, system := range t.Systems {
		if system.Rules.Key == key {
			return system
		}
	}
	return nil
}

// Commands lists the slash commands, in the order declared.
func (t *Table) Commands() []*Command { return t.listed }

// Groups lists the top-level commands that have subcommands.
func (t *Table) Groups() []Group { return t.groups }

// Top returns the first word of the command's path.
func (c *Command) Top() string {
	top, _, _ := strings.Cut(c.Path, " ")
	return top
}

// System returns the command's system, or nil for a command of every game.
func (c *Command) System() *System { return c.system }

// Typed lists the options that can be typed.
func (c *Command) Typed() []discord.Option {
	var options []discord.Option
	for _, o := range c.Options {
		if !o.hidden {
			options = append(options, o.registration())
		}
	}
	return options
}

// Registration is the table as Discord takes it.
func (t *Table) Registration() []discord.Command {
	var all []discord.Command
	for _, group := range t.groups {
		top := discord.Command{Name: group.Name, Description: group.Help}
		for _, c := range t.listed {
			if sub, ok := strings.CutPrefix(c.Path, group.Name+" "); ok {
				top.Options = append(top.Options, discord.Option{Type: discord.Subcommand, Name: sub, Description: c.Help, Options: c.Typed()})
			}
		}
		all = append(all, top)
	}
	for _, c := range t.listed {
		if c.Top() == c.Path {
			all = append(all, discord.Command{Name: c.Path, Description: c.Help, Options: c.Typed()})
		}
	}
	return all
}
