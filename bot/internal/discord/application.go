package discord

import (
	"context"
	"encoding/json"
	"net/http"

	"github.com/tidwall/gjson"
)

// Register replaces the application's commands. If the application is also an Activity, the
// command that launches it is kept, since Discord refuses a list that drops it.
func (c *Client) Register(ctx context.Context, appID string, commands []Command) error {
	const entryPoint = 4
	put := request{op: "register commands", method: http.MethodPut, path: "/applications/" + appID + "/commands", body: orEmpty(commands)}
	err := c.call(ctx, put)
	if CodeOf(err) != CodeEntryPointDropped {
		return err
	}
	var registered []json.RawMessage
	if err := c.call(ctx, request{op: "read commands", method: http.MethodGet, path: put.path, into: &registered}); err != nil {
		return err
	}
	var all []json.Marshaler
	for _, command := range commands {
		all = append(all, command)
	}
	for _, command := range registered {
		if gjson.GetBytes(command, "type").Int() == entryPoint {
			all = append(all, command)
		}
	}
	put.body = orEmpty(all)
	return c.call(ctx, put)
}

// HasEndpoint reports whether the application has an Interactions Endpoint URL. Discord then sends
// every command there, and none to the gateway.
func (c *Client) HasEndpoint(ctx context.Context) (bool, error) {
	var app struct {
		Endpoint string `json:"interactions_endpoint_url"`
	}
	err := c.call(ctx, request{op: "read application", method: http.MethodGet, path: "/applications/@me", into: &app})
	return app.Endpoint != "", err
}
