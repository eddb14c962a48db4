package command

import (
	"tribo/bot/internal/discord"
	"tribo/bot/internal/ui"
	"tribo/engine"
)

// An Option is a value that a command takes. The user is asked for those that a button leaves out:
// in one form or, if there are only lists to pick from, with more buttons.
type Option struct {
	Name string
	// Help has at most 100 characters.
	Help string

	kind      discord.OptionType
	low, high int // of a number; high is also a text's length
	choices   []string
	noun      string
	items     func(c *Context) []ui.Item // all that the option can name
	among     func(c *Context, item ui.Item) bool
	hints     func(c *Context, typed string) []ui.Item

	optional, many, hidden bool
	field
}

// Text is free text.
func Text(name, help string) Option {
	return Option{Name: name, Help: help, kind: discord.StringOption, high: engine.MaxText}
}

// Name is the name of something new.
func Name(name, help string) Option { return Text(name, help).UpTo(engine.MaxName) }

// Duration is a length of time, such as 48h.
func Duration(name, help string) Option { return Name(name, help) }

// Number is a whole number from low to high.
func Number(name, help string, low, high int) Option {
	return Option{Name: name, Help: help, kind: discord.IntegerOption, low: low, high: high}
}

// Amount is a positive amount of a currency.
func Amount(name, help string) Option { return Number(name, help, 1, engine.MaxAmount) }

// Price is an [Amount] of the actor's main currency. A form says how much they have to spend.
func Price(name, help string) Option {
	o := Amount(name, help)
	o.paid = true
	return o
}

// Flag is true or false. It is optional unless made [Option.Required].
func Flag(name, help string) Option {
	return Option{Name: name, Help: help, kind: discord.BooleanOption, optional: true}
}

// Choice is one of at most 25 fixed words.
func Choice[T ~string](name, help string, choices ...T) Option {
	o := Text(name, help)
	for _, choice := range choices {
		o.choices = append(o.choices, string(choice))
	}
	return o
}

// User is a Discord user.
func User(name, help string) Option { return Option{Name: name, Help: help, kind: discord.UserOption} }

// File is an upload.
func File(name, help string) Option {
	return Option{Name: name, Help: help, kind: discord.AttachmentOption}
}

// Pick is one of the things that items lists, with autocomplete. Noun is what one is called. Items
// is only called in a game of the command's system, and must list nothing that the user may not see.
func Pick(name, help, noun string, items func(c *Context) []ui.Item) Option {
	o := Text(name, help)
	o.noun, o.items = noun, items
	return o
}

// Character is one of the game's characters. Retired ones can be typed, but are not suggested.
func Character(name, help string) Option {
	return CharacterAmong(name, help, func(*Context, *engine.Character) bool { return true })
}

// CharacterAmong is a [Character] that suggests only some. The move refuses the others, and says why.
func CharacterAmong(name, help string, suggested func(c *Context, who *engine.Character) bool) Option {
	return Pick(name, help, "character", func(c *Context) []ui.Item {
		if c.Game == nil {
			return nil
		}
		items := make([]ui.Item, len(c.Game.Characters))
		for i, who := range c.Game.Characters {
			items[i] = ui.Item{ID: int(who.ID), Name: who.Name}
			if c.Game.IsNPC(who.ID) {
				items[i].Label = who.Name + " (NPC)"
			}
		}
		return items
	}).Among(func(c *Context, item ui.Item) bool {
		who := c.Game.Character(engine.CharacterID(item.ID))
		return who.Status != engine.Retired && suggested(c, who)
	})
}

// Others suggests every character but the one who acts.
func Others(c *Context, who *engine.Character) bool { return who.ID != c.As }

// Controlled suggests the user's own characters, and for a GM all.
func Controlled(c *Context, who *engine.Character) bool { return c.Game.Privy(c.User, who.ID) }

// Currency is one of the game's currencies or pools. Its item's name is the currency's key.
func Currency(name, help string) Option {
	return Pick(name, help, "currency", func(c *Context) (items []ui.Item) {
		for _, currency := range c.Game.Currencies() {
			items = append(items, ui.Item{Name: currency.Key, Label: engine.Capital(currency.Name)})
		}
		return items
	})
}

// Ref is a number that only a button gives, such as an offer's id.
func Ref(name string) Option {
	return Option{Name: name, kind: discord.IntegerOption, high: int(^uint(0) >> 1), optional: true, hidden: true}
}

// Optional lets the option be left out. A button asks for it only under More options.
func (o Option) Optional() Option { o.optional, o.asked, o.picked = true, false, false; return o }

// Required undoes Optional.
func (o Option) Required() Option { o.optional = false; return o }

// Many takes a list, separated by commas.
func (o Option) Many() Option { o.many, o.high = true, maxList; return o }

// maxList is room for every member's name.
const maxList = engine.MaxMembers * (engine.MaxName + len(", "))

// UpTo limits a text's length.
func (o Option) UpTo(characters int) Option { o.high = characters; return o }

// Among narrows what a [Pick] suggests, but not what it accepts.
func (o Option) Among(suggested func(c *Context, item ui.Item) bool) Option {
	o.among = suggested
	return o
}

// Hinting gives a text autocomplete, without limiting what may be typed. The hints are shown as
// they come, so narrow them with [Matching].
func (o Option) Hinting(hints func(c *Context, typed string) []ui.Item) Option {
	o.hints = hints
	return o
}

func (o Option) registration() discord.Option {
	r := discord.Option{Type: o.kind, Name: o.Name, Description: o.Help, Required: !o.optional, Autocomplete: o.items != nil || o.hints != nil}
	switch {
	case o.kind == discord.IntegerOption:
		r.Min, r.Max = &o.low, &o.high
	case len(o.choices) > 0:
		for _, choice := range o.choices {
			r.Choices = append(r.Choices, discord.Choice{Name: choice, Value: choice})
		}
	case o.kind == discord.StringOption:
		r.MaxLength = o.high
	}
	return r
}

// Scene is the option of a once-a-scene move that names another scene than the one here.
var Scene = Pick("scene", "Which scene it counts in; by default the one here", "scene", scenes).Optional()
