package engine

// own is what a table has added to its rule system.
type own struct{}

// Currencies lists the game's currencies in play. The first that characters hold is the main one.
func (g *Game) Currencies() []Currency { return g.system.Currencies }

// Currency finds one of the game's currencies by its key, in play or not.
func (g *Game) Currency(key string) (Currency, bool) { return g.system.Currency(key) }

// SpendIfKept spends a character's points of one of the table's own currencies, or refuses if they
// have too few. It does nothing in a game that does not keep that currency.
func (p *Play) SpendIfKept(c *Character, key string, amount int, reason string) error {
	for _, currency := range p.Currencies() {
		if currency.Key == key && !currency.Pool {
			return p.Spend(c.Account(key), amount, reason)
		}
	}
	return nil
}

func (g *Game) checkOwn() error { return g.checkCorrections() }

// endowOwn gives a character who joins what they start with.
func (p *Play) endowOwn(*Character) {}

// refreshOwn refreshes currencies at a scene's start, or at a chapter's end for a scene with no place.
func (p *Play) refreshOwn(Scene) {}

// settleOwn draws the consequences of every public move.
func (p *Play) settleOwn() {}

// offerWindow is the kind of the window of a GM's offer of points.
const offerWindow = "points"

func (p *Play) expireOffer(*Window) {}

// endowLate gives a character who comes back what they missed the start of.
func (p *Play) endowLate(*Character) {}

func (p *Play) rememberCurrencies(own) {}

func (g *Game) ownReadings() []reading { return nil }

func (g *Game) ownOutlived(*Entry, Account) string { return "" }

func (p *Play) vetoOwn(*Entry) {}

func (s *System) allowsKey(string) bool { return true }
