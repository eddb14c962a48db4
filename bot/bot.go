// Package bot runs Tribo on Discord.
package bot

import (
	"cmp"
	"context"

	"github.com/rs/zerolog"

	"tribo/bot/internal/discord"
	"tribo/bot/internal/keeper"
	"tribo/bot/internal/referee"
	"tribo/store"
)

// Config says how the bot runs.
type Config struct {
	Token string
	// APIURL is the REST base. It is Discord's own by default.
	APIURL string
	DB     *store.DB
	Log    zerolog.Logger
	// Rate is how many commands and clicks a user may make in a minute. Zero is no limit.
	Rate int
	// Connected, if set, is given the link that invites the bot to a server, once it is ready.
	Connected func(invite string)
}

// Run referees games until ctx is done, or until something fails that no retry can mend.
func Run(ctx context.Context, c Config) error {
	r, err := referee.New(referee.Config{
		DB: c.DB, Log: c.Log, Rate: c.Rate,
		Discord: discord.Config{Token: c.Token, APIURL: cmp.Or(c.APIURL, discord.DefaultAPIURL), Log: c.Log},
		Connected: func(app string) {
			if c.Connected != nil {
				c.Connected(discord.InviteURL(app))
			}
		},
	})
	if err != nil {
		return err
	}
	return r.Run(ctx)
}

// Audit verifies one stored game's sums and invariants. It fits store.Options.Audit.
func Audit(tx *store.Tx, id store.GameID) error {
	return keeper.Audit(referee.Table().Rules())(tx, id)
}
