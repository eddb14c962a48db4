package discipline

import "tribo/engine"

// OpenTo reports whether a user may know the bid's sealed spend: only whoever plays the bidder may.
func (b *Bid) OpenTo(g *engine.Game, u engine.User) bool {
	return g.Plays(u, b.Bidder.Who) || g.IsGM(u) && g.Seats[b.Bidder.Who] == 0
}

// Spendable is the Discipline that a character has free, as far as a user may know.
func Spendable(g *engine.Game, u engine.User, id engine.CharacterID) int {
	for _, b := range Of(g).Bids {
		if b.Sealed() && b.Bidder.Who == id && !b.OpenTo(g, u) {
			return g.Balance(account(id, Discipline))
		}
	}
	return g.Free(account(id, Discipline))
}

// afford refuses a spend that the actor cannot pay. The usual refusal says how much is held, so a
// GM who acts for a player gets one without figures.
func afford(p *engine.Play, spend int) error {
	a := p.Actor.Account(Discipline)
	err := p.Afford(a, spend)
	if err != nil && p.ByProxy() && p.Seats[a.Owner] != 0 && p.Held(a) > 0 {
		return engine.Refuse("%s cannot pay that beside a sealed bid. Spend less, or answer that bid first.", p.Actor)
	}
	return err
}
