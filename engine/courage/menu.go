package courage

import (
	"fmt"
	"slices"

	"tribo/engine"
)

// An Effect is something that Courage or Disaster Points buy.
type Effect struct {
	Key, Name string
	// Summary says what it does in under 100 characters, for choosing it.
	Summary string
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
	{Key: "bad-luck", Name: "Bad Luck", Cost: 1, playersOnly: true, apply: badLuck,
		Summary: "Puts a Disaster Die on the Narrator's next Test"},
	{Key: "blunder", Name: "Blunder About", Cost: 1,
		Summary: "You stumble on whatever is hidden here, good or bad",
		rule:    "They stumble on whatever is hidden here, be it a clue, a door, a trap or an ambush"},
	{Key: "entrance", Name: "Dramatic Entrance", Cost: 1,
		Summary: "Onlookers must pass a Difficulty 5 Test, or are stunned for a round",
		rule:    "Onlookers make a Difficulty 5 Presence + Willpower Test, or are stunned for a round"},
	{Key: "dream", Name: "Dream Sequence", Cost: dreamCost, apply: dream,
		Summary: "Recent events were a dream. A character's maximum Courage falls by 2, for good",
		rule:    "The story goes back to a moment of this Act or the last, and all since was a dream. No points return"},
	{Key: "drifter", Name: "Drifter", Cost: 1,
		Summary: "You turn up where someone needs help",
		rule:    "They turn up where someone needs help, if that is at all plausible. Anyone may suggest how"},
	{Key: "flesh-wounds", Name: "Flesh Wounds", Cost: 1, apply: fleshWounds,
		Summary: "The sum of two dice comes off one attack's damage"},
	{Key: "flurry-blows", Name: "Flurry of Blows", Cost: 2,
		Summary: "One extra attack, of a kind that you have not used",
		rule:    "One extra attack, but not of a kind that they have already used"},
	{Key: "flurry-blocks", Name: "Flurry of Blocks", Cost: 2,
		Summary: "One extra defense, of any kind",
		rule:    "One extra defense, even one already used, and even against the same attack"},
	{Key: "fool-death", Name: "Fool Death", Cost: 3, narratorOnly: true,
		Summary: "A major villain survives a certain death",
		rule:    "A major villain survives, however certain the death looked"},
	{Key: "wind", Name: "I Am the Wind", Cost: 1,
		Summary: "A cinematic move, up to twice as far as usual",
		rule:    "A cinematic move, of up to twice their usual Move"},
	{Key: "surrender", Name: "I Surrender", Cost: 2,
		Summary: "You are taken alive, and cannot resist for the rest of the scene",
		rule:    "They are captured. For the rest of the scene they may refuse to talk, but not fight or resist"},
	{Key: "props", Name: "Props, Scenery or Extras", Cost: 1, most: len(likelihoods), apply: props,
		Summary: "A thing or a bystander is at hand: 1 if certain, 2 if possible, 3 if unlikely"},
	{Key: "blocking", Name: "Scene Blocking", Cost: 2,
		Summary: "One character turns out to be elsewhere in the scene",
		rule:    "One character turns out to be somewhere else in this scene"},
	{Key: "second-wind", Name: "Second Wind", Cost: 1,
		Summary: "You wake from a knockout, with no Stun damage",
		rule:    "They wake from being knocked out, and heal all Stun damage"},
	{Key: "slow-motion", Name: "Slow Motion", Cost: actionCost, most: engine.MaxAmount, apply: slowMotion,
		Summary: "One extra action for every 2 points"},
	{Key: "take-that", Name: "Take That", Cost: 1, most: engine.MaxAmount, apply: takeThat,
		Summary: "A strike's Knockback doubles for each point"},
	{Key: "trip", Name: "Trip Him Up", Cost: 1,
		Summary: "A foe loses an action, and must pass a Difficulty 5 Test or fall",
		rule:    "A foe in a cape or on bad ground loses an action, and makes a Difficulty 5 Coordination + Dexterity Test or falls"},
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

// Prices lists what can be paid for the effect, up to a limit.
func (f Effect) Prices(limit int) (prices []int) {
	for points := f.Cost; points <= min(limit, max(f.Cost, f.most)); points += f.Cost {
		prices = append(prices, points)
	}
	return prices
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
