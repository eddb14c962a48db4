package demo

import (
	"net/url"
	"slices"
	"strings"

	"tribo/bot/internal/discord"
	"tribo/bot/internal/localdiscord"
)

// A form is a modal as its template needs it.
type form struct {
	*discord.Modal
	Questions []question
}

// A question is an input, with the people as its options if it is a menu of users.
type question struct{ discord.Input }

func (s seat) form(modal *discord.Modal) form {
	f := form{Modal: modal}
	for _, in := range modal.Inputs {
		if in.Kind == discord.UserMenu {
			for _, name := range people {
				picked := slices.Contains(in.Users, s.discord.User(name).ID)
				in.Options = append(in.Options, discord.SelectOption{Label: name, Value: name, Default: picked})
			}
		}
		f.Questions = append(f.Questions, question{in})
	}
	return f
}

// Field is the name under which the page sends the answer.
func (q question) Field() string { return "input." + q.CustomID }

// Control names the HTML that stands for the input. A menu that takes several picks is a list of
// checkboxes, which is how a phone shows one.
func (q question) Control() string {
	switch {
	case q.Kind == discord.TextBox:
		return "text"
	case q.Kind == discord.Checkbox:
		return "tick"
	case q.Kind == discord.Radios:
		return "radio"
	case q.Kind == discord.Checkboxes, q.MostPicks() > 1:
		return "checkbox"
	}
	return "select"
}

// answers reads a form that the page has sent. A browser leaves out what is not ticked, so
// silence clears an input and does not leave it as it opened.
func answers(modal *discord.Modal, sent url.Values) []localdiscord.Arg {
	var args []localdiscord.Arg
	for _, in := range modal.Inputs {
		values := sent[question{in}.Field()]
		if len(values) == 0 {
			values = []string{""}
		}
		for _, value := range values {
			args = append(args, localdiscord.Arg{Name: in.CustomID, Value: strings.ReplaceAll(value, "\r\n", "\n")})
		}
	}
	return args
}
