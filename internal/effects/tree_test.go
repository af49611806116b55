package effects_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path"
	"slices"
	"strings"
	"testing"

	"permhook/internal/disk"
	"permhook/internal/effects"
	"permhook/internal/need"
	"permhook/internal/system"
	"permhook/internal/testdisk"
)

// makeFiles makes empty files in a new directory, and returns that.
func makeFiles(t *testing.T, names ...string) string {
	dir := testdisk.Dir(t)
	for _, name := range names {
		name = path.Join(dir, name)
		if err := errors.Join(system.MkdirAll(path.Dir(name), 0o700), system.WriteFile(name, nil, 0o600)); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func walk(tree effects.Tree, view *disk.View, dir string) (visited []string, err error) {
	enter := func(rel string) bool { return rel != "skipped" }
	err = tree.Walk(view, dir, enter, func(rel string, _ bool) { visited = append(visited, rel) })
	return visited, err
}

func TestNamePatterns(t *testing.T) {
	const yes, no, unsure = "yes", "no", "unsure"
	for _, e := range []struct{ pattern, name, want string }{
		{"*.go", "a.go", yes},
		{"*.go", "a.gox", no},
		{"*", ".env", yes},
		{"a*b*c", "abbcbc", yes},
		{"[a-z_-]*", "-x", yes},
		{"[a-z_-]*", "1", no},
		{"[]x]", "]", yes},
		{"[!]x]", "]", no},
		{"[^x]", "y", yes},
		{"[[:alpha:][:digit:]]", "7", yes},
		{"[[:upper:]]", "a", no},
		{`\*`, "*", yes},
		{`\*`, "a", no},
		{"[[]", "[", yes},
		{"é*", "éa", yes},
		{"[a-z]", "B", unsure},
		{"[!a-z]", "B", unsure},
		{"?", "é", unsure},
		{"[a", "b", unsure},
		{"[[:odd:]]", "b", unsure},
		{"[[=a=]]", "b", unsure},
		{"*.{a,b}", "c", unsure},
		{"d/*", "c", unsure},
		{`a\`, "c", unsure},
		{"a" + effects.Hole, "c", unsure},
	} {
		including, excluding := effects.Tree{Include: []string{e.pattern}}, effects.Tree{Exclude: []string{e.pattern}}
		included, excluded := including.Reaches(e.name), !excluding.Reaches(e.name)
		if included != (e.want != no) || excluded != (e.want == yes) {
			t.Errorf("%q on %q: included %v, excluded %v, want %s", e.pattern, e.name, included, excluded, e.want)
		}
	}
}

func TestPatternsAgainstRealFind(t *testing.T) {
	need.Unix(t, "its files have names that Windows refuses")
	find := need.Program(t, "find")
	names := strings.Fields(`a B ab a.b .a 1 - _ ] [ ! * \ a-b a]b é`)
	pieces := strings.Fields(`a b . 1 - ] [ ! * * ? \ \* [ab] [!a] []a] [a-z_-] [0-9] [[:alpha:]] [![:punct:]] [A-a]`)
	dir, random := makeFiles(t, names...), rand.New(rand.NewPCG(1, 2))
	for range 150 {
		pattern := ""
		for range 1 + random.IntN(3) {
			pattern += pieces[random.IntN(len(pieces))]
		}
		out, err := exec.Command(find, dir, "-type", "f", "-name", pattern).Output()
		if err != nil {
			t.Fatalf("%q: %v", pattern, err)
		}
		including, excluding := effects.Tree{Found: []string{pattern}}, effects.Tree{Exclude: []string{pattern}}
		for _, name := range names {
			found := strings.Contains(string(out), dir+"/"+name+"\n")
			if found && !including.Reaches(name) || !found && !excluding.Reaches(name) {
				t.Errorf("%q on %q: find says %v", pattern, name, found)
			}
		}
	}
}

func TestWalk(t *testing.T) {
	dir := makeFiles(t, "a/b/c.go", "a/d.txt", "skipped/e.go", "z/f.go", "g.go")
	for _, e := range []struct {
		tree effects.Tree
		want string
	}{
		{effects.Tree{}, "a g.go skipped z a/b a/d.txt z/f.go a/b/c.go"},
		{effects.Tree{Include: []string{"*.go"}, Exclude: []string{"g*"}}, "z/f.go a/b/c.go"},
		{effects.Tree{Include: []string{"*.go"}, ExcludeDirs: []string{"b", "{z}"}}, "g.go z/f.go"},
		{effects.Tree{Found: []string{"b"}}, "a/b"},
		{effects.Tree{Found: []string{"b"}, Whole: true}, "a/b a/b/c.go"},
	} {
		visited, err := walk(e.tree, new(disk.View), dir)
		if got := strings.Join(visited, " "); got != e.want || err != nil {
			t.Errorf("%+v visits %q (error: %v), want %q", e.tree, got, err, e.want)
		}
		if slices.ContainsFunc(visited, func(rel string) bool { return !e.tree.Reaches(rel) }) {
			t.Errorf("%+v does not reach all that it visits", e.tree)
		}
	}
}

func TestEndings(t *testing.T) {
	tree := effects.Tree{Include: []string{"*.go", "[ab]c", "*.{a,b}"}}
	if got := tree.Endings(); !slices.Equal(got, []string{".go", "c", ""}) {
		t.Errorf("got %q", got)
	}
}

func TestBudgets(t *testing.T) {
	need.NotWine(t, "it takes minutes to make thousands of files")
	dir, view := makeFiles(t, "a"), new(disk.View)
	for i := range 10_000 {
		if err := os.Link(system.Native(dir+"/a"), system.Native(fmt.Sprint(dir, "/", i))); err != nil {
			t.Fatal(err)
		}
	}
	if visited, err := walk(effects.Tree{}, view, dir); len(visited) != 10_000 || !errors.Is(err, disk.ErrTooMany) {
		t.Errorf("a plain walk visits %d entries (error: %v)", len(visited), err)
	}
	thorough := effects.Tree{Thorough: true}
	for range 18 {
		if _, err := walk(thorough, view, dir); err != nil {
			t.Fatalf("a thorough walk: %v", err)
		}
	}
	if _, err := walk(thorough, view, dir); err == nil || !strings.Contains(err.Error(), "in one call") {
		t.Errorf("past the call's budget: got error %v", err)
	}
	view.StartCall()
	if _, err := walk(thorough, view, dir); err != nil {
		t.Errorf("in a new call: %v", err)
	}
}

func TestWalkGoesPastAnUnlistableDirectory(t *testing.T) {
	need.Unix(t, "a mode does not keep a directory from being listed")
	dir := makeFiles(t, "z/a")
	if err := testdisk.Symlink("loop", dir+"/loop"); err != nil {
		t.Fatal(err)
	}
	if _, err := walk(effects.Tree{}, new(disk.View), dir+"/loop"); err == nil {
		t.Error("a loop of links counts as empty")
	}
	if os.Getuid() == 0 {
		return // root can list any directory
	}
	if err := system.MkdirAll(dir+"/locked", 0); err != nil {
		t.Fatal(err)
	}
	if visited, err := walk(effects.Tree{}, new(disk.View), dir); err == nil || !slices.Contains(visited, "z/a") {
		t.Errorf("visits %q (error: %v)", visited, err)
	}
}
