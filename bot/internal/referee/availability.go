package referee

import "tribo/bot/internal/gamestore"

// outOfReach reports whether a guild has removed the bot, or is in an outage. Nothing is sent to it then.
func (r *Referee) outOfReach(guild string) bool {
	_, unavailable := r.unavailable.Load(guild)
	return unavailable || r.removedFrom(guild)
}

// setAvailable follows a guild's outages, and sends what its games owe as soon as one is over.
// It costs one look-up for a guild that had none.
func (r *Referee) setAvailable(guild string, available bool) {
	if !available {
		r.unavailable.Store(guild, true)
		r.Log.Warn().Str("guild", guild).Msg("a server is unavailable")
		return
	}
	if _, was := r.unavailable.LoadAndDelete(guild); !was {
		return
	}
	games, err := r.games.Games(guild)
	for _, id := range games {
		r.games.Later(id, func(g *gamestore.Campaign) { g.Desk.Wake() })
		r.outbox.Post(id)
	}
	r.Log.Err(err).Str("guild", guild).Msg("a server is available again")
}
