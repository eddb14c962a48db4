package format_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"tribo/bot/internal/pinned"
)

const root = "../../.."

func TestTheExportedGoNamesStay(t *testing.T) {
	var lines []string
	eachFile(t, func(pkg string, file *ast.File) {
		for _, line := range exported(file) {
			lines = append(lines, pkg+": "+line)
		}
	})
	pinned.Require(t, "testdata/api.golden", lines)
}

// eachFile visits the code of every package that another module can import.
func eachFile(t *testing.T, visit func(pkg string, file *ast.File)) {
	require.NoError(t, filepath.WalkDir(root, func(path string, d fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case d.IsDir() && path != root && (d.Name() == "internal" || d.Name() == "cmd" || strings.HasPrefix(d.Name(), ".")):
			return fs.SkipDir
		case !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go"):
			return nil
		}
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.SkipObjectResolution)
		if err == nil {
			visit(strings.TrimPrefix(filepath.ToSlash(filepath.Dir(path)), root+"/"), file)
		}
		return err
	}))
}

func exported(file *ast.File) (lines []string) {
	for _, decl := range file.Decls {
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			receiver := typesOf(decl.Recv)
			if decl.Name.IsExported() && (receiver == "" || token.IsExported(strings.TrimPrefix(receiver, "*"))) {
				lines = append(lines, strings.TrimSpace("func "+strings.TrimPrefix(receiver+"."+decl.Name.Name, ".")+typeOf(decl.Type)))
			}
		case *ast.GenDecl:
			for _, spec := range decl.Specs {
				lines = append(lines, declared(decl.Tok, spec)...)
			}
		}
	}
	return lines
}

func declared(kind token.Token, spec ast.Spec) (lines []string) {
	switch spec := spec.(type) {
	case *ast.ValueSpec:
		for _, name := range spec.Names {
			if name.IsExported() {
				lines = append(lines, kind.String()+" "+name.Name)
			}
		}
	case *ast.TypeSpec:
		if spec.Name.IsExported() {
			return members(spec)
		}
	}
	return lines
}

func members(spec *ast.TypeSpec) []string {
	var fields *ast.FieldList
	name := "type " + spec.Name.Name
	switch t := spec.Type.(type) {
	case *ast.StructType:
		fields, name = t.Fields, name+" struct"
	case *ast.InterfaceType:
		fields, name = t.Methods, name+" interface"
	default:
		return []string{name + " " + typeOf(t)}
	}
	lines := []string{name}
	for _, field := range fields.List {
		if field.Names == nil {
			lines = append(lines, name+", "+typeOf(field.Type))
		}
		for _, member := range field.Names {
			if member.IsExported() {
				lines = append(lines, name+", "+member.Name+" "+typeOf(field.Type))
			}
		}
	}
	return lines
}

// typeOf leaves out the names of parameters, which no caller depends on.
func typeOf(expr ast.Expr) string {
	if f, ok := expr.(*ast.FuncType); ok {
		return "(" + typesOf(f.Params) + ") (" + typesOf(f.Results) + ")"
	}
	return types.ExprString(expr)
}

func typesOf(fields *ast.FieldList) string {
	if fields == nil {
		return ""
	}
	var all []string
	for _, field := range fields.List {
		for range max(1, len(field.Names)) {
			all = append(all, typeOf(field.Type))
		}
	}
	return strings.Join(all, ", ")
}
