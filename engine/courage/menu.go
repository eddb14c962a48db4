package courage

import (
	"fmt"
	"slices"

	"tribo/engine"
)

// An Effect is something that Courage or Disaster Points buy.
type Effect struct {
	Key, Name string
	// Cost is the least that it takes.
	Cost int
	// most is set where more buys more, in steps of Cost.
	most                      int
	playersOnly, narratorOnly bool
	// rule says what it allows and forbids. Where that depends on the points, or takes more than
	// saying, there is apply.
	rule  string
	apply func(p *engine.Play, who engine.CharacterID, points int) error
}

// Menu lists the effects, apart from Make It Count, which belongs to a Test.
var Menu = []Effect{
	{Key: "bad-luck", Name: "Bad Luck", Cost: 1, playersOnly: true, apply: badLuck},
	{Key: "blunder", Name: "Blunder About", Cost: 1,
		rule: "They stumble on whatever is hidden here, be it a clue, a door, a trap or an ambush"},
	{Key: "entrance", Name: "Dramatic Entrance", Cost: 1,
		rule: "Onlookers make a Difficulty 5 Presence + Willpower Test, or are stunned for a round"},
	{Key: "dream", Name: "Dream Sequence", Cost: dreamCost, apply: dream,
		rule: "The story goes back to a moment of this session or the last, and all since was a dream. No points return"},
	{Key: "drifter", Name: "Drifter", Cost: 1,
		rule: "They turn up where someone needs help, if that is at all plausible. Anyone may suggest how"},
	{Key: "flesh-wounds", Name: "Flesh Wounds", Cost: 1, apply: fleshWounds},
	{Key: "flurry-blows", Name: "Flurry of Blows", Cost: 2,
		rule: "One extra attack, but not of a kind that they have already used"},
	{Key: "flurry-blocks", Name: "Flurry of Blocks", Cost: 2,
		rule: "One extra defense, even one already used, and even against the same attack"},
	{Key: "fool-death", Name: "Fool Death", Cost: 3, narratorOnly: true,
		rule: "A major villain survives, however certain the death looked"},
	{Key: "wind", Name: "I Am the Wind", Cost: 1,
		rule: "A cinematic move, of up to twice their usual Move"},
	{Key: "surrender", Name: "I Surrender", Cost: 2,
		rule: "They are captured. For the rest of the scene they may refuse to talk, but not fight or resist"},
	{Key: "props", Name: "Props, Scenery or Extras", Cost: 1, most: len(likelihoods), apply: props},
	{Key: "blocking", Name: "Scene Blocking", Cost: 2,
		rule: "One character turns out to be somewhere else in this scene"},
	{Key: "second-wind", Name: "Second Wind", Cost: 1,
		rule: "They wake from being knocked out, and heal all Stun damage"},
	{Key: "slow-motion", Name: "Slow Motion", Cost: actionCost, most: engine.MaxAmount, apply: slowMotion},
	{Key: "take-that", Name: "Take That", Cost: 1, most: engine.MaxAmount, apply: takeThat},
	{Key: "trip", Name: "Trip Him Up", Cost: 1,
		rule: "A foe in a cape or on bad ground loses an action, and makes a Difficulty 5 Coordination + Dexterity Test or falls"},
}

const (
	dreamCost  = 2
	actionCost = 2
)

// EffectOf finds an effect of the [Menu] by its key.
func EffectOf(key string) (Effect, bool) {
	if i := slices.IndexFunc(Menu, func(f Effect) bool { return f.Key == key }); i >= 0 {
		return Menu[i], true
	}
	return Effect{}, false
}

// OpenTo reports whether a character or the Narrator may buy the effect.
func (f Effect) OpenTo(id engine.CharacterID) bool {
	if id == Narrator {
		return !f.playersOnly
	}
	return !f.narratorOnly
}

