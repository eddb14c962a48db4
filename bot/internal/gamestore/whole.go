package gamestore

import (
	"bytes"
	"errors"
	"strings"
	"time"

	"tribo/engine"
	"tribo/store"
)

// LoadWhole returns a game with the states that its undo can restore. It takes the guild's lock for
// a moment, since a move drops the oldest of them.
func (s *Store) LoadWhole(id store.GameID) (*Campaign, [][]byte, error) {
	defer s.Lock(id.Guild)()
	c, err := s.Load(id)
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

// Delete erases a game, and the drafts whose id starts with [Campaign.DraftID]'s prefix.
func (c *Campaign) Delete() error {
	s := c.games
	drafts, err := s.drafts(c.ID.Guild)
	if err != nil {
		return err
	}
	change := s.DB.Change()
	for _, draft := range drafts {
		if strings.HasPrefix(draft.ID, c.DraftID("")) {
			change.DeleteDraft(c.ID.Guild, draft.ID)
		}
	}
	change.DeleteGame(c.ID)
	if err := change.Commit(); err != nil {
		return err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.later, c.ID)
	return nil
}

// Knowing loads the games of every guild that know a user. It also counts those too damaged to tell.
func (s *Store) Knowing(u engine.User) (games []*Campaign, damaged int, err error) {
	guilds, err := read(s, (*store.Tx).Guilds)
	if err != nil {
		return nil, 0, err
	}
	for _, guild := range guilds {
		ids, err := s.Games(guild)
		if err != nil {
			damaged++
		}
		for _, id := range ids {
			switch c, err := s.loadKnowing(id, u); {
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
func (s *Store) loadKnowing(id store.GameID, u engine.User) (*Campaign, error) {
	rawHead, err := read(s, func(tx *store.Tx) ([]byte, error) {
		rawHead, _, err := tx.Snapshot(id)
		return rawHead, err
	})
	if err != nil {
		return nil, err
	}
	if !bytes.Contains(rawHead, []byte(u)) {
		return nil, store.ErrNotFound
	}
	c, err := s.Load(id)
	if err == nil && c.Person(u) == 0 {
		return nil, store.ErrNotFound
	}
	return c, err
}

// Wake has the bot's clock visit a saved game at once, which sends the posts that it owes. It is
// for a game other than the one that an interaction is answered in.
func (c *Campaign) Wake(now time.Time) error {
	change := c.games.DB.Change()
	change.SetDue(c.ID, now)
	return change.Commit()
}
