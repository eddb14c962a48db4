package gamestore

import (
	"sync"

	"tribo/store"
)

// Lock must be held from loading a game to saving it. Reading needs none.
func (s *Store) Lock(id store.GameID) (unlock func()) {
	leaveGuild := s.guildLocks.hold(id.Guild, (*sync.RWMutex).RLocker)
	leaveGame := s.gameLocks.hold(id, alone)
	return func() {
		leaveGame()
		leaveGuild()
	}
}

// LockGuild holds the locks of all of a guild's games, those to come too. It is for a move that
// adds or erases a game, or gives one a channel.
func (s *Store) LockGuild(guild string) (unlock func()) { return s.guildLocks.hold(guild, alone) }

func alone(lock *sync.RWMutex) sync.Locker { return lock }

// locks has a lock for each key that someone holds or waits for. Its zero value is ready.
type locks[Key comparable] struct {
	mu    sync.Mutex
	inUse map[Key]*wantedLock
}

type wantedLock struct {
	sync.RWMutex
	wanted int
}

func (l *locks[Key]) hold(key Key, side func(*sync.RWMutex) sync.Locker) (unlock func()) {
	lock := l.want(key)
	held := side(&lock.RWMutex)
	held.Lock()
	return func() {
		held.Unlock()
		l.release(key, lock)
	}
}

func (l *locks[Key]) want(key Key) *wantedLock {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.inUse == nil {
		l.inUse = map[Key]*wantedLock{}
	}
	if l.inUse[key] == nil {
		l.inUse[key] = new(wantedLock)
	}
	l.inUse[key].wanted++
	return l.inUse[key]
}

func (l *locks[Key]) release(key Key, lock *wantedLock) {
	l.mu.Lock()
	defer l.mu.Unlock()
	lock.wanted--
	if lock.wanted == 0 {
		delete(l.inUse, key)
	}
}
