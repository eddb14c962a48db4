package store

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"time"
)

// atOnce is the due time of a game whose own was lost. The bot attends to it, and so sets it again.
var atOnce = encodeTime(time.Unix(0, 0))

// needsMending reports whether mend has anything to do.
func (s *survey) needsMending() bool { return len(s.disposable) > 0 || len(s.spoilt) > 0 }

// mend clears away the damage that costs no game anything, and rebuilds what was lost with it.
func (s *survey) mend(tx *Tx, o Options) error {
	for _, b := range s.disposable {
		if s.fenced.bar(b) == nil {
			if err := b.discard(tx.bolt); err != nil {
				return err
			}
		}
	}
	for _, record := range s.spoilt {
		if s.fenced.bar(record.bucket) == nil {
			if err := record.bucket.remove(tx.bolt, record.key); err != nil {
				return err
			}
		}
	}
	return s.rebuildIndexes(tx, o)
}

func (s *survey) rebuildIndexes(tx *Tx, o Options) error {
	for _, guild := range slices.Sorted(maps.Keys(s.relink)) {
		games, _ := tx.Games(guild) // none, if the guild is fenced off
		if err := tx.relink(games, o); err != nil {
			return err
		}
	}
	if s.reindex {
		return tx.reindex()
	}
	return nil
}

// relink gives games back the channels that [Options.Channels] names, unless another game has them.
func (tx *Tx) relink(games []GameID, o Options) error {
	if o.Channels == nil {
		return nil
	}
	for _, id := range games {
		game, _ := gameBucket(id)
		channels, _ := o.Channels(tx, id) // a damaged game must stop no other
		for _, channel := range channels {
			if _, err := tx.GameAt(id.Guild, channel); err == nil {
				continue
			}
			if err := tx.codec.link(game, channel).put(tx.bolt); err != nil {
				return err
			}
		}
	}
	return nil
}

// allGames lists the games of every guild that is not fenced off.
func (tx *Tx) allGames() (all []GameID) {
	for _, guild := range (bucket{}).ids(tx.bolt) {
		games, _ := tx.Games(guild)
		all = append(all, games...)
	}
	return all
}

// reindex rebuilds the file's indexes from the games' own records. Those do not say whether a game
// owes a post, so every game is taken to.
func (tx *Tx) reindex() error {
	var due, owing, watching []string
	for _, id := range tx.allGames() {
		game, _ := gameBucket(id)
		if tx.file.bar(game) != nil {
			continue
		}
		owing = append(owing, game.row())
		if game.get(tx.bolt, watchingKey) != nil {
			watching = append(watching, game.row())
		}
		switch at, err := tx.readSized(game, dueKey, timeSize); {
		case err == nil:
			due = append(due, at+game.row())
		case !errors.Is(err, ErrNotFound):
			due = append(due, atOnce+game.row())
		}
	}
	return cmp.Or(
		dueBucket.drop(tx.bolt), tx.putRows(dueBucket, due),
		owingBucket.drop(tx.bolt), tx.putRows(owingBucket, owing),
		watchingBucket.drop(tx.bolt), tx.putRows(watchingBucket, watching),
		tx.indexUsers(),
	)
}
