package corecmd

import (
	"slices"
	"strconv"

	"tribo/bot/internal/command"
	"tribo/bot/internal/gamestore"
	"tribo/bot/internal/ui"
	"tribo/engine"
	"tribo/store"
)

func gameCommands(systems []*command.System) []*command.Command {
	var keys []string
	for _, system := range systems {
		keys = append(keys, system.Rules.Key)
	}
	return []*command.Command{
		{
			Path: "game create", Who: command.Moderator, Anywhere: true,
			Help:    "Start a game in this channel and its threads, with you as its GM",
			Example: "name:Ashfall system:static",
			Options: []command.Option{command.Name("name", "The campaign's name"), command.Choice("system", "Its rules", keys...)},
			Move:    create,
		},
		{
			Path: "game link", Who: command.Moderator, Anywhere: true,
			Help:    "Add this channel to a game of which you are a GM",
			Example: "game:Ashfall",
			Options: []command.Option{command.Pick("game", "Which of your games", "game of yours", runGames)},
			Move:    link,
		},
		{
			Path: "game unlink", Who: command.GM,
			Help: "Take this channel out of its game",
			Move: func(c *command.Context) engine.Move { return engine.RemoveLink{Channel: c.Link().Channel} },
		},
		{
			Path: "game gm", Who: command.GMOrAdmin,
			Help:    "Add a GM, or remove one",
			Example: "user:@moth",
			Options: []command.Option{command.User("user", "Who"), command.Flag("remove", "Remove them instead")},
			Move: func(c *command.Context) engine.Move {
				return engine.AppointGM{User: c.Person("user"), Remove: c.Bool("remove"), Overseer: c.IsAdmin()}
			},
		},
		{
			Path: "game board", Who: command.GM,
			Help: "Post and pin the board here, in place of the old one",
			Act:  moveBoard,
		},
	}
}

// vacant refuses a channel that already has a game.
func vacant(c *command.Context) error {
	if c.Game != nil {
		return engine.Refuse("This channel already belongs to %s. Use another channel, or have its GM use /game unlink.", c.Game.Name)
	}
	return nil
}

// RoomForGame refuses a new game here, unless the channel is vacant and the server has room.
func RoomForGame(c *command.Context) error {
	if err := vacant(c); err != nil {
		return err
	}
	games, err := c.Games.Games(c.Interaction.Guild)
	if len(games) >= engine.MaxGames {
		return engine.Refuse("A server has at most %d games. Have a GM erase an old one with /game delete.", engine.MaxGames)
	}
	return err
}

func create(c *command.Context) engine.Move {
	name, system := c.Text("name"), c.Registry.System(c.Text("system"))
	if c.Fail(RoomForGame(c)); c.Err() != nil {
		return nil
	}
	// An interaction's id is never used again, so no button of a deleted game can reach this one.
	c.Enter(c.Games.Begin(store.GameID{Guild: c.Interaction.Guild, Game: c.Interaction.ID}, engine.New(system.Rules)))
	return engine.Create{Name: name, Link: c.Link()}
}

// runBy loads the server's games of which the user is a GM.
func runBy(c *command.Context) []*gamestore.Campaign {
	games, err := c.Games.All(c.Interaction.Guild)
	c.Fail(err)
	return slices.DeleteFunc(games, func(game *gamestore.Campaign) bool { return !game.IsGM(c.User) })
}

func runGames(c *command.Context) (items []ui.Item) {
	for _, game := range runBy(c) {
		items = append(items, ui.Item{ID: number(game), Name: game.Name, Label: game.Name + " · " + game.System().Name + " · " + game.ChapterName()})
	}
	return items
}

func number(game *gamestore.Campaign) int {
	n, _ := strconv.Atoi(game.ID.Game)
	return n
}

func link(c *command.Context) engine.Move {
	c.Fail(vacant(c))
	picked, games := c.Pick("game"), runBy(c)
	typed := engine.Fold(c.Text("game"))
	if slices.ContainsFunc(games, func(g *gamestore.Campaign) bool { return engine.Fold(g.Name) == typed && number(g) != picked.ID }) {
		c.Fail(engine.Refuse("More than one of your games has that name. Pick it from the list."))
	}
	for _, game := range games {
		if number(game) == picked.ID {
			c.Enter(game)
			return engine.AddLink{Link: c.Link()}
		}
	}
	c.Fail(engine.Refuse("You are no GM of that game. Pick one from the list."))
	return nil
}

func moveBoard(c *command.Context) (ui.Reply, error) {
	if c.Interaction.Channel.IsPrivateThread() {
		return ui.Reply{}, engine.Refuse("The board is for everyone, and this thread is private. Use /game board where all can read.")
	}
	game, here := c.Campaign, c.Link()
	game.Desk.See(c.Interaction)
	game.Desk.Troubles = nil
	game.Desk.MoveBoard(here)
	// The game's own posts follow it, unless that would take them from a channel into its thread.
	if game.Home() != here.Channel {
		others := slices.DeleteFunc(game.Links, func(l engine.Link) bool { return l.Channel == here.Channel })
		game.Links = slices.Insert(others, 0, here)
	}
	if err := game.Save(); err != nil {
		return ui.Reply{}, err
	}
	return ui.Say("The board is coming here.")
}
