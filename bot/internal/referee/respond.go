package referee

import (
	"context"
	"time"

	"github.com/rs/zerolog"

	"tribo/bot/internal/discord"
	"tribo/bot/internal/gamestore"
	"tribo/bot/internal/ui"
)

// patience is how long an answer may take before it is deferred. The rest of Discord's three
// seconds is for the network.
const patience = 1500 * time.Millisecond

// stall defers the interaction if its answer is slow. The function that it returns stops that, and
// reports whether it came to it. A deferral is private, since the answer may be a refusal or a secret.
func (x *exchange) stall(ctx context.Context) func() bool {
	if x.Kind == discord.KindAutocomplete {
		return func() bool { return false }
	}
	done := make(chan struct{})
	timer := time.AfterFunc(patience, func() {
		defer close(done)
		// After a lost answer the deferral may well stand, so only an edit can follow either way.
		_ = x.client.Defer(ctx, x.Interaction, true)
	})
	return func() bool {
		if timer.Stop() {
			return false
		}
		<-done
		return true
	}
}

// respond sends an answer. A result that it cannot deliver is left to the outbox.
func (x *exchange) respond(ctx context.Context, a answer, deferred bool) {
	message, err := x.send(ctx, a, deferred)
	if err != nil && discord.KindOf(err) != discord.AlreadyAnswered {
		x.event(zerolog.WarnLevel).Err(err).Msg("an answer was not delivered")
	}
	if a.remove.Message != "" {
		if err := x.client.Delete(ctx, string(a.remove.Place), a.remove.Message); err != nil {
			x.event(zerolog.WarnLevel).Err(err).Msg("a message was not removed")
		}
	}
	if x.call == nil || x.call.Campaign == nil || x.Kind == discord.KindAutocomplete {
		return
	}
	id, buttons := x.call.Campaign.ID, ui.Digest(a.message)
	switch {
	case a.post != 0 && message != "":
		x.games.Later(id, func(g *gamestore.Campaign) { g.Delivered(a.post, message, buttons) })
	case a.post != 0:
		x.games.Later(id, func(g *gamestore.Campaign) {
			if post := g.Desk.Post(a.post); post != nil && post.Tries == 0 {
				post.Wait = time.Time{}
			}
		})
		a.posted = true
	}
	if a.posted {
		x.outbox.Post(id)
	} else {
		x.outbox.Refresh(id)
	}
}

// send makes the response, and returns the id of the message if that is a new and public one.
func (x *exchange) send(ctx context.Context, a answer, deferred bool) (message string, err error) {
	i := x.Interaction
	switch {
	case x.Kind == discord.KindAutocomplete:
		return "", x.client.Suggest(ctx, i, a.choices)
	case deferred:
		return "", x.sendLate(ctx, a)
	case a.form != nil:
		return "", x.client.ShowModal(ctx, i, *a.form)
	case a.replace && x.MessagePrivate && a.message.Private:
		return "", x.client.Update(ctx, i, a.message)
	}
	return x.client.Reply(ctx, i, a.message)
}

// sendLate fills in a private deferral. What should have been public follows as a message of its own.
func (x *exchange) sendLate(ctx context.Context, a answer) error {
	m := a.message
	if a.form != nil {
		m = x.Registry.Refusal("That took too long to open a form. Press the button again.")
	}
	public := !m.Private
	if public && a.post != 0 {
		m.Rows = nil // the outbox posts it, with pings that an edit could not make
	} else if public {
		m = discord.Message{Content: "Here it is."}
	}
	m.Private, m.Pings = true, nil
	_, err := x.client.EditReply(ctx, x.Interaction, m)
	if public && a.post == 0 && err == nil {
		_, err = x.client.FollowUp(ctx, x.Interaction, a.message)
	}
	return err
}
