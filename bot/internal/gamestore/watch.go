package gamestore

import (
	"slices"
	"sync"

	"tribo/engine"
	"tribo/store"
)

// maxStrange bounds the places that a watch remembers as none of its game's.
const maxStrange = 100

// A watchlist knows whose posts matter, so that all others are dropped without a look at the disk.
type watchlist struct {
	loaded sync.Once

	mu      sync.RWMutex
	watches map[poster][]*watch
	posters map[store.GameID][]poster
}

type poster struct {
	guild string
	user  engine.User
}

type watch struct {
	game store.GameID
	// place is empty for any of the game's. Strange are those that have turned out not to be.
	place   engine.Place
	strange []engine.Place
}

func (w *watchlist) set(id store.GameID, watches []engine.Watch) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.watches == nil {
		w.watches, w.posters = map[poster][]*watch{}, map[store.GameID][]poster{}
	}
	for _, who := range w.posters[id] {
		w.watches[who] = slices.DeleteFunc(w.watches[who], func(old *watch) bool { return old.game == id })
		if len(w.watches[who]) == 0 {
			delete(w.watches, who)
		}
	}
	delete(w.posters, id)
	for _, wanted := range watches {
		who := poster{id.Guild, wanted.User}
		w.watches[who] = append(w.watches[who], &watch{game: id, place: wanted.Place})
		w.posters[id] = append(w.posters[id], who)
	}
}

// watching returns the list, which is filled from the store's index when it is first needed.
func (s *Store) watching() *watchlist {
	s.watch.loaded.Do(func() {
		ids, _ := read(s, (*store.Tx).Watching) // a game that is missed here is listed at its next move
		for _, id := range ids {
			if c, err := s.Load(id); err == nil {
				s.watch.set(id, c.Watches())
			}
		}
	})
	return &s.watch
}

// Watchers lists the games to which a user's post in a place may matter.
func (s *Store) Watchers(guild string, u engine.User, place engine.Place) (games []store.GameID) {
	w := s.watching()
	w.mu.RLock()
	defer w.mu.RUnlock()
	for _, one := range w.watches[poster{guild, u}] {
		matters := one.place == place || one.place == "" && !slices.Contains(one.strange, place)
		if matters && !slices.Contains(games, one.game) {
			games = append(games, one.game)
		}
	}
	return games
}

// Disregard has a game pass over a user's posts in a place that is none of its own.
func (s *Store) Disregard(id store.GameID, u engine.User, place engine.Place) {
	w := s.watching()
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, one := range w.watches[poster{id.Guild, u}] {
		if one.game == id {
			one.strange = newest(append(one.strange, place), maxStrange)
		}
	}
}
