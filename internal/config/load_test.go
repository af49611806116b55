package config_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"permhook/internal/config"
	"permhook/internal/places"
	"permhook/pathnorm"
	"permhook/rules"
)

const (
	userFile    = "h/.config/permhook/config.jsonc"
	managedFile = "etc/permhook/config.jsonc"
	projectFile = "h/p/.permhook.jsonc"
)

// site writes files below a new directory, with the home "h" and the repository "h/p", where the host is started.
func site(t *testing.T, files map[string]string) (top string, options config.Options) {
	t.Helper()
	top, err := filepath.EvalSymlinks(t.TempDir())
	err = errors.Join(err, os.MkdirAll(top+"/h/p/.git", 0o700))
	for name, text := range files {
		err = errors.Join(err, os.MkdirAll(filepath.Dir(top+"/"+name), 0o700), os.WriteFile(top+"/"+name, []byte(text), 0o600))
	}
	if err != nil {
		t.Fatal(err)
	}
	return top, config.Options{
		Machine:  places.Machine{Home: top + "/h", System: top, Getenv: func(string) string { return "" }},
		StartDir: top + "/h/p", Dir: top + "/h/p", Resolver: new(pathnorm.Resolver),
		Pinned: func(string, string) bool { return false },
	}
}

func names(top string, c *config.Config) string {
	var all []string
	for _, file := range c.Files {
		all = append(all, strings.TrimPrefix(file.Path, top+"/"))
	}
	return strings.Join(all, " ")
}

func TestDiscovery(t *testing.T) {
	const openCodes = "h/p/opencode.json h/p/.opencode/opencode.jsonc "
	for setting, want := range map[string]string{
		"project": userFile + " h/.permhook.json " + openCodes + projectFile + " h/p/a/.permhook.jsonc h/p/b/.permhook.jsonc policy " + managedFile,
		"all":     "h/.config/opencode/opencode.json " + userFile + " h/.permhook.json " + openCodes + projectFile + " h/p/a/.permhook.jsonc h/p/b/.permhook.jsonc policy " + managedFile,
		"none":    userFile + " h/.permhook.json " + projectFile + " h/p/a/.permhook.jsonc h/p/b/.permhook.jsonc policy " + managedFile,
	} {
		files := map[string]string{userFile: fmt.Sprintf(`{"opencode": %q}`, setting)}
		for name := range strings.FieldsSeq(openCodes + projectFile + " " + managedFile + ` policy h/.permhook.json h/opencode.json
			h/.config/opencode/opencode.json h/p/a/.permhook.jsonc h/p/b/.permhook.jsonc h/p/c/.permhook.jsonc`) {
			files[name] = ""
		}
		top, options := site(t, files)
		options.StartDir, options.Dir, options.Policy = top+"/h/p/a", top+"/h/p/b/x", top+"/policy"
		if c := config.Load(options); names(top, c) != want || c.Root != top+"/h/p" {
			t.Errorf("%s: root %s\n got %s\nwant %s", setting, c.Root, names(top, c), want)
		}
		options.Files = []string{top + "/h/opencode.json"}
		if got := names(top, config.Load(options)); got != "h/opencode.json policy "+managedFile {
			t.Errorf("%s, with a named file: got %s", setting, got)
		}
	}
}

func TestRelativePatternsStartAtTheFile(t *testing.T) {
	const text = `{"permission": "ask"}`
	top, options := site(t, map[string]string{userFile: text, "h/p/.opencode/opencode.json": text, "h/p/a/.permhook.jsonc": text})
	options.Dir += "/a"
	var dirs []string
	for _, file := range config.Load(options).Files {
		dirs = append(dirs, strings.TrimPrefix(file.Rules[0].Origin.Dir, top))
	}
	if got := fmt.Sprintf("%q", dirs); got != `["" "/h/p" "/h/p/a"]` {
		t.Errorf("got %s", got)
	}
}

