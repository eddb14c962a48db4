package referee

import "tribo/bot/internal/discord"

// posted is told of everyone's posts, on the gateway's reader.
func (r *Referee) posted(discord.Post) {}

// channelDeleted is told of each deleted channel or thread.
func (r *Referee) channelDeleted(_, _ string) {}
