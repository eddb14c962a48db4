package bot_test

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"regexp"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tribo/bot/internal/common"
	"tribo/bot/internal/discord"
	"tribo/bot/internal/localdiscord"
	"tribo/bot/internal/rig"
	"tribo/bot/internal/systems"
	"tribo/bot/internal/ui"
	"tribo/store"
)

// A faultyTable is a game of Cohort Static in #table, with its log kept and a disk that can fail.
type faultyTable struct {
	*rig.Rig
	t    *testing.T
	log  keptLog
	disk atomic.Pointer[func(store.Stage) error]
}

type keptLog struct {
	mu   sync.Mutex
	text strings.Builder
}

func (l *keptLog) Write(line []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.Write(line)
}

func (l *keptLog) String() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.String()
}

// newFaultyTable ends each test by searching the log for tokens and for what players typed.
func newFaultyTable(t *testing.T, options rig.Options) *faultyTable {
	f := &faultyTable{t: t}
	t.Cleanup(func() { assert.NotRegexp(t, localdiscord.Token+`|token-\d|Vex|Moth|rumour`, f.log.String()) })
	options.Log, options.Fault = &f.log, func(stage store.Stage) error {
		if fault := f.disk.Load(); fault != nil {
			return (*fault)(stage)
		}
		return nil
	}
	f.Rig = rig.New(t, options)
	f.Seat("table", "static", "Vex=5", "Moth")
	return f
}

func directTable(t *testing.T) *faultyTable {
	t.Parallel()
	return newFaultyTable(t, rig.Options{Direct: true})
}

func rumour(n int) string {
	return fmt.Sprintf("/gm adjust amount:1 character:Vex reason:rumour %d", n)
}

func (f *faultyTable) try(user, channel, line string) localdiscord.Answer {
	f.t.Helper()
	a, err := f.User(user).Run(f.Channel(channel), line)
	require.NoError(f.t, err, line)
	return a
}

// unanswered makes a move whose answer Discord refuses, so that its result is owed to the channel.
func (f *faultyTable) unanswered(channel string, n int) {
	f.t.Helper()
	f.Discord.Inject(localdiscord.Fault{Route: localdiscord.RouteCallback, Code: discord.CodeUnknownInteraction})
	_, err := f.User("gm").Run(f.Channel(channel), rumour(n))
	require.ErrorIs(f.t, err, localdiscord.ErrNoAnswer)
}

var rumourNumber = regexp.MustCompile(`rumour (\d+)`)

// rumours lists the numbers of those that a channel has been told, in order.
func (f *faultyTable) rumours(channel string) string {
	var numbers []string
	for _, m := range f.Channel(channel).Messages() {
		if found := rumourNumber.FindStringSubmatch(f.Text(m.Message)); found != nil {
			numbers = append(numbers, found[1])
		}
	}
	return strings.Join(numbers, " ")
}

func (f *faultyTable) pass(d time.Duration) {
	f.Advance(d)
	f.Settle()
}

func (f *faultyTable) static(channel string) string {
	return string(f.Game(channel).Summary().Characters["Vex"]["static"])
}

func (f *faultyTable) board(channel string) localdiscord.Message {
	f.t.Helper()
	pins := f.Channel(channel).Pins()
	require.Len(f.t, pins, 1)
	return pins[0]
}

func (f *faultyTable) inbox(user string) string {
	return f.Text(f.Run(user, "table", "/tribo").Message.Message)
}

// requests counts those to a route from now on.
func (f *faultyTable) requests(route localdiscord.Route) func() int {
	before := f.Discord.Requests(route)
	return func() int { return f.Discord.Requests(route) - before }
}

func TestFaultsOfAnAnswerLeaveOneResult(t *testing.T) {
	for name, fault := range map[string]localdiscord.Fault{
		"unknown interaction": {Code: discord.CodeUnknownInteraction},
		"unknown webhook":     {Code: discord.CodeUnknownWebhook},
		"invalid token":       {Code: discord.CodeInvalidToken},
		"already answered":    {Code: discord.CodeAlreadyAnswered, Lost: true},
		"bad gateway":         {},
		"rate limited":        {RetryAfter: time.Second},
		"arrived, but lost":   {Lost: true},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			synctest.Test(t, func(t *testing.T) { // the user waits a while for an answer that may not come
				f := newFaultyTable(t, rig.Options{Direct: true})
				fault.Route = localdiscord.RouteCallback
				f.Discord.Inject(fault)
				_, _ = f.User("gm").Run(f.Channel("table"), rumour(1))
				f.Settle()
				assert.Equal(t, "1", f.rumours("table"))
				f.pass(time.Hour)
				assert.Equal(t, "1", f.rumours("table"))
				assert.Equal(t, "6", f.static("table"))
				assert.Empty(t, f.Game("table").Desk.Posts)
			})
		})
	}
}

func TestFaultsSlowDiskDefers(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		f := newFaultyTable(t, rig.Options{Direct: true})
		callbacks := f.requests(localdiscord.RouteCallback)
		f.disk.Store(new(func(stage store.Stage) error { //nolint:unparam // slow, but sound
			if stage == store.BeforeCommit {
				time.Sleep(2 * time.Second)
				assert.Equal(t, 1, callbacks(), "deferred well within Discord's three seconds")
				f.Advance(time.Minute)
			}
			return nil
		}))
		a := f.try("vex", "table", "/static bribe to:Moth amount:1 for:rumour 1")
		f.disk.Store(nil)
		f.Settle()
		assert.True(t, a.Deferred && a.Private)
		assert.Equal(t, "1", f.rumours("table"))
		posted := f.Channel("table").Messages()
		assert.Equal(t, []string{f.User("moth").ID}, posted[len(posted)-1].Pings)
	})
}

