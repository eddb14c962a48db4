package discord

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const commandEvent = `{"id":"1","token":"t","application_id":"2","type":2,"guild_id":"3","channel_id":"4",
	"channel":{"id":"4","name":"docks","type":12,"parent_id":"5","thread_metadata":{"locked":true}},
	"member":{"nick":"Vex","permissions":"36893488147419111424","user":{"id":"6","username":"vex"}},
	"app_permissions":"2048",
	"data":{"name":"gm","options":[{"type":2,"name":"pool","options":[{"type":1,"name":"add","options":[
		{"type":3,"name":"why","value":"a \"b\""},{"type":4,"name":"amount","value":-9007199254740991},
		{"type":5,"name":"secret","value":true},{"type":6,"name":"user","value":"7"}]}]}],
	"resolved":{"users":{"7":{"username":"moth","global_name":"Moth"},"8":{"username":"dice","bot":true}},
		"members":{"8":{"nick":"Roller"}},"roles":{"9":{"name":"GMs"}},"channels":{"5":{"name":"table"}},
		"attachments":{"10":{"filename":"a.csv","size":3,"url":"https://files.invalid/a.csv"}}}}}`

func TestDecodeFlattensACommand(t *testing.T) {
	i, err := DecodeInteraction([]byte(commandEvent))
	require.NoError(t, err)
	assert.Equal(t, &Interaction{
		ID: "1", Token: "t", App: "2", Kind: KindCommand, Guild: "3", User: "6", UserName: "Vex",
		Channel:     Channel{ID: "4", Name: "docks", Type: PrivateThread, Parent: "5", Locked: true},
		Permissions: ManageMessages, AppPermissions: SendMessages, // the user's has a 66th bit too
		Command: "gm pool add",
		Options: []Value{
			{Name: "why", Value: `a "b"`, Type: StringOption}, {Name: "amount", Value: "-9007199254740991", Type: IntegerOption},
			{Name: "secret", Value: "true", Type: BooleanOption}, {Name: "user", Value: "7", Type: UserOption},
		},
		Names:       map[string]string{"7": "Moth", "8": "Roller", "9": "GMs", "5": "table"},
		Bots:        map[string]bool{"8": true},
		Attachments: map[string]Attachment{"10": {Name: "a.csv", Size: 3, URL: "https://files.invalid/a.csv"}},
	}, i)
}

func TestDecodeOddInteractions(t *testing.T) {
	for fields, want := range map[string]Interaction{
		`"channel":{"id":"4","type":0,"parent_id":"a category"}`: {Channel: Channel{ID: "4"}},
		`"channel_id":"4","member":null,"user":{"id":"6"}`:       {Channel: Channel{ID: "4"}, User: "6"},
		`"data":{"options":7,"name":"roll"},"guild_id":[]`:       {Command: "roll"},
		`"data":{"options":[{"name":"x","value":null}]}`:         {Options: []Value{{Name: "x"}}},

		`"message":{"id":"8","flags":4160,"components":[{"type":99}]}`: {MessageID: "8", MessagePrivate: true},
		`"data":{"components":[{"type":1,"components":[{"custom_id":"a","value":"x"}]},{"type":10},
			{"type":18,"component":{"custom_id":"b","values":["y","z"]}}]}`: {
			Options: []Value{{Name: "a", Value: "x", Type: StringOption}, {Name: "b", Value: "y,z", Type: StringOption, Picks: []string{"y", "z"}}}},
	} {
		got, err := DecodeInteraction([]byte(`{"id":"1","token":"t",` + fields + `}`))
		require.NoError(t, err, fields)
		want.ID, want.Token = "1", "t"
		assert.Equal(t, want, *got, fields)
	}
}

func FuzzDecodeInteraction(f *testing.F) {
	for _, seed := range []string{commandEvent, ``, `null`, `[]`, `{}`, `{"id":1,"token":"t"}`, `{"id":"1","token":"t","app_permissions":"x"}`} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, event []byte) {
		if i, err := DecodeInteraction(event); err == nil {
			assert.NotEmpty(t, i.ID)
			assert.NotEmpty(t, i.Token)
		}
	})
}
