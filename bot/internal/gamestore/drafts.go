package gamestore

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

// PutDraft keeps what a preview's button will need and is too long for the button itself.
func (s *Store) PutDraft(guild, id string, data []byte) error {
	drafts, err := s.drafts(guild)
	if err != nil {
		return err
	}
	change, size := s.DB.Change(), len(data)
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
func (s *Store) Draft(guild, id string) ([]byte, error) {
	data, err := read(s, func(tx *store.Tx) ([]byte, error) { return tx.Draft(guild, id) })
	if errors.Is(err, store.ErrNotFound) {
		err = engine.Refuse("That preview has been used, or is too old. Run the command again for a new one.")
	}
	return data, err
}

// UseDraft has the next Save drop a draft, so that its button works once.
func (c *Campaign) UseDraft(id string) {
	c.Write(func(change *store.Change) { change.DeleteDraft(c.ID.Guild, id) })
}

// DraftID names a draft that no other game can use, and that is erased with this one.
func (c *Campaign) DraftID(id string) string { return c.ID.Game + "-" + id }

func (s *Store) drafts(guild string) ([]store.DraftInfo, error) {
	return read(s, func(tx *store.Tx) ([]store.DraftInfo, error) { return tx.Drafts(guild) })
}

// DropDrafts drops the drafts of every guild that match, and any that is damaged.
func (s *Store) DropDrafts(match func(data []byte) bool) error {
	guilds, err := read(s, (*store.Tx).Guilds)
	change := s.DB.Change()
	for _, guild := range guilds {
		drafts, _ := s.drafts(guild) // a damaged guild must stop no other
		for _, draft := range drafts {
			if data, err := s.Draft(guild, draft.ID); err != nil || match(data) {
				change.DeleteDraft(guild, draft.ID)
			}
		}
	}
	return errors.Join(err, change.Commit())
}
