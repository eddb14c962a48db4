package courier

import (
	"context"
	"slices"
	"strings"
	"time"

	"tribo/bot/internal/discord"
	"tribo/bot/internal/keeper"
	"tribo/bot/internal/ui"
	"tribo/engine"
	"tribo/store"
)

// nonceLife is how long a nonce is trusted to catch a repeat. Discord says "a few minutes".
const nonceLife = time.Minute

// send sends a game's posts in order. One that has to wait holds up only those for its own place.
func (c *Courier) send(ctx context.Context, id store.GameID) (time.Duration, error) {
	v, err := c.visit(id)
	if v == nil {
		return 0, err
	}
	waiting := map[engine.Place]bool{}
	for _, post := range slices.Clone(v.game.Desk.Posts) {
		switch wait := post.Wait.Sub(c.now()); {
		case waiting[post.Place] || ctx.Err() != nil:
		case wait > 0:
			waiting[post.Place] = !post.Reply
			v.comeBack(wait)
		default:
			if err := v.deliver(ctx, post); err != nil {
				return 0, err
			}
			waiting[post.Place] = v.game.Desk.Post(post.ID) != nil
		}
	}
	if v.game.Desk.Stale {
		c.Refresh(id)
	}
	return v.again, c.keeper.Flush(id)
}

func (v *visit) deliver(ctx context.Context, post keeper.Post) error {
	m, needed, err := v.table.Post(v.game, post.Subject, v.now())
	if err != nil || !needed {
		v.record(func(g *keeper.Campaign) { g.Desk.Drop(post.ID) })
		return err
	}
	var message string
	if post.Reply || v.now().Sub(post.Made) > nonceLife {
		message, err = v.findSent(ctx, post, m)
	}
	if message == "" && err == nil {
		message, err = v.client.Post(ctx, string(post.Place), v.nonce("-", post.ID), m)
	}
	if err != nil {
		if ctx.Err() == nil {
			v.failed(ctx, post, err)
		}
		return nil //nolint:nilerr // Discord's failure has been acted on
	}
	buttons := ui.Digest(m)
	v.record(func(g *keeper.Campaign) { g.Delivered(post.ID, message, buttons) })
	return nil
}

// findSent looks for a post that may have arrived although its answer did not, where no nonce can
// tell. It returns the message's id, or nothing.
func (v *visit) findSent(ctx context.Context, post keeper.Post, m discord.Message) (string, error) {
	recent, err := v.client.Recent(ctx, string(post.Place))
	if _, retry := backOff(err, 0); retry {
		return "", err
	}
	wanted := essence(m.Content, m.Embeds)
	for _, sent := range slices.Backward(recent) {
		if keeper.Newer(sent.ID, post.After) && essence(sent.Content, sent.Embeds) == wanted && !v.accounted(post, sent.ID) {
			return sent.ID, nil
		}
	}
	return "", nil
}

// accounted reports whether a message is already that of a neighbouring entry, which may read the same.
func (v *visit) accounted(post keeper.Post, message string) bool {
	const reach = 10
	for entry := max(1, post.Entry-reach); post.Entry != 0 && entry <= post.Entry+reach; entry++ {
		if receipt, _ := v.game.Receipt(entry); receipt.Message == message && entry != post.Entry {
			return true
		}
	}
	return false
}

// essence is what stays the same however late a post is put into words: all but who is waited for.
func essence(content string, embeds []discord.Embed) string {
	var b strings.Builder
	for line := range strings.Lines(content) {
		if !strings.HasPrefix(line, "⏳") {
			b.WriteString(strings.TrimSpace(line))
		}
	}
	for _, e := range embeds {
		b.WriteString(e.Title + strings.TrimSpace(e.Description))
	}
	return b.String()
}

func (v *visit) failed(ctx context.Context, post keeper.Post, err error) {
	kind := discord.KindOf(err)
	if kind == discord.Archived && post.Tries == 0 && v.client.Reopen(ctx, string(post.Place)) == nil {
		v.retry(post, post.Place, 0, 1)
		return
	}
	if wait, retry := backOff(err, post.Tries); retry {
		tries := post.Tries
		if kind != discord.RateLimited {
			tries++
		}
		v.retry(post, post.Place, wait, tries)
		return
	}
	v.logger(v.game.ID).Warn().Err(err).Str("channel", string(post.Place)).Msg("a post was refused")
	if kind == discord.Forbidden {
		v.trouble(post.Place, keeper.RightsToPost)
	}
	if home := v.game.Home(); post.Place != home && kind != discord.Rejected && kind != discord.Temporary {
		v.retry(post, home, 0, 0)
		return
	}
	v.record(func(g *keeper.Campaign) { g.Desk.Drop(post.ID) })
}

func (v *visit) retry(post keeper.Post, place engine.Place, wait time.Duration, tries int) {
	at := v.now().Add(wait).UTC()
	v.record(func(g *keeper.Campaign) {
		if p := g.Desk.Post(post.ID); p != nil {
			p.Place, p.Wait, p.Tries = place, at, tries
		}
	})
	v.comeBack(wait)
}

func (v *visit) trouble(place engine.Place, rights discord.Permissions) {
	v.record(func(g *keeper.Campaign) { g.Desk.Trouble(keeper.Trouble{Place: place, Rights: rights}) })
}
