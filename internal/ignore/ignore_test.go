package ignore

import (
	"math/rand/v2"
	"os/exec"
	"path"
	"slices"
	"strings"
	"testing"

	"permhook/internal/disk"
	"permhook/internal/need"
	"permhook/internal/system"
	"permhook/internal/testdisk"
)

func write(t *testing.T, name, text string) {
	t.Helper()
	if err := system.MkdirAll(path.Dir(name), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := system.WriteFile(name, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

func randomPatterns(random *rand.Rand) string {
	patterns := strings.Fields(`*.env .env .env* !.env !*.env /a.env src src/ /src/ !src/ src/* src/** **/deep deep/
		src/deep/a.env !a.env a.env/ *.{env,go} [ab].env !.hid/ .hid * !*/ #a.env src/*.env **/src/**/a.env`)
	var text strings.Builder
	for range random.IntN(3) {
		text.WriteString(patterns[random.IntN(len(patterns))] + []string{"\n", "\r\n", " \n"}[random.IntN(3)])
	}
	return text.String()
}

func TestSkipsWhatRipgrepDoes(t *testing.T) {
	need.Program(t, "rg")
	top := testdisk.Dir(t)
	files := strings.Fields(".env a.env a.go src/.env src/a.env src/deep/a.env src/deep/b.go .hid/a.env")
	for _, name := range append(files, ".git/HEAD", ".git/objects/a", ".git/refs/a") {
		write(t, top+"/"+name, "x\n")
	}
	random := rand.New(rand.NewPCG(1, 2))
	for round := range 100 {
		var written []string
		for _, name := range strings.Fields(".gitignore src/.gitignore .ignore src/.rgignore .git/info/exclude") {
			text := randomPatterns(random)
			write(t, top+"/"+name, text)
			written = append(written, name, text)
		}
		m := Matcher{Disk: new(disk.View), Hidden: round%2 == 1}
		rg := exec.Command("rg", "--files", map[bool]string{true: "--hidden", false: "--no-hidden"}[m.Hidden])
		rg.Dir, rg.Env = top, []string{"HOME=" + top}
		output, _ := rg.Output() // it fails if it lists nothing
		for _, name := range files {
			if skipped := !slices.Contains(strings.Fields(string(output)), name); m.Skips(top, name) != skipped {
				t.Errorf("rg skips %s: %v, with hidden files %v and %q", name, skipped, m.Hidden, written)
			}
		}
	}
}
