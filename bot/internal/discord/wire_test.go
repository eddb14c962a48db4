package discord

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// The local Discord reads with the same types that write, so their JSON is pinned here.
func TestJSONOnTheWire(t *testing.T) {
	for want, value := range map[string]any{
		`{"content":"hi","flags":64,"allowed_mentions":{"parse":[]}}`: Message{Content: "hi", Private: true}.asNew(),

		`{"content":"","embeds":[],"components":[],"attachments":[],"allowed_mentions":{"parse":[]}}`: Message{Private: true}.asEdit(),

		`{"title":"T","footer":{"text":"F"},"image":{"url":"attachment://a.png"}}`: Embed{Title: "T", Footer: "F", Image: File{Name: "a.png"}.URL()},

		`[{"type":1,"components":[{"type":2,"style":2,"label":"A","custom_id":"a"},
			{"type":2,"style":5,"label":"B","url":"https://b.invalid"}]}]`: ButtonRows(Button{Label: "A", CustomID: "a"}, Button{Label: "B", URL: "https://b.invalid"}),

		`{"type":1,"components":[{"type":3,"custom_id":"s","options":[{"label":"A","value":"a"}]}]}`: Row{
			Select: &Select{CustomID: "s", Options: []SelectOption{{Label: "A", Value: "a"}}}},

		`{"type":18,"label":"L","component":{"type":4,"style":1,"custom_id":"a","required":false}}`: Input{CustomID: "a", Label: "L"},

		`{"type":1,"name":"roll","description":"D","contexts":[0],"integration_types":[0],"options":[
			{"type":4,"name":"n","description":"D","min_value":0,"choices":[{"name":"Two","value":2}]},
			{"type":3,"name":"s","description":"D","choices":[{"name":"Two","value":"2"}]}]}`: Command{Name: "roll", Description: "D", Options: []Option{
			{Type: IntegerOption, Name: "n", Description: "D", Min: new(0), Choices: []Choice{{"Two", "2"}}},
			{Type: StringOption, Name: "s", Description: "D", Choices: []Choice{{"Two", "2"}}}}},
	} {
		got, err := json.Marshal(value)
		require.NoError(t, err)
		assert.JSONEq(t, want, string(got))
	}
}

func TestLengthAndClipCountUTF16(t *testing.T) {
	assert.Equal(t, 5, Length("é⚡🐞\xff"))
	for limit, want := range []string{"", "…", "a…", "a…", "a🐞…", "a🐞bc"} {
		assert.Equal(t, want, Clip("a🐞bc", limit))
	}
}

func TestPermissions(t *testing.T) {
	assert.Contains(t, InviteURL("7"), "client_id=7&scope=bot&permissions=2252074691709952")
	assert.Equal(t, []string{"Embed Links", "Pin Messages"}, (BotPermissions &^ EmbedLinks &^ PinMessages).Missing(BotPermissions).Names())
	assert.True(t, Administrator.Has(BotPermissions))
	assert.True(t, PinMessages.HasAny(ManageServer|PinMessages))
	assert.False(t, PinMessages.Has(ManageServer|PinMessages))
	assert.False(t, SendMessages.HasAny(ManageServer|PinMessages))
}

