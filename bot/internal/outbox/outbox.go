// Package outbox is the outbox. It sends the posts that games owe, and keeps their boards and
// cards up to date. What is owed is stored with each game, so a restart loses nothing.
package outbox

import (
	"cmp"
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"strconv"
	"sync"
	"time"

	"github.com/rs/zerolog"
	"golang.org/x/time/rate"

	"tribo/bot/internal/discord"
	"tribo/bot/internal/fault"
	"tribo/bot/internal/gamestore"
	"tribo/bot/internal/ui"
	"tribo/engine"
	"tribo/store"
)

const (
	postWorkers = 16
	editWorkers = 8
	// editsPerSecond leaves the rest of Discord's 50 a second to posts, which must not wait for edits.
	editsPerSecond = 30
	// mergeFor lets a burst of moves share one edit of the board.
	mergeFor = 750 * time.Millisecond

	firstRetry = 500 * time.Millisecond
	lastRetry  = 5 * time.Minute
	// maxTries gives a message up after about a day of Discord failing.
	maxTries = 300
)

// An Outbox carries games' messages to Discord.
type Outbox struct {
	// Barred reports whether a guild is closed to the bot. What its games owe waits for the next Post.
	Barred func(guild string) bool

	games    *gamestore.Store
	renderer *ui.Renderer
	client   *discord.Client
	now      func() time.Time
	log      zerolog.Logger
	run      uint64 // tells this run of the bot from any other

	posts *queue[lane]
	edits *queue[store.GameID]
	pace  *rate.Limiter
}

// New returns an outbox that does nothing until Run or Flush.
func New(k *gamestore.Store, renderer *ui.Renderer, client *discord.Client, now func() time.Time, log zerolog.Logger) *Outbox {
	return &Outbox{
		Barred: func(string) bool { return false },
		games:  k, renderer: renderer, client: client, now: now, log: log, run: rand.Uint64(),
		posts: newQueue[lane](), edits: newQueue[store.GameID](), pace: rate.NewLimiter(rate.Inf, 1),
	}
}

// Post has a game's owed posts sent at once, and its board and cards follow.
func (c *Outbox) Post(id store.GameID) {
	c.posts.add(lane{game: id})
	c.Refresh(id)
}

// Refresh has a game's board and cards brought up to date soon, and its unsaved updates stored.
func (c *Outbox) Refresh(id store.GameID) { c.edits.addAfter(id, mergeFor) }

// Depth is how many channels are waiting for posts, and how many games for edits.
func (c *Outbox) Depth() (posts, edits int) { return c.posts.depth(), c.edits.depth() }

// Run takes up what was owed at the last stop, and works until ctx is done.
func (c *Outbox) Run(ctx context.Context) error {
	owing, err := c.games.Owing()
	if err != nil {
		return err
	}
	c.pace.SetLimit(editsPerSecond)
	for _, id := range owing {
		c.Post(id)
	}
	var workers sync.WaitGroup
	for range postWorkers {
		workers.Go(func() {
			c.posts.work(ctx, func(l lane) time.Duration {
				return c.guard(ctx, l.game, func() (time.Duration, error) { return c.drive(ctx, l) })
			})
		})
	}
	for range editWorkers {
		workers.Go(func() {
			c.edits.work(ctx, func(id store.GameID) time.Duration {
				return c.guard(ctx, id, func() (time.Duration, error) { return c.refresh(ctx, id) })
			})
		})
	}
	workers.Wait()
	return nil
}

// Flush does all that is owed and can be done now, one game after another. It stands in for Run
// where the clock is not the real one.
func (c *Outbox) Flush(ctx context.Context) error {
	ids, err := c.games.Owing()
	for _, id := range c.games.Unsaved() {
		if !slices.Contains(ids, id) {
			ids = append(ids, id)
		}
	}
	for _, id := range ids {
		_, sent := c.send(ctx, lane{game: id})
		_, refreshed := c.refresh(ctx, id)
		err = errors.Join(err, sent, refreshed)
	}
	return err
}

// guard keeps one game's fault from stopping a worker. It returns how soon to come back, or zero.
func (c *Outbox) guard(ctx context.Context, id store.GameID, visit func() (time.Duration, error)) time.Duration {
	again, err := func() (again time.Duration, err error) {
		defer fault.Catch(&err)
		return visit()
	}()
	if err != nil && ctx.Err() == nil {
		c.logger(id).Error().Err(err).Msg("the outbox failed")
		return cmp.Or(again, lastRetry)
	}
	return again
}

func (c *Outbox) logger(id store.GameID) *zerolog.Logger {
	log := c.log.With().Str("guild", id.Guild).Str("game", id.Game).Logger()
	return &log
}

// A visit is a copy of a game that is worked on without its lock, since Discord may be slow.
type visit struct {
	*Outbox
	game  *gamestore.Campaign
	again time.Duration
	// closed are the places that have refused a post, and why. A backlog asks each only once.
	closed map[engine.Place]error
}

// visit loads a game. It returns nil for one that has been deleted, or whose guild is barred.
func (c *Outbox) visit(id store.GameID) (*visit, error) {
	if c.Barred(id.Guild) {
		return nil, c.games.Flush(id)
	}
	game, err := c.games.Load(id)
	if errors.Is(err, store.ErrNotFound) {
		return nil, c.games.Flush(id)
	} else if err != nil {
		return nil, err
	}
	return &visit{Outbox: c, game: game, closed: map[engine.Place]error{}}, nil
}

// record applies an update to the copy now, and to the stored game with its next save.
func (v *visit) record(update func(*gamestore.Campaign)) {
	update(v.game)
	v.games.Later(v.game.ID, update)
}

func (v *visit) comeBack(after time.Duration) {
	if after = max(after, time.Millisecond); v.again == 0 || after < v.again {
		v.again = after
	}
}

// backOff is the wait after a failure that may pass, and whether to try again at all.
func backOff(err error, tries int) (wait time.Duration, retry bool) {
	switch discord.KindOf(err) {
	case discord.RateLimited:
		return discord.RetryAfter(err), true
	case discord.Temporary, discord.Unauthorized:
		return min(firstRetry<<min(tries, 10), lastRetry), tries < maxTries
	}
	return 0, false
}

// kindOf takes a locked thread for one that is gone: no right that the bot asks for would open it.
func kindOf(err error) discord.Kind {
	if e, ok := errors.AsType[*discord.Error](err); ok && e.Code == discord.CodeThreadLocked {
		return discord.ChannelGone
	}
	return discord.KindOf(err)
}

// nonce makes a repeated send return the first message. Kind keeps posts and boards apart.
func (v *visit) nonce(kind string, n int) string {
	game, _ := strconv.ParseUint(v.game.ID.Game, 10, 64)
	return strconv.FormatUint(game, 36) + kind + strconv.FormatInt(int64(n), 36)
}
