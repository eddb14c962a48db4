package format_test

import (
	"cmp"
	"encoding"
	"encoding/json"
	"go/ast"
	"path"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tribo/bot/internal/gamestore"
	"tribo/bot/internal/pinned"
	"tribo/bot/internal/referee"
	"tribo/engine"
)

func TestTheStoredKindsAndKeysStay(t *testing.T) {
	var lines []string
	for kind, move := range engine.Registered() {
		lines = append(lines, keysOf("move "+kind, reflect.TypeOf(move))...)
	}
	for _, system := range referee.Registry().Rules() {
		lines = append(lines, keysOf("rules "+system.Key, reflect.TypeOf(system.New()))...)
	}
	pinned.Require(t, "testdata/kinds.golden", slices.Concat(lines,
		keysOf("table", reflect.TypeFor[engine.Table]()),
		keysOf("state", reflect.TypeFor[engine.State]()),
		keysOf("entry", reflect.TypeFor[engine.Entry]()),
		keysOf("desk", reflect.TypeFor[gamestore.Desk]()),
	))
}

func TestEveryMoveIsRegisteredAndDecodes(t *testing.T) {
	var declared, registered []string
	eachFile(t, func(pkg string, file *ast.File) {
		for _, decl := range file.Decls {
			if f, ok := decl.(*ast.FuncDecl); ok && f.Name.Name == "Apply" && strings.HasSuffix(typesOf(f.Type.Params), "Play") {
				declared = append(declared, path.Base(pkg)+"."+typesOf(f.Recv))
			}
		}
	})
	for kind, move := range engine.Registered() {
		registered = append(registered, reflect.TypeOf(move).String())
		data, err := json.Marshal(move)
		require.NoError(t, err)
		decoded, err := (&engine.Entry{Kind: kind, Move: data}).Decode()
		require.NoError(t, err)
		assert.IsType(t, move, decoded)
		assert.Equal(t, kind, engine.KindOf(decoded))
	}
	assert.ElementsMatch(t, declared, registered)
}

// keysOf lists the JSON keys under a name, each with the kind of its value.
func keysOf(name string, t reflect.Type, within ...reflect.Type) []string {
	for t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	self := reflect.PointerTo(t)
	switch {
	case self.Implements(reflect.TypeFor[json.Marshaler]()), self.Implements(reflect.TypeFor[encoding.TextMarshaler]()), slices.Contains(within, t):
		return []string{name}
	case t.Kind() == reflect.Slice, t.Kind() == reflect.Array:
		return keysOf(name+"[]", t.Elem(), within...)
	case t.Kind() == reflect.Map:
		return keysOf(name+"{}", t.Elem(), within...)
	case t.Kind() != reflect.Struct:
		return []string{name + ": " + t.Kind().String()}
	}
	lines := []string{name}
	for field := range t.Fields() {
		key, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		switch {
		case field.Anonymous && key == "":
			lines = append(lines, keysOf(name, field.Type, within...)...)
		case field.IsExported() && key != "-":
			lines = append(lines, keysOf(name+" "+cmp.Or(key, field.Name), field.Type, append(slices.Clip(within), t)...)...)
		}
	}
	return lines
}
