package pathnorm_test

import (
	"errors"
	"path"
	"slices"
	"strings"
	"syscall"
	"testing"

	"permhook/internal/need"
	"permhook/internal/system"
	"permhook/internal/testdisk"
	"permhook/pathnorm"
)

// tree makes a real directory that holds the entries: "dir/", "link -> target", "file" or "file = content".
// In a target or a content, "@" stands for the directory.
func tree(t *testing.T, entries ...string) string {
	t.Helper()
	top := testdisk.Dir(t)
	var err error
	for _, entry := range entries {
		entry = top + "/" + strings.ReplaceAll(entry, "@", top)
		link, target, isLink := strings.Cut(entry, " -> ")
		name, content, _ := strings.Cut(link, " = ")
		err = errors.Join(err, system.MkdirAll(path.Dir(name), 0o700))
		if isLink {
			err = errors.Join(err, testdisk.Symlink(target, name))
		} else if !strings.HasSuffix(name, "/") {
			err = errors.Join(err, system.WriteFile(name, []byte(content), 0o600))
		}
	}
	if err != nil {
		t.Fatal(err)
	}
	return top
}

func TestExpand(t *testing.T) {
	for name, want := range map[string]string{
		"~": "/h", "~/a/../b": "/h/a/../b", "$HOME/a": "/h/a", "${HOME}": "/h",
		"~other/a": "~other/a", "$HOMER": "$HOMER", "a/~": "a/~", "": "",
	} {
		if got := pathnorm.Expand(name, "/h"); got != want {
			t.Errorf("Expand(%q) = %q, want %q", name, got, want)
		}
	}
}

func TestWithin(t *testing.T) {
	for _, test := range [][3]string{
		{"/a", "/a", "."}, {"/a", "/a/b/c", "b/c"}, {"/", "/a", "a"}, {"/", "/", "."}, {"/a", "/ab", ""}, {"/a/b", "/a", ""},
	} {
		if rel, ok := pathnorm.Within(test[0], test[1]); rel != test[2] || ok != (rel != "") {
			t.Errorf("Within(%q, %q) = %q, %v", test[0], test[1], rel, ok)
		}
	}
}

func TestResolve(t *testing.T) {
	need.Unix(t, "Windows has other rules for .. and for links, which have their own tests")
	top := tree(
		t,
		"p/file",
		"out/deep/",
		"p/link -> ../out/deep",
		"p/abs -> @/out",
		"p/chain -> link",
		"p/dangling -> ../out/new",
		"p/loop -> loop",
	)
	for name, want := range map[string]string{
		"":                       "@/p",
		"./a//b/":                "@/p/a/b",
		"link/x":                 "@/out/deep/x",
		"link/../x":              "@/out/x",
		"abs/deep":               "@/out/deep",
		"chain":                  "@/out/deep",
		"dangling":               "@/out/new",
		"new/../link":            "@/out/deep",
		"file/x":                 "@/p/file/x",
		"/../..@/p/link":         "@/out/deep",
		"/proc/self/cwd/link":    "@/out/deep",
		"/dev/stdout":            "/dev/stdout",
		strings.Repeat("x", 300): "@/p/" + strings.Repeat("x", 300),
	} {
		got, err := new(pathnorm.Resolver).Resolve(top+"/p", strings.ReplaceAll(name, "@", top))
		if want = strings.ReplaceAll(want, "@", top); got != want || err != nil {
			t.Errorf("Resolve(%q) = %q, %v; want %q", name, got, err, want)
		}
	}
	for name, want := range map[string]error{"loop/x": syscall.ELOOP, strings.Repeat("x/", 3000): syscall.ENAMETOOLONG} {
		if _, err := new(pathnorm.Resolver).Resolve(top+"/p", name); !errors.Is(err, want) {
			t.Errorf("Resolve(%.20q): error %v, want %v", name, err, want)
		}
	}
}

func TestRoot(t *testing.T) {
	top := tree(t, "home/.git/", "home/repo/.git/", "home/repo/sub/.git = gitdir: x")
	marked := func(dir string) bool { return path.Base(dir) == "marked" }
	for start, want := range map[string]string{
		"/home/repo/a/b":      "/home/repo",
		"/home/repo/sub/a":    "/home/repo/sub",
		"/home/repo/marked/a": "/home/repo",
		"/home/marked/a":      "/home/marked",
		"/home/plain/a":       "/home/plain/a",
		"/home":               "/home",
	} {
		if got := pathnorm.Root(top+start, top+"/home", marked); got != top+want {
			t.Errorf("Root(%q) = %q, want %q", start, got, want)
		}
	}
}

func TestWorktrees(t *testing.T) {
	top := tree(
		t,
		"main/.git/worktrees/a/gitdir = @/a/.git\n",
		"main/.git/worktrees/a/commondir = ../..\n",
		"a/.git = gitdir: @/main/.git/worktrees/a\n",
		"main/.git/worktrees/b/gitdir = ../../../../b/.git\n",
		"b/.git = gitdir: ../main/.git/worktrees/b\n",
		"main/.git/worktrees/gone/gitdir = @/gone/.git\n",
		"main/.git/modules/m/",
		"main/m/.git = gitdir: ../.git/modules/m\n",
	)
	others := map[string][]string{
		"/main":   {top + "/a", top + "/b"},
		"/a":      {top + "/main", top + "/b"},
		"/main/m": nil,
		"/gone":   nil,
	}
	for root, want := range others {
		if got := new(pathnorm.Resolver).Worktrees(top + root); !slices.Equal(got, want) {
			t.Errorf("Worktrees(%q) = %q, want %q", root, got, want)
		}
	}
}

func TestIsDevice(t *testing.T) {
	for name, want := range map[string]bool{
		"/dev/null": true, "/dev/urandom": true, "/dev/fd/12": true, "/proc/self/fd/1": true,
		"/dev/sda": false, "/dev/fd/": false, "/dev/fd/3/x": false, "/dev/shm/random": false,
	} {
		if pathnorm.IsDevice(name) != want {
			t.Errorf("IsDevice(%q) = %v", name, !want)
		}
	}
}

func TestIgnoresCase(t *testing.T) {
	top := tree(t, "name/123/")
	_, err := system.Stat(top + "/NAME")
	if got := pathnorm.IgnoresCase(top + "/name/123/new"); got != (err == nil) {
		t.Errorf("IgnoresCase = %v, but the other spelling gives %v", got, err)
	}
}
