package engine

import "slices"

// A Scene is what is going on in one channel or thread. A place with none is in the unnamed scene
// that the chapter began with.
type Scene struct {
	// Place is empty for the scene that a new chapter begins everywhere.
	Place Place  `json:"place"`
	Name  string `json:"name,omitempty"`
	Kind  string `json:"kind,omitempty"`
}

// Covers reports whether the scene's beginning ends what was going on in a place.
func (s Scene) Covers(place Place) bool { return s.Place == "" || s.Place == place }

// StartScene begins a new scene where the move is made.
type StartScene struct {
	ByGM
	Name string `json:"name,omitempty"`
	Kind string `json:"kind,omitempty"`
}

// Apply implements [Move].
func (m StartScene) Apply(p *Play) error {
	kinds := p.system.SceneKinds
	switch {
	case m.Kind == "":
		p.Say("A new scene begins here").Quoting(m.Name)
	case slices.Contains(kinds, m.Kind):
		p.Say("A new %s scene begins here", m.Kind).Quoting(m.Name)
	case len(kinds) == 0:
		return Refuse("%s has no kinds of scene. Leave out kind.", p.system.Name)
	default:
		return Refuse("A scene's kind is %s.", List(kinds, "or"))
	}
	p.beginScene(Scene{Place: p.Place, Name: m.Name, Kind: m.Kind})
	return nil
}

func (p *Play) beginScene(s Scene) {
	p.Scenes = slices.DeleteFunc(p.Scenes, func(old Scene) bool { return s.Covers(old.Place) })
	p.Claims = slices.DeleteFunc(p.Claims, func(c Claim) bool { return s.Covers(c.Place) })
	if s.Name != "" {
		p.Scenes = append(p.Scenes, s)
	}
	p.Rules.NewScene(p, s)
	p.refreshOwn(s)
}

// A Use is something that may be done once a scene or, with no place, once a chapter.
type Use struct {
	What string `json:"what"`
	// Character is zero for a use that the whole table shares.
	Character CharacterID `json:"character,omitempty"`
	Place     Place       `json:"place,omitempty"`
}

// A Claim is a use that has been taken. A veto of its entry frees it.
type Claim struct {
	Use
	Entry int `json:"entry"`
}

// Claimed reports whether a use has been taken.
func (g *Game) Claimed(u Use) bool {
	return slices.ContainsFunc(g.Claims, func(c Claim) bool { return c.Use == u })
}

// Claim takes a use, and reports whether it was free.
func (p *Play) Claim(u Use) bool {
	if p.Claimed(u) {
		return false
	}
	p.Claims = append(p.Claims, Claim{u, p.Number()})
	return true
}
