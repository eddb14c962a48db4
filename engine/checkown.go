package engine

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"unicode/utf8"
)

// checkOwn verifies what the table has added to its rule system.
func (g *Game) checkOwn() error {
	if len(g.Own.Currencies) > MaxDefinitions || slices.Contains(g.Own.Currencies, nil) || len(g.Definitions()) > MaxCurrencies {
		return errors.New("there are too many currencies, or an empty one")
	}
	for _, check := range []func() error{g.checkDefinitions, g.checkOffers, g.checkTags, g.checkCorrections} {
		if err := check(); err != nil {
			return err
		}
	}
	return nil
}

func (g *Game) checkDefinitions() error {
	names := map[string]bool{}
	for _, c := range g.system.Currencies {
		names[Fold(c.Name)] = true
	}
	for i, d := range g.Own.Currencies {
		holders := g.holders(d)
		named := slices.Concat(d.Unpaid, slices.Collect(maps.Keys(d.Personal)), slices.Collect(maps.Keys(d.Spared)))
		stranger := slices.ContainsFunc(named, func(id CharacterID) bool { return !slices.Contains(holders, id) })
		waiting := slices.ContainsFunc(d.Unpaid, func(id CharacterID) bool { return id == 0 || !d.Retired && g.InCast(id) })
		if !isName(d.Name) || names[Fold(d.Name)] || !g.system.allowsKey(d.Key) || g.Own.find(d.Key) != d ||
			stranger || waiting || d.Pool && len(d.Personal) > 0 || max(len(d.Unpaid), len(d.Balances)) > len(holders) || g.checkTerms(d) != nil {
			return fmt.Errorf("currency %d is not valid", i+1)
		}
		names[Fold(d.Name)] = true
	}
	for a := range g.Balances {
		if _, books := g.system.Currency(a.Currency); a.real() && !books {
			return fmt.Errorf("the account %v is not of the rule system", a)
		}
	}
	return nil
}

func (g *Game) checkOffers() error {
	windows := slices.DeleteFunc(slices.Clone(g.Windows), func(w *Window) bool { return w.Kind != offerWindow })
	if len(windows) != len(g.Own.Offers) {
		return errors.New("the offers of points do not match their windows")
	}
	for _, w := range windows {
		offer, found := g.PointsOffer(w.ID)
		_, err := Points{Currency: offer.Currency, Amount: offer.Amount}.definition(g)
		if !found || err != nil || !g.InCast(offer.To) || Within("", offer.Refusing, 0, MaxAmount) != nil {
			return errors.New("an offer of points is not valid")
		}
	}
	return nil
}

func (g *Game) checkTags() error {
	held, seen := map[CharacterID]int{}, map[int]bool{}
	for _, tag := range g.Own.Tags {
		held[tag.Owner]++
		if tag.Text == "" || tag.Text != Tidy(tag.Text) || utf8.RuneCountInString(tag.Text) > MaxText || held[tag.Owner] > MaxTags ||
			tag.Owner != 0 && g.Character(tag.Owner) == nil || tag.Entry < 1 || tag.Entry > g.Latest.Number || seen[tag.Entry] {
			return errors.New("a tag is not valid")
		}
		seen[tag.Entry] = true
	}
	return nil
}
