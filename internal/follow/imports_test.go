package follow_test

import (
	"go/build"
	"path"
	"strings"
	"testing"
)

// addImports adds what a package of this module imports, directly or through the module's other packages.
func addImports(t *testing.T, name string, all map[string]bool) {
	t.Helper()
	pkg, err := build.ImportDir(path.Join("../..", strings.TrimPrefix(name, "permhook")), 0)
	if err != nil {
		t.Fatal(err)
	}
	for _, imported := range pkg.Imports {
		isNew := !all[imported]
		all[imported] = true
		if isNew && strings.HasPrefix(imported, "permhook/") {
			addImports(t, imported, all)
		}
	}
}

func TestLayers(t *testing.T) {
	for name, forbidden := range map[string][]string{
		"permhook/internal/follow":  {"mvdan.cc/sh", "permhook/internal/bash"},
		"permhook/internal/effects": {"mvdan.cc/sh", "permhook/internal/programs"},
	} {
		all := map[string]bool{}
		addImports(t, name, all)
		if !all["permhook/internal/risk"] {
			t.Errorf("the imports of %s were not found", name)
		}
		for imported := range all {
			for _, prefix := range forbidden {
				if strings.HasPrefix(imported, prefix) {
					t.Errorf("%s imports %s", name, imported)
				}
			}
		}
	}
}
