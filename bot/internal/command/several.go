package command

import (
	"tribo/bot/internal/ui"
	"tribo/engine"
)

// everyone stands for all members in a list of characters. It alone has no id.
var everyone = ui.Item{Name: "everyone", Label: "Everyone"}

// Several is a list of characters, or the word everyone. A character who has that name is meant by it.
func Several(name, help string) Option {
	o := Character(name, help).Many()
	characters, suggested := o.items, o.among
	o.items = func(c *Context) []ui.Item {
		if c.Game == nil || c.Game.Named(everyone.Name) != nil || len(c.Game.Members()) == 0 {
			return characters(c)
		}
		return append(characters(c), everyone)
	}
	return o.Among(func(c *Context, item ui.Item) bool { return item.ID == 0 || suggested(c, item) })
}

// Several returns those whom a [Several] option names.
func (c *Context) Several(name string) engine.Several {
	var s engine.Several
	for _, item := range c.Picks(name) {
		if item.ID == 0 {
			s.Everyone = true
		} else {
			s.Characters = append(s.Characters, engine.CharacterID(item.ID))
		}
	}
	return s
}
