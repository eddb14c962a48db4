package gamestore

import "sync"

// guildLocks has a lock for each guild that someone holds or waits for. Its zero value is ready.
type guildLocks struct {
	mu    sync.Mutex
	inUse map[string]*guildLock
}

type guildLock struct {
	sync.Mutex
	wanted int
}

// Lock must be held from loading any of a guild's games to saving it. Reading needs none.
func (s *Store) Lock(guild string) (unlock func()) {
	lock := s.locks.want(guild)
	lock.Lock()
	return func() {
		lock.Unlock()
		s.locks.release(guild, lock)
	}
}

func (l *guildLocks) want(guild string) *guildLock {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.inUse == nil {
		l.inUse = map[string]*guildLock{}
	}
	if l.inUse[guild] == nil {
		l.inUse[guild] = new(guildLock)
	}
	l.inUse[guild].wanted++
	return l.inUse[guild]
}

func (l *guildLocks) release(guild string, lock *guildLock) {
	l.mu.Lock()
	defer l.mu.Unlock()
	lock.wanted--
	if lock.wanted == 0 {
		delete(l.inUse, guild)
	}
}
