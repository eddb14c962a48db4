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
			if _, data, err = conn.ReadMessage(); err == nil {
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
		`{"op":0,"t":"READY","d":{"op":7}}`:           {passed: `{"op":0,"t":"READY","d":{"op":7}}`},
		`{"t":"GUILD_CREATE","op":0}`:                 {passed: `{"t":"gUILD_CREATE","op":0}`},
		`{"d":"\"t\":\"GUILD_X\"","t":"RESUMED"}`:     {passed: `{"d":"\"t\":\"GUILD_X\"","t":"RESUMED"}`},
		`{"t":null,"s":null,"op":11,"d":null}`:        {},
		`{"t":null,"s":null,"op":9,"d":true}`:         {ended: errReconnect.Error()},
		`{ "op": 9, "d": false }`:                     {ended: errInvalidSession.Error()},
		`{"op":10,"d":{"heartbeat_interval":0}}`:      {ended: "bad hello"},
		`{"op":10,"d":{"heartbeat_interval":"soon"}}`: {ended: "bad hello"},
	} {
		stream := append([]byte{finalFrame | websocket.TextMessage, byte(len(packet))}, packet...)
		l := &link{in: bufio.NewReader(bytes.NewReader(stream)), upgraded: true, opened: new(atomic.Bool), end: func(error) {}}
		got, err := io.ReadAll(l)
		assert.Equal(t, want.passed, string(got[min(2, len(got)):]))
		if want.ended == "" {
			assert.NoError(t, err)
		} else {
			assert.ErrorContains(t, err, want.ended)
		}
	}
}
