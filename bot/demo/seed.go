package demo

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"tribo/bot/internal/localdiscord"
	"tribo/engine/dice"
)

// A step is something that a person does: a /command, talk, skip, or a [Button] and any text for its form.
type step struct {
	User   string `json:"user"`
	Action string `json:"action"`
}

// skip is the action of pressing "Skip a day".
const skip = "skip"

// A tip is a step that the page suggests.
type tip struct {
	step
	Text string `json:"text"`
}

// A room is a channel, with how its game opens and what to try next.
type room struct {
	Channel string `json:"channel"`
	Title   string `json:"title"`
	Tips    []tip  `json:"tips"`
	opening []step
	// beside is the channel whose server it shares. Otherwise it has its own, so that /tribo
	// speaks of one game.
	beside string
}

// seed plays every opening a minute a step, so that the first room's has only just ended.
func (t *table) seed() error {
	for _, room := range rooms {
		t.clock.set(t.clock.now().Add(-time.Duration(len(room.opening)) * time.Minute))
	}
	defer func() { t.dice = dice.Fair }()
	for _, room := range slices.Backward(rooms) {
		random := rand.New(rand.NewPCG(1, 2))
		t.dice = func(low, high int) int { return low + random.IntN(high-low+1) }
		for _, step := range room.opening {
			t.clock.set(t.clock.now().Add(time.Minute))
			if err := t.play(room.Channel, step); err != nil {
				return fmt.Errorf("set up #%s: %s: %w", room.Channel, step.Action, err)
			}
		}
	}
	return nil
}

// play takes a step, which the bot must accept.
func (t *table) play(channel string, step step) error {
	s, err := t.seat(step.User, channel)
	if err != nil {
		return err
	}
	var answer localdiscord.Answer
	switch label, isButton := strings.CutPrefix(step.Action, "["); {
	case step.Action == skip:
		err = t.skipDay()
	case isButton:
		label, text, _ := strings.Cut(label, "]")
		answer, err = s.pressNewest(label, strings.TrimSpace(text))
	default:
		answer, err = s.send(step.Action)
	}
	if err != nil {
		return err
	}
	if strings.HasPrefix(answer.Content, "⚠️") || strings.HasPrefix(answer.Content, "🐞") {
		return fmt.Errorf("the bot answered: %s", answer.Content)
	}
	return t.settle()
}

func (s seat) pressNewest(label, text string) (localdiscord.Answer, error) {
	m, err := s.newest(func(m localdiscord.Message) bool { _, has := m.Button(label); return has })
	if err != nil {
		return localdiscord.Answer{}, err
	}
	answer, err := s.user.Click(m, label)
	if err != nil || answer.Modal == nil {
		return answer, err
	}
	return s.user.Submit(answer, localdiscord.Arg{Name: answer.Modal.Inputs[0].CustomID, Value: text})
}
