// Package dice throws dice, reads dice notation and works out exact odds.
package dice

import (
	"crypto/rand"
	"math/bits"
	"sync"
)

// A Roller returns one face from low to high, both included.
type Roller func(low, high int) int

// Fair is the Roller of real play: crypto/rand, without bias. It takes just enough bits to hold a
// face, and tries again when they pass the highest.
func Fair(low, high int) int {
	if high < low {
		panic("dice: a die with no faces")
	}
	most := uint64(high - low)
	entropy.Lock()
	defer entropy.Unlock()
	for {
		if n := entropy.take(bits.Len64(most)); n <= most {
			return low + int(n)
		}
	}
}

var entropy reservoir

// A reservoir reads crypto/rand ahead, since a call for each die would be most of a roll's cost.
type reservoir struct {
	sync.Mutex
	buffer [256]byte
	left   int
}

// take returns a number of so many random bits.
func (r *reservoir) take(width int) (n uint64) {
	for have := 0; have < width; have += 8 {
		if r.left == 0 {
			r.left, _ = rand.Read(r.buffer[:]) // documented never to fail
		}
		r.left--
		n = n<<8 | uint64(r.buffer[r.left])
	}
	return n & (1<<width - 1)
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
