package discord

import (
	"bufio"
	"bytes"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"testing/iotest"

	"github.com/gorilla/websocket"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestFramesAgreeWithAWebSocketServer(t *testing.T) {
	echo := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		conn, err := (&websocket.Upgrader{}).Upgrade(w, r, nil)
		for err == nil {
			var data []byte
			_, data, err = conn.ReadMessage()
			if err == nil {
				err = conn.WriteMessage(websocket.TextMessage, append(data, '!'))
			}
		}
	}))
	defer echo.Close()
	conn, response, err := websocket.DefaultDialer.Dial("ws"+strings.TrimPrefix(echo.URL, "http"), nil)
	require.NoError(t, err)
	defer response.Body.Close()
	defer conn.Close()

	in := bufio.NewReader(iotest.HalfReader(conn.NetConn()))
	for _, size := range []int{0, 124, 125, 126, 65534, 65535} { // around each change in a header's length
		sent := bytes.Repeat([]byte("x"), size)
		_, err := conn.NetConn().Write(clientFrame(websocket.TextMessage, sent))
		require.NoError(t, err)
		f, err := readFrame(in)
		require.NoError(t, err)
		assert.Equal(t, string(sent)+"!", string(f.payload))
	}
}

func TestWhatALinkLetsThrough(t *testing.T) {
	for packet, want := range map[string]struct{ passed, ended string }{
		`{"op":0,"t":"READY","d":{"op":7}}`:              {passed: `{"op":0,"s":0}`},
		`{"d":{"s":1},"t":"GUILD_CREATE","op":0,"s":12}`: {passed: `{"op":0,"s":12}`},
		`{"op":1,"d":null}`:                              {passed: `{"op":1,"d":null}`},
		`not JSON`:                                       {passed: `not JSON`},
		`{"t":null,"s":null,"op":11,"d":null}`:           {},
		`{"t":null,"s":null,"op":9,"d":true}`:            {ended: errReconnect.Error()},
		`{ "op": 9, "d": false }`:                        {ended: errInvalidSession.Error()},
		`{"op":10,"d":{"heartbeat_interval":0}}`:         {ended: "bad hello"},
		`{"op":10,"d":{"heartbeat_interval":"soon"}}`:    {ended: "bad hello"},
	} {
		stream := append([]byte{finalFrame | websocket.TextMessage, byte(len(packet))}, packet...)
		l := &link{in: bufio.NewReader(bytes.NewReader(stream)), upgraded: true, opened: new(atomic.Bool), end: func(error) {}, handle: func(dispatch) {}}
		got, err := io.ReadAll(l)
		assert.Equal(t, want.passed, string(got[min(2, len(got)):]))
		if want.ended == "" {
			assert.NoError(t, err)
		} else {
			assert.ErrorContains(t, err, want.ended)
		}
	}
}

func TestALinkJoinsAFragmentedEvent(t *testing.T) {
	var stream []byte
	add := func(first byte, payload string) {
		stream = append(append(stream, first, byte(len(payload))), payload...)
	}
	add(websocket.TextMessage, `{"op":0,"t":"X",`)
	add(finalFrame|websocket.PingMessage, "")
	add(continuation, `"d":{"a":`)
	add(finalFrame|continuation, `1},"s":3}`)

	var events []dispatch
	l := &link{in: bufio.NewReader(bytes.NewReader(stream)), upgraded: true, end: func(error) {},
		handle: func(e dispatch) { events = append(events, e) }}
	shown, err := io.ReadAll(l)
	require.NoError(t, err)
	assert.Equal(t, []dispatch{{name: "X", sequence: 3, data: `{"a":1}`}}, events)
	assert.Equal(t, "\x89\x00\x81\x0e"+`{"op":0,"s":3}`, string(shown))
}