// Price says what the effect takes, as "2" or "1 to 3".
func (f Effect) Price() string {
	switch {
	case f.most == 0:
		return fmt.Sprint(f.Cost)
	case f.Cost > 1:
		return fmt.Sprintf("%d, %d, %d and so on", f.Cost, 2*f.Cost, 3*f.Cost)
	case f.most < engine.MaxAmount:
		return fmt.Sprintf("%d to %d", f.Cost, f.most)
	}
	return fmt.Sprint(f.Cost, " or more")
}

// Spend buys an effect from the [Menu], for a character or the Narrator.
type Spend struct {
	engine.ByPlayerOrGM
	Effect string `json:"effect"`
	// Points is zero for the effect's least.
	Points int    `json:"points,omitempty"`
	For    string `json:"for,omitempty"`
}

// Apply implements [engine.Move].
func (m Spend) Apply(p *engine.Play) error {
	who := p.ActorID()
	f, points, err := m.order(who)
	if err != nil {
		return err
	}
	if err := p.Spend(Purse(who), points, f.Name); err != nil {
		return err
	}
	p.Say("%s calls %s", name(p.Game, who), f.Name).Quoting(m.For)
	if f.rule != "" {
		p.Say("%s", f.rule)
	}
	if f.apply != nil {
		if err := f.apply(p, who, points); err != nil {
			return err
		}
	}
	if m.For == "" && who != Narrator {
		p.Say("With no description, the Narrator may add a complication")
	}
	return nil
}

func (m Spend) order(who engine.CharacterID) (f Effect, points int, err error) {
	f, known := EffectOf(m.Effect)
	switch {
	case !known:
		return f, 0, engine.Refuse("That effect is not on the menu. Choose one that /courage spend offers.")
	case !f.OpenTo(who) && who == Narrator:
		return f, 0, engine.Refuse("%s is for players. The Narrator's way is /courage disaster.", f.Name)
	case !f.OpenTo(who):
		return f, 0, engine.Refuse("%s is the Narrator's alone. Choose another effect.", f.Name)
	case m.Points == 0:
		return f, f.Cost, nil
	case m.Points < f.Cost || m.Points > max(f.Cost, f.most) || m.Points%f.Cost != 0:
		return f, 0, engine.Refuse("%s costs %s, not %d. Leave out points to pay %d.", f.Name, f.Price(), m.Points, f.Cost)
	}
	return f, m.Points, nil
}

func badLuck(p *engine.Play, _ engine.CharacterID, points int) error {
	e := Of(p.Game)
	if err := e.addDisasterDice(p, Narrator, points); err != nil {
		return err
	}
	p.Say("The Narrator's next Test has %s", e.BadLuck)
	engine.Record(p, trace{Who: Narrator})
	return nil
}

func dream(p *engine.Play, who engine.CharacterID, points int) error {
	if e := Of(p.Game); who != Narrator {
		e.resize(p, p.Character(who), e.Members[who].Maximum-points)
		engine.Record(p, trace{Who: who, Maximum: -points})
	}
	return nil
}

func fleshWounds(p *engine.Play, _ engine.CharacterID, _ int) error {
	thrown := throw(p, 2)
	thrown[0].Hit, thrown[1].Hit = true, true
	reduction := thrown[0].Face + thrown[1].Face
	p.Show(thrown, fmt.Sprint(reduction, " less damage from one attack"))
	p.Roll = engine.Facts{}.Number("reduction", reduction)
	return nil
}

var likelihoods = [...]string{"is sure to be here", "could well be here", "is unlikely here, but possible"}

func props(p *engine.Play, _ engine.CharacterID, points int) error {
	p.Say("An object, a feature or a bystander that %s. No price buys the outrageous", likelihoods[points-1])
	return nil
}

func slowMotion(p *engine.Play, _ engine.CharacterID, points int) error {
	p.Say("%s, in or out of combat", engine.Count(points/actionCost, "extra action", "extra actions"))
	return nil
}

func takeThat(p *engine.Play, _ engine.CharacterID, points int) error {
	var times string
	if points > 1 {
		times = fmt.Sprintf(", %d times over", points)
	}
	p.Say("A strike's Knockback doubles%s. One with none does a meter for each point that it hits by", times)
	return nil
}
