package localdiscord

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tribo/bot/internal/discord"
)

func TestATypedLineReachesTheBot(t *testing.T) {
	at := newTable(t, Config{})
	for line, want := range map[string][]string{
		`amount:2`:                           {"2"},
		` amount: 2  reason:at 9:30 sharp `:  {"2", "at 9:30 sharp"},
		`reason:"the amount: none" amount:2`: {"the amount: none", "2"},
		`amount:2 reason:"unclosed`:          {"2", `"unclosed`},
		`amount:2 pace:in turns secret:True`: {"2", "turns", "true"},
		`amount:2 user:@moth place:#table`:   {"2", at.moth.ID, at.channel.ID},
		`amount:2 user:<@` + at.vex.ID + `>`: {"2", at.vex.ID},
	} {
		at.run("/gm pool add " + line)
		var got []string
		for _, o := range at.last.Options {
			got = append(got, o.Value)
		}
		assert.Equal(t, want, got, line)
		assert.Equal(t, "gm pool add", at.last.Command)
	}
	assert.Equal(t, "/gm pool add amount:2 user:Moth", at.run("gm pool add amount:2 user:Moth").Typed)
	assert.Equal(t, "Moth", at.last.Names[at.moth.ID])
}

func TestWhatDiscordsAppWouldNotSend(t *testing.T) {
	at := newTable(t, Config{})
	for line, want := range map[string]string{
		``:                                    "no command",
		`/dance`:                              "no command /dance",
		`/tribo now`:                          "name:value",
		`/gm pool`:                            "one more word, such as add",
		`/gm pool add`:                        "needs amount",
		`/gm pool add sum:2`:                  `no option "sum"`,
		`/gm pool add amount:2 amount:3`:      "given twice",
		`/gm pool add amount:0`:               "1 or more",
		`/gm pool add amount:10`:              "9 or less",
		`/gm pool add amount:1.5`:             "whole number",
		`/gm pool add amount:NaN`:             "give a number",
		`/gm pool add reason: amount:1`:       "1 to 20 characters",
		`/gm pool add amount:1 pace:fast`:     "one of turns",
		`/gm pool add amount:1 secret:maybe`:  "true or false",
		`/gm pool add amount:1 user:nobody`:   "no user",
		`/gm pool add amount:1 place:nowhere`: "no channel",
		`/gm pool add amount:1 file:a.csv`:    "no file",
	} {
		_, err := at.vex.Run(at.channel, line)
		assert.ErrorIs(t, err, ErrCannot, line)
		assert.ErrorContains(t, err, want, line)
	}
	assert.ErrorContains(t, second(at.vex.Complete(at.channel, "/gm pool add amount:")), "no suggestions")
	assert.Nil(t, at.last)
}

func TestThreadsForumsAndRights(t *testing.T) {
	at := newTable(t, Config{})
	forum := at.channel.Guild.AddForum("quests")
	post, aside := forum.AddThread("heist"), at.channel.AddPrivateThread("aside", at.vex)

	at.run("/tribo")
	assert.Equal(t, discord.Channel{ID: at.channel.ID, Name: "table"}, at.last.Channel)
	assert.True(t, at.last.Permissions.Has(discord.ManageMessages))

	forum.SetRights(at.vex, discord.ViewChannel)
	forum.SetBotRights(discord.SendMessages)
	require.NoError(t, second(at.vex.Run(post, "/tribo")))
	assert.Equal(t, forum.ID, at.last.Channel.Parent)
	assert.Equal(t, discord.ViewChannel, at.last.Permissions)
	assert.Equal(t, discord.SendMessages, at.last.AppPermissions)
	assert.ErrorIs(t, second(at.vex.Run(forum, "/tribo")), ErrCannot)

	require.NoError(t, second(at.vex.Run(aside, "/tribo")))
	assert.True(t, at.last.Channel.IsPrivateThread())
	assert.Len(t, at.vex.Messages(aside), 1)
	assert.Empty(t, at.moth.Messages(aside))
	assert.ErrorIs(t, second(at.moth.Run(aside, "/tribo")), ErrCannot)
	aside.Lock()
	assert.ErrorContains(t, second(at.vex.Run(aside, "/tribo")), "locked")
}

func TestControlsWorkOnlyAsShown(t *testing.T) {
	at := newTable(t, Config{})
	at.reply = discord.Message{Private: true, Rows: []discord.Row{
		{Buttons: []discord.Button{{Label: "Apply", CustomID: "apply:1"}, {Label: "Spent", CustomID: "spent", Disabled: true}}},
		{Select: &discord.Select{CustomID: "who", Options: []discord.SelectOption{{Label: "A", Value: "a"}, {Label: "B", Value: "b"}}}},
	}}
	shown := at.run("/tribo").Message
	require.NoError(t, second(at.vex.Click(shown, "Apply")))
	assert.Equal(t, "apply:1", at.last.CustomID)
	assert.Equal(t, "Apply", at.last.Label)
	assert.True(t, at.last.MessagePrivate)

	for n, err := range []error{
		second(at.moth.Click(shown, "Apply")),
		second(at.vex.Click(shown, "Spent")),
		second(at.vex.Click(shown, "Other")),
		second(at.vex.Pick(shown, "", "c")),
		second(at.vex.Pick(shown, "who", "a", "b")),
		second(at.vex.Submit(Answer{})),
	} {
		assert.ErrorIs(t, err, ErrCannot, "case %d", n)
	}
	at.channel.DeleteMessage(shown.ID)
	assert.ErrorIs(t, second(at.vex.Click(shown, "Apply")), ErrCannot)
}

func TestABotThatIsAbsentOrSilent(t *testing.T) {
	at := newTable(t, Config{Patience: time.Millisecond})
	at.bot(func(*discord.Interaction) {})
	assert.ErrorIs(t, second(at.vex.Run(at.channel, "/tribo")), ErrNoAnswer)
	at.bot(func(i *discord.Interaction) { require.NoError(t, at.client.Defer(t.Context(), i, false)) })
	assert.ErrorIs(t, second(at.vex.Run(at.channel, "/tribo")), ErrNoAnswer)
	assert.True(t, at.channel.Messages()[0].Thinking)
	at.DeliverTo(nil)
	assert.ErrorIs(t, second(at.vex.Run(at.channel, "/tribo")), ErrOffline)
}
