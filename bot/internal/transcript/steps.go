package transcript

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/stretchr/testify/require"

	"tribo/bot/internal/command"
	"tribo/bot/internal/discord"
	"tribo/bot/internal/localdiscord"
	"tribo/bot/internal/rig"
	"tribo/engine"
)

func (s *Script) step(line string) {
	verb, rest, _ := strings.Cut(line, " ")
	words := strings.Fields(rest)
	switch verb {
	case "game":
		s.Seat(s.here, words[0], words[1:]...)
		s.revision = s.Discord.Revision()
	case "in":
		s.here = words[0]
		s.Channel(s.here, s.users(words[1:])...)
	case "dice":
		require.Empty(s.t, s.Script(s.numbers(words)...), "%s: earlier faces were left over", s.line)
	case "wait":
		s.Advance(s.duration(rest))
		s.showChanges()
	case "outage":
		s.Stop()
		s.Advance(s.duration(rest))
		s.Start()
		s.showChanges()
	case "board":
		pins := s.Channel(s.here).Pins()
		require.Len(s.t, pins, 1, s.line)
		s.show("%s", s.Text(pins[0].Message))
	case "=":
		s.expect(words[0], rest)
	case "!":
		s.refused(rest)
	default:
		a := s.act(line)
		require.False(s.t, rig.Refused(a), "%s: %s", s.line, a.Content)
	}
}

func (s *Script) users(names []string) (users []*localdiscord.User) {
	for _, name := range names {
		users = append(users, s.User(name))
	}
	return users
}

func (s *Script) numbers(words []string) (numbers []int) {
	for _, word := range words {
		n, err := strconv.Atoi(word)
		require.NoError(s.t, err, s.line)
		numbers = append(numbers, n)
	}
	return numbers
}

func (s *Script) duration(text string) time.Duration {
	d, err := command.ParseDuration(text)
	require.NoError(s.t, err, s.line)
	return d
}

// stored is all that is stored of the server's games, but for their desks.
func (s *Script) stored() string {
	var all []*engine.Game
	for _, game := range s.Games() {
		all = append(all, game.Game)
	}
	data, err := json.Marshal(all)
	require.NoError(s.t, err)
	return string(data)
}

func (s *Script) refused(action string) {
	before := s.stored()
	a := s.act(action)
	require.True(s.t, rig.Refused(a) && a.Private, "%s: accepted: %s", s.line, s.Text(a.Message.Message))
	require.Equal(s.t, before, s.stored(), "%s: a refusal changed the game", s.line)
}

var (
	claim    = regexp.MustCompile(`([^\s=]+)=("[^"]*"|\S*)`)
	mention  = regexp.MustCompile(`(?:player|user):@(\w+)`)
	upload   = regexp.MustCompile(`file:(\S+)`)
	formLine = regexp.MustCompile(`(\w+):\s*([^;]*)`)
)

// expect checks facts of the summary, in which zero, false and nothing are alike.
func (s *Script) expect(subject, claims string) {
	summary := s.Game(s.here).Summary()
	facts, known := summary.Characters[subject]
	if subject == "game" || subject == "roll" {
		facts, known = map[string]engine.Facts{"game": summary.Game, "roll": summary.Roll}[subject], true
	}
	found := claim.FindAllStringSubmatch(claims, -1)
	require.True(s.t, known && len(found) > 0, s.line)
	plain := func(value string) string {
		if value = strings.Trim(value, `"`); value == "0" || value == "false" {
			return ""
		}
		return value
	}
	for _, c := range found {
		require.Equal(s.t, plain(c[2]), plain(string(facts[c[1]])), "%s: %s", s.line, c[1])
	}
}

// act plays "user: /command", "user: [Button]" and the like, and shows what comes of it.
func (s *Script) act(line string) localdiscord.Answer {
	name, action, ok := strings.Cut(line, ": ")
	require.True(s.t, ok, "%s: unknown step", s.line)
	a, err := s.send(s.User(name), action)
	require.NoError(s.t, err, s.line)
	require.False(s.t, rig.Failed(a), "%s: %s", s.line, a.Content)
	s.last = a
	if a.Modal != nil {
		var boxes []string
		for _, input := range a.Modal.Inputs {
			boxes = append(boxes, input.Label+map[bool]string{true: "*"}[input.Required])
		}
		s.show("> (a form) %s: %s", a.Modal.Title, strings.Join(boxes, ", "))
	}
	s.showChanges()
	return a
}

func (s *Script) send(user *localdiscord.User, action string) (localdiscord.Answer, error) {
	here := s.Channel(s.here)
	verb, rest, _ := strings.Cut(action, " ")
	switch {
	case strings.HasPrefix(action, "["):
		label, again := strings.CutSuffix(action, " again")
		return s.press(user, strings.Trim(label, "[]"), again)
	case verb == "picks":
		return s.pick(user, rest)
	case verb == "fills":
		var inputs []localdiscord.Arg
		for _, box := range formLine.FindAllStringSubmatch(rest, -1) {
			inputs = append(inputs, localdiscord.Arg{Name: box[1], Value: box[2]})
		}
		return user.Submit(s.last, inputs...)
	case verb == "types":
		choices, err := user.Complete(here, rest)
		for _, choice := range choices {
			s.show("? %s", choice.Name)
		}
		return localdiscord.Answer{}, err
	}
	for _, named := range mention.FindAllStringSubmatch(action, -1) {
		action = strings.Replace(action, "@"+named[1], s.User(named[1]).ID, 1)
	}
	var files []discord.File
	if named := upload.FindStringSubmatch(action); named != nil {
		files = append(files, s.file(named[1]))
	}
	return user.Run(here, action, files...)
}

// file is one of testdata/files, or else the last one that the bot sent, under that name.
func (s *Script) file(name string) discord.File {
	data, err := os.ReadFile(filepath.Join("..", "transcript", "testdata", "files", name))
	if err != nil {
		sent, _ := s.Discord.Changes(0)
		sent = slices.DeleteFunc(sent, func(m localdiscord.Message) bool { return len(m.Files) == 0 })
		require.NotEmpty(s.t, sent, "%s: %v", s.line, err)
		data = sent[len(sent)-1].Files[0].Data
	}
	return discord.File{Name: name, Data: data}
}

// press presses the newest such button in sight, or the very one pressed last, though it be gone.
func (s *Script) press(user *localdiscord.User, label string, again bool) (localdiscord.Answer, error) {
	if !again {
		messages := user.Messages(s.Channel(s.here))
		slices.Reverse(messages)
		i := slices.IndexFunc(messages, func(m localdiscord.Message) bool { _, ok := m.Button(label); return ok })
		if i < 0 {
			return localdiscord.Answer{}, fmt.Errorf("%s sees no [%s]", user.Name, label)
		}
		s.pressed[label] = messages[i]
	}
	return user.Click(s.pressed[label], label)
}

// pick chooses, from the menus of the last answer, the line that starts with some text.
func (s *Script) pick(user *localdiscord.User, start string) (localdiscord.Answer, error) {
	for _, row := range s.last.Rows {
		if row.Select == nil {
			continue
		}
		for _, option := range row.Select.Options {
			if strings.HasPrefix(option.Label, start) {
				return user.Pick(s.last.Message, row.Select.CustomID, option.Value)
			}
		}
	}
	return localdiscord.Answer{}, fmt.Errorf("no menu offers %s", start)
}
