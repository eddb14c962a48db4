package engine

import (
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
)

// Kinds are moves by the names that they have in the journal.
type Kinds map[string]Move

var (
	kinds     = Kinds{}
	kindNames = map[reflect.Type]string{}
)

// Register names moves for the journal. Call it from an init function. It panics if a name or a
// type is registered twice.
func Register(more Kinds) {
	for name, move := range more {
		t := reflect.TypeOf(move)
		if kinds[name] != nil || kindNames[t] != "" {
			panic("engine: the move " + name + " is registered twice")
		}
		kinds[name], kindNames[t] = move, name
	}
}

// Registered returns every kind of move.
func Registered() Kinds { return maps.Clone(kinds) }

// KindOf returns the name that a move has in the journal, such as "static.Bribe". A move that is
// not registered goes by the name of its type, and cannot be decoded.
func KindOf(m Move) string {
	if name, ok := kindNames[reflect.TypeOf(m)]; ok {
		return name
	}
	return reflect.TypeOf(m).String()
}

// Decode returns the entry's move, without the users that it named.
func (e *Entry) Decode() (Move, error) {
	zero, ok := kinds[e.Kind]
	if !ok {
		return nil, fmt.Errorf("a move is of the unknown kind %q", Shorten(e.Kind, MaxName))
	}
	move := reflect.New(reflect.TypeOf(zero))
	if err := json.Unmarshal(e.Move, move.Interface()); err != nil {
		return nil, fmt.Errorf("a move of the kind %s cannot be read: %w", e.Kind, err)
	}
	return move.Elem().Interface().(Move), nil
}
