package referee

import (
	"context"
	"time"

	"tribo/bot/internal/discord"
)

// Register gives Discord the commands, and tries until it has them.
func (r *Referee) Register(ctx context.Context, app string) error {
	const lastWait = 5 * time.Minute
	for wait := time.Second; ; wait = min(2*wait, lastWait) {
		err := r.client.Register(ctx, app, r.Registry.Registration())
		if err == nil && r.Connected != nil {
			r.Connected(app)
		}
		if kind := discord.KindOf(err); kind != discord.Temporary && kind != discord.RateLimited {
			return err
		}
		if ctx.Err() == nil {
			r.Log.Warn().Err(err).Msg("could not register the commands yet")
		}
		select {
		case <-time.After(max(wait, discord.RetryAfter(err))):
		case <-ctx.Done():
			return nil
		}
	}
}
