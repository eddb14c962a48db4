package keeper

import (
	"bytes"
	"errors"
	"iter"
	"strings"
	"time"

	"tribo/engine"
	"tribo/store"
)

// LoadWhole returns a game with the states that its undo can restore. It takes the guild's lock for
// a moment, since a move drops the oldest of them.
func (k *Keeper) LoadWhole(id store.GameID) (*Campaign, [][]byte, error) {
	defer k.Lock(id.Guild)()
	c, err := k.Load(id)
	if err != nil {
		return nil, nil, err
	}
	checkpoints := make([][]byte, len(c.Undoable))
	for i, entry := range c.Undoable {
		if checkpoints[i], err = c.Before(entry); err != nil {
			return nil, nil, err
		}
	}
	return c, checkpoints, nil
}

// StoredEntries yields the JSON of every entry, the oldest first, without decoding it. An error is
// the last thing it yields.
func (c *Campaign) StoredEntries() iter.Seq2[[]byte, error] {
	const size = 1024 // a long read would stall writers
	return func(yield func([]byte, error) bool) {
		for r := (store.Range{}); ; {
			batch, err := read(c.keeper, func(tx *store.Tx) ([]store.Record, error) { return take(tx.Entries(c.ID, r), size) })
			if err != nil {
				yield(nil, err)
				return
			}
			for _, record := range batch {
				if record.Key > keyOf(c.Latest) || !yield(record.Data, nil) {
					return
				}
				r.From = record.Key + 1
			}
			if len(batch) < size {
				return
			}
		}
	}
}

// Delete erases a game, and the drafts whose id starts with [Campaign.DraftID]'s prefix.
func (c *Campaign) Delete() error {
	k := c.keeper
	drafts, err := k.drafts(c.ID.Guild)
	if err != nil {
		return err
	}
	change := k.DB.Change()
	for _, draft := range drafts {
		if strings.HasPrefix(draft.ID, c.DraftID("")) {
			change.DeleteDraft(c.ID.Guild, draft.ID)
		}
	}
	change.DeleteGame(c.ID)
	if err := change.Commit(); err != nil {
		return err
	}
	k.mu.Lock()
	defer k.mu.Unlock()
	delete(k.later, c.ID)
	return nil
}

// DraftID names a draft that no other game can use, and that is erased with this one.
func (c *Campaign) DraftID(id string) string { return c.ID.Game + "-" + id }

func (k *Keeper) drafts(guild string) ([]store.DraftInfo, error) {
	return read(k, func(tx *store.Tx) ([]store.DraftInfo, error) { return tx.Drafts(guild) })
}

// Knowing loads the games of every guild that know a user. It also counts those too damaged to tell.
func (k *Keeper) Knowing(u engine.User) (games []*Campaign, damaged int, err error) {
	guilds, err := read(k, (*store.Tx).Guilds)
	if err != nil {
		return nil, 0, err
	}
	for _, guild := range guilds {
		ids, err := k.Games(guild)
		if err != nil {
			damaged++
		}
		for _, id := range ids {
			switch c, err := k.loadKnowing(id, u); {
			case errors.Is(err, store.ErrNotFound):
			case err != nil:
				damaged++
			default:
				games = append(games, c)
			}
		}
	}
	return games, damaged, nil
}

// loadKnowing decodes a game only if its head holds the user's id, as few do.
func (k *Keeper) loadKnowing(id store.GameID, u engine.User) (*Campaign, error) {
	rawHead, err := read(k, func(tx *store.Tx) ([]byte, error) {
		rawHead, _, err := tx.Snapshot(id)
		return rawHead, err
	})
	if err != nil {
		return nil, err
	}
	if !bytes.Contains(rawHead, []byte(u)) {
		return nil, store.ErrNotFound
	}
	c, err := k.Load(id)
	if err == nil && c.Person(u) == 0 {
		return nil, store.ErrNotFound
	}
	return c, err
}

// DropDrafts drops the drafts of every guild that match, and any that is damaged.
func (k *Keeper) DropDrafts(match func(data []byte) bool) error {
	guilds, err := read(k, (*store.Tx).Guilds)
	change := k.DB.Change()
	for _, guild := range guilds {
		drafts, _ := k.drafts(guild) // a damaged guild must stop no other
		for _, draft := range drafts {
			if data, err := k.Draft(guild, draft.ID); err != nil || match(data) {
				change.DeleteDraft(guild, draft.ID)
			}
		}
	}
	return errors.Join(err, change.Commit())
}

// Wake has the bot's clock visit a saved game at once, which sends the posts that it owes. It is
// for a game other than the one that an interaction is answered in.
func (c *Campaign) Wake(now time.Time) error {
	change := c.keeper.DB.Change()
	change.SetDue(c.ID, now)
	return change.Commit()
}
