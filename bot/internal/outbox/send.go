package outbox

import (
	"context"
	"errors"
	"slices"
	"time"

	"tribo/bot/internal/discord"
	"tribo/bot/internal/fault"
	"tribo/bot/internal/gamestore"
	"tribo/bot/internal/ui"
	"tribo/engine"
	"tribo/store"
)

// nonceLife is how long a nonce is trusted to catch a repeat. Discord says "a few minutes".
const nonceLife = time.Minute

// A lane is a game's posts for one place, which go out in order. Each has a worker to itself, so a
// place that hangs holds up no other. With no place, it stands for all of the game's.
type lane struct {
	game  store.GameID
	place engine.Place
}

// drive works a lane of the background, or shares a whole game out into its lanes.
func (c *Outbox) drive(ctx context.Context, l lane) (time.Duration, error) {
	if l.place != "" {
		return c.send(ctx, l)
	}
	v, err := c.visit(l.game)
	if v != nil {
		for _, post := range v.game.Desk.Posts {
			c.posts.add(lane{l.game, post.Place})
		}
	}
	return 0, err
}

// send sends those of a lane's posts that can go now.
func (c *Outbox) send(ctx context.Context, l lane) (time.Duration, error) {
	v, err := c.visit(l.game)
	if v == nil {
		return 0, err
	}
	now := c.now()
	for post := v.next(l, now); post != nil && ctx.Err() == nil; post = v.next(l, now) {
		if failed := v.deliver(ctx, *post); failed != nil {
			err = errors.Join(err, failed) // one that cannot be put into words must not hold up the rest
			v.drop(*post)
		}
	}
	if v.game.Desk.Stale {
		c.Refresh(l.game)
	}
	return v.again, errors.Join(err, c.games.Flush(l.game))
}

// next returns a copy of the oldest post that can go. One that has failed holds up the later ones
// for its place, but one that an interaction is still delivering does not.
func (v *visit) next(l lane, now time.Time) *gamestore.Post {
	var held []engine.Place
	for _, post := range v.game.Desk.Posts {
		switch {
		case l.place != "" && l.place != post.Place, slices.Contains(held, post.Place):
		case !post.Wait.After(now):
			return &post
		default:
			if !post.Reply || post.Tries > 0 {
				held = append(held, post.Place)
			}
			v.comeBack(post.Wait.Sub(v.now()))
		}
	}
	return nil
}

// deliver settles a post, moves it or puts it off, unless ctx is done.
func (v *visit) deliver(ctx context.Context, post gamestore.Post) (err error) {
	defer fault.Catch(&err)
	m, needed, err := v.renderer.Post(ui.Public(v.game, v.now()), post.Subject)
	if err != nil || !needed {
		v.drop(post)
		return err
	}
	message, err := "", v.closed[post.Place]
	if err == nil && (post.Reply || v.now().Sub(post.Made) > nonceLife) {
		message, err = v.findSent(ctx, post, m)
	}
	if message == "" && err == nil {
		message, err = v.client.Post(ctx, string(post.Place), v.nonce("-", post.ID), m)
	}
	if err != nil {
		if ctx.Err() == nil {
			v.failed(ctx, post, m, err)
		}
		return nil // Discord's failure has been acted on
	}
	buttons := ui.Digest(m)
	v.record(func(g *gamestore.Campaign) { g.Delivered(post.ID, message, buttons) })
	return nil
}

func (v *visit) failed(ctx context.Context, post gamestore.Post, m discord.Message, err error) {
	const reopenings = 2
	kind := kindOf(err)
	if kind == discord.Archived && post.Tries < reopenings && v.client.Reopen(ctx, string(post.Place)) == nil {
		v.retry(post, post.Place, time.Time{}, post.Tries+1)
		return
	}
	if wait, retry := backOff(err, post.Tries); retry {
		tries := post.Tries + 1
		if kind == discord.RateLimited {
			tries = max(post.Tries, 1) // waiting one's turn uses no tries up
		}
		v.retry(post, post.Place, v.now().Add(wait).UTC(), tries)
		return
	}
	v.logger(v.game.ID).Warn().Err(err).Str("channel", string(post.Place)).Msg("a post was refused")
	if kind == discord.Forbidden {
		v.trouble(post.Place, gamestore.RightsToPost)
	}
	// Where only an embed was refused, plain lines may still pass.
	if kind == discord.ChannelGone || kind == discord.Forbidden && len(m.Embeds) == 0 {
		v.closed[post.Place] = err
	}
	if home := v.game.Home(); post.Place != home && kind != discord.Rejected && kind != discord.Temporary {
		v.retry(post, home, time.Time{}, 0)
		v.posts.add(lane{v.game.ID, home})
		return
	}
	v.drop(post)
}

func (v *visit) retry(post gamestore.Post, place engine.Place, at time.Time, tries int) {
	v.record(func(g *gamestore.Campaign) {
		if p := g.Desk.Post(post.ID); p != nil {
			p.Place, p.Wait, p.Tries = place, at, tries
		}
	})
}

func (v *visit) drop(post gamestore.Post) {
	v.record(func(g *gamestore.Campaign) { g.Desk.Drop(post.ID) })
}

func (v *visit) trouble(place engine.Place, rights discord.Permissions) {
	v.record(func(g *gamestore.Campaign) { g.Desk.Trouble(gamestore.Trouble{Place: place, Rights: rights}) })
}
