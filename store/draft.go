package store

import (
	"cmp"
	"slices"

	bolt "go.etcd.io/bbolt"
)

// DraftInfo describes a draft: a preview that awaits a click.
type DraftInfo struct {
	ID   string
	Size int // in bytes
}

// Draft returns a draft's data.
func (tx *Tx) Draft(guild, id string) ([]byte, error) {
	b, err := guildBucket(guild)
	if err != nil {
		return nil, err
	}
	return tx.read(b.child(draftsName).child(id), dataKey)
}

// Drafts lists a guild's drafts, oldest first, without reading their data.
func (tx *Tx) Drafts(guild string) ([]DraftInfo, error) {
	b, err := tx.guild(guild)
	if err != nil {
		return nil, err
	}
	return guarded(func() (drafts []DraftInfo, _ error) {
		order := map[string]string{}
		for _, id := range b.child(draftsName).keys(tx.bolt) {
			draft := b.child(draftsName).child(id)
			// A draft whose order is damaged sorts first, and so is the first to be dropped.
			order[id], _ = tx.readSized(draft, orderKey, numberSize)
			drafts = append(drafts, DraftInfo{id, max(0, len(draft.get(tx.bolt, dataKey))-tx.codec.overhead())})
		}
		slices.SortFunc(drafts, func(a, b DraftInfo) int { return cmp.Compare(order[a.ID], order[b.ID]) })
		return drafts, nil
	})
}

// DraftUsers returns what [Change.SetDraftUsers] recorded, or ErrNotFound.
func (tx *Tx) DraftUsers(guild, id string) ([]string, error) {
	b, err := guildBucket(guild)
	if err != nil {
		return nil, err
	}
	list, err := tx.read(b.child(draftsName).child(id), usersKey)
	return decodeUsers(list), err
}

// SetDraftUsers records whose ids a draft holds, so that finding them takes no reading of it.
func (c *Change) SetDraftUsers(guild, id string, users []string) {
	c.add(c.wrap(c.guild(guild).child(draftsName).child(id), usersKey, encodeUsers(users)).put)
}

// PutDraft saves a draft as the guild's newest.
func (c *Change) PutDraft(guild, id string, data []byte) {
	// Each has a bucket of its own, or saving one would rewrite the megabytes of its neighbours.
	drafts := c.guild(guild).child(draftsName)
	c.add(c.wrap(drafts.child(id), dataKey, data).put)
	c.add(func(tx *bolt.Tx) error {
		order, err := drafts.find(tx).NextSequence()
		if err != nil {
			return err
		}
		return c.db.codec.wrap(drafts.child(id), orderKey, []byte(encodeNumber(order))).put(tx)
	})
}

// DeleteDraft drops a draft.
func (c *Change) DeleteDraft(guild, id string) {
	b := c.guild(guild)
	c.add(b.child(draftsName).child(id).drop)
	c.add(func(tx *bolt.Tx) error { return dropIfEmpty(tx, b) })
}
