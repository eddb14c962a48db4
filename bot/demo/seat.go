package demo

import (
	"fmt"
	"slices"
	"strings"

	"tribo/bot/internal/discord"
	"tribo/bot/internal/localdiscord"
)

// A seat is one person in one channel.
type seat struct {
	*table
	user    *localdiscord.User
	channel *localdiscord.Channel
}

func cannot(format string, args ...any) error {
	return fmt.Errorf("%w: %s", localdiscord.ErrCannot, fmt.Sprintf(format, args...))
}

func (t *table) seat(user, channel string) (seat, error) {
	s := seat{t, t.discord.User(user), t.channel(channel)}
	if s.user == nil || s.channel == nil {
		return s, cannot("this table has no such person or channel; load the page again")
	}
	return s, nil
}

// send runs a command, or posts anything else as talk.
func (s seat) send(line string, files ...discord.File) (localdiscord.Answer, error) {
	if line = strings.TrimSpace(line); strings.HasPrefix(line, "/") {
		return s.user.Run(s.channel, line, files...)
	}
	said, err := s.user.Say(s.channel, line)
	return localdiscord.Answer{Message: said}, err
}

// newest finds the latest match among the messages in sight.
func (s seat) newest(match func(localdiscord.Message) bool) (localdiscord.Message, error) {
	for _, m := range slices.Backward(s.user.Messages(s.channel)) {
		if match(m) {
			return m, nil
		}
	}
	return localdiscord.Message{}, cannot("that message is gone")
}

func (s seat) message(id string) (localdiscord.Message, error) {
	return s.newest(func(m localdiscord.Message) bool { return m.ID == id })
}
