package referee

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"sync"
	"time"

	"github.com/rs/zerolog"

	"tribo/bot/internal/command"
	"tribo/bot/internal/discord"
	"tribo/bot/internal/fault"
	"tribo/bot/internal/gamestore"
	"tribo/bot/internal/notice"
	"tribo/bot/internal/ui"
	"tribo/engine"
	"tribo/store"
)

// An exchange is one interaction on its way: parse, load, apply, commit, reply.
type exchange struct {
	*Referee
	*discord.Interaction
	call *command.Context // nil until parsed
}

// An answer is what an interaction gets back.
type answer struct {
	message discord.Message
	form    *discord.Modal
	choices []discord.Choice
	// replace puts the message in the place of the private one whose button was pressed.
	replace bool
	remove  notice.Receipt
	// post is the owed post that the message delivers, if it does. posted marks that others are owed.
	post   int
	posted bool
}

// errRepeat is an interaction whose move has been made, and answered, before.
var errRepeat = errors.New("a repeated interaction")

// Handle answers an interaction. It returns when that is done.
func (r *Referee) Handle(ctx context.Context, i *discord.Interaction) {
	r.handling.RLock()
	defer r.handling.RUnlock()
	if !r.gate.first(i.ID) {
		return
	}
	began := time.Now()
	x := &exchange{Referee: r, Interaction: i}
	stall := x.stall(ctx)
	a, err := x.serve(ctx)
	deferred := stall()
	if errors.Is(err, errRepeat) {
		return
	}
	outcome := "ok"
	if err != nil {
		a, outcome = x.explain(err)
	}
	x.respond(ctx, a, deferred)
	x.observe(outcome, time.Since(began))
	level := zerolog.InfoLevel
	if i.Kind == discord.KindAutocomplete {
		level = zerolog.DebugLevel
	}
	x.event(level).Str("outcome", outcome).Dur("duration", time.Since(began)).Msg("interaction")
}

// event starts a log line. It never holds players' text or a token.
func (x *exchange) event(level zerolog.Level) *zerolog.Event {
	e := x.Log.WithLevel(level).Str("guild", x.Guild)
	if x.call != nil {
		if x.call.Campaign != nil {
			e.Str("game", x.call.Campaign.ID.Game)
		}
		e.Str("command", x.call.Command.Path)
	}
	return e
}

// explain turns an error into a refusal, or into a failure with an id that the log has too.
func (x *exchange) explain(err error) (a answer, outcome string) {
	if refusal, ok := errors.AsType[*engine.Refusal](err); ok && x.call != nil {
		return answer{message: x.call.Refusal(refusal.Reason)}, "refused"
	} else if ok {
		return answer{message: x.Registry.Refusal(refusal.Reason)}, "refused"
	}
	id := rand.Text()[:8]
	x.event(zerolog.ErrorLevel).Str("id", id).Err(err).Msg("an interaction failed")
	switch {
	case errors.Is(err, store.ErrFull):
		a.message = x.Registry.Refusal("The bot's disk is full, so nothing was saved. Tell its operator, and try again once there is room.")
	case errors.Is(err, store.ErrDamaged):
		a.message = ui.Failure("This game's records are damaged, and need restoring from a backup.", id)
	default:
		a.message = ui.Failure("Something went wrong. See `/ledger history` before you try again.", id)
	}
	a.posted = true // a commit can fail and yet stand, with its result still owed
	return a, "failed"
}

func (x *exchange) serve(ctx context.Context) (a answer, err error) {
	defer fault.Catch(&err)
	game, err := x.parse(ctx)
	if err != nil {
		return a, err
	}
	c, completing := x.call, x.Kind == discord.KindAutocomplete
	unlock := func() {}
	if !completing && (c.Command.Move != nil || c.Command.Act != nil) {
		unlock = sync.OnceFunc(x.games.Lock(x.Guild))
		defer unlock()
	}
	c.Now = x.Now()
	if err := c.Load(game); err != nil {
		return a, err
	}
	if c.Campaign != nil && c.Campaign.Desk.Saw(x.ID) {
		return a, errRepeat
	}
	if completing {
		a.choices = c.Complete()
		return a, nil
	}
	switch prompt, err := c.Prompt(); {
	case err != nil:
		return a, err
	case prompt != nil:
		return answer{message: prompt.Message, form: prompt.Form, replace: true}, nil
	case c.Command.Act != nil:
		return x.reply(c.Command.Act)
	case c.Command.Move != nil:
		if move := c.Command.Move(c); c.Err() != nil {
			return a, c.Err()
		} else if move != nil {
			return x.play(move)
		}
	}
	unlock()
	return x.reply(c.Command.Show)
}

func (x *exchange) parse(ctx context.Context) (game string, err error) {
	if x.Guild == "" {
		return "", engine.Refuse("Tribo plays on servers, not in direct messages. Go to your game's channel.")
	}
	if x.call, game, err = x.Registry.Parse(x.Interaction); err != nil {
		return "", err
	}
	if x.Kind != discord.KindAutocomplete && !x.gate.allow(x.User, x.Wall()) {
		return "", engine.Refuse("You are past the limit of %d commands and clicks a minute. Wait a minute, and try again.", x.Rate)
	}
	x.call.Games, x.call.Dice = x.games, x.Dice
	x.call.Download = func(a discord.Attachment, maxBytes int64) ([]byte, error) { return x.client.Download(ctx, a, maxBytes) }
	return game, nil
}

func (x *exchange) reply(handler func(*command.Context) (ui.Reply, error)) (answer, error) {
	reply, err := handler(x.call)
	if err = cmp.Or(x.call.Err(), err); err != nil {
		return answer{}, err
	}
	return answer{message: x.call.Message(reply), replace: reply.Replace, remove: reply.Remove}, nil
}

// play makes a move. The result is the reply itself where everyone may see that; otherwise the
// reply is private, and the outbox posts the result.
func (x *exchange) play(move engine.Move) (a answer, err error) {
	c, game := x.call, x.call.Campaign
	err = game.Make(c.Request(move), func(made gamestore.Made) (err error) {
		if !game.Desk.Press(x.Interaction, c.Now) {
			return engine.Refuse("That was a double click, so it counted once. To do it twice, press again.")
		}
		game.Desk.See(x.Interaction)
		a, err = x.result(made)
		return err
	})
	return a, err
}

func (x *exchange) result(made gamestore.Made) (a answer, err error) {
	c, e, post := x.call, made.Entry, made.Post
	switch {
	case post != nil && x.MessagePrivate && !e.Confidential() && post.Place == engine.Place(x.Channel.ID):
		a.message, a.replace, a.posted = c.Acknowledge(e), true, true
	case post == nil || e.Confidential() || x.MessagePrivate || !c.Here():
		a.message, a.replace, a.posted = c.Receipt(e), true, post != nil
	case post.Place != c.Place: // a private thread, whose moves are echoed
		a.message, a.posted = c.Message(x.Registry.Told(c.Game, e, "")), true
	default:
		post.AsReply()
		a.post = post.ID
		a.message, err = x.Registry.Result(ui.Public(c.Campaign, c.Now), e, made.Calls)
	}
	return a, err
}
