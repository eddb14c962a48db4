package command

import (
	"cmp"
	"errors"
	"strconv"
	"strings"

	"tribo/bot/internal/discord"
	"tribo/bot/internal/gamestore"
	"tribo/bot/internal/ui"
	"tribo/engine"
	"tribo/store"
)

var errOutOfDate = engine.Refuse("That button is out of date. /tribo shows what you can do now.")

// Parse finds an interaction's command and options. It also returns the game that a button
// belongs to, if it names one.
func (r *Registry) Parse(i *discord.Interaction) (c *Context, game string, err error) {
	b := ui.Button{Path: i.Command}
	if i.Kind == discord.KindClick || i.Kind == discord.KindModal {
		var ok bool
		if b, ok = ui.ParseButton(i.CustomID); !ok {
			return nil, "", errOutOfDate
		}
	}
	c = &Context{Command: r.commands[b.Path], Interaction: i, Registry: r}
	if c.Command == nil {
		return nil, "", engine.Refuse("Tribo does not know that command. /help lists those it has.")
	}
	c.User, c.Place = engine.User(i.User), engine.Place(i.Channel.ID)
	for _, a := range b.Args {
		if a.Name != ui.ArgChosen {
			c.args = append(c.args, a)
		} else if name, _, _ := strings.Cut(a.Value, "."); len(i.Values) > 0 {
			c.args = append(c.args, ui.Arg{Name: name, Value: i.Values[0]})
		}
	}
	for _, o := range i.Options {
		c.args = append(c.args, ui.Arg{Name: o.Name, Value: o.Value})
	}
	return c, b.Game, nil
}

// Link is the channel that the call was made in, or for a thread its parent.
func (c *Context) Link() engine.Link {
	here := c.Interaction.Channel
	switch {
	case !here.IsThread():
		return engine.Link{Channel: engine.Place(here.ID), Posts: engine.Place(here.ID)}
	case here.IsPrivateThread(): // never in a forum, so its parent takes messages
		return engine.Link{Channel: engine.Place(here.Parent), Posts: engine.Place(here.Parent)}
	}
	return engine.Link{Channel: engine.Place(here.Parent), Posts: engine.Place(here.ID)}
}

// Here reports whether the call was made in a channel of the game that it acts on.
func (c *Context) Here() bool { return c.Place == engine.Place(c.Interaction.Channel.ID) }

// Load enters the game that a button named, or else the channel's.
func (c *Context) Load(game string) error {
	guild := c.Interaction.Guild
	load := func() (*gamestore.Campaign, error) { return c.Games.At(guild, string(c.Link().Channel)) }
	if game != "" {
		load = func() (*gamestore.Campaign, error) { return c.Games.Load(store.GameID{Guild: guild, Game: game}) }
	}
	campaign, err := load()
	switch {
	case err == nil:
		if c.Enter(campaign); !c.Game.Linked(c.Link().Channel) {
			c.Place = c.Game.Home()
		} else if here := c.Interaction.Channel; here.IsThread() {
			c.Game.Visit(engine.Thread{ID: c.Place, Parent: engine.Place(here.Parent)}, here.IsPrivateThread())
		}
		return nil
	case !errors.Is(err, store.ErrNotFound):
		return err
	case game != "":
		return engine.Refuse("That button's game has been deleted. /tribo shows your games here.")
	case !c.Command.Anywhere:
		return engine.Refuse("There is no game in this channel. Go to your game's channel, or start one here with /game create.")
	}
	return nil
}

// permit refuses a call that the user may not make, or whose button is out of date.
func (c *Context) permit() error {
	command, rights := c.Command, c.Interaction.Permissions
	if s := command.system; s != nil && c.Game != nil && s.Rules != c.Game.System() {
		own := c.Registry.System(c.Game.SystemKey)
		var tops []string
		for _, group := range own.Groups {
			tops = append(tops, "/"+group.Name)
		}
		return engine.Refuse("That command is for %s, and this is a game of %s. Use %s, or /tribo.", s.Rules.Name, own.Rules.Name, engine.List(tops, "or"))
	}
	if tied, ok := c.raw(ui.ArgWhile); ok && (command.While == nil || c.Game == nil || tied != strconv.Itoa(command.While(c.Game))) {
		return errOutOfDate
	}
	switch who := command.Who; {
	case who == Moderator && !rights.HasAny(ModeratorRights):
		return engine.Refuse("That takes Manage Server, Manage Channels, Manage Messages or Pin Messages in this channel. Ask a moderator.")
	case who == GM && !c.IsGM():
		return engine.Refuse("Only a GM of this game can do that. Ask one of them.")
	case who == GMOrAdmin && !c.IsAdmin() && !c.IsGM():
		return engine.Refuse("Only a GM of this game, or someone with Manage Server, can do that. Ask one of them.")
	}
	return nil
}

// IsAdmin reports whether the user has Manage Server.
func (c *Context) IsAdmin() bool {
	return c.Interaction.Permissions.HasAny(discord.Administrator | discord.ManageServer)
}

// errWhichCharacter is the refusal of a user who has several characters to act as, and named none.
var errWhichCharacter = engine.Refuse("Say which character acts, with the option “as”.")

// chooseActor works out which character acts, for a command that takes one.
func (c *Context) chooseActor() error {
	if !c.Command.Who.acts() || c.Game == nil {
		return nil
	}
	if c.Has(optionAs) {
		who, err := c.Game.Controlled(c.User, c.Character(optionAs))
		if err = cmp.Or(c.err, err); err == nil {
			c.As = who.ID
		}
		return err
	}
	switch mine, who := c.Mine(), c.Command.Who; {
	case who == PlayerOrGM && c.IsGM():
	case len(mine) == 1:
		c.As = mine[0].ID
	case who == Owner:
	case len(mine) > 1 || c.IsGM():
		return errWhichCharacter
	default:
		return engine.Refuse("You have no character in this game. Make one with /character create.")
	}
	return nil
}

// Request is a move with the call's circumstances.
func (c *Context) Request(move engine.Move) engine.Request {
	return engine.Request{Move: move, User: c.User, As: c.As, Place: c.Place, Now: c.Now, Dice: c.Dice}
}

// Preview makes a move on a copy of the game, and returns the entry that it would write.
func (c *Context) Preview(move engine.Move) (*engine.Entry, error) {
	if c.err != nil {
		return nil, c.err
	}
	scratch, err := c.Games.Load(c.Campaign.ID)
	if err != nil {
		return nil, err
	}
	request := c.Request(move)
	request.Preview = true
	result, err := scratch.Play(request)
	if err != nil {
		return nil, err
	}
	return result.Entry, nil
}
