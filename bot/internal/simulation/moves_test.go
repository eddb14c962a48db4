package simulation_test

import (
	"fmt"
	"slices"
	"strings"

	"tribo/bot/internal/localdiscord"
	"tribo/engine"
	"tribo/engine/static"
)

// The simulation's moves are few and mostly legal, and take every path to the table: a public
// reply, a private one and a post, a sealed move, an echo from a private thread, a click, a deadline.
// In a line, ME and YOU are two characters, PLAN is a proposal, and TAG is unique to the move.
var (
	everydayMoves = []string{
		"gm: /gm adjust character:ME amount:1 reason:TAG",
		"gm: /scene start name:TAG",
		"ME: /static earn kind:selflessness for:TAG",
		"ME: /static bribe to:YOU amount:1 private:True for:TAG",
		"ME: /static roll pool:2 for:TAG",
		"ME: /static social dice:3", // reads the same every time
	}
	rareMoves = []string{
		"gm: /gm undo",
		"gm: /gm undo",
		"gm: /gm skip",
		"gm: /chapter schedule in:30h",
		"ME: /static stray character:ME cost:1 secret:True for:TAG",
		"ME: /static stray character:ME lapse:harming-minor victims:YOU for:TAG",
		"ME: /static bribe to:YOU amount:1 for:TAG",
		"ME: /static reveal character:ME",
		"ME: /static forgive character:YOU",
		"ME: /character rename character:ME name:TAG",
	}
	operationMoves = map[static.Step][]string{
		"":                   {"ME: /op propose plan:Quietly goal:TAG"},
		static.StepProposing: {"ME: /op propose plan:Loudly goal:TAG", "ME: /op call-question proposal:PLAN"},
		static.StepBidding:   {"ME: /op bid proposal:PLAN amount:1 up_to:3", "ME: /op pass", "ME: /op pass"},
		static.StepInvesting: {"ME: /op invest amount:2", "ME: /op dissent", "ME: /op pass"},
		static.StepUnderway:  {"gm: /op end outcome:success", "gm: /op end outcome:failure"},
	}
)

// send has someone type a command or press a button.
func (s *simulation) send(tag string) (localdiscord.Answer, error) {
	g, cohort := s.game, static.Of(s.game.Game)
	lines := everydayMoves
	switch n := s.random.IntN(10); {
	case n == 0:
		lines = rareMoves
	case n < 3:
		lines = operationMoves[cohort.Step()]
	case n < 7 && len(cohort.Offers) > 0:
		if offer, card := s.offerCard(cohort.Offers); card.ID != "" {
			s.note("%s accepts", g.Character(offer.To))
			return s.player(offer.To).Click(card, "Accept")
		}
	}
	order, plan := s.random.Perm(len(g.Characters)), "A"
	me, you := g.Characters[order[0]], g.Characters[order[1]]
	if len(cohort.Proposals) > 0 {
		plan = oneOf(s.random, cohort.Proposals...).Letter
	}
	who, line, _ := strings.Cut(oneOf(s.random, lines...), ": ")
	line = strings.NewReplacer("ME", me.Name, "YOU", you.Name, "PLAN", plan, "TAG", tag).Replace(line)
	user, place := s.User("gm"), oneOf(s.random, "table", "table", "table/heist", "table/secret")
	if who == "ME" {
		user = s.player(me.ID)
	}
	s.note("%s in %s: %s", user.Name, place, line)
	return user.Run(s.Channel(place), line)
}

func (s *simulation) player(id engine.CharacterID) *localdiscord.User {
	return s.Discord.User(string(s.game.People[s.game.Seats[id]]))
}

// offerCard picks an offer, and finds its card if that has been posted.
func (s *simulation) offerCard(offers []static.Offer) (static.Offer, localdiscord.Message) {
	offer := oneOf(s.random, offers...)
	recent, _ := s.Discord.Changes(0)
	for _, m := range slices.Backward(recent) {
		if b, ok := m.Button("Accept"); ok && !m.Private && strings.HasSuffix(b.CustomID, fmt.Sprint("=", offer.ID)) {
			return offer, m
		}
	}
	return offer, localdiscord.Message{}
}
