// Package dice throws dice, reads dice notation and works out exact odds.
package dice

import (
	crypto "crypto/rand"
	"encoding/binary"
	"math/rand/v2"
	"sync"
)

// A Roller returns one face from low to high, both included.
type Roller func(low, high int) int

// Fair is the Roller of real play: crypto/rand, without bias.
func Fair(low, high int) int { return low + fair.IntN(high-low+1) }

var fair = rand.New(new(cryptoSource))

// cryptoSource reads ahead, since a system call for each die would be most of a roll's cost.
type cryptoSource struct {
	mu     sync.Mutex
	buffer [1024]byte
	left   int
}

func (s *cryptoSource) Uint64() uint64 {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.left == 0 {
		s.left, _ = crypto.Read(s.buffer[:]) // documented never to fail
	}
	s.left -= 8
	return binary.LittleEndian.Uint64(s.buffer[s.left:])
}

// A Die is a thrown die, with what a reader needs to follow the working.
type Die struct {
	Face int `json:"face"`
	// Sides is set only where a pool mixes sizes, and is then shown.
	Sides int `json:"sides,omitempty"`
	// Hit marks a die that counts: a success, or one of those kept from a pool.
	Hit bool `json:"hit,omitempty"`
	// Dropped marks a die that was set aside.
	Dropped bool `json:"dropped,omitempty"`
	// Rerolled marks a die that another has replaced.
	Rerolled bool `json:"rerolled,omitempty"`
	// Added marks a die that another die's face brought in.
	Added bool `json:"added,omitempty"`
}
