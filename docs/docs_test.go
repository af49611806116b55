//go:build unix

// Package docs_test holds the README and the manual to the product.
package docs_test

import (
	"cmp"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"permhook/internal/config"
)

// binDir holds the permhook that the examples run.
var binDir string

func TestMain(m *testing.M) {
	var err error
	if binDir, err = os.MkdirTemp("", "permhook-docs"); err != nil {
		log.Fatal(err)
	}
	if out, err := exec.Command("go", "build", "-o", binDir, "../cmd/permhook").CombinedOutput(); err != nil {
		log.Fatalf("%v: %s", err, out)
	}
	code := m.Run()
	_ = os.RemoveAll(binDir)
	os.Exit(code)
}

func command(dir, script string, env ...string) *exec.Cmd {
	cmd := exec.Command("sh", "-ec", script)
	cmd.Dir, cmd.Env = dir, env
	return cmd
}

func read(t *testing.T, name string) string {
	t.Helper()
	data, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func pages() []string {
	names, _ := filepath.Glob("*.md")
	return append(names, "../README.md", "../CHANGELOG.md")
}

// blocks returns a page's fenced blocks in one language.
func blocks(page, language string) (found []string) {
	for _, match := range regexp.MustCompile("(?ms)^ *```"+language+"\n(.*?)^ *```$").FindAllStringSubmatch(page, -1) {
		found = append(found, match[1])
	}
	return found
}

func TestConfigsLoad(t *testing.T) {
	configs := map[string][]string{}
	for _, name := range pages() {
		configs[name] = blocks(read(t, name), "jsonc")
	}
	examples, _ := filepath.Glob("../examples/*.jsonc")
	for _, name := range examples {
		configs[name] = []string{read(t, name)}
	}
	if len(examples) == 0 || len(configs["../README.md"]) == 0 {
		t.Fatal("found no configs to load")
	}
	for name, texts := range configs {
		for _, text := range texts {
			if strings.Contains(text, `"include"`) { // it is run among the recipes, beside its file
				continue
			}
			for _, problem := range config.Parse(name, []byte(text), config.User, os.Getenv).Problems {
				t.Errorf("%v, in:\n%s", problem, text)
			}
		}
	}
}

func TestLinksLeadSomewhere(t *testing.T) {
	links := regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]*))?\)`)
	for _, name := range pages() {
		for _, link := range links.FindAllStringSubmatch(read(t, name), -1) {
			target := filepath.Join(filepath.Dir(name), cmp.Or(link[1], filepath.Base(name)))
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s: %v", name, err)
			} else if link[2] != "" && !slices.Contains(anchors(read(t, target)), link[2]) {
				t.Errorf("%s: %s has no heading #%s", name, target, link[2])
			}
		}
	}
}

func anchors(page string) []string {
	var all []string
	for _, heading := range regexp.MustCompile(`(?m)^#+ .*`).FindAllString(strings.ToLower(page), -1) {
		words := strings.TrimSpace(regexp.MustCompile(`[^\w -]`).ReplaceAllString(heading, ""))
		all = append(all, strings.ReplaceAll(words, " ", "-"))
	}
	return all
}

func TestEveryPageAndCommandIsListed(t *testing.T) {
	for _, name := range pages() {
		if !strings.HasPrefix(name, "../") && !strings.Contains(read(t, "../README.md"), "(docs/"+name+")") {
			t.Errorf("the README does not list %s", name)
		}
	}
	help := shell(newProject(t), "permhook --help")
	for _, name := range regexp.MustCompile(`(?m)^  ([a-z]+)  `).FindAllStringSubmatch(help, -1) {
		if !strings.Contains(read(t, "commands.md"), "| `permhook "+name[1]+"` |") {
			t.Errorf("commands.md does not list %s", name[1])
		}
	}
}

// TestReadme follows the README's commands as a new user would, in an empty home.
func TestReadme(t *testing.T) {
	env := []string{"HOME=" + t.TempDir(), "PATH=" + os.Getenv("PATH"), "GOPROXY=off", "GOTOOLCHAIN=local"}
	for _, name := range []string{"GOCACHE", "GOMODCACHE"} {
		dir, err := exec.Command("go", "env", name).Output()
		if err != nil {
			t.Fatal(err)
		}
		env = append(env, name+"="+strings.TrimSpace(string(dir)))
	}
	run := func(script string) string {
		out, err := command("..", script, env...).CombinedOutput()
		if err != nil {
			t.Fatalf("%s: %v\n%s", script, err, out)
		}
		return string(out)
	}
	run("go telemetry off") // or go writes to the home while the test removes it
	scripts := blocks(read(t, "../README.md"), "sh")
	if len(scripts) != 3 || scripts[1] != "go test ./...\n" {
		t.Fatalf("want a decision, the tests and an install, got %q", scripts)
	}
	if out := run(scripts[0]); !strings.HasPrefix(out, "allow\n") {
		t.Errorf("the first command printed:\n%s", out)
	}
	if out := run(scripts[2]); !strings.Contains(out, "was denied, as it should be") {
		t.Errorf("the install printed:\n%s", out)
	}
}
