package dice

import "strings"

// pool reads what follows a count, or stands without one. It returns nil if that is not dice.
func (p *parser) pool(start int, number int64, numbered bool) *pool {
	count := int(min(number, maxDice+1))
	var dice pool
	switch {
	case !numbered && p.word("chance"):
		dice = CoD{}.pool()
	case p.word("cod"):
		if !numbered {
			p.fail(start, "say how many dice, as in 5cod")
		}
		dice = p.cod(count).pool()
	case p.accept('d'):
		if !numbered {
			count = 1
		}
		if count == 0 {
			p.fail(start, "roll at least one die")
		}
		dice = pool{count: count, faces: p.faces()}
		for p.rule(&dice) {
		}
	default:
		return nil
	}
	if p.expr.dice += dice.count; p.expr.dice > maxDice {
		p.fail(start, errDice.Error())
	}
	dice.notation = strings.TrimSpace(p.text[start:p.at])
	room := &p.expr.firstPool
	if p.expr.pools++; p.expr.pools > 1 {
		room = new(pool)
	}
	*room = dice
	return room
}

func (p *parser) cod(count int) CoD {
	c := CoD{Dice: count, Again: codSides, Rote: p.accept('r')}
	start := p.here()
	if again, ok := p.number(); ok {
		if again < codTarget || again > codSides {
			p.fail(start, "dice are added on 10, 9 or 8, as in 5cod9")
		}
		c.Again = int(again)
	}
	c.Rote = c.Rote || p.accept('r')
	return c
}

func (p *parser) faces() span {
	switch {
	case p.accept('%'):
		return span{1, 100}
	case p.accept('f'):
		return fudge
	}
	start := p.here()
	sides, _ := p.number()
	if sides < 1 || sides > maxSides {
		p.fail(start, "a die has from 1 to 1,000,000 sides, as in d20, or is d% or dF")
	}
	return span{1, int(sides)}
}

// rule reads one of a pool's rules, and reports whether one came next.
func (p *parser) rule(dice *pool) bool {
	start := p.here()
	var repeated bool
	switch p.peek() {
	case 'k', 'd':
		repeated = dice.pick.count > 0
		dice.pick = p.pick(dice.count)
	case 'r':
		repeated = dice.reroll.given
		p.reroll(dice)
	case '!':
		repeated = dice.explode.given
		p.explode(dice)
	case '<', '>', '=', '≥', '≤':
		repeated = dice.success.given
		dice.success = p.condition()
	default:
		return false
	}
	if repeated {
		p.fail(start, "these dice already have a rule of that kind. Give it once")
	}
	return true
}

func (p *parser) pick(of int) pick {
	start := p.at
	var k pick
	switch {
	case p.word("kl"):
		k.keep = true
	case p.word("kh"), p.word("k"):
		k.keep, k.highest = true, true
	case p.word("dh"):
		k.highest = true
	case !p.word("dl"):
		p.fail(start, "drop dice with dl or dh, as in 4d6dl1, or add more with +")
	}
	count, given := p.number()
	if !given {
		count = 1
	}
	if count < 1 || count > int64(of) || count == int64(of) && !k.keep {
		p.fail(start, "keep or drop at least one of the dice rolled, and leave at least one, as in 4d6kh3")
	}
	k.count = int(count)
	return k
}

func (p *parser) reroll(dice *pool) {
	start := p.at
	if dice.once = p.word("ro"); !dice.once {
		p.skip()
	}
	switch dice.reroll = p.condition(); {
	case !dice.reroll.given:
		p.fail(start, "say which faces to reroll, as in 2d6ro1 or 2d6r<3")
	case !dice.once && dice.reroll.share(dice.faces) == 1:
		p.fail(start, "every face would be rerolled, without end. Leave one that stands")
	}
}

func (p *parser) explode(dice *pool) {
	start := p.at
	p.skip()
	if dice.explode = p.condition(); !dice.explode.given {
		dice.explode = exactly(int64(dice.faces.high))
	}
	if dice.explode.share(dice.faces) == 1 {
		p.fail(start, "every face would explode, without end. Leave one that does not")
	}
}

// condition reads a comparison or a bare face, if one comes next.
func (p *parser) condition() condition {
	switch {
	case p.accept('≥'):
		return atLeast(p.face())
	case p.accept('≤'):
		return atMost(p.face())
	case p.accept('>'):
		if p.accept('=') {
			return atLeast(p.face())
		}
		return atLeast(p.face() + 1)
	case p.accept('<'):
		if p.accept('=') {
			return atMost(p.face())
		}
		return atMost(p.face() - 1)
	case p.accept('='), isDigit(p.peek()):
		return exactly(p.face())
	}
	return condition{}
}

// face reads the number of a comparison, which for Fudge dice may be negative.
func (p *parser) face() int64 {
	negative := p.accept('-')
	n, ok := p.number()
	if !ok {
		p.fail(p.at, "a face must come here, as in 10d10>=8")
	}
	if negative {
		return -n
	}
	return n
}