func TestFaultsFullDiskRefuses(t *testing.T) {
	f := directTable(t)
	f.disk.Store(new(func(store.Stage) error { return store.ErrFull }))
	a := f.try("gm", "table", rumour(1))
	assert.True(t, rig.Refused(a) && a.Private)
	assert.Contains(t, a.Content, "disk is full")
	assert.Contains(t, f.Text(f.try("gm", "table", "/ledger show").Message.Message), "Vex", "reading still works")
	f.pass(time.Minute)
	assert.False(t, f.Referee.Status().Saving)

	f.disk.Store(nil)
	f.Run("gm", "table", rumour(2))
	assert.Equal(t, "2", f.rumours("table"))
	assert.Equal(t, "6", f.static("table"))
	assert.True(t, f.Referee.Status().Saving)
}

// failure checks that an answer is a failure, and returns the line of the log that has its id.
func (f *faultyTable) failure(a localdiscord.Answer) string {
	f.t.Helper()
	require.True(f.t, rig.Failed(a) && a.Private, a.Content)
	for line := range strings.Lines(f.log.String()) {
		var logged struct{ ID string }
		require.NoError(f.t, json.Unmarshal([]byte(line), &logged))
		if logged.ID != "" && strings.Contains(a.Content, logged.ID) {
			return line
		}
	}
	require.FailNow(f.t, "the log lacks the id", a.Content)
	return ""
}

func TestFaultsDamagedGameStopsNoOther(t *testing.T) {
	f := directTable(t)
	f.Run("gm", "doomed", "/game create name:Spoilt system:static")
	f.Run("gm", "doomed", "/chapter schedule in:1d")
	f.Run("vex", "table", "/static bribe to:Moth amount:1 for:silence")
	doomed := f.Game("doomed").ID
	f.Stop()
	file, err := os.ReadFile(f.Path)
	require.NoError(t, err)
	require.NoError(t, os.WriteFile(f.Path, bytes.ReplaceAll(file, []byte("Spoilt"), []byte("Spoils")), 0o600))
	f.Start()

	assert.Contains(t, f.failure(f.try("gm", "doomed", "/ledger show")), "damaged")
	f.try("gm", "table", rumour(1))
	assert.Contains(t, f.Text(f.try("moth", "table", "/tribo").Message.Message), "Vex's offer")
	f.Advance(72 * time.Hour)
	require.ErrorIs(t, f.Referee.CatchUp(t.Context()), store.ErrDamaged)
	assert.Empty(t, f.Game("table").Windows, "its deadline fired")
	assert.Contains(t, f.Text(f.board("table").Message), "**Vex** 6 Static")

	change := f.DB.Change() // the rig ends with an audit
	change.DeleteGame(doomed)
	require.NoError(t, change.Commit())
}

func TestFaultsPanicFailsOneInteraction(t *testing.T) {
	t.Parallel()
	burst := &ui.Command{Path: "burst", Help: "Panics under the lock", Act: func(*ui.Call) (ui.Reply, error) { panic("burst its seams") }}
	table := ui.NewTable(common.Groups, append(common.Commands(systems.All), burst), systems.All)
	f := newFaultyTable(t, rig.Options{Direct: true, Table: table})
	a := f.try("vex", "table", "/burst")
	assert.Contains(t, f.failure(a), "burst its seams")
	assert.NotContains(t, a.Content, "seams")
	f.Run("gm", "table", rumour(1))
	assert.Equal(t, "6", f.static("table"))
}

func TestFaultsRateIsByUserAndMinute(t *testing.T) {
	t.Parallel()
	f := newFaultyTable(t, rig.Options{Direct: true, Rate: 3})
	f.pass(time.Minute)
	for n := range 3 {
		f.Run("gm", "table", rumour(n))
	}
	a := f.try("gm", "table", rumour(3))
	assert.True(t, rig.Refused(a))
	assert.Contains(t, a.Content, "limit of 3")
	choices, err := f.User("gm").Complete(f.Channel("table"), "/gm adjust character:V")
	require.NoError(t, err)
	assert.Len(t, choices, 1, "autocomplete does not count")
	f.Run("vex", "table", "/tribo")
	f.pass(time.Minute)
	f.Run("gm", "table", rumour(4))
	assert.Equal(t, "0 1 2 4", f.rumours("table"))
}

func TestFaultsRedeliveryAppliesOnce(t *testing.T) {
	f := directTable(t)
	a := f.Run("gm", "table", rumour(1))
	f.Run("gm", "table", rumour(2))
	impatient, cancel := context.WithCancel(t.Context())
	cancel() // a direct delivery is over when it returns
	for range 2 {
		_, err := f.Discord.Redeliver(impatient, a)
		require.ErrorIs(t, err, localdiscord.ErrNoAnswer)
		f.pass(time.Minute)
		assert.Equal(t, "1 2", f.rumours("table"))
		assert.Equal(t, "7", f.static("table"))
		f.Stop()
		f.Start()
	}
}
