package command

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"tribo/bot/internal/discord"
	"tribo/bot/internal/ui"
	"tribo/engine"
)

// fewItems is how many things are offered as buttons, which take one tap. More go in a menu.
const fewItems = 8

// A Prompt asks for what a button left out: with a message to pick from, or with a form.
type Prompt struct {
	Message discord.Message
	Form    *discord.Modal
}

// Prompt admits the call, and returns what to ask its user first, or nil if it can run.
func (c *Context) Prompt() (*Prompt, error) {
	if err := c.permit(); err != nil {
		return nil, err
	}
	err := c.chooseActor()
	if c.Interaction.Kind != discord.KindClick {
		return nil, err
	}
	if errors.Is(err, errWhichCharacter) {
		as := c.option(optionAs)
		as.Help = "Who does it"
		return c.menu(as)
	} else if err != nil {
		return nil, err
	}
	var inputs []discord.Input
	for _, o := range c.Command.Options {
		if _, given := c.raw(o.Name); given || o.optional && !o.asked && !o.picked {
			continue
		}
		if pickable := o.items != nil || len(o.choices) > 0; pickable && !o.asked && !o.many {
			return c.menu(o)
		}
		inputs = append(inputs, c.input(o))
	}
	if len(inputs) == 0 {
		return nil, nil
	}
	return &Prompt{Form: &discord.Modal{CustomID: c.Again("").ID(), Title: c.formTitle(), Inputs: inputs}}, c.err
}

// formTitle names the move and what has been picked for it, as "Bribe · Moth".
func (c *Context) formTitle() string {
	move := c.Command.Path
	if c.Command.system != nil {
		_, move, _ = strings.Cut(move, " ")
	}
	title := engine.Capital(strings.ReplaceAll(move, "-", " "))
	for _, o := range c.Command.Options {
		var picked string
		switch {
		case o.Name == optionAs || o.many || !c.Has(o.Name):
		case o.items != nil:
			picked = c.Pick(o.Name).Shown()
		case len(o.choices) > 0:
			picked = c.Text(o.Name)
		}
		if picked != "" {
			title += " · " + picked
		}
	}
	return discord.Clip(title, discord.MaxModalTitle)
}

// Again returns a button that repeats a click, so that more can be filled in.
func (c *Context) Again(label string) ui.Button {
	b := ui.Button{Label: label, Path: c.Command.Path, Args: c.args}
	if c.Campaign != nil {
		b.Game = c.Campaign.ID.Game
	}
	return b
}

func (c *Context) menu(o Option) (*Prompt, error) {
	items := c.suggested(o)
	if len(items) == 0 {
		return nil, engine.Refuse("There is no %s to choose for that. /tribo shows what you can do now.", o.noun)
	}
	value := ui.Item.Reference
	if len(o.choices) > 0 {
		value = func(item ui.Item) string { return item.Name }
	}
	m := discord.Message{Content: string(ui.Format("%s:", o.Help)), Private: true}
	if len(items) <= fewItems {
		var buttons []ui.Button
		for _, item := range items {
			buttons = append(buttons, c.Again(item.Shown()).With(o.Name, value(item)))
		}
		m.Rows = ui.Rows(buttons)
		return &Prompt{Message: m}, nil
	}
	items = items[:min(len(items), discord.MaxRows*discord.MaxChoices)]
	for chunk := range slices.Chunk(items, discord.MaxChoices) {
		menu := &discord.Select{
			CustomID:    c.Again("").With(ui.ArgChosen, o.Name+"."+strconv.Itoa(len(m.Rows))).ID(),
			Placeholder: "Choose one",
		}
		if len(m.Rows) > 0 {
			menu.Placeholder = "Or one of these"
		}
		for _, item := range chunk {
			menu.Options = append(menu.Options, discord.SelectOption{Label: choiceName(item.Shown()), Value: value(item)})
		}
		m.Rows = append(m.Rows, discord.Row{Select: menu})
	}
	return &Prompt{Message: m}, nil
}

func (c *Context) input(o Option) discord.Input {
	in := discord.Input{
		CustomID:    o.Name,
		Label:       engine.Capital(strings.ReplaceAll(o.Name, "_", " ")),
		Description: o.Help,
		Required:    !o.optional || o.picked,
		MaxLength:   20,
	}
	switch {
	case o.paid && c.As != 0:
		who, main := c.Game.Character(c.As), c.Game.System().Currencies[0]
		in.Placeholder = discord.Clip(fmt.Sprintf("%s has %d %s free", who, c.Game.Free(who.Account(main.Key)), main.Name), discord.MaxInputHint)
	case o.kind == discord.BooleanOption:
		in.Placeholder = "yes or no"
	case len(o.choices) > 0:
		in.Placeholder, in.MaxLength = discord.Clip(engine.List(o.choices, "or"), discord.MaxInputHint), engine.MaxName
	case o.kind == discord.StringOption:
		in.MaxLength, in.Paragraph = o.high, o.high == engine.MaxText && o.items == nil
	}
	return in
}
