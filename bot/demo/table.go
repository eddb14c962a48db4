package demo

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/rs/zerolog"

	"tribo/bot/internal/discord"
	"tribo/bot/internal/gamestore"
	"tribo/bot/internal/localdiscord"
	"tribo/bot/internal/notice"
	"tribo/bot/internal/referee"
	"tribo/engine"
	"tribo/engine/dice"
	"tribo/store"
)

const (
	// maxMessages is how many the table remembers, in all channels together.
	maxMessages = 500
	// patience is how long a user waits for the bot, which may share a busy machine.
	patience = time.Minute
)

// founding is when the people, servers and channels are made. Ids come from the time, so
// they are the same at every start as long as new people and channels are added last.
var founding = time.Date(2020, time.January, 1, 0, 0, 0, 0, time.UTC)

// A table is the bot, its database and its Discord.
type table struct {
	db      *store.DB
	discord *localdiscord.Server
	guilds  map[string]*localdiscord.Guild // by their first channel
	bot     *referee.Referee
	clock   clock
	// dice are seeded while the games are set up, so that they always open alike, and then fair.
	dice dice.Roller

	stop    context.CancelFunc
	stopped chan struct{}
	failure error // why the bot stopped

	// mu lets one thing happen at a time, so the clock never moves under a command.
	mu    sync.Mutex
	forms map[*localdiscord.User]localdiscord.Answer // the one that each has open
}

// open starts the bot, and sets the games up or takes them up again.
func open(path string, wall func() time.Time, log zerolog.Logger) (*table, error) {
	db, err := store.Open(path, store.Options{})
	if err != nil {
		return nil, err
	}
	t := &table{db: db, clock: clock{wall: wall}, dice: dice.Fair, forms: map[*localdiscord.User]localdiscord.Answer{}}
	t.found()
	fresh, err := t.loadClock()
	if err == nil && !fresh {
		err = t.repost()
	}
	if err == nil {
		err = t.connect(log)
	}
	if err == nil && fresh {
		err = t.seed()
	}
	if err == nil {
		err = t.catchUp()
	}
	if err != nil {
		return nil, errors.Join(fmt.Errorf("%s: %w", path, err), t.close())
	}
	return t, nil
}

func (t *table) found() {
	t.clock.set(founding)
	t.discord = localdiscord.New(localdiscord.Config{Now: t.clock.now, Keep: maxMessages, Patience: patience})
	for _, name := range people {
		var rights discord.Permissions
		if name == gm {
			rights = discord.ManageServer
		}
		t.discord.AddUser(name, rights)
	}
	t.clock.set(founding.Add(time.Hour))
	t.guilds = map[string]*localdiscord.Guild{}
	for _, room := range rooms {
		server := cmp.Or(room.beside, room.Channel)
		if t.guilds[server] == nil {
			t.guilds[server] = t.discord.AddGuild()
		}
		t.guilds[server].AddChannel(room.Channel)
	}
}

// channel finds a channel by name or id. It returns nil if there is none.
func (t *table) channel(name string) *localdiscord.Channel {
	for _, guild := range t.guilds {
		if c := guild.Channel(name); c != nil {
			return c
		}
	}
	return nil
}

func (t *table) connect(log zerolog.Logger) error {
	if err := t.discord.Listen(); err != nil {
		return err
	}
	ready := make(chan struct{})
	var err error
	t.bot, err = referee.New(referee.Config{
		DB: t.db, Discord: t.discord.ClientConfig(), Log: log, Manual: true,
		Now: t.clock.now, Wall: t.clock.wall, // so a skipped day is no outage
		Dice:      func(low, high int) int { return t.dice(low, high) },
		Connected: func(string) { close(ready) },
	})
	if err != nil {
		return err
	}
	ctx, stop := context.WithCancel(context.Background())
	t.stop, t.stopped = stop, make(chan struct{})
	go func() {
		defer close(t.stopped)
		t.failure = t.bot.Run(ctx)
	}()
	select {
	case <-ready:
		return nil
	case <-t.stopped:
		return errors.New("the bot did not start")
	}
}

// repost makes up for the messages of an earlier run, which are gone. Each game owes a new board,
// and a reminder with buttons for whatever waits.
func (t *table) repost() error {
	games, err := t.games()
	for _, game := range games {
		game.Desk.Cards, game.Desk.Board.Message = nil, ""
		game.Desk.MoveBoard(game.Desk.Board.Link)
		for _, w := range game.Windows {
			if call := game.Waiting(w); !call.Empty() {
				game.Owe(notice.Subject{Calls: []engine.Call{call}}, w.Place, t.clock.now())
			}
		}
		err = errors.Join(err, game.Save())
	}
	return err
}

// games loads the games as they are stored.
func (t *table) games() ([]*gamestore.Campaign, error) {
	k, err := gamestore.New(t.db, referee.Registry().Rules())
	if err != nil {
		return nil, err
	}
	var all []*gamestore.Campaign
	for _, guild := range t.guilds {
		games, err := k.All(guild.ID)
		if err != nil {
			return nil, err
		}
		all = append(all, games...)
	}
	return all, nil
}

// do runs an action at the table's present time, and returns once all that follows from it is posted.
func (t *table) do(action func() error) error {
	t.mu.Lock()
	defer t.mu.Unlock()
	if err := t.catchUp(); err != nil {
		return err
	}
	return errors.Join(action(), t.settle())
}

func (t *table) settle() error { return t.bot.CatchUp(context.Background()) }

func (t *table) close() error {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.stop != nil {
		t.stop()
		<-t.stopped
	}
	t.discord.Close()
	return errors.Join(t.failure, t.db.Close())
}
