package discord

import (
	"cmp"
	"encoding/json"
	"fmt"
	"runtime/debug"
	"strings"
	"time"

	"github.com/bwmarrin/discordgo"
)

// handle reads an event from its raw data: discordgo's structs lack fields and fail on new components.
func (c *connection) handle(e *discordgo.Event) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.ctx.Err() != nil {
		return // a resume will bring it again
	}
	c.session.sequence = max(c.session.sequence, e.Sequence)
	switch name := strings.ToUpper(e.Type); name { // see hideType
	case "INTERACTION_CREATE":
		g := c.gateway
		g.handlers.Go(func() { g.interact(e.RawData) })
	case "GUILD_CREATE", "GUILD_DELETE":
		c.guildChanged(e.RawData, name == "GUILD_CREATE")
	case "READY":
		c.deadline.Stop() // before the callbacks, whose time is not the gateway's
		c.ready(e)
	case "RESUMED":
		c.deadline.Stop()
		c.up()
	}
}

func (g *Gateway) interact(event json.RawMessage) {
	i, err := DecodeInteraction(event)
	if err != nil {
		g.Client.log.Error().Err(err).Msg("dropped an interaction")
		return
	}
	notify(g, g.Events.Interaction, i)
}

func (c *connection) guildChanged(event json.RawMessage, present bool) {
	var guild struct {
		ID     string `json:"id"`
		Outage bool   `json:"unavailable"`
	}
	switch err := json.Unmarshal(event, &guild); {
	case err != nil || guild.ID == "":
		c.log.Error().Err(err).Msg("dropped an unreadable guild event")
	case present:
		notify(c.gateway, c.gateway.Events.GuildPresent, guild.ID)
	case !guild.Outage:
		notify(c.gateway, c.gateway.Events.GuildRemoved, guild.ID)
	}
}

func (c *connection) ready(e *discordgo.Event) {
	var said struct {
		Session     string       `json:"session_id"`
		ResumeURL   string       `json:"resume_gateway_url"`
		Application identified   `json:"application"`
		Guilds      []identified `json:"guilds"`
	}
	if err := json.Unmarshal(e.RawData, &said); err != nil {
		c.end(fmt.Errorf("unreadable READY: %w", err))
		return
	}
	c.session = session{id: said.Session, url: cmp.Or(said.ResumeURL, c.url), sequence: e.Sequence}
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
		c.gateway.countDown(-1)
	}
}

// notify runs a callback. A panic on one of discordgo's goroutines would end the process.
func notify[T any](g *Gateway, callback func(T), event T) {
	defer func() {
		if cause := recover(); cause != nil {
			g.Client.log.Error().Str("panic", g.Client.redact(fmt.Sprint(cause), "")).Bytes("stack", debug.Stack()).
				Msg("a handler of Discord's events panicked")
		}
	}()
	if callback != nil {
		callback(event)
	}
}
