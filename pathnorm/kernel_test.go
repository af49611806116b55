//go:build unix

package pathnorm_test

import (
	"errors"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"

	"permhook/pathnorm"
)

// A script is bytes read as choices. Once they run out, every choice is the first.
type script []byte

func (s *script) choose(options ...string) string {
	if len(*s) == 0 {
		return options[0]
	}
	choice := options[int((*s)[0])%len(options)]
	*s = (*s)[1:]
	return choice
}

// path makes a path of up to four elements, which may start from the absolute directory top.
func (s *script) path(top string) string {
	name := s.choose("", "", "", top+"/")
	for range len(s.choose("1", "22", "333", "4444")) {
		name += s.choose("a", "b", "c", "a", "b", "..", "..", ".") + s.choose("/", "/", "/", "//")
	}
	return strings.TrimRight(name, "/")
}

// plant fills dir with directories, files and links, two levels deep.
func (s *script) plant(top, dir string, depth int) (err error) {
	for _, name := range []string{dir + "/a", dir + "/b", dir + "/c"} {
		switch s.choose("nothing", "dir", "dir", "link", "link", "file") {
		case "dir":
			err = errors.Join(err, os.Mkdir(name, 0o700))
			if depth < 2 {
				err = errors.Join(err, s.plant(top, name, depth+1))
			}
		case "link":
			err = errors.Join(err, os.Symlink(s.path(top), name))
		case "file":
			err = errors.Join(err, os.WriteFile(name, nil, 0o600))
		}
	}
	return err
}

// FuzzResolve holds that where the kernel opens or creates a file, Resolve names that very file with no link in the
// way, and that it finds the kernel's loops.
func FuzzResolve(f *testing.F) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 100 {
		seed := make([]byte, 300)
		for i := range seed {
			seed[i] = byte(random.Uint32())
		}
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, choices []byte) {
		const padding = "p/p/p/p/p/p/p/p" // room for ".." to climb in
		scratch, s := tree(t, padding+"/"), script(choices)
		top := scratch + "/" + padding
		if err := s.plant(top, top, 0); err != nil {
			t.Fatal(err)
		}
		for range 20 {
			confirm(t, scratch, top, s.path(top))
		}
	})
}

// confirm compares Resolve with the kernel for one name. It creates a missing file only in the scratch directory.
func confirm(t *testing.T, scratch, top, name string) {
	whole := name
	if !filepath.IsAbs(name) {
		whole = top + "/" + name
	}
	resolved, err := new(pathnorm.Resolver).Resolve(top, name)
	opened, kernelErr := os.Stat(whole)
	_, safe := pathnorm.Within(scratch, resolved)
	if safe && errors.Is(kernelErr, syscall.ENOENT) && os.WriteFile(whole, nil, 0o600) == nil {
		opened, kernelErr = os.Stat(whole)
	}
	if errors.Is(kernelErr, syscall.ELOOP) && err == nil && runtime.GOOS == "linux" {
		t.Fatalf("%q resolves to %q, but the kernel finds a loop", name, resolved)
	}
	if kernelErr != nil {
		return
	}
	found, _ := os.Lstat(resolved)
	if plain, _ := filepath.EvalSymlinks(resolved); err != nil || plain != resolved || !os.SameFile(opened, found) {
		t.Fatalf("%q resolves to %q (%v), which is not the file that the kernel opens", name, resolved, err)
	}
}
