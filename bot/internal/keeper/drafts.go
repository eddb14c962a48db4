package keeper

import (
	"errors"

	"tribo/engine"
	"tribo/store"
)

// Bounds on a guild's drafts. Past one, the oldest go.
const (
	maxDrafts     = 100
	maxDraftBytes = 32 << 20
)

// PutDraft keeps what a preview's button will need and is too long for the button itself. It must
// name no user.
func (k *Keeper) PutDraft(guild, id string, data []byte) error {
	drafts, err := read(k, func(tx *store.Tx) ([]store.DraftInfo, error) { return tx.Drafts(guild) })
	if err != nil {
		return err
	}
	change, size := k.DB.Change(), len(data)
	for i := range drafts {
		draft := drafts[len(drafts)-1-i]
		if size += draft.Size; i+1 >= maxDrafts || size > maxDraftBytes {
			change.DeleteDraft(guild, draft.ID)
		}
	}
	change.PutDraft(guild, id, data)
	return change.Commit()
}

// Draft returns a draft, or refuses one that has been used or dropped.
func (k *Keeper) Draft(guild, id string) ([]byte, error) {
	data, err := read(k, func(tx *store.Tx) ([]byte, error) { return tx.Draft(guild, id) })
	if errors.Is(err, store.ErrNotFound) {
		err = engine.Refuse("That preview has been used, or is too old. Run the command again for a new one.")
	}
	return data, err
}

// UseDraft has the next Save drop a draft, so that its button works once.
func (c *Campaign) UseDraft(id string) {
	c.Write(func(change *store.Change) { change.DeleteDraft(c.ID.Guild, id) })
}
