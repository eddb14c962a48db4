package dice

import "errors"

// The limits of one roll.
const (
	maxDice   = 1000 // rerolls and explosions included
	maxSides  = 1_000_000
	maxLength = 500 // characters, with the label
	maxDepth  = 20  // of brackets

	maxNumber int64 = 1e15 // typed or worked out, either side of zero
)

// A roll that passes these is summarised, to fit a message.
const (
	maxShownDice  = 50
	maxShownPools = 6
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
	errDice     = errors.New("one roll throws at most 1,000 dice, rerolls and explosions included. Roll fewer")
	errOverflow = errors.New("that can work out to a number beyond ±10^15. Use smaller numbers")
	errZero     = errors.New("that can divide by zero. Divide by something that is never 0")
	errEffort   = errors.New("those odds would take over a second to work out. Try fewer or smaller dice")
)
