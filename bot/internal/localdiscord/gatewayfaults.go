package localdiscord

import (
	"cmp"
	"context"
	"time"
)

// A Stage is a moment in the opening of a connection.
type Stage int

// The stages. READY stands for RESUMED too.
const (
	BeforeHello Stage = iota + 1
	BeforeReady
	AfterReady
)

// A GatewayFault spoils the bot's next connections. At its stage the gateway sends Op, or closes
// with Close, or with neither falls silent. Only after OpHeartbeatAck does it carry on.
type GatewayFault struct {
	At    Stage
	Op    int
	Close int
	Times int // how many connections it strikes: one by default, or Always
}

// GatewayStats counts what the bot has done on the gateway.
type GatewayStats struct {
	Dials, Identifies, Resumes, Heartbeats int

	Connected int // the shards that are now
	Sessions  int // those that are connected or could resume
}

// InjectGateway adds a fault for connections to come.
func (s *Server) InjectGateway(f GatewayFault) {
	s.mu.Lock()
	defer s.mu.Unlock()
	f.Times = cmp.Or(f.Times, 1)
	s.gateway.faults = append(s.gateway.faults, &f)
}

// CloseGateway closes every connection with a code. 4007 and 4009 also end their sessions.
func (s *Server) CloseGateway(code int) { s.eachSocket(func(k *socket) { k.close(code) }) }

// CutGateway drops every connection without a word.
func (s *Server) CutGateway() {
	s.eachSocket(func(k *socket) {
		k.detach(false)
		_ = k.conn.Close()
	})
}

// SendOp sends OpReconnect or OpInvalidSession on every connection.
func (s *Server) SendOp(op int) { s.eachSocket(func(k *socket) { k.sendOp(op, nil) }) }

// WithholdAcks stops answering the heartbeats of the present connections. Events still flow.
func (s *Server) WithholdAcks() { s.eachSocket(func(k *socket) { k.noAcks = true }) }

// SilenceGateway leaves the present connections open but dead. Events wait for a resume.
func (s *Server) SilenceGateway() { s.eachSocket((*socket).silence) }

// Gateway returns the counts so far.
func (s *Server) Gateway() GatewayStats {
	s.mu.Lock()
	defer s.mu.Unlock()
	stats := s.gateway.stats
	for _, session := range s.gateway.sessions {
		if session.socket != nil {
			stats.Connected++
		}
		if !session.ended {
			stats.Sessions++
		}
	}
	return stats
}

func (s *Server) eachSocket(apply func(*socket)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	defer s.wake()
	for k := range s.gateway.sockets {
		apply(k)
	}
}

func (g *gateway) strike() GatewayFault {
	f := find(g.faults, func(f *GatewayFault) bool { return f.Times != 0 })
	if f == nil {
		return GatewayFault{}
	}
	if f.Times > 0 {
		f.Times--
	}
	return *f
}

// interrupt plays the socket's fault if this is its stage, and reports whether the opening stops there.
func (k *socket) interrupt(at Stage) bool {
	switch f := k.fault; {
	case f.At != at:
		return false
	case f.Op != 0:
		k.sendOp(f.Op, nil)
		return f.Op != OpHeartbeatAck
	case f.Close != 0:
		k.close(f.Close)
	default:
		k.silence()
	}
	return true
}

func (k *socket) silence() {
	k.noAcks = true
	k.detach(false)
}

// Late has a user act while the gateway is dead, some time ago. Then the connection drops, and a
// resume brings the interaction. Past [discord.AnswerWithin], the user has seen it fail: Late then
// returns [ErrNoAnswer] once the bot has tried to answer.
func (s *Server) Late(ctx context.Context, ago time.Duration, act func() (Answer, error)) (Answer, error) {
	if err := s.Drain(ctx); err != nil {
		return Answer{}, err
	}
	s.SilenceGateway()
	s.mu.Lock()
	s.gateway.lateBy = &ago
	s.mu.Unlock()
	return act()
}
