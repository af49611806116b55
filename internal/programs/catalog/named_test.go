package catalog

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"permhook/internal/wordlist"
)

// generalPackages must ask a program's entry about it, and not compare its name.
const generalPackages = `programs effects follow bash engine grant lint pattern pattern/cover session history
	approval confine/policy kube toolargs`

// The names that those packages may compare.
const (
	// A builtin changes the state of the shell itself, so it is part of the language.
	shellBuiltins = `. : [ alias bg break builtin cd command continue declare dirs disown echo eval exec exit
		export false fg getopts hash jobs kill let local mapfile nocorrect noglob popd printf pushd pwd read
		readarray readonly return set shift shopt source test time times trap true type typeset ulimit umask unalias
		unset wait which`
	// A shell's name is also the name of its dialect.
	dialects = "sh bash dash zsh ksh"
	// zsh has a special variable that shares its name with a program.
	shellVariables = "watch"
)

func TestNoProgramIsNamedOutsideTheCatalog(t *testing.T) {
	for dir := range strings.FieldsSeq(generalPackages) {
		files, err := filepath.Glob(filepath.Join("..", "..", dir, "*.go"))
		if err != nil || len(files) == 0 {
			t.Errorf("no source in %s: %v", dir, err)
		}
		for _, file := range slices.DeleteFunc(files, func(f string) bool { return strings.HasSuffix(f, "_test.go") }) {
			for _, name := range comparedPrograms(t, file, nil) {
				t.Errorf("%s compares a name with %q: give that program's entry a trait or a fact", file, name)
			}
		}
	}
}

func TestComparedProgramsAreFound(t *testing.T) {
	const source = `package p
		func f() {
			_ = c.Program == "git" || "rm" != path.Base(words[0].Text) || wordlist.Among(program, "cd npm frob")
			switch c.baseName() { case "curl", "zsh": }
			_ = field == "file" || c.Program == "frob"
		}`
	if got, want := strings.Join(comparedPrograms(t, "p.go", source), " "), "git rm npm curl"; got != want {
		t.Errorf("found %q, want %q", got, want)
	}
}

// comparedPrograms returns the programs whose names a Go file compares. Many programs are named by ordinary words, so
// a comparison counts only if its other side is spelt like something that holds a program's name.
func comparedPrograms(t *testing.T, file string, source any) []string {
	t.Helper()
	tree, err := parser.ParseFile(token.NewFileSet(), file, source, parser.SkipObjectResolution)
	if err != nil {
		t.Fatal(err)
	}
	holdsProgram := regexp.MustCompile(`(?i)program|name|base|command|launcher|(words|argv|fields)\[0\]`)
	var found []string
	for node := range ast.Preorder(tree) {
		sides := comparedSides(node)
		isProgram := func(e ast.Expr) bool { return literal(e) == "" && holdsProgram.MatchString(types.ExprString(e)) }
		if !slices.ContainsFunc(sides, isProgram) {
			continue
		}
		for _, side := range sides {
			found = append(found, slices.DeleteFunc(strings.Fields(literal(side)), mayBeCompared)...)
		}
	}
	return found
}

func mayBeCompared(name string) bool {
	return Table.Lookup(name).IsUnlisted() || wordlist.Among(name, shellBuiltins+" "+dialects+" "+shellVariables)
}

// comparedSides returns the expressions that a node compares with each other.
func comparedSides(node ast.Node) []ast.Expr {
	switch node := node.(type) {
	case *ast.BinaryExpr:
		if node.Op == token.EQL || node.Op == token.NEQ {
			return []ast.Expr{node.X, node.Y}
		}
	case *ast.CallExpr:
		if wordlist.Among(types.ExprString(node.Fun), "wordlist.Among wordlist.AnyAmong") {
			return node.Args
		}
	case *ast.SwitchStmt:
		if node.Tag == nil {
			return nil
		}
		sides := []ast.Expr{node.Tag}
		for _, clause := range node.Body.List {
			sides = append(sides, clause.(*ast.CaseClause).List...)
		}
		return sides
	}
	return nil
}

// literal returns the value of a string literal, or "" for any other expression.
func literal(e ast.Expr) string {
	basic, ok := e.(*ast.BasicLit)
	if !ok || basic.Kind != token.STRING {
		return ""
	}
	text, _ := strconv.Unquote(basic.Value) // the parser has checked it
	return text
}
