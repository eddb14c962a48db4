package dice

import "sync"

// Once reads and rolls notation, as [Parse] and [Expr.Roll] do, and lends show the reading in words,
// the label and the working. They are valid only until it returns, for the next roll reuses their
// memory. Allocating that would be most of a roll's cost.
func Once(text string, roll Roller, show func(reading []byte, label string, working []Line)) error {
	c := cups.Get().(*cup)
	defer cups.Put(c)
	c.expr.Label, c.expr.rolls, c.expr.first, c.expr.firstPool.count = "", 0, part{}, 0 // the rest is written over
	c.parser = parser{scanner: scanner{text: text}, expr: &c.expr}
	if err := c.parser.typedText(); err != nil {
		return err
	}
	c.hand.roll, c.hand.drawn, c.hand.spare = roll, 0, c.dice[:]
	result, err := c.expr.rollWith(&c.hand, c.lines[:0])
	if err == nil {
		c.hand.writer.reading(&c.expr)
		show(c.hand.writer.text, c.expr.Label, result.Working)
	}
	return err
}

// A cup is the memory that an everyday roll needs.
type cup struct {
	expr   Expr
	parser parser
	dice   [32]Die
	hand   hand
	lines  [3]Line
}

var cups = sync.Pool{New: func() any { return new(cup) }}
