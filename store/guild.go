package store

import (
	"time"

	bolt "go.etcd.io/bbolt"
)

// Guilds lists the guilds that have a game or a draft.
func (tx *Tx) Guilds() ([]string, error) {
	return guarded(func() ([]string, error) { return bucket{}.ids(tx.bolt), nil })
}

// GameAt returns the game that a channel is linked to, or ErrNotFound.
func (tx *Tx) GameAt(guild, channel string) (GameID, error) {
	b, err := guildBucket(guild)
	if err != nil {
		return GameID{}, err
	}
	game, err := tx.readSized(b.child(linksName), channel, numberSize)
	if err != nil {
		return GameID{}, err
	}
	return GameID{guild, decodeID(game)}, nil
}

// Link makes a channel part of a game. If it belongs to another, the change fails with ErrLinked,
// so of two games created in one channel at once, only one is saved.
func (c *Change) Link(id GameID, channel string) {
	game := c.existingGame(id)
	link := c.wrap(game[:1].child(linksName), channel, []byte(game[1][len(idPrefix):]))
	c.add(func(btx *bolt.Tx) error {
		tx := c.db.tx(btx)
		if linked, err := tx.GameAt(id.Guild, channel); err == nil && linked != id {
			return ErrLinked
		}
		return link.put(btx)
	})
}

// Unlink takes a channel out of its game.
func (c *Change) Unlink(guild, channel string) {
	c.remove(c.guild(guild).child(linksName), channel)
}

// DeleteGuild erases a guild's games, links, drafts, index rows and record of removal.
func (c *Change) DeleteGuild(guild string) {
	b := c.guild(guild)
	c.add(func(btx *bolt.Tx) error {
		tx := c.db.tx(btx)
		for _, name := range b.keys(btx) {
			if _, isGame := idOf(name); isGame {
				if err := tx.unindex(b.child(name)); err != nil {
					return err
				}
			}
		}
		return b.drop(btx)
	})
	c.SetRemoved(guild, time.Time{})
}

// dropIfEmpty forgets a guild whose last game and draft are gone.
func dropIfEmpty(tx *bolt.Tx, guild bucket) error {
	if len(guild.ids(tx)) > 0 || len(guild.child(draftsName).keys(tx)) > 0 {
		return nil
	}
	return guild.drop(tx)
}

// A Removal records when a guild removed the bot.
type Removal struct {
	Guild string
	At    time.Time
}

// Removed lists the guilds that have removed the bot. It leaves out a damaged row, which must never
// get a guild erased.
func (tx *Tx) Removed() ([]Removal, error) {
	return guarded(func() (removals []Removal, _ error) {
		for _, key := range removedBucket.keys(tx.bolt) {
			if at, err := tx.readSized(removedBucket, key, timeSize); err == nil {
				removals = append(removals, Removal{decodeID(key), decodeTime(at)})
			}
		}
		return removals, nil
	})
}

// SetRemoved records when a guild removed the bot. The zero time clears the record.
func (c *Change) SetRemoved(guild string, at time.Time) {
	key := c.guild(guild)[0][len(idPrefix):]
	if at.IsZero() {
		c.remove(removedBucket, key)
		return
	}
	c.add(c.wrap(removedBucket, key, []byte(encodeTime(at))).put)
}
