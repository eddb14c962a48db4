package static

import (
	"fmt"
	"slices"

	"tribo/engine"
)

// An Offer is a bribe that awaits its answer.
type Offer struct {
	// ID is that of its window.
	ID      int                `json:"id"`
	From    engine.CharacterID `json:"from"`
	To      engine.CharacterID `json:"to"`
	Hold    int                `json:"hold"`
	Terms   string             `json:"terms"`
	Private bool               `json:"private,omitempty"`
}

// Readable reports whether a user may read the offer's terms.
func (o Offer) Readable(g *engine.Game, u engine.User) bool {
	return !o.Private || g.Privy(u, o.From, o.To)
}

// Offer finds an open offer, or refuses.
func (c *Cohort) Offer(id int) (Offer, error) {
	i := slices.IndexFunc(c.Offers, func(o Offer) bool { return o.ID == id })
	if i < 0 {
		return Offer{}, engine.Refuse("That offer is no longer open. /tribo shows those that are.")
	}
	return c.Offers[i], nil
}

// Bribe offers Static for something, and holds it until the offer is answered.
type Bribe struct {
	engine.ByPlayer
	To     engine.CharacterID `json:"to"`
	Amount int                `json:"amount"`
	For    string             `json:"for"`
	// Private keeps the terms to the two of them and the GM.
	Private bool `json:"private,omitempty"`
}

// Apply implements [engine.Move].
func (m Bribe) Apply(p *engine.Play) error {
	c, from := Of(p.Game), p.Actor
	to, err := p.Member(m.To)
	if err != nil {
		return err
	}
	if to == from {
		return engine.Refuse("%s cannot bribe themselves. Name another member.", from)
	}
	if len(c.offersBy(from.ID)) >= engine.MaxOffers {
		return engine.Refuse("A character has at most %d open offers. Withdraw one in /tribo first.", engine.MaxOffers)
	}
	if err := amount(m.Amount); err != nil {
		return err
	}
	hold, err := p.SetAside(staticOf(from.ID), m.Amount)
	if err != nil {
		return err
	}
	w := p.Open(engine.Window{
		Kind: OfferWindow, Name: fmt.Sprintf("%s's offer to %s", from, to), Default: "it expires",
		For: []engine.CharacterID{to.ID},
	})
	c.Offers = append(c.Offers, Offer{ID: w.ID, From: from.ID, To: to.ID, Hold: hold.ID, Terms: m.For, Private: m.Private})
	if m.Private {
		p.Say("%s offers %s %d Static, on private terms", from, to, m.Amount)
		p.Say("The terms").Quoting(m.For).OnlyFor(from.ID, to.ID)
	} else {
		p.Say("%s offers %s %d Static", from, to, m.Amount).Quoting(m.For)
	}
	return nil
}

// Answer accepts or declines an offer, for the character it was made to.
type Answer struct {
	Offer  int  `json:"offer"`
	Accept bool `json:"accept,omitempty"`
}

// Apply implements [engine.Move].
func (m Answer) Apply(p *engine.Play) error {
	c := Of(p.Game)
	offer, err := c.Offer(m.Offer)
	if err != nil {
		return err
	}
	to, err := p.ActFor(offer.To)
	if err != nil {
		return err
	}
	from, offered := p.Character(offer.From), c.closeOffer(p, offer)
	if !m.Accept {
		p.Say("%s declines %s's offer of %d Static", to, from, offered)
		return nil
	}
	note := p.Say("%s accepts %s's bribe", to, from)
	if !offer.Private {
		note.Quoting(offer.Terms)
	}
	p.Transfer(staticOf(from.ID), staticOf(to.ID), offered, "bribe")
	return nil
}

// WithdrawOffer takes an offer back, for the character who made it.
type WithdrawOffer struct {
	Offer int `json:"offer"`
}

// Apply implements [engine.Move].
func (m WithdrawOffer) Apply(p *engine.Play) error {
	c := Of(p.Game)
	offer, err := c.Offer(m.Offer)
	if err != nil {
		return err
	}
	from, err := p.ActFor(offer.From)
	if err != nil {
		return err
	}
	p.Say("%s withdraws the offer of %d Static to %s", from, c.closeOffer(p, offer), p.Character(offer.To))
	return nil
}

func (c *Cohort) offersBy(id engine.CharacterID) []Offer {
	return slices.DeleteFunc(slices.Clone(c.Offers), func(o Offer) bool { return o.From != id })
}

// closeOffer frees what an offer held, and returns that amount.
func (c *Cohort) closeOffer(p *engine.Play, offer Offer) int {
	c.Offers = slices.DeleteFunc(c.Offers, func(o Offer) bool { return o.ID == offer.ID })
	p.Close(offer.ID)
	return p.Release(offer.Hold)
}

func (c *Cohort) expireOffer(p *engine.Play, id int) {
	if offer, err := c.Offer(id); err == nil {
		p.Say("It expires, and %s keeps the %d Static", p.Character(offer.From), c.closeOffer(p, offer))
	}
}

// shedOffers withdraws the offers, newest first, that a forced loss has left a character unable to pay.
func (c *Cohort) shedOffers(p *engine.Play, id engine.CharacterID) {
	for _, offer := range slices.Backward(c.offersBy(id)) {
		if p.Unbacked(staticOf(id)) > 0 {
			p.Say("%s can no longer pay the %d offered to %s, so that offer is withdrawn",
				p.Character(id), c.closeOffer(p, offer), p.Character(offer.To))
		}
	}
}

func (c *Cohort) withdrawOffersOf(p *engine.Play, id engine.CharacterID) {
	for _, offer := range slices.Clone(c.Offers) {
		if offer.From == id || offer.To == id {
			c.closeOffer(p, offer)
			p.Say("%s's offer to %s is withdrawn", p.Character(offer.From), p.Character(offer.To))
		}
	}
}
