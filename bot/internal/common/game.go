package common

import (
	"slices"
	"strconv"

	"tribo/bot/internal/keeper"
	"tribo/bot/internal/ui"
	"tribo/engine"
	"tribo/store"
)

func gameCommands(systems []*ui.System) []*ui.Command {
	var keys []string
	for _, system := range systems {
		keys = append(keys, system.Rules.Key)
	}
	return []*ui.Command{
		{
			Path: "game create", Who: ui.Moderator, Anywhere: true,
			Help:    "Start a game in this channel and its threads, with you as its GM",
			Example: "name:Ashfall system:static",
			Options: []ui.Option{ui.Name("name", "The campaign's name"), ui.Choice("system", "Its rules", keys...)},
			Move:    create,
		},
		{
			Path: "game link", Who: ui.Moderator, Anywhere: true,
			Help:    "Add this channel to a game of which you are a GM",
			Example: "game:Ashfall",
			Options: []ui.Option{ui.Pick("game", "Which of your games", "game of yours", runGames)},
			Move:    link,
		},
		{
			Path: "game unlink", Who: ui.GM,
			Help: "Take this channel out of its game",
			Move: func(c *ui.Call) engine.Move { return engine.RemoveLink{Channel: c.Link().Channel} },
		},
		{
			Path: "game gm", Who: ui.GMOrAdmin,
			Help:    "Add a GM, or remove one",
			Example: "user:@moth",
			Options: []ui.Option{ui.User("user", "Who"), ui.Flag("remove", "Remove them instead")},
			Move: func(c *ui.Call) engine.Move {
				return engine.AppointGM{User: c.Person("user"), Remove: c.Bool("remove"), Overseer: c.IsAdmin()}
			},
		},
		{
			Path: "game board", Who: ui.GM,
			Help: "Post and pin the board here, in place of the old one",
			Act:  moveBoard,
		},
	}
}

// vacant refuses a channel that already has a game.
func vacant(c *ui.Call) error {
	if c.Game != nil {
		return engine.Refuse("This channel already belongs to %s. Use another channel, or have its GM use /game unlink.", c.Game.Name)
	}
	return nil
}

// RoomForGame refuses a new game here, unless the channel is vacant and the server has room.
func RoomForGame(c *ui.Call) error {
	if err := vacant(c); err != nil {
		return err
	}
	games, err := c.Keeper.Games(c.Interaction.Guild)
	if len(games) >= engine.MaxGames {
		return engine.Refuse("A server has at most %d games. Have a GM erase an old one with /game delete.", engine.MaxGames)
	}
	return err
}

func create(c *ui.Call) engine.Move {
	name, system := c.Text("name"), c.Table.System(c.Text("system"))
	if c.Fail(RoomForGame(c)); c.Err() != nil {
		return nil
	}
	// An interaction's id is never used again, so no button of a deleted game can reach this one.
	c.Enter(c.Keeper.Begin(store.GameID{Guild: c.Interaction.Guild, Game: c.Interaction.ID}, engine.New(system.Rules)))
	return engine.Create{Name: name, Link: c.Link()}
}

// runBy loads the server's games of which the user is a GM.
func runBy(c *ui.Call) []*keeper.Campaign {
	games, err := c.Keeper.All(c.Interaction.Guild)
	c.Fail(err)
	return slices.DeleteFunc(games, func(game *keeper.Campaign) bool { return !game.IsGM(c.User) })
}

func runGames(c *ui.Call) (items []ui.Item) {
	for _, game := range runBy(c) {
		items = append(items, ui.Item{ID: number(game), Name: game.Name, Label: game.Name + " · " + game.System().Name + " · " + game.ChapterName()})
	}
	return items
}

func number(game *keeper.Campaign) int {
	n, _ := strconv.Atoi(game.ID.Game)
	return n
}

func link(c *ui.Call) engine.Move {
	c.Fail(vacant(c))
	picked, games := c.Pick("game"), runBy(c)
	typed := engine.Fold(c.Text("game"))
	if slices.ContainsFunc(games, func(g *keeper.Campaign) bool { return engine.Fold(g.Name) == typed && number(g) != picked.ID }) {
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

func moveBoard(c *ui.Call) (ui.Reply, error) {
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
