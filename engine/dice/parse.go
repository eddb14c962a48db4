package dice

import (
	"strings"
	"unicode/utf8"
)

// Parse reads dice notation, such as "4d6kh3+2 strength". It refuses whatever it does not
// understand, and says where.
func Parse(text string) (*Expr, error) {
	if len(text) > maxLength && utf8.RuneCountInString(text) > maxLength {
		return nil, errLength
	}
	notation, label := splitLabel(text)
	e := &Expr{Label: label, notation: strings.TrimSpace(notation)}
	p := parser{scanner: scanner{text: text, end: len(notation)}, expr: e}
	e.root = p.sum()
	if p.here() < p.end {
		p.fail(p.at, p.stray())
	}
	if p.err != nil {
		return nil, p.err
	}
	return e, nil
}

// A parser descends this grammar:
//
//	sum     = product { ("+" | "-") product }
//	product = signed { ("*" | "/") signed }
//	signed  = { "+" | "-" } ( number | pool | "(" sum ")" )
type parser struct {
	scanner
	expr         *Expr
	depth, nodes int
}

func (p *parser) add(n node) *node {
	var room *node
	if p.nodes < len(p.expr.firstNodes) {
		room = &p.expr.firstNodes[p.nodes]
	} else {
		room = new(node)
	}
	p.nodes++
	*room = n
	return room
}

func (p *parser) sum() *node {
	n := p.product()
	for {
		switch {
		case p.accept('+'):
			n = p.add(node{op: plus, left: n, right: p.product()})
		case p.accept('-'):
			n = p.add(node{op: minus, left: n, right: p.product()})
		default:
			return n
		}
	}
}

func (p *parser) product() *node {
	n := p.signed()
	for {
		switch {
		case p.accept('*'):
			n = p.add(node{op: times, left: n, right: p.signed()})
		case p.accept('/'):
			n = p.add(node{op: over, left: n, right: p.signed()})
		default:
			return n
		}
	}
}

func (p *parser) signed() *node {
	start := p.here()
	switch {
	case p.accept('+'):
		return p.signed()
	case p.accept('-'):
		return p.add(node{op: negate, right: p.signed()})
	case p.accept('('):
		return p.bracketed(start)
	}
	number, numbered := p.number()
	if pool := p.pool(start, number, numbered); pool != nil {
		return p.add(node{pool: pool})
	}
	if !numbered {
		p.fail(p.here(), "dice or a number must come here. Type a roll such as 2d6+3, and any label after it")
	}
	return p.add(node{number: number})
}

func (p *parser) bracketed(start int) *node {
	if p.depth++; p.depth > maxDepth {
		p.fail(start, "brackets nest at most 20 deep. Take some out")
	}
	n := p.sum()
	n.bracketed = true
	p.depth--
	switch {
	case p.accept(')'):
	case p.here() < p.end:
		p.fail(p.at, p.stray())
	default:
		p.fail(start, "this bracket is never closed. Add a )")
	}
	return n
}

// stray says what is wrong with what stands after a whole term.
func (p *parser) stray() string {
	switch p.peek() {
	case ')':
		return "this bracket was never opened. Take it out"
	case '<', '>', '=', '≥', '≤':
		return "a condition goes straight after its dice, as in 10d10>=8"
	}
	return "that is not dice notation here. Join terms with +, −, × or /, or put # before a label"
}
