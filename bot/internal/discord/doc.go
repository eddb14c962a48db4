// Package discord is Tribo's way to Discord: small wire types, a REST [Client] and a supervised
// [Gateway]. discordgo v0.28.1 carries both, and every workaround for it lives here.
//
// Ids are plain strings. The client never retries and never sleeps out a rate limit: each failure
// is an [*Error] whose [Kind] tells the caller what to do.
package discord