func TestValidateHoldsEachLimitExactly(t *testing.T) {
	text := func(n int) string { return strings.Repeat("🐞", n/2) + strings.Repeat("x", n%2) }
	embeds := func(e ...Embed) error { return Message{Embeds: e}.Validate() }
	buttons := func(n int) (all []Button) {
		for id := range n {
			all = append(all, Button{Label: "A", CustomID: text(id + 1)})
		}
		return all
	}
	row := func(b ...Button) error { return Message{Rows: []Row{{Buttons: b}}}.Validate() }
	modal := func(title, label string) error {
		return Modal{CustomID: "m", Title: title, Inputs: []Input{{CustomID: "a", Label: label}}}.Validate()
	}
	for n, c := range []struct {
		limit int
		try   func(n int) error
	}{
		{2000, func(n int) error { return Message{Content: text(n)}.Validate() }},
		{10 << 20, func(n int) error { return Message{Files: []File{{Name: "a", Data: make([]byte, n)}}}.Validate() }},
		{10, func(n int) error { return embeds(slices.Repeat([]Embed{{Title: "T"}}, n)...) }},
		{6000, func(n int) error { return embeds(Embed{Description: text(4000)}, Embed{Footer: text(n - 4000)}) }},
		{256, func(n int) error { return embeds(Embed{Title: text(n)}) }},
		{4096, func(n int) error { return embeds(Embed{Description: text(n)}) }},
		{2048, func(n int) error { return embeds(Embed{Footer: text(n)}) }},
		{25, func(n int) error { return embeds(Embed{Fields: slices.Repeat([]Field{{Name: "N", Value: "V"}}, n)}) }},
		{256, func(n int) error { return embeds(Embed{Fields: []Field{{Name: text(n), Value: "V"}}}) }},
		{1024, func(n int) error { return embeds(Embed{Fields: []Field{{Name: "N", Value: text(n)}}}) }},
		{5, func(n int) error { return row(buttons(n)...) }},
		{25, func(n int) error { return Message{Rows: ButtonRows(buttons(n)...)}.Validate() }},
		{80, func(n int) error { return row(Button{Label: text(n), CustomID: "a"}) }},
		{100, func(n int) error { return row(Button{Label: "A", CustomID: text(n)}) }},
		{45, func(n int) error { return modal(text(n), "L") }},
		{45, func(n int) error { return modal("T", text(n)) }},
		{25, func(n int) error { return ValidateChoices(slices.Repeat([]Choice{{"A", "a"}}, n), StringOption) }},
		{100, func(n int) error { return ValidateChoices([]Choice{{"A", text(n)}}, StringOption) }},
		{32, func(n int) error {
			return ValidateCommands([]Command{{Name: strings.Repeat("a", n), Description: "D"}})
		}},
		{100, func(n int) error { return ValidateCommands([]Command{{Name: "a", Description: text(n)}}) }},
	} {
		assert.NoError(t, c.try(c.limit), "case %d", n)
		assert.Error(t, c.try(c.limit+1), "case %d", n)
	}
}

func TestValidateNamesWhatIsWrong(t *testing.T) {
	command := func(options ...Option) error {
		for n := range options {
			options[n].Description = "D"
		}
		return ValidateCommands([]Command{{Name: "roll", Description: "D", Options: options}})
	}
	long := slices.Repeat([]Choice{{strings.Repeat("a", 100), strings.Repeat("a", 100)}}, 25)
	same := Button{Label: "A", CustomID: "a"}
	for want, err := range map[string]error{
		"the message is empty":     Message{Content: " \n"}.Validate(),
		"a field's value is blank": Message{Embeds: []Embed{{Fields: []Field{{Name: "N", Value: " "}}}}}.Validate(),
		"neither attached":         Message{Embeds: []Embed{{Image: "attachment://a.png"}}}.Validate(),
		`"a" is repeated`:          Message{Rows: ButtonRows(same, same)}.Validate(),
		"a row to itself":          Message{Rows: []Row{{Buttons: []Button{same}, Select: &Select{}}}}.Validate(),
		"a select's options: 0":    Message{Rows: []Row{{Select: &Select{CustomID: "s"}}}}.Validate(),
		"inputs: 0":                Modal{CustomID: "m", Title: "T"}.Validate(),
		"not a number":             ValidateChoices([]Choice{{"A", "a"}}, IntegerOption),
		"lower-case":               command(Option{Type: StringOption, Name: "Dice"}),
		"required options come":    command(Option{Type: StringOption, Name: "a"}, Option{Type: StringOption, Name: "b", Required: true}),
		"cannot stand there":       command(Option{Type: Subcommand, Name: "a"}, Option{Type: StringOption, Name: "b"}),
		"both choices and":         command(Option{Type: StringOption, Name: "a", Autocomplete: true, Choices: long[:1]}),
		"characters in /roll":      command(Option{Type: StringOption, Name: "a", Choices: long}, Option{Type: StringOption, Name: "b", Choices: long}),
	} {
		assert.ErrorContains(t, err, want)
	}
}
