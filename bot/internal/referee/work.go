package referee

import (
	"context"

	"golang.org/x/sync/errgroup"
)

// Work does all that needs no interaction, until ctx is done: the outbox, the heartbeat, deadlines
// and upkeep. [Referee.Run] calls it, unless the referee is manual.
func (r *Referee) Work(ctx context.Context) error {
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error { return r.outbox.Run(ctx) })
	for _, work := range []func(context.Context){r.keepBeating, r.keepTime, r.watchDiscord, r.upkeep} {
		group.Go(func() error { work(ctx); return nil })
	}
	return group.Wait()
}
