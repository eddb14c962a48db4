package static

import (
	"slices"

	"tribo/engine"
)

// decide makes a proposal the operation. It invests the bids on it, releases the rest, and clears
// the other proposals.
func (c *Cohort) decide(p *engine.Play, proposal Proposal) {
	p.Title("The cohort chooses " + proposal.Letter)
	p.Say("The goal").Quoting(proposal.Goal)
	p.Say("The plan").Quoting(proposal.Plan)
	op := &Operation{Proposal: proposal, Investments: map[engine.CharacterID]int{}, Investing: openFloor(p)}
	if b := c.Bidding; b != nil {
		for _, who := range p.Members() {
			op.invest(p, who.ID, b.Total(p.Game, proposal.ID, who.ID), "winning bid")
		}
		b.release(p, func(bid, *engine.Hold) bool { return true })
	}
	for _, cleared := range c.Proposals {
		p.Amend(cleared.Entry)
	}
	for _, member := range c.Members {
		member.Agrees = 0
	}
	c.Operation, c.Bidding, c.Proposals, c.Lettered = op, nil, nil, 0
}

func (op *Operation) invest(p *engine.Play, id engine.CharacterID, n int, reason string) {
	if n > 0 {
		op.Investments[id] += n
		p.Transfer(staticOf(id), pool, n, reason)
	}
}

// Investors lists those who have invested, in order of joining.
func (op *Operation) Investors() []engine.CharacterID {
	ids := make([]engine.CharacterID, 0, len(op.Investments))
	for id := range op.Investments {
		ids = append(ids, id)
	}
	slices.Sort(ids)
	return ids
}

func (op *Operation) topInvestors() []engine.CharacterID {
	return best(op.Investors(), func(id engine.CharacterID) int { return op.Investments[id] })
}

// Mutinous reports whether dissenters outnumber investors.
func (op *Operation) Mutinous() bool { return len(op.Dissenters) > len(op.Investments) }

func (op *Operation) window() engine.Window {
	return engine.Window{Kind: InvestingWindow, Name: "Investing", Default: "silence counts as a pass"}
}

func (op *Operation) able(g *engine.Game, id engine.CharacterID) bool {
	return op.Role(id) != Dissenting && op.concerned(g, id)
}

// concerned leaves out an investor with nothing more to invest.
func (op *Operation) concerned(g *engine.Game, id engine.CharacterID) bool {
	return op.Investments[id] == 0 || g.Free(staticOf(id)) > 0
}

// Invest puts Static into the Operation Pool.
type Invest struct {
	engine.ByPlayer
	Amount int `json:"amount"`
}

// Apply implements [engine.Move].
func (m Invest) Apply(p *engine.Play) error {
	floor, err := takeFloor(p, StepInvesting)
	if err != nil {
		return err
	}
	op, id := Of(p.Game).Operation, p.Actor.ID
	if op.Role(id) == Dissenting {
		return engine.Refuse("%s has dissented, so cannot invest. A GM can /gm undo a mistake.", p.Actor)
	}
	if err := amount(m.Amount); err != nil {
		return err
	}
	if err := p.Afford(staticOf(id), m.Amount); err != nil {
		return err
	}
	tops := op.topInvestors()
	op.invest(p, id, m.Amount, "invested")
	for _, top := range tops {
		if op.Investments[top] <= op.Investments[id] {
			floor.forget(top)
		}
	}
	floor.acted(p, id)
	if total := op.Investments[id]; total > m.Amount {
		p.Say("%s invests %d more, %d in all", p.Actor, m.Amount, total)
	} else {
		p.Say("%s invests %d", p.Actor, m.Amount)
	}
	return nil
}

// Dissent objects to the operation.
type Dissent struct {
	engine.ByPlayer
	// Touchstone waives the cost, because the plan bears on one of theirs.
	Touchstone bool `json:"touchstone,omitempty"`
}

// Apply implements [engine.Move].
func (m Dissent) Apply(p *engine.Play) error {
	floor, err := takeFloor(p, StepInvesting)
	if err != nil {
		return err
	}
	op, id := Of(p.Game).Operation, p.Actor.ID
	switch {
	case op.Investments[id] > 0:
		return engine.Refuse("%s has invested, and a winning bid counts, so cannot dissent. Use /op invest or /op pass.", p.Actor)
	case op.Role(id) == Dissenting:
		return engine.Refuse("%s has already dissented. Nothing more is needed.", p.Actor)
	case m.Touchstone:
		p.Say("%s dissents for a Touchstone's sake, which is free", p.Actor)
	case p.Free(staticOf(id)) == 0:
		return engine.Refuse("Dissent costs 1 Static, and %s has none free. If the plan bears on a Touchstone, add touchstone:True.", p.Actor)
	default:
		p.Say("%s dissents", p.Actor)
		p.Discharge(staticOf(id), 1, "dissent")
	}
	p.Final("an operation's pool")
	op.Dissenters = append(op.Dissenters, id)
	floor.acted(p, id)
	return nil
}

// staveOffMutiny gives the silent half a window more, once, when the deadline would bring a mutiny.
func (op *Operation) staveOffMutiny(p *engine.Play, w *engine.Window) bool {
	f := op.Investing
	if f.inTurns() || f.Extended || !op.Mutinous() {
		return false
	}
	f.Extended = true
	p.Postpone(w, w.Length/2)
	p.Recall(w)
	p.Say("As things stand this is a mutiny, so investing gets half a window more")
	return true
}

// closeInvesting names the leader, and brings a mutiny or sets the operation underway.
func (c *Cohort) closeInvesting(p *engine.Play) {
	op := c.Operation
	op.Investing = nil
	p.Final("an operation's pool")
	tops := op.topInvestors()
	for len(tops) > 1 {
		p.Say("%s roll for the lead", p.Names(tops))
		tops = best(tops, func(id engine.CharacterID) int { return socialRoll(p, id) })
	}
	if len(tops) == 1 {
		op.Leader = tops[0]
	}
	if op.Mutinous() {
		c.finish(p, Mutiny)
		return
	}
	p.Title("Operation " + op.Letter + " is underway")
	if op.Leader == 0 {
		p.Say("Nobody invested, so the GM does the leader's part")
	} else {
		p.Say("Leader: %s", p.Character(op.Leader))
	}
	if invested := without(op.Investors(), op.Leader); len(invested) > 0 {
		p.Say("Invested: %s", p.Names(invested))
	}
	if len(op.Dissenters) > 0 {
		p.Say("Dissenting: %s", p.Names(op.Dissenters))
	}
	p.Earn(pool, len(op.Dissenters), "dissenters")
	if !p.Moved(pool) {
		p.Say("The Operation Pool holds %d", p.Balance(pool))
	}
}
