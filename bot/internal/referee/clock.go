package referee

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"tribo/bot/internal/fault"
	"tribo/bot/internal/gamestore"
	"tribo/engine"
	"tribo/store"
)

const (
	tickEvery = 250 * time.Millisecond
	beatEvery = 2 * time.Second
	// stalled is a gap between beats that only a suspended machine leaves. It counts as an outage.
	stalled = time.Minute
	// noticeable is an outage after which boards are edited to show their later deadlines.
	noticeable = time.Minute
	// retryGameAfter keeps a game that fails from being tried at every tick.
	retryGameAfter = time.Minute
	parallelGames  = 32
)

// A clock says whether time counts. It does while players can reach the bot and the bot can save.
type clock struct {
	mu        sync.Mutex
	connected bool
	// beaten is when the last heartbeat was stored. It is zero while time does not count.
	beaten time.Time
	// failing are the games whose deadlines could not be fired, and when to try again.
	failing sync.Map
}

// SetConnected starts or stops the games' clocks. The time in between is given back to open windows.
func (r *Referee) SetConnected(up bool) {
	r.clock.mu.Lock()
	defer r.clock.mu.Unlock()
	if r.clock.connected = up; up || !r.clock.beaten.IsZero() {
		r.beat()
	}
	if !up {
		r.clock.beaten = time.Time{}
	}
}

// beat stores the heartbeat, under the clock's lock.
func (r *Referee) beat() {
	now := r.Wall()
	gap := r.clock.beaten.IsZero() || !r.Manual && now.Round(0).Sub(r.clock.beaten) > stalled
	outage, err := r.games.Beat(now, gap)
	if err != nil {
		if !r.clock.beaten.IsZero() {
			r.Log.Error().Err(err).Msg("could not store the heartbeat, so the clocks stop")
		}
		r.clock.beaten = time.Time{}
		return
	}
	r.clock.beaten = now.Round(0) // the wall clock, which runs on through a suspension
	if outage < noticeable {
		return
	}
	r.Log.Info().Dur("outage", outage).Msg("giving the time back to open windows")
	waiting, _ := r.games.Due(r.Now().Add(2 * engine.MaxDuration)) // on an error, boards catch up later
	for _, id := range waiting {
		r.games.Later(id, func(g *gamestore.Campaign) { g.Desk.Touch() })
		r.outbox.Refresh(id)
	}
}

// running beats if that is due, and reports whether time counts.
func (r *Referee) running() bool {
	r.clock.mu.Lock()
	defer r.clock.mu.Unlock()
	if r.clock.connected && r.Wall().Sub(r.clock.beaten) >= beatEvery {
		r.beat()
	}
	return !r.clock.beaten.IsZero()
}

func (r *Referee) keepTime(ctx context.Context) {
	ticker := time.NewTicker(tickEvery)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
			if err := r.Tick(); err != nil {
				r.Log.Error().Err(err).Msg("a deadline failed")
			}
		}
	}
}

// Tick fires the deadlines and reminders that are due. They are found through an index by time,
// so an idle game costs nothing.
func (r *Referee) Tick() error {
	if !r.running() {
		return nil
	}
	due, err := r.games.Due(r.Now())
	var group errgroup.Group
	group.SetLimit(parallelGames)
	for _, id := range due {
		if r.removedFrom(id.Guild) {
			continue
		}
		if retry, failed := r.clock.failing.Load(id); failed && r.Now().Before(retry.(time.Time)) {
			continue
		}
		group.Go(func() error {
			defer r.outbox.Post(id)
			if err := r.fire(id); err != nil {
				r.clock.failing.Store(id, r.Now().Add(retryGameAfter))
				return fmt.Errorf("game %s of guild %s: %w", id.Game, id.Guild, err)
			}
			r.clock.failing.Delete(id)
			return nil
		})
	}
	return errors.Join(err, group.Wait())
}

func (r *Referee) fire(id store.GameID) (err error) {
	defer fault.Catch(&err)
	return r.games.Update(id, func(game *gamestore.Campaign) error {
		now := r.Now()
		if next := game.Next(); !next.IsZero() && !next.After(now) {
			r.Observer.Deadline(now.Sub(next))
		}
		for move, place := game.Due(now); move != nil; move, place = game.Due(now) {
			if err := game.Make(engine.Request{Move: move, Place: place, Now: now, Dice: r.Dice}, nil); err != nil {
				return err
			}
		}
		game.OweReminders(now)
		game.Desk.Touch()
		return game.Save()
	})
}
