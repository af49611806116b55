// Package docs_test holds the README and the manual to the product.
package docs_test

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"permhook/internal/config"
)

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
	return append(names, "../README.md")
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
			for _, problem := range config.Parse(name, []byte(text), config.User, os.Getenv).Problems {
				t.Errorf("%v, in:\n%s", problem, text)
			}
		}
	}
}

func TestLinksLeadSomewhere(t *testing.T) {
	notInAnchor := regexp.MustCompile(`[^\w -]`)
	for _, name := range pages() {
		for _, link := range regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]*))?\)`).FindAllStringSubmatch(read(t, name), -1) {
			target := name
			if link[1] != "" {
				target = filepath.Join(filepath.Dir(name), link[1])
			}
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s: %v", name, err)
			} else if link[2] != "" && !slices.ContainsFunc(strings.Split(read(t, target), "\n"), func(line string) bool {
				heading := strings.TrimSpace(notInAnchor.ReplaceAllString(strings.ToLower(line), ""))
				return strings.HasPrefix(line, "#") && strings.ReplaceAll(heading, " ", "-") == link[2]
			}) {
				t.Errorf("%s: %s has no heading #%s", name, target, link[2])
			}
		}
		if name != "../README.md" && !strings.Contains(read(t, "../README.md"), "(docs/"+name+")") {
			t.Errorf("the README does not list %s", name)
		}
	}
}

// TestReadme follows the README as a new user would, in an empty home.
func TestReadme(t *testing.T) {
	home := t.TempDir()
	env := []string{"HOME=" + home, "PATH=" + os.Getenv("PATH"), "GOPROXY=off", "GOTOOLCHAIN=local"}
	caches, err := exec.Command("go", "env", "GOCACHE", "GOMODCACHE").Output()
	if err != nil {
		t.Fatal(err)
	}
	for i, dir := range strings.Split(strings.TrimSpace(string(caches)), "\n") {
		env = append(env, []string{"GOCACHE=", "GOMODCACHE="}[i]+dir)
	}
	run := func(script string) string {
		cmd := exec.Command("sh", "-ec", script)
		cmd.Dir, cmd.Env = "..", env
		out, err := cmd.CombinedOutput()
		if err != nil {
			t.Fatalf("%s: %v\n%s", script, err, out)
		}
		return string(out)
	}
	run("go telemetry off") // or go writes to the home while the test removes it
	readme := read(t, "../README.md")
	scripts := blocks(readme, "sh")
	if len(scripts) != 3 || scripts[2] != "go test ./...\n" {
		t.Fatalf("want a decision, an install and the tests, got %q", scripts)
	}
	if out := run(scripts[0]); !strings.HasPrefix(out, "allow\n") {
		t.Errorf("the first command printed:\n%s", out)
	}
	other := regexp.MustCompile("Try `(.*?)` in place of `(.*?)`").FindStringSubmatch(readme)
	if out := run("! " + strings.Replace(scripts[0], other[2], other[1], 1)); !strings.HasPrefix(out, "deny\n") {
		t.Errorf("its variation printed:\n%s", out)
	}
	run(scripts[1])

	compact := func(text string) string {
		out, err := json.Marshal(json.RawMessage(text))
		if err != nil {
			t.Fatal(err)
		}
		return string(out)
	}
	if shown, written := compact(blocks(readme, "json")[0]), compact(read(t, home+"/.claude/settings.json")); shown != written {
		t.Errorf("the README's hook entry is\n%s\nbut install writes\n%s", shown, written)
	}
	for _, command := range regexp.MustCompile(`(?m)^  ([a-z]+)  `).FindAllStringSubmatch(run("~/.local/bin/permhook --help"), -1) {
		if !strings.Contains(read(t, "commands.md"), "| `permhook "+command[1]+"` |") {
			t.Errorf("commands.md does not list %s", command[1])
		}
	}
}
