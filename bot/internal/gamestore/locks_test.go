package gamestore

import (
	"strconv"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"

	"tribo/store"
)

func TestEachGameHasALockOfItsOwn(t *testing.T) {
	var s Store
	busy := store.GameID{Guild: "1", Game: "busy"}
	unlock := s.Lock(busy)
	for n := range 10_000 {
		s.Lock(store.GameID{Guild: busy.Guild, Game: strconv.Itoa(n)})()
		s.LockGuild("another " + strconv.Itoa(n))()
	}
	var waiting sync.WaitGroup
	turns := 0
	for range 50 {
		waiting.Go(func() {
			defer s.Lock(busy)()
			turns++
		})
		waiting.Go(func() {
			defer s.LockGuild(busy.Guild)()
			turns++
		})
	}
	assert.Zero(t, turns)
	unlock()
	waiting.Wait()
	assert.Equal(t, 100, turns)
	assert.Empty(t, s.guildLocks.inUse, "a lock that nobody wants takes no memory")
	assert.Empty(t, s.gameLocks.inUse)
}
