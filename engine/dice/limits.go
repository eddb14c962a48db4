package dice

import "errors"

// The limits of one roll.
const (
	maxDice   = 1000 // rerolls and explosions included
	maxSides  = 1_000_000
	maxLength = 500 // characters, with the label
	maxDepth  = 20  // of brackets, and of macros within macros
	maxRolls  = 20  // in one reply, repeats included
	maxNotes  = 40  // subtotals in one reply

	maxNumber int64 = 1e15 // typed or worked out, either side of zero
)

// A roll that passes these is summarised, to fit a message.
const (
	maxShownDice  = 50
	maxShownInAll = 120 // dice, of several rolls
	maxShownPools = 6
	maxShownName  = 24  // characters of a note or label, in the working
	maxShownSum   = 120 // bytes
	maxReading    = 400 // bytes
)

// The limits of working out odds. Work is counted in steps, not timed, so that the same dice get
// the same answer on a busy machine. A step is about one multiplication and addition.
const (
	maxSteps  = 400_000_000
	maxTotals = 1 << 21
)

var (
	errLength   = errors.New("a roll has at most 500 characters, its label included. Shorten it")
	errExpanded = errors.New("a roll has at most 500 characters, with its macros written out. Use fewer or shorter macros")
	errRolls    = errors.New("one reply holds from 1 to 20 rolls, repeats included. Type a number within that, as in 6#4d6k3")
	errNotes    = errors.New("one reply gives at most 40 subtotals. Use fewer notes or fewer rolls")
	errDice     = errors.New("one roll throws at most 1,000 dice, rerolls and explosions included. Roll fewer")
	errOverflow = errors.New("that can work out to a number beyond ±10^15. Use smaller numbers")
	errZero     = errors.New("that can divide by zero. Divide by something that is never 0")
	errEffort   = errors.New("those odds would take over a second to work out. Try fewer or smaller dice")
)
