package gamestore

import (
	"strconv"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestEachGuildHasALockOfItsOwn(t *testing.T) {
	var s Store
	unlock := s.Lock("busy")
	for guild := range 10_000 {
		s.Lock(strconv.Itoa(guild))()
	}
	var waiting sync.WaitGroup
	turns := 0
	for range 100 {
		waiting.Go(func() {
			defer s.Lock("busy")()
			turns++
		})
	}
	assert.Zero(t, turns)
	unlock()
	waiting.Wait()
	assert.Equal(t, 100, turns)
	assert.Empty(t, s.locks.inUse, "a lock that nobody wants takes no memory")
}
