package catalog

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"path/filepath"
	"reflect"
	"runtime"
	"strings"
	"testing"

	"permhook/internal/risk"
	"permhook/internal/wordlist"
)

// TestHookRisks holds each entry's HookRisks to its hook's source: it must be the risks that the hook, or anything
// that the hook refers to, names.
func TestHookRisks(t *testing.T) {
	source := readSource(t)
	eachEntry(func(where string, entry *program) {
		var want risk.Set
		var name string
		if entry.Hook != nil {
			name = runtime.FuncForPC(reflect.ValueOf(entry.Hook).Pointer()).Name()
			name = name[strings.LastIndexByte(name, '.')+1:]
			if strings.HasPrefix(name, "func") {
				t.Errorf("%s: a hook must be a named function", where)
			}
			want = source.risksOf(name, map[string]bool{})
		}
		if entry.HookRisks != want {
			t.Errorf("%s: HookRisks is [%v], want [%v] for %s", where, entry.HookRisks, want, name)
		}
	})
}

// A source holds the top-level declarations of this package, by name.
type source map[string][]ast.Node

func readSource(t *testing.T) source {
	all := source{}
	names, _ := filepath.Glob("*.go")
	for _, name := range names {
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.SkipObjectResolution)
		if err != nil {
			t.Fatal(err)
		}
		ast.Inspect(file, func(node ast.Node) bool {
			switch node := node.(type) {
			case *ast.FuncDecl:
				all[node.Name.Name] = append(all[node.Name.Name], node.Body)
				return false
			case *ast.ValueSpec:
				if !holdsEntries(node) { // to look an entry up is not to have its risks
					all[node.Names[0].Name] = []ast.Node{node}
				}
			}
			return true
		})
	}
	return all
}

func holdsEntries(value *ast.ValueSpec) bool {
	return len(value.Values) == 1 && wordlist.HasPrefix(types.ExprString(value.Values[0]), "[]program{ []cmdlet{")
}

// risksOf returns the risks that a declaration names, or that it reaches through a call, a variable or a constant.
func (s source) risksOf(name string, seen map[string]bool) risk.Set {
	if seen[name] {
		return 0
	}
	seen[name] = true
	var found risk.Set
	for _, declaration := range s[name] {
		ast.Inspect(declaration, func(node ast.Node) bool {
			found |= riskNamedBy(node)
			if _, isCall := node.(*ast.CallExpr); isCall || s.isValue(referredToBy(node)) {
				found |= s.risksOf(referredToBy(node), seen)
			}
			return referredToBy(node) != "Remove"
		})
	}
	return found &^ risk.SecretPrint
}

func (s source) isValue(name string) bool {
	return len(s[name]) == 1 && reflect.TypeOf(s[name][0]) == reflect.TypeFor[*ast.ValueSpec]()
}

func referredToBy(node ast.Node) string {
	switch node := node.(type) {
	case *ast.CallExpr:
		if selector, ok := node.Fun.(*ast.SelectorExpr); ok {
			return selector.Sel.Name
		}
		return referredToBy(node.Fun)
	case *ast.Ident:
		return node.Name
	}
	return ""
}

// riskNamedBy returns risk.GitPushMain for the expression risk.GitPushMain.
func riskNamedBy(node ast.Node) risk.Set {
	selector, ok := node.(*ast.SelectorExpr)
	if !ok || referredToBy(selector.X) != "risk" {
		return 0
	}
	for _, name := range risk.All.Names() {
		if strings.EqualFold(strings.NewReplacer(".", "", "-", "").Replace(name), selector.Sel.Name) {
			return risk.Named(name)
		}
	}
	return 0
}