func TestSettings(t *testing.T) {
	_, options := site(t, map[string]string{
		userFile:    `{"fallback": "ask", "guard": false, "log": false, "wrappers": ["w"], "safe_env": ["A_*"], "base": 0}`,
		projectFile: `{"base": false, "trust": ["*"]}`,
		managedFile: `{"guard": true, "safe_env": []}`,
	})
	want := config.Settings{Fallback: rules.Ask, Base: true, Guard: true, OpenCode: "project", Wrappers: []string{"w"}}
	if got := config.Load(options).Settings; !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestTrust(t *testing.T) {
	for pattern, want := range map[string]bool{"~/*": true, "~/p": true, "~/p/*": true, "~/link/*": true, "~/q/*": false, "p": false, "./*": false} {
		top, options := site(t, map[string]string{userFile: fmt.Sprintf(`{"trust": [%q]}`, pattern), projectFile: ""})
		if err := os.Symlink("p", top+"/h/link"); err != nil {
			t.Fatal(err)
		}
		if got := config.Load(options).Files[1].Trusted; got != want {
			t.Errorf("%q: trusted is %v", pattern, got)
		}
	}
}

func TestOnlyATrustedFileMarksTheRoot(t *testing.T) {
	top, options := site(t, map[string]string{"h/q/.permhook.jsonc": "", "h/q/a/keep": ""})
	options.StartDir, options.Dir = top+"/h/q/a", top+"/h/q/a"
	for pinned, want := range map[bool]string{false: "/h/q/a", true: "/h/q"} {
		options.Pinned = func(string, string) bool { return pinned }
		if got := config.Load(options).Root; got != top+want {
			t.Errorf("pinned %v: the root is %s", pinned, got)
		}
	}
}

func TestDanglingLinkIsFatal(t *testing.T) {
	top, options := site(t, nil)
	if err := os.Symlink("gone", top+"/"+projectFile); err != nil {
		t.Fatal(err)
	}
	if problems := config.Load(options).Problems(); len(problems) != 1 || problems[0].Severity != config.Fatal {
		t.Errorf("got %v", problems)
	}
}

func TestLayers(t *testing.T) {
	rule := func(effect string) string { return fmt.Sprintf(`{"permission": {"bash": %q}}`, effect) }
	agents := func(effect string) string { return `{"agent": {"build": ` + rule(effect) + `}}` }
	policy := func(effect string) string {
		return policies(fmt.Sprintf(`{"action": "permission", "resource": "shell:*", "effect": %q}`, effect))
	}
	const inner = "h/p/a/.permhook.jsonc"
	for name, test := range map[string]struct {
		files              map[string]string
		view               config.View
		untrusted, trusted rules.Effect
	}{
		"project over user":        {files: map[string]string{userFile: rule("deny"), projectFile: rule("allow")}, untrusted: rules.Deny, trusted: rules.Allow},
		"project tightens":         {files: map[string]string{userFile: rule("allow"), projectFile: rule("ask")}, untrusted: rules.Ask, trusted: rules.Ask},
		"inner over outer":         {files: map[string]string{projectFile: rule("deny"), inner: rule("allow")}, untrusted: rules.Deny, trusted: rules.Allow},
		"user's agent over top":    {files: map[string]string{userFile: agents("ask"), projectFile: rule("allow")}, untrusted: rules.Ask, trusted: rules.Ask},
		"managed tightens":         {files: map[string]string{projectFile: rule("allow"), managedFile: agents("ask")}, untrusted: rules.Ask, trusted: rules.Ask},
		"managed grants nothing":   {files: map[string]string{managedFile: rule("allow")}, untrusted: rules.Pass, trusted: rules.Pass},
		"user's policy holds":      {files: map[string]string{userFile: policy("deny"), projectFile: policy("allow")}, untrusted: rules.Deny, trusted: rules.Deny},
		"user cancels project's":   {files: map[string]string{userFile: policy("allow"), projectFile: policy("deny")}, untrusted: rules.Pass, trusted: rules.Pass},
		"outer policy holds":       {files: map[string]string{projectFile: policy("deny"), inner: policy("allow")}, untrusted: rules.Deny, trusted: rules.Deny},
		"managed policy holds":     {files: map[string]string{userFile: policy("allow"), managedFile: policy("deny")}, untrusted: rules.Deny, trusted: rules.Deny},
		"OpenCode applies its own": {files: map[string]string{"h/p/opencode.json": rule("allow")}, view: config.View{InOpenCode: true}, untrusted: rules.Pass, trusted: rules.Pass},
	} {
		_, options := site(t, test.files)
		options.Dir += "/a"
		test.view.Agent = "build"
		for pinned, want := range map[bool]rules.Effect{false: test.untrusted, true: test.trusted} {
			options.Pinned = func(string, string) bool { return pinned }
			set := config.Load(options).Set(test.view)
			if got := set.Decide(rules.Check{Action: "shell", Resource: "ls"}).Effect; got != want {
				t.Errorf("%s, trusted %v: got %s, want %s", name, pinned, got, want)
			}
		}
	}
}
