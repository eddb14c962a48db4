package simulation_test

import (
	"errors"
	"sync"
	"time"

	"tribo/bot/internal/discord"
	"tribo/bot/internal/localdiscord"
	"tribo/store"
)

var errInjected = errors.New("an injected failure")

// A mishap is a failure at a commit, or of a request, or both. A crash strikes at a commit, which
// with the failed requests before it puts one on each side of the commit, the reply and each post.
type mishap struct {
	name    string
	commit  *commitFault
	request *localdiscord.Fault
}

type commitFault struct {
	stage       store.Stage
	crash, slow bool
}

var mishaps = []mishap{
	{name: "a commit fails", commit: &commitFault{stage: store.BeforeCommit}},
	{name: "a commit is unconfirmed", commit: &commitFault{stage: store.AfterCommit}},
	{name: "a commit is slow", commit: &commitFault{stage: store.AfterCommit, slow: true}},
	{name: "a crash before a commit", commit: &commitFault{stage: store.BeforeCommit, crash: true}},
	{name: "a crash after a commit", commit: &commitFault{stage: store.AfterCommit, crash: true}},
	{name: "a reply fails", request: &localdiscord.Fault{Route: localdiscord.RouteCallback}},
	{name: "a reply is too late", request: &localdiscord.Fault{Route: localdiscord.RouteCallback, Code: discord.CodeUnknownInteraction}},
	{name: "a reply's answer is lost", request: &localdiscord.Fault{Route: localdiscord.RouteCallback, Lost: true}},
	{name: "a post fails", request: &localdiscord.Fault{Route: localdiscord.RoutePost}},
	{name: "a post is rate limited", request: &localdiscord.Fault{Route: localdiscord.RoutePost, RetryAfter: 90 * time.Second}},
	{name: "a post's answer is lost", request: &localdiscord.Fault{Route: localdiscord.RoutePost, Lost: true}},
	{
		name:    "a crash amid posts",
		commit:  &commitFault{stage: store.BeforeCommit, crash: true},
		request: &localdiscord.Fault{Route: localdiscord.RoutePost, Lost: true},
	},
	{name: "an edit fails", request: &localdiscord.Fault{Route: localdiscord.RouteEdit}},
	{name: "an edit's answer is lost", request: &localdiscord.Fault{Route: localdiscord.RouteEdit, Lost: true}},
	{name: "a look at the channel fails", request: &localdiscord.Fault{Route: localdiscord.RouteRecent}},
}

func (s *simulation) arrangeMishap() {
	m, n := oneOf(s.random, mishaps...), s.random.IntN(3)
	s.note("arrange: %s (%d)", m.name, n)
	s.tally["mishap: "+m.name]++
	if m.commit != nil {
		s.disk.arm(m.commit, n)
	}
	if m.request != nil {
		fault := *m.request
		fault.Times = n + 1
		s.Discord.Inject(fault)
	}
}

func (s *simulation) heal() {
	s.disk.arm(nil, 0)
	s.Discord.Heal()
}

// cutOff lets no request of a dead bot through.
func (s *simulation) cutOff() {
	s.Discord.Heal()
	s.Discord.Inject(localdiscord.Fault{Times: localdiscord.Always})
}

// A faultyDisk fails a coming commit. After a crash the bot's code runs on until it is stopped, but
// reaches neither the disk nor Discord.
type faultyDisk struct {
	cutOff func()

	mu     sync.Mutex
	next   *commitFault
	spared int // commits before it strikes
	dead   bool
}

func (d *faultyDisk) arm(next *commitFault, spared int) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.next, d.spared, d.dead = next, spared, false
}

func (d *faultyDisk) fault(stage store.Stage) error {
	d.mu.Lock()
	defer d.mu.Unlock()
	f := d.next
	switch {
	case d.dead:
		return errInjected
	case f == nil || f.stage != stage:
		return nil
	case d.spared > 0:
		d.spared--
		return nil
	}
	if d.next = nil; f.slow {
		time.Sleep(2 * time.Second) // of the bubble's time: long enough to have the answer deferred
		return nil
	}
	if d.dead = f.crash; d.dead {
		d.cutOff()
	}
	return errInjected
}
