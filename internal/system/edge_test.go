package system_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"strings"
	"testing"

	"permhook/internal/wordlist"
)

// takesNativePaths reports whether a function would misread an inner path on Windows, or return a native one.
func takesNativePaths(pkg, name string) bool {
	switch pkg {
	case "os":
		return wordlist.Among(name, `Chdir Chmod Chown Chtimes CopyFS Create CreateTemp DirFS Executable Getwd Lchown Link
			Lstat Mkdir MkdirAll MkdirTemp Open OpenFile OpenInRoot OpenRoot ReadDir ReadFile Readlink Remove RemoveAll
			Rename SameFile Stat Symlink TempDir Truncate UserCacheDir UserConfigDir UserHomeDir WriteFile`)
	case "filepath":
		return name != "IsLocal"
	}
	return pkg == "exec" && name == "LookPath"
}

// isExempt reports whether a file is the edge itself, is for one system, or is no part of the product.
func isExempt(name string) bool {
	dir := path.Dir(name)
	forTests := strings.HasSuffix(name, "_test.go") || strings.HasSuffix(dir, "test") ||
		wordlist.HasPrefix(name, "e2e/ scripts/ internal/tools/ internal/scene/ internal/need/ internal/testdisk/")
	return forTests || dir == "internal/system" || dir == "internal/confine" ||
		strings.HasSuffix(name, "_unix.go") || strings.HasSuffix(name, "_windows.go")
}

func TestNoOtherPackageGivesAPathToTheSystem(t *testing.T) {
	module, checked := os.DirFS("../.."), 0
	check(t, fs.WalkDir(module, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && wordlist.Among(entry.Name(), ".git testdata node_modules"):
			return fs.SkipDir
		case path.Ext(name) == ".go" && !isExempt(name):
			checked++
			return checkSource(t, module, name)
		}
		return nil
	}))
	if checked == 0 {
		t.Error("found no source")
	}
}

func checkSource(t *testing.T, module fs.FS, name string) error {
	text, err := fs.ReadFile(module, name)
	if err != nil {
		return err
	}
	positions := token.NewFileSet()
	file, err := parser.ParseFile(positions, name, text, parser.SkipObjectResolution)
	if err != nil {
		return err
	}
	for node := range ast.Preorder(file) {
		use, ok := node.(*ast.SelectorExpr)
		if !ok {
			continue
		}
		if pkg, ok := use.X.(*ast.Ident); ok && takesNativePaths(pkg.Name, use.Sel.Name) {
			t.Errorf("%s: use package system or path in place of %s.%s", positions.Position(use.Pos()), pkg, use.Sel)
		}
	}
	return nil
}
