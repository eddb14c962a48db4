package discord

import (
	"cmp"
	"encoding/json"
	"fmt"
	"runtime/debug"
	"time"
)

// A dispatch is one of the gateway's events.
type dispatch struct {
	name     string
	sequence int64
	data     string // JSON
}

// handle runs on the connection's reading goroutine.
func (c *connection) handle(e dispatch) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.ctx.Err() != nil {
		return // a resume will bring it again
	}
	g := c.gateway
	defer g.contain()
	c.session.sequence = max(c.session.sequence, e.sequence)
	switch e.name {
	case "INTERACTION_CREATE":
		replayed := c.upSince.IsZero()
		g.handlers.Go(func() { g.interact(e.data, replayed) })
	case "READY":
		c.deadline.Stop() // before the callbacks, whose time is not the gateway's
		c.ready(e)
	case "RESUMED":
		c.deadline.Stop()
		c.up()
	default:
		if err := g.Events.Deliver(e.name, e.data); err != nil {
			c.log.Error().Err(err).Str("event", e.name).Msg("dropped an unreadable event")
		}
	}
}

func (g *Gateway) interact(data string, replayed bool) {
	i, err := DecodeInteraction([]byte(data))
	if err != nil {
		g.Client.log.Error().Err(err).Msg("dropped an interaction")
		return
	}
	i.Replayed = replayed
	notify(g, g.Events.Interaction, i)
}

func (c *connection) ready(e dispatch) {
	var said struct {
		Session     string       `json:"session_id"`
		ResumeURL   string       `json:"resume_gateway_url"`
		Application identified   `json:"application"`
		Guilds      []identified `json:"guilds"`
	}
	if err := json.Unmarshal([]byte(e.data), &said); err != nil {
		c.end(fmt.Errorf("unreadable READY: %w", err))
		return
	}
	c.session = session{id: said.Session, url: cmp.Or(said.ResumeURL, c.url), sequence: e.sequence}
	ready := Ready{App: said.Application.ID, Shard: c.id, Shards: c.count}
	for _, guild := range said.Guilds {
		ready.Guilds = append(ready.Guilds, guild.ID)
		notify(c.gateway, c.gateway.Events.GuildPresent, guild.ID)
	}
	notify(c.gateway, c.gateway.Events.Ready, ready)
	c.up()
}

func (c *connection) up() {
	if c.upSince.IsZero() {
		c.upSince = time.Now()
		c.log.Info().Int("shards", c.count).Msg("connected to Discord")
		c.gateway.countDown(c.id, c.count, -1)
	}
}

func notify[T any](g *Gateway, callback func(T), event T) {
	defer g.contain()
	if callback != nil {
		callback(event)
	}
}

// contain is deferred around callbacks: a panic on one of discordgo's goroutines would end the process.
func (g *Gateway) contain() {
	if cause := recover(); cause != nil {
		g.Client.log.Error().Str("panic", g.Client.redact(fmt.Sprint(cause), "")).Bytes("stack", debug.Stack()).
			Msg("a handler of Discord's events panicked")
	}
}
