// Package dice throws dice, reads dice notation and works out exact odds.
package dice

import (
	"crypto/rand"
	"encoding/binary"
	"math/bits"
	"sync"
)

// A Roller returns one face from low to high, both included.
type Roller func(low, high int) int

// Fair is the Roller of real play: crypto/rand, without bias. It scales random bits to the
// faces, and tries again on the few values that would favour some (Lemire's method).
func Fair(low, high int) int {
	if high < low {
		panic("dice: a die with no faces")
	}
	faces := uint64(high-low) + 1
	width := 64
	if faces-1 < 1<<5 {
		width = 8 // enough for everyday dice that a second try is rare
	}
	for {
		n := entropy.take(width)
		if faces == 0 { // every int
			return int(n)
		}
		if face, fair := scale(n, width, faces); fair {
			return low + int(face)
		}
	}
}

// scale turns the top bits of a number into one of so many faces, counted from 0. Each face is fair
// for equally many numbers.
func scale(n uint64, width int, faces uint64) (face uint64, fair bool) {
	face, rest := bits.Mul64(n, faces)
	rest >>= 64 - width
	return face, rest >= faces || rest >= (1<<width-faces)%faces
}

var entropy reservoir

// A reservoir reads crypto/rand ahead, since a call for each die would be most of a roll's cost.
type reservoir struct {
	sync.Mutex
	buffer [2048]byte
	left   int
}

// take returns so many random bits, at the top of a number. The width is whole bytes.
func (r *reservoir) take(width int) uint64 {
	r.Lock()
	if r.left < 8 {
		r.left, _ = rand.Read(r.buffer[:]) // documented never to fail
	}
	n := binary.LittleEndian.Uint64(r.buffer[r.left-8:])
	r.left -= width / 8
	r.Unlock()
	return n >> (64 - width) << (64 - width)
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
