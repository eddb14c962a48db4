package cortex

import (
	"slices"

	"tribo/engine"
)

// A TraitKind says whether a trait helps or hinders.
type TraitKind string

// An Asset stops at d12. A Complication or Stress goes on to [Out].
const (
	Asset        TraitKind = "asset"
	Complication TraitKind = "complication"
	Stress       TraitKind = "stress"
)

func (k TraitKind) known() bool { return k == Asset || k == Complication || k == Stress }

func (k TraitKind) ceiling() Size {
	if k == Asset {
		return D12
	}
	return Out
}

// A Trait is a passing fact with a die.
type Trait struct {
	ID   int       `json:"id"`
	Kind TraitKind `json:"kind"`
	Name string    `json:"name"`
	Die  Size      `json:"die"`
	Veil Veil      `json:"veil,omitempty"`
}

// In is the trait as those who read a place may know it.
func (t *Trait) In(place engine.Place) string {
	return t.Veil.Name(t.Name, place) + " " + t.Die.String()
}

func (t *Trait) String() string { return t.Name + " " + t.Die.String() }

func (s *Sheet) trait(name string) *Trait {
	for _, t := range s.Traits {
		if same(t.Name, name) {
			return t
		}
	}
	return nil
}

// Attach creates a trait. On one that exists, a larger die replaces it and any other steps it up.
type Attach struct {
	Kind TraitKind `json:"kind"`
	Name string    `json:"name"`
	Die  string    `json:"die"`
	On   HolderID  `json:"on,omitempty"`
}

// Apply implements [engine.Move].
func (m Attach) Apply(p *engine.Play) error {
	h, err := Of(p.Game).holder(p, m.On)
	if err != nil {
		return err
	}
	name, err := engine.CleanName(m.Name)
	if err != nil {
		return err
	}
	die, err := readDie(m.Die)
	if err != nil {
		return err
	}
	switch old := h.trait(name); {
	case !m.Kind.known():
		return engine.Refuse("A trait is an asset, a complication or stress.")
	case old != nil && old.Kind != m.Kind:
		return engine.Refuse("%s already has the %s %s. Choose another name, or clear that first.", h.subject(), old.Kind, old)
	case old != nil:
		h.rate(p, old, max(die, old.Die.stepped(1)))
	case len(h.Traits) >= engine.MaxTraits:
		return engine.Refuse("%s has %d traits, which is the most. Make room with /cortex clear.", h.subject(), engine.MaxTraits)
	default:
		if _, err := engine.NewName(name); err != nil {
			return err
		}
		h.Traits = append(h.Traits, &Trait{ID: p.NewID(), Kind: m.Kind, Name: name, Die: die, Veil: veil(p)})
		h.say(p, " gains the %s %s %s", m.Kind, name, die)
	}
	return nil
}

// rate gives a trait another die, as far as the scale goes.
func (h Holder) rate(p *engine.Play, t *Trait, die Size) {
	if die < D4 {
		h.clear(p, t)
		return
	}
	name, before := t.Veil.Name(t.Name, p.Place), t.Die
	t.Die = min(die, t.Kind.ceiling())
	switch t.Die {
	case before:
		h.say(p, "'s %s %s stays %s, the top of its scale", t.Kind, name, t.Die)
	case Out:
		h.say(p, "'s %s %s goes from %s past the top of the scale, which means taken out", t.Kind, name, before)
	default:
		h.say(p, "'s %s %s: %s → %s", t.Kind, name, before, t.Die)
	}
	t.Veil.confide(p, t.Name)
}

func (h Holder) clear(p *engine.Play, t *Trait) {
	h.Traits = slices.DeleteFunc(h.Traits, func(other *Trait) bool { return other == t })
	h.say(p, "'s %s %s is cleared", t.Kind, t.In(p.Place))
	t.Veil.confide(p, t.Name)
	if who := p.Character(engine.CharacterID(h.ID)); who != nil {
		Of(p.Game).remember(t, "", who.ID)
	} else if h.ID != TheScene || !p.InPrivate() {
		Of(p.Game).noteCleared(t, h.Name)
	}
}

// maxCleared is how many cleared traits are remembered.
const maxCleared = 5

// noteCleared remembers a trait that has gone from a scene or an NPC.
func (t *Tracker) noteCleared(trait *Trait, from string) { t.remember(trait, " ("+from+")", 0) }

func (t *Tracker) remember(trait *Trait, suffix string, whose engine.CharacterID) {
	if trait.Veil == "" {
		t.Cleared = append(t.Cleared[max(0, len(t.Cleared)+1-maxCleared):], trait.String()+suffix)
		t.ClearedFrom = append(t.ClearedFrom[max(0, len(t.ClearedFrom)+1-maxCleared):], whose)
	}
}

// LatelyCleared describes the traits that went last, the newest first, under today's names.
func (t *Tracker) LatelyCleared(g *engine.Game) []string {
	cleared := slices.Clone(t.Cleared)
	slices.Reverse(cleared)
	for i, id := range t.ClearedFrom {
		if who := g.Character(id); who != nil {
			cleared[len(t.ClearedFrom)-1-i] += " (" + who.Name + ")"
		}
	}
	return cleared
}

// carrier finds who has a trait or resource, as long as the move's maker may change their sheet.
func (t *Tracker) carrier(p *engine.Play, id int) (Holder, *Trait, error) {
	for _, h := range t.Holders(p.Game, p.Place) {
		var trait *Trait
		if i := slices.IndexFunc(h.Traits, func(t *Trait) bool { return t.ID == id }); i >= 0 {
			trait = h.Traits[i]
		} else if !slices.ContainsFunc(h.Resources, func(r *Resource) bool { return r.ID == id }) {
			continue
		}
		h, err := t.holder(p, h.ID)
		return h, trait, err
	}
	return Holder{}, nil, engine.Refuse("That is gone, or belongs to another scene. /cortex show lists what stands.")
}

// Step moves a trait up or down the scale. Below d4 it is cleared.
type Step struct {
	Trait int `json:"trait"`
	By    int `json:"by"`
}

// Apply implements [engine.Move].
func (m Step) Apply(p *engine.Play) error {
	h, trait, err := Of(p.Game).carrier(p, m.Trait)
	switch {
	case err != nil:
		return err
	case trait == nil:
		return engine.Refuse("A resource is not stepped. Rate it anew with /cortex resource.")
	case m.By == 0:
		return engine.Refuse("A step of 0 changes nothing. Use 1 to step up, or -1 to step down.")
	}
	h.rate(p, trait, trait.Die.stepped(m.By))
	return engine.Within("The step", m.By, -engine.MaxAmount, engine.MaxAmount)
}

// Clear removes a trait or a resource.
type Clear struct {
	ID int `json:"id"`
}

// Apply implements [engine.Move].
func (m Clear) Apply(p *engine.Play) error {
	h, trait, err := Of(p.Game).carrier(p, m.ID)
	if err != nil {
		return err
	}
	if trait != nil {
		h.clear(p, trait)
		return nil
	}
	i := slices.IndexFunc(h.Resources, func(r *Resource) bool { return r.ID == m.ID })
	r := h.Resources[i]
	h.say(p, " no longer has the resource %s", r.Veil.Name(r.Name, p.Place))
	r.Veil.confide(p, r.Name)
	h.Resources = slices.Delete(h.Resources, i, i+1)
	Of(p.Game).standDown(p, func(c Commitment) bool { return c.Resource == r.ID })
	return nil
}
