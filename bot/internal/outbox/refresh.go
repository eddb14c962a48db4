package outbox

import (
	"context"
	"errors"
	"slices"
	"time"

	"tribo/bot/internal/discord"
	"tribo/bot/internal/fault"
	"tribo/bot/internal/gamestore"
	"tribo/bot/internal/notice"
	"tribo/bot/internal/ui"
	"tribo/store"
)

// refresh edits a game's board and those of its cards whose buttons have changed.
func (c *Outbox) refresh(ctx context.Context, id store.GameID) (time.Duration, error) {
	v, err := c.visit(id)
	if v == nil {
		return 0, err
	}
	if desk := &v.game.Desk; desk.Stale {
		revision := desk.Revision
		v.tendBoard(ctx)
		for _, card := range slices.Clone(desk.Cards) {
			if failed := v.tendCard(ctx, card); failed != nil {
				err = errors.Join(err, failed) // one that cannot be drawn must not hold up the rest
				v.record(func(g *gamestore.Campaign) {
					g.Desk.Cards = slices.DeleteFunc(g.Desk.Cards, func(c gamestore.Card) bool { return c.Message == card.Message })
				})
			}
		}
		tries := 0
		if v.again > 0 {
			tries = desk.EditTries + 1
		}
		settled := v.again == 0 && ctx.Err() == nil
		v.record(func(g *gamestore.Campaign) {
			g.Desk.EditTries = tries
			g.Desk.Stale = g.Desk.Stale && (!settled || g.Desk.Revision != revision)
		})
	}
	if v.game.Desk.Stale && v.again == 0 {
		v.comeBack(mergeFor)
	}
	return v.again, errors.Join(err, c.games.Flush(id))
}

// request makes one paced request. It reports false if the visit will come back for it.
func (v *visit) request(ctx context.Context, do func() error) (kind discord.Kind, settled bool) {
	if v.pace.Wait(ctx) != nil {
		return "", false
	}
	err := do()
	if err == nil {
		return "", true
	}
	if wait, retry := backOff(err, v.game.Desk.EditTries); retry {
		v.comeBack(wait)
		return "", false
	}
	v.logger(v.game.ID).Warn().Err(err).Msg("an edit was refused")
	return kindOf(err), true
}

// edit replaces a message, and reopens its thread if that is what it takes.
func (v *visit) edit(ctx context.Context, at notice.Receipt, m discord.Message) (discord.Kind, bool) {
	return v.request(ctx, func() error {
		err := v.client.Edit(ctx, string(at.Place), at.Message, m)
		if discord.KindOf(err) == discord.Archived && v.client.Reopen(ctx, string(at.Place)) == nil {
			return v.client.Edit(ctx, string(at.Place), at.Message, m)
		}
		return err
	})
}

func (v *visit) tendCard(ctx context.Context, card gamestore.Card) (err error) {
	defer fault.Catch(&err)
	m, err := v.renderer.Card(ui.Public(v.game, v.now()), card.Subject)
	buttons := ui.Digest(m)
	if err != nil || buttons == card.Digest {
		return err
	}
	refused, settled := v.edit(ctx, card.Receipt, m)
	if !settled {
		return nil
	}
	v.record(func(g *gamestore.Campaign) {
		i := slices.IndexFunc(g.Desk.Cards, func(c gamestore.Card) bool { return c.Message == card.Message })
		switch {
		case i < 0:
		case refused != "" || buttons == 0:
			g.Desk.Cards = slices.Delete(g.Desk.Cards, i, i+1)
		default:
			g.Desk.Cards[i].Digest = buttons
		}
	})
	return nil
}
