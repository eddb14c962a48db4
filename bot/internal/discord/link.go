package discord

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"sync/atomic"
	"time"

	"github.com/gorilla/websocket"
)

// The gateway's opcodes.
const (
	opResume         = 6
	opReconnect      = 7
	opInvalidSession = 9
	opHello          = 10
	opHeartbeatAck   = 11
)

var (
	errReconnect      = errors.New("the gateway asked for a reconnection")
	errInvalidSession = errors.New("the gateway ended the session")
	errNoAck          = errors.New("the gateway stopped answering heartbeats")
)

// A link is the socket under one Session, above TLS. It watches the frames go by, because discordgo
// cannot be left alone with them. That library:
//
//   - swallows close codes, and sleeps a second before it admits to a drop;
//   - identifies at once on every op 9, without limit;
//   - deadlocks on an op 7 or 11 that comes before READY;
//   - takes five heartbeats to notice a dead link, and then ends the session that we want to resume;
//   - can resume only on the old Session, at the old address, where stale goroutines may close it.
//
// So a link ends at the first sign of trouble and says why, and the next gets a new Session.
type link struct {
	net.Conn
	end    context.CancelCauseFunc
	opened *atomic.Bool // Session.Open has returned

	in       *bufio.Reader
	upgraded bool          // the HTTP handshake has been read
	unread   []byte        // of the current frame
	patience time.Duration // for the next heartbeat's ack
	watchdog *time.Timer

	resume []byte // if set, it is sent in place of the identify
}

// Read passes on the handshake, and then those frames that discordgo may see.
func (l *link) Read(p []byte) (int, error) {
	for len(l.unread) == 0 {
		if err := l.fill(); err != nil {
			l.end(err)
			return 0, err
		}
	}
	n := copy(p, l.unread)
	l.unread = l.unread[n:]
	return n, nil
}

func (l *link) fill() error {
	if !l.upgraded {
		line, err := l.in.ReadSlice('\n')
		l.unread, l.upgraded = line, len(bytes.TrimSpace(line)) == 0
		return err
	}
	f, err := readFrame(l.in)
	if err != nil {
		return err
	}
	pass, err := l.inspect(f)
	if pass {
		l.unread = f.whole
	}
	return err
}

func (l *link) inspect(f frame) (pass bool, err error) {
	const longestControl = 1024 // anything longer is an event
	if f.opcode() == websocket.CloseMessage {
		return false, f.closeError()
	}
	if f.opcode() != websocket.TextMessage || hideType(f.payload) || len(f.payload) > longestControl {
		return true, nil
	}
	var packet struct {
		Op   int             `json:"op"`
		Data json.RawMessage `json:"d"`
	}
	_ = json.Unmarshal(f.payload, &packet) // what we cannot read is for discordgo to report
	switch packet.Op {
	case opReconnect:
		return false, errReconnect
	case opInvalidSession:
		if resumable := string(packet.Data) == "true"; resumable {
			return false, errReconnect
		}
		return false, errInvalidSession
	case opHello:
		return true, l.watchHeartbeats(packet.Data)
	case opHeartbeatAck:
		if l.watchdog != nil {
			l.watchdog.Reset(l.patience)
		}
		return l.opened.Load(), nil
	}
	return true, nil
}

func (l *link) watchHeartbeats(data json.RawMessage) error {
	var hello struct {
		Milliseconds int32 `json:"heartbeat_interval"`
	}
	if json.Unmarshal(data, &hello) != nil || hello.Milliseconds <= 0 || l.watchdog != nil {
		return fmt.Errorf("the gateway sent a bad hello: %s", data) // discordgo's ticker would panic
	}
	l.patience = time.Duration(hello.Milliseconds) * time.Millisecond * 3 / 2
	l.watchdog = time.AfterFunc(l.patience, func() { l.end(errNoAck) })
	return nil
}

// hideType spoils the name of an event that is large or frequent, by putting its first letter in lower
// case. discordgo then hands it over raw, without first decoding it into structs that we never read.
func hideType(payload []byte) bool {
	const key = `"t":"`
	at := bytes.Index(payload, []byte(key)) // inside a JSON string, the quotes would be escaped
	if at < 0 {
		return false
	}
	name := payload[at+len(key):]
	if !bytes.HasPrefix(name, []byte("GUILD_")) && !bytes.HasPrefix(name, []byte("INTERACTION_")) {
		return false
	}
	name[0] += 'a' - 'A'
	return true
}

// Write passes on what discordgo sends. That comes a whole frame at a time, as all of it is short.
func (l *link) Write(p []byte) (int, error) {
	out := p
	switch {
	case bytes.HasPrefix(p, []byte{finalFrame | websocket.CloseMessage}):
		l.end(errors.New("discordgo gave up on the connection"))
		return 0, net.ErrClosed
	case bytes.HasPrefix(p, []byte{finalFrame | websocket.TextMessage}) && l.resume != nil:
		out, l.resume = clientFrame(websocket.TextMessage, l.resume), nil
	}
	if _, err := l.Conn.Write(out); err != nil {
		return 0, err
	}
	return len(p), nil
}

// hangUp closes the socket at once. Saying goodbye ends the session, and shows the bot as offline.
func (l *link) hangUp(goodbye bool) {
	if goodbye {
		_ = l.SetWriteDeadline(time.Now().Add(time.Second))
		_, _ = l.Conn.Write(clientFrame(websocket.CloseMessage, websocket.FormatCloseMessage(websocket.CloseNormalClosure, "")))
	}
	_ = l.Close()
}
