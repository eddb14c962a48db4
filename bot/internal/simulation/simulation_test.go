package simulation_test

import (
	"bytes"
	"context"
	"errors"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/require"

	"tribo/bot/internal/gamestore"
	"tribo/bot/internal/localdiscord"
	"tribo/bot/internal/rig"
	"tribo/engine"
)

var (
	simulatedMoves = flag.Int("moves", 1500, "how many moves TestSimulation makes")
	simulationSeed = flag.Uint64("seed", 1, "the seed of TestSimulation's first campaign; each later one takes the next")
)

// campaignMoves bounds memory: after so many, the database is audited and a new one begins.
const campaignMoves = 500

// TestSimulation plays through failed commits, lost answers and crashes. An acknowledged move must
// be in the journal once, a refused one never, and every public entry must be posted once.
func TestSimulation(t *testing.T) {
	t.Parallel()
	tally := map[string]int{}
	for seed := *simulationSeed; tally["moves"] < *simulatedMoves && !t.Failed(); seed++ {
		goal := min(*simulatedMoves, tally["moves"]+campaignMoves)
		// In a bubble, a slow disk and a user who waits in vain take no real time.
		synctest.Test(t, func(t *testing.T) {
			s := newSimulation(t, seed, tally)
			for tally["moves"] < goal {
				s.round()
			}
		})
	}
	for _, what := range slices.Sorted(maps.Keys(tally)) {
		t.Logf("%9d %s", tally[what], what)
	}
	for _, m := range mishaps {
		require.Positive(t, tally["mishap: "+m.name], "%s never happened", m.name)
	}
}

type simulation struct {
	*rig.Rig
	t      *testing.T
	random *rand.Rand
	tally  map[string]int
	disk   faultyDisk
	game   *gamestore.Campaign // as last stored
	serial int

	// The rest describe the round.
	diary    []string
	began    *gamestore.Campaign
	revision int
	made     map[engine.EntryID]string // the tag of each move that took effect
	answers  []localdiscord.Answer     // to those moves
}

func newSimulation(t *testing.T, seed uint64, tally map[string]int) *simulation {
	s := &simulation{t: t, random: rand.New(rand.NewPCG(seed, 0)), tally: tally}
	t.Cleanup(func() {
		if t.Failed() {
			t.Logf("with -seed %d, the last round was:\n%s", seed, strings.Join(s.diary, "\n"))
		}
	})
	s.Rig = rig.New(t, rig.Options{Direct: true, Keep: 90, Fault: s.disk.fault, Log: unexpectedErrors{t}})
	s.disk.cutOff = s.cutOff
	s.Seat("table", "static", "Vex=5", "Moth=5", "Juno=5", "Kit=5")
	s.Channel("table/secret", s.User("gm"), s.User("vex"), s.User("moth"), s.User("juno"), s.User("kit"))
	s.game = s.Game("table")
	return s
}

// unexpectedErrors is a log that fails the test at any error but an injected one.
type unexpectedErrors struct{ t *testing.T }

func (u unexpectedErrors) Write(line []byte) (int, error) {
	if bytes.HasPrefix(line, []byte(`{"level":"error"`)) && !bytes.Contains(line, []byte(errInjected.Error())) {
		u.t.Errorf("the bot logged %s", line)
	}
	return len(line), nil
}

func (s *simulation) note(format string, args ...any) {
	s.diary = append(s.diary, fmt.Sprintf(format, args...))
}

// round is a spell of play with mishaps, then a spell of calm in which the bot must make up for them.
func (s *simulation) round() {
	s.diary, s.answers, s.made = nil, nil, map[engine.EntryID]string{}
	s.began, s.revision = s.game, s.Discord.Revision()
	for range 10 + s.random.IntN(25) {
		if s.random.IntN(8) == 0 {
			s.arrangeMishap()
		}
		switch n := s.random.IntN(30); {
		case n == 0:
			s.pass(time.Duration(s.random.IntN(40)) * time.Hour)
		case n == 1:
			s.pass(time.Duration(s.random.IntN(300)) * time.Second)
		case n == 2 && len(s.answers) > 0:
			s.redeliver()
		default:
			s.move()
		}
		if !s.disk.dead && s.random.IntN(10) == 0 {
			s.catchUp()
		}
		if s.disk.dead {
			s.restart()
		}
	}
	s.calm()
	entries := s.checkJournal()
	s.checkPosts(entries)
}

// move makes one move, and holds its answer against what was stored.
func (s *simulation) move() {
	s.serial++
	tag, before := fmt.Sprintf("tag%dx", s.serial), s.game.Latest
	a, err := s.send(tag)
	if err != nil {
		require.ErrorIs(s.t, err, localdiscord.ErrNoAnswer)
	}
	s.game = s.Game("table")
	stored := s.game.Latest != before
	s.note("  answered %.60q (%v), and the journal is at %v", a.Content, err, s.game.Latest)
	switch {
	case err != nil || rig.Failed(a):
		s.tally[fmt.Sprint("unacknowledged, and stored: ", stored)]++
	case rig.Refused(a):
		require.False(s.t, stored, "a refused move was stored")
		s.tally["refusals"]++
	default:
		require.True(s.t, stored, "an acknowledged move was not stored")
	}
	if stored {
		next := []engine.EntryID{{Number: before.Number + 1}, {Number: before.Number, Aside: before.Aside + 1}}
		require.Contains(s.t, next, s.game.Latest, "one move made several entries")
		s.made[s.game.Latest], s.answers = tag, append(s.answers, a)
		s.tally["moves"]++
	}
}

// redeliver has Discord send an interaction again, which may have been made before a restart.
func (s *simulation) redeliver() {
	n, before := s.random.IntN(len(s.answers)), s.game.Latest
	s.note("redeliver the round's move %d", n+1)
	noWait, cancel := context.WithCancel(context.Background())
	cancel()
	_, _ = s.Discord.Redeliver(noWait, s.answers[n]) // it rightly gets no second answer
	require.Equal(s.t, before, s.Game("table").Latest, "a redelivered move was made again")
	s.tally["redeliveries"]++
}

func (s *simulation) pass(d time.Duration) {
	s.note("%s pass", d)
	s.Advance(d)
	s.catchUp()
}

func (s *simulation) catchUp() {
	s.note("catch up")
	if err := s.Referee.CatchUp(context.Background()); !errors.Is(err, errInjected) {
		require.NoError(s.t, err)
	}
	s.game = s.Game("table")
}

// restart brings a dead bot back: soon enough for Discord to know a nonce again, or too late.
func (s *simulation) restart() {
	outage := oneOf(s.random, time.Second, 20*time.Second, 2*time.Minute, 10*time.Minute, 3*time.Hour)
	s.note("restart after %s", outage)
	before := s.game.Latest
	s.Stop()
	s.Advance(outage)
	s.heal()
	s.Start()
	s.game = s.Game("table")
	require.Equal(s.t, before, s.game.Latest, "the journal changed over a restart")
	s.tally["restarts"]++
}

// calm ends all mishaps, and gives the bot time to empty its outbox.
func (s *simulation) calm() {
	s.note("calm")
	s.heal()
	for wait := 10 * time.Second; len(s.game.Desk.Posts) > 0 || s.game.Desk.Stale; wait *= 4 {
		require.Less(s.t, wait, 2*time.Hour, "the outbox does not empty")
		s.pass(wait)
	}
}

func oneOf[T any](random *rand.Rand, items ...T) T { return items[random.IntN(len(items))] }
