package discord

import (
	"bufio"
	"crypto/rand"
	"encoding/binary"
	"fmt"
	"io"

	"github.com/gorilla/websocket"
)

// The parts of a WebSocket frame's first two bytes (RFC 6455, section 5.2).
const (
	finalFrame   = 0x80
	opcodeBits   = 0x0f
	continuation = 0 // the opcode of all but a packet's first frame
	masked       = 0x80
	length16     = 126
	length64     = 127
)

const maxFrame = 64 << 20

// A frame is one WebSocket frame from the server. Its payload is the tail of whole.
type frame struct{ whole, payload []byte }

func readFrame(in *bufio.Reader) (frame, error) {
	head, err := in.Peek(2)
	if err != nil {
		return frame{}, err
	}
	size := uint64(head[1] &^ masked)
	switch size {
	case length16:
		head, err = in.Peek(2 + 2)
		if err == nil {
			size = uint64(binary.BigEndian.Uint16(head[2:]))
		}
	case length64:
		head, err = in.Peek(2 + 8)
		if err == nil {
			size = binary.BigEndian.Uint64(head[2:])
		}
	}
	if err != nil {
		return frame{}, err
	}
	if size > maxFrame {
		return frame{}, fmt.Errorf("the gateway sent a frame of %d bytes", size)
	}
	whole := make([]byte, len(head)+int(size))
	_, err = io.ReadFull(in, whole)
	return frame{whole, whole[len(head):]}, err
}

func (f frame) opcode() int { return int(f.whole[0] & opcodeBits) }

func (f frame) final() bool { return f.whole[0]&finalFrame != 0 }

func (f frame) closeError() error {
	if len(f.payload) < 2 {
		return &websocket.CloseError{Code: websocket.CloseNoStatusReceived}
	}
	return &websocket.CloseError{Code: int(binary.BigEndian.Uint16(f.payload)), Text: string(f.payload[2:])}
}

// frameHeader begins a final frame for a payload of under 64 KiB. mask is masked or zero.
func frameHeader(opcode, mask byte, size int) []byte {
	header := []byte{finalFrame | opcode, mask | byte(min(size, length16))}
	if size >= length16 {
		return binary.BigEndian.AppendUint16(header, uint16(size))
	}
	return header
}

// clientFrame wraps a payload, masked as a client must.
func clientFrame(opcode byte, payload []byte) []byte {
	out := frameHeader(opcode, masked, len(payload))
	var key [4]byte
	_, _ = rand.Read(key[:]) // it never fails
	out = append(out, key[:]...)
	for n, b := range payload {
		out = append(out, b^key[n%len(key)])
	}
	return out
}
