package outbox

import (
	"context"

	"tribo/bot/internal/discord"
	"tribo/bot/internal/gamestore"
	"tribo/bot/internal/notice"
	"tribo/bot/internal/ui"
	"tribo/engine"
)

// tendBoard edits the board, or posts it where there is none, and pins it.
func (v *visit) tendBoard(ctx context.Context) {
	desk := &v.game.Desk
	if old := desk.Board.Old; old.Message != "" {
		if _, settled := v.request(ctx, func() error { return v.client.Delete(ctx, string(old.Place), old.Message) }); settled {
			v.recordBoard(func(d *gamestore.Desk) { d.Board.Old = notice.Receipt{} })
		}
	}
	m := v.renderer.Board(ui.Public(v.game, v.now()))
	if v.mayTouchBoard(gamestore.RightsToPost) && desk.Board.Message != "" && desk.Board.Digest != v.digest(m) {
		v.editBoard(ctx, m)
	}
	if v.mayTouchBoard(gamestore.RightsToPost) && desk.Board.Message == "" {
		v.postBoard(ctx, m)
	}
	if v.mayTouchBoard(discord.PinMessages) && desk.Board.Message != "" && !desk.Board.Pinned {
		v.pinBoard(ctx)
	}
}

// digest holds for this run only, since a crash may have come between an edit and its record.
func (c *Outbox) digest(m discord.Message) uint64 { return ui.WholeDigest(m) ^ c.run }

// mayTouchBoard keeps the bot from asking again for what Discord has refused, which counts towards a ban.
func (v *visit) mayTouchBoard(rights discord.Permissions) bool {
	place := v.game.Desk.Board.Link.Posts
	return place != "" && !v.game.Desk.Troubled(gamestore.Trouble{Place: place, Rights: rights})
}

// recordBoard records an update, unless the board has been moved in the meantime.
func (v *visit) recordBoard(update func(*gamestore.Desk)) {
	edition := v.game.Desk.Board.Edition
	v.record(func(g *gamestore.Campaign) {
		if g.Desk.Board.Edition == edition {
			update(&g.Desk)
		}
	})
}

func (v *visit) editBoard(ctx context.Context, m discord.Message) {
	board := v.game.Desk.Board
	switch refused, settled := v.edit(ctx, board.At(), m); {
	case !settled: // it may have been edited all the same
		v.recordBoard(func(d *gamestore.Desk) { d.Board.Digest = 0 })
	case refused == "":
		v.recordBoard(func(d *gamestore.Desk) { d.Board.Digest = v.digest(m) })
	case refused == discord.MessageGone:
		v.recordBoard(func(d *gamestore.Desk) { d.Board.Message = ""; d.MoveBoard(board.Link) })
	case refused == discord.Archived:
		v.recordBoard(func(d *gamestore.Desk) { d.MoveBoard(board.Link) }) // a new message reopens the thread
	default:
		v.boardRefused(refused)
	}
}

func (v *visit) postBoard(ctx context.Context, m discord.Message) {
	board := v.game.Desk.Board
	var message string
	refused, settled := v.request(ctx, func() (err error) {
		message, err = v.client.Post(ctx, string(board.Link.Posts), v.nonce("_", board.Edition), m)
		return err
	})
	if !settled || refused != "" {
		v.boardRefused(refused)
		return
	}
	// A repeated nonce returns the first message, which may show an earlier state.
	digest := v.digest(m)
	if v.game.Desk.EditTries > 0 {
		digest = 0
		v.comeBack(mergeFor)
	}
	v.record(func(g *gamestore.Campaign) {
		if b := &g.Desk.Board; b.Edition == board.Edition {
			b.Message, b.Digest = message, digest
		} else if b.Old.Message == "" {
			b.Old = notice.Receipt{Place: board.Link.Posts, Message: message}
		}
	})
}

// boardRefused stops asking where a right is missing, and moves the board from a place that is gone.
func (v *visit) boardRefused(kind discord.Kind) {
	place := v.game.Desk.Board.Link.Posts
	switch kind {
	case discord.Forbidden:
		v.trouble(place, gamestore.RightsToPost)
	case discord.ChannelGone:
		next := engine.Link{Channel: v.game.Links[0].Channel}
		if place != v.game.Home() {
			next = v.game.Links[0]
			v.comeBack(mergeFor)
		}
		v.recordBoard(func(d *gamestore.Desk) { d.Board.Message = ""; d.MoveBoard(next) })
	}
}

func (v *visit) pinBoard(ctx context.Context) {
	board := v.game.Desk.Board
	switch refused, settled := v.request(ctx, func() error { return v.client.Pin(ctx, string(board.Link.Posts), board.Message) }); {
	case !settled:
	case refused == discord.Forbidden:
		v.trouble(board.Link.Posts, discord.PinMessages)
	default: // pinned, or never will be
		v.recordBoard(func(d *gamestore.Desk) { d.Board.Pinned = true })
	}
}
