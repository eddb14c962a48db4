package outbox

import (
	"context"
	"slices"

	"tribo/bot/internal/discord"
	"tribo/bot/internal/gamestore"
	"tribo/bot/internal/ui"
)

// findSent looks for a post that may have arrived although its answer did not, where no nonce can
// tell. It returns the message's id, or nothing.
func (v *visit) findSent(ctx context.Context, post gamestore.Post, m discord.Message) (string, error) {
	recent, err := v.client.Recent(ctx, string(post.Place))
	if _, retry := backOff(err, 0); retry {
		return "", err
	}
	wanted := ui.Essence(m.Content, m.Embeds)
	for _, sent := range slices.Backward(recent) {
		if gamestore.Newer(sent.ID, post.After) && ui.Essence(sent.Content, sent.Embeds) == wanted && !v.accounted(post, sent.ID) {
			return sent.ID, nil
		}
	}
	return "", nil
}

// accounted reports whether a message is already that of a neighbouring entry, which may read the same.
func (v *visit) accounted(post gamestore.Post, message string) bool {
	const reach = gamestore.MaxPosts
	for entry := max(1, post.Entry-reach); post.Entry != 0 && entry <= min(post.Entry+reach, v.game.Latest.Number); entry++ {
		if receipt, _ := v.game.Receipt(entry); receipt.Message == message && entry != post.Entry {
			return true
		}
	}
	return false
}
