package discord

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/gorilla/websocket"
	"github.com/rs/zerolog"
)

// A shard supervises one connection after another.
type shard struct {
	gateway   *Gateway
	budget    *budget
	id, count int
	log       zerolog.Logger
	session   session // the one to resume, if it has an id
}

// session is what it takes to resume.
type session struct {
	id, url  string
	sequence int64
}

// The close codes that call for more than a resume.
const (
	closeNotAuthenticated  = 4003
	closeBadToken          = 4004
	closeBadSequence       = 4007
	closeSessionTimedOut   = 4009
	closeBadShard          = 4010
	closeShardingRequired  = 4011
	closeBadVersion        = 4012
	closeBadIntents        = 4013
	closeDisallowedIntents = 4014
)

// maxResumes is how often a resume may fail before the session is given up: its host may be gone.
const maxResumes = 3

// run returns ctx's error or a fatal one. It reconnects at once after a first drop, and backs off
// while connections fail or do not last.
func (s *shard) run(ctx context.Context) error {
	retries, troubled, failures := s.gateway.newBackOff(), false, 0
	for {
		url := s.session.url
		if s.session.id == "" {
			var err error
			url, err = s.budget.take(ctx, s.id)
			if err != nil {
				return err
			}
		}
		upSince, cause := s.connect(ctx, url)
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if err := s.fatal(cause); err != nil {
			return err
		}
		failures++
		if !upSince.IsZero() {
			failures = 0
			troubled = troubled && time.Since(upSince) < s.gateway.timing.steady
		}
		if endsSession(cause) || failures >= maxResumes {
			s.session = session{}
		}
		var wait time.Duration
		if troubled {
			wait = retries.NextBackOff()
		} else {
			retries.Reset()
		}
		troubled = true
		s.log.Warn().Str("cause", s.gateway.Client.redact(cause.Error(), "")).Bool("resume", s.session.id != "").
			Dur("retry_in", wait).Msg("disconnected from Discord")
		if err := sleep(ctx, wait); err != nil {
			return err
		}
	}
}

func endsSession(cause error) bool {
	return errors.Is(cause, errInvalidSession) ||
		websocket.IsCloseError(cause, closeNotAuthenticated, closeBadSequence, closeSessionTimedOut)
}

// fatal explains a close code that no reconnection can mend, and returns nil for any other cause.
func (s *shard) fatal(cause error) error {
	switch {
	case websocket.IsCloseError(cause, closeBadToken):
		s.gateway.Client.revoke()
		return ErrBadToken
	case websocket.IsCloseError(cause, closeBadShard):
		return fmt.Errorf("the gateway refused shard %d of %d: use the number of shards that Discord recommends (%w)", s.id, s.count, cause)
	case websocket.IsCloseError(cause, closeShardingRequired):
		return fmt.Errorf("the bot is in too many servers for %d shards: start it again with more (%w)", s.count, cause)
	case websocket.IsCloseError(cause, closeBadVersion, closeBadIntents, closeDisallowedIntents):
		return fmt.Errorf("the gateway no longer accepts this bot's API version or intents: upgrade the bot (%w)", cause)
	}
	return nil
}
