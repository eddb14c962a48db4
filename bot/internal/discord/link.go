package discord

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"math"
	"net"
	"strconv"
	"sync/atomic"
	"time"

	"github.com/gorilla/websocket"
	"github.com/tidwall/gjson"
)

// The gateway's opcodes.
const (
	opDispatch       = 0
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
//   - can resume only on the old Session, at the old address, where stale goroutines may close it;
//   - decodes each event several times over, into structs that lack fields and fail on new components.
//
// So a link ends at the first sign of trouble and says why, and the next gets a new Session. It reads
// the events itself, and shows discordgo only their numbers, which go into its heartbeats.
type link struct {
	net.Conn
	end    context.CancelCauseFunc
	handle func(dispatch)
	opened *atomic.Bool // Session.Open has returned

	in       *bufio.Reader
	upgraded bool          // the HTTP handshake has been read
	unread   []byte        // of the current frame
	packet   []byte        // the fragments so far of one that comes in several frames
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
	switch f.opcode() {
	case websocket.CloseMessage:
		return f.closeError()
	case websocket.TextMessage:
		l.packet = f.payload
	case continuation:
		if len(l.packet)+len(f.payload) > maxFrame {
			return errors.New("the gateway sent an endless packet")
		}
		l.packet = append(l.packet, f.payload...)
	default:
		l.unread = f.whole
		return nil
	}
	if !f.final() {
		return nil
	}
	shown, err := l.inspect(l.packet)
	l.packet = nil
	if shown != nil {
		l.unread = append(frameHeader(websocket.TextMessage, 0, len(shown)), shown...)
	}
	return err
}

// inspect acts on a packet, and returns what discordgo is to see of it, if anything.
func (l *link) inspect(packet []byte) (shown []byte, err error) {
	op, e := readPacket(packet)
	switch op {
	case opDispatch:
		l.handle(e)
		return append(strconv.AppendInt([]byte(`{"op":0,"s":`), e.sequence, 10), '}'), nil
	case opReconnect:
		return nil, errReconnect
	case opInvalidSession:
		if resumable := e.data == "true"; resumable {
			return nil, errReconnect
		}
		return nil, errInvalidSession
	case opHello:
		err = l.watchHeartbeats(e.data)
	case opHeartbeatAck:
		if l.watchdog != nil {
			l.watchdog.Reset(l.patience)
		}
		if !l.opened.Load() {
			return nil, nil
		}
	}
	if err != nil || len(packet) > math.MaxUint16 {
		return nil, err
	}
	return packet, nil
}

// readPacket finds a packet's parts without decoding its data. One that has no opcode gets -1.
func readPacket(packet []byte) (op int64, e dispatch) {
	op = -1
	gjson.ParseBytes(packet).ForEach(func(key, value gjson.Result) bool {
		switch key.Str {
		case "op":
			op = value.Int()
		case "t":
			e.name = value.Str
		case "s":
			e.sequence = value.Int()
		case "d":
			e.data = value.Raw
		}
		return true
	})
	return op, e
}

func (l *link) watchHeartbeats(hello string) error {
	milliseconds := gjson.Get(hello, "heartbeat_interval").Num
	if milliseconds < 1 || milliseconds > math.MaxInt32 || l.watchdog != nil {
		return fmt.Errorf("the gateway sent a bad hello: %s", hello) // discordgo's ticker would panic
	}
	l.patience = time.Duration(milliseconds) * time.Millisecond * 3 / 2
	l.watchdog = time.AfterFunc(l.patience, func() { l.end(errNoAck) })
	return nil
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
