package engine

import (
	"fmt"
	"strconv"
	"strings"
)

// A Refresh is what a scene or a chapter does to a balance: "+1" and "-1" add, "=3" sets, ">=3"
// tops up, and "full" goes to the maximum. The empty one does nothing.
type Refresh string

const refreshFull = "full"

var refreshSpelling = strings.NewReplacer(" ", "", "−", "-", "–", "-", "≥", ">=")

// tidy is the refresh as it is stored, or a refusal.
func (r Refresh) tidy() (Refresh, error) {
	text := refreshSpelling.Replace(strings.ToLower(string(r)))
	switch text {
	case "", "none", "+0", "-0":
		return "", nil
	case refreshFull:
		return refreshFull, nil
	}
	how, n := Refresh(text).parts()
	if how == "" || n < -MaxAmount || n > MaxAmount {
		return "", Refuse("The option “refresh” is +1 or -1 to add, =3 to set, >=3 to top up, full or none, with a number of up to %d.", MaxAmount)
	}
	return Refresh(how + strconv.Itoa(n)), nil
}

// parts splits a refresh into its sign and its number. The sign is empty if there is none such.
func (r Refresh) parts() (how string, n int) {
	for _, sign := range []string{">=", "=", "+", "-"} {
		if digits, ok := strings.CutPrefix(string(r), sign); ok {
			n, err := strconv.Atoi(digits)
			if err != nil || n < 0 && !strings.HasSuffix(sign, "=") {
				return "", 0
			}
			return sign, n
		}
	}
	return "", 0
}

// apply returns what a balance becomes, before bounds, and whether it would have become that
// whatever was earned or spent.
func (r Refresh) apply(balance, most int) (after int, reset bool) {
	switch how, n := r.parts(); {
	case r == refreshFull:
		return most, true
	case how == "=", how == ">=" && balance <= n:
		return n, true
	case how == "+":
		return balance + n, false
	case how == "-":
		return balance - n, false
	}
	return balance, false
}

func (r Refresh) words() string {
	how, n := r.parts()
	switch r {
	case "":
		return "does not refresh"
	case refreshFull:
		return "fills up"
	}
	return fmt.Sprint(map[string]string{">=": "tops up to", "=": "is set to", "+": "gains", "-": "loses"}[how], " ", n)
}

func (d *Definition) refreshOf(id CharacterID) Refresh {
	if own := d.Personal[id].Refresh; own != nil {
		return *own
	}
	return d.Refresh
}

// holders lists all who have an account: every character, or zero for the table.
func (g *Game) holders(d *Definition) []CharacterID {
	if d.Pool {
		return []CharacterID{0}
	}
	ids := make([]CharacterID, len(g.Characters))
	for i, c := range g.Characters {
		ids[i] = c.ID
	}
	return ids
}

// refreshOwn refreshes currencies at a scene's start, or at a chapter's end for a scene with no place.
func (p *Play) refreshOwn(s Scene) {
	for _, d := range p.Definitions() {
		if s.Place == "" || d.EachScene {
			p.refresh(d)
		}
	}
}

func (p *Play) refresh(d *Definition) {
	holders, spared := p.holders(d), map[CharacterID]int{}
	var personal, changed bool
	for _, id := range holders {
		var refresh Refresh
		if id == 0 || p.IsMember(id) {
			refresh = d.refreshOf(id)
			personal = personal || refresh != d.Refresh
		}
		a := d.Account(id)
		most, _ := d.maxOf(id)
		after, reset := refresh.apply(p.Balance(a), most)
		if refresh != "" {
			changed = changed || d.clamp(id, after) != p.Balance(a)
			p.SetBalance(a, d.clamp(id, after), "refresh")
			// One that a bound stops has also set the balance, whatever came before.
			reset = reset || !d.Fits(id, after)
		}
		if !reset {
			spared[id] = d.resetOf(id)
		}
	}
	if len(spared) < len(holders) {
		d.Reset, d.Spared = p.Number(), spared
	}
	switch {
	case !changed && (personal || d.Refresh != ""):
		p.Say("Refresh of %s: no change", d.Name)
	case personal && d.Refresh == "":
		p.Say("Refresh of %s: only for those who have their own", d.Name)
	case personal:
		p.Say("Refresh of %s: it %s, except for those who have their own", d.Name, d.Refresh.words())
	case d.Refresh != "":
		p.Say("Refresh of %s: it %s", d.Name, d.Refresh.words())
	}
}

func (d *Definition) resetOf(id CharacterID) int {
	if earlier, spared := d.Spared[id]; spared {
		return earlier
	}
	return d.Reset
}

// ownOutlived is [Correctable.Outlived] for the table's own currencies.
func (g *Game) ownOutlived(e *Entry, a Account) string {
	d := g.Own.find(a.Currency)
	switch {
	case d == nil || d.Pool != (a.Owner == 0):
		return "that currency has been undone"
	case d.Retired:
		return d.Name + " is retired"
	case d.resetOf(a.Owner) > e.ID.Number:
		return fmt.Sprintf("the refresh of entry %d has reset %s", d.resetOf(a.Owner), d.Name)
	}
	return ""
}
