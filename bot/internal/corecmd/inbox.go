package corecmd

import (
	"slices"

	"tribo/bot/internal/command"
	"tribo/bot/internal/discord"
	"tribo/bot/internal/gamestore"
	"tribo/bot/internal/ui"
	"tribo/engine"
)

var inboxCommand = &command.Command{
	Path: "tribo", Anywhere: true,
	Help:    "Your balances, what waits for you, and buttons for all that you can do",
	Options: []command.Option{command.Ref("more")},
	Show:    showInbox,
}

// How much of each kind an inbox shows, so that it fits a phone.
const (
	inboxWindows = 3
	inboxNews    = 3
	inboxButtons = discord.MaxRows * discord.MaxButtons
)

func showInbox(c *command.Context) (ui.Reply, error) {
	games, err := myGames(c)
	if err != nil {
		return ui.Reply{}, err
	}
	waiting := waitingFor(c, games)
	r := ui.Reply{Title: "Tribo", Buttons: waiting.Buttons, Replace: true}
	sections := []ui.Section{{Heading: "Waiting for you", Lines: waiting.Lines}}
	if c.Game != nil {
		own, buttons, err := thisGame(c)
		if err != nil {
			return r, err
		}
		r.Title, r.Buttons, sections = ui.Heading(c.Game), append(r.Buttons, buttons...), append(sections, own...)
	} else if len(games) > 0 {
		sections = append(sections, ui.Section{Lines: []ui.Markup{"This channel has no game. `/game create` starts one."}})
	}
	elsewhere := ui.Section{Heading: "Your other games"}
	for _, game := range games {
		if game != c.Campaign {
			line := append([]ui.Markup{ui.Format("%s, in <#%s>", game.Name, game.Home())}, balances(c, viewOf(c, game))...)
			elsewhere.Lines = append(elsewhere.Lines, ui.Join(line, " · "))
		}
	}
	switch r.Lines = ui.Flatten(append(sections, elsewhere)...); {
	case len(r.Lines) > 0:
	case c.Game != nil:
		r.Lines = []ui.Markup{"Nothing is waiting for you."}
	default:
		return ui.Say("You are in no game on this server. In a game's channel, join with `/character create`; to start one, see `/help`.")
	}
	if skip := min(c.Int("more"), len(r.Buttons)); len(r.Buttons)-skip > inboxButtons {
		next := skip + inboxButtons - 1
		r.Buttons = append(r.Buttons[skip:next], ui.Press("More…", "tribo").Number("more", next))
	} else {
		r.Buttons = r.Buttons[skip:]
	}
	return r, nil
}

// myGames are this channel's game, then the server's others in which the user has a part.
func myGames(c *command.Context) ([]*gamestore.Campaign, error) {
	games, err := c.Games.All(c.Interaction.Guild)
	games = slices.DeleteFunc(games, func(game *gamestore.Campaign) bool {
		return c.Game != nil && game.ID == c.Campaign.ID || !game.IsGM(c.User) && len(game.PlayedBy(c.User)) == 0
	})
	if c.Game != nil {
		games = slices.Insert(games, 0, c.Campaign)
	}
	return games, err
}

func viewOf(c *command.Context, game *gamestore.Campaign) ui.View {
	v := ui.Public(game, c.Now)
	v.User = c.User
	return v
}

func balances(c *command.Context, v ui.View) (lines []ui.Markup) {
	for _, who := range v.Mine() {
		lines = append(lines, c.Registry.Status(v, who))
	}
	return lines
}

func thisGame(c *command.Context) ([]ui.Section, []ui.Button, error) {
	var own ui.Panel
	if inbox := c.Registry.Screens(c.Game).Inbox; inbox != nil {
		var err error
		if own, err = inbox(c.View); err != nil {
			return nil, nil, err
		}
	}
	g, mine := c.Game, c.Mine()
	own.Lines = append(balances(c, c.View), own.Lines...)
	if len(mine) == 0 && !c.IsGM() {
		own.Say("You have no character in this game.")
		own.Offer(!g.Settings.GMJoins, ui.Press("Join", "character create").Primary())
	}
	away := c.Any(func(who *engine.Character) bool { return who.Status == engine.Away })
	own.Offer(away, ui.Press("I am back", "character back"))
	own.Offer(!away && len(mine) > 0, ui.Press("Step away", "character away"))
	own.Offer(true, ui.Press("Ledger", "ledger show"), ui.Press("History", "ledger history"))
	var gm ui.Panel
	if c.IsGM() {
		gm = forGM(c)
	}
	news, err := news(c)
	sections := []ui.Section{{Lines: own.Lines}, {Heading: "For the GM", Lines: gm.Lines}, news}
	return sections, append(own.Buttons, gm.Buttons...), err
}

// news lists what others have done since the user last looked, and notes that they have now.
func news(c *command.Context) (ui.Section, error) {
	s := ui.Section{Heading: "Since you last looked"}
	person, latest := c.Game.Person(c.User), c.Game.Latest.Number
	looked := c.Campaign.Desk.Looked[person]
	if person == 0 || looked == latest {
		return s, nil
	}
	c.Games.Later(c.Campaign.ID, func(game *gamestore.Campaign) { game.Desk.Look(person, latest) })
	const reach = 50
	for number := latest; number > max(looked, latest-reach); number-- {
		e, err := c.Game.Entry(c.Journal, number)
		if err != nil {
			return s, err
		}
		if e.By == person {
			continue
		}
		if len(s.Lines) == inboxNews {
			s.Lines = append(s.Lines, "-# More in the history")
			break
		}
		s.Lines = append(s.Lines, ui.Format("**#%d** %s", number, c.Game.Gist(e)))
	}
	return s, nil
}
