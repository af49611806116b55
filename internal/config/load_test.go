package config_test

import (
	"errors"
	"fmt"
	"path"
	"reflect"
	"slices"
	"strings"
	"testing"

	"permhook/internal/config"
	"permhook/internal/need"
	"permhook/internal/places"
	"permhook/internal/system"
	"permhook/internal/testdisk"
	"permhook/pathnorm"
	"permhook/rules"
)

const (
	userFile    = "h/.config/permhook/config.jsonc"
	projectFile = "h/p/.permhook.jsonc"
)

var managedFile = places.Machine{}.ManagedDir()[1:] + "/config.jsonc"

// site writes files below a new directory, with the home "h" and the repository "h/p", where the host is started.
func site(t *testing.T, files map[string]string) (top string, options config.Options) {
	t.Helper()
	top = testdisk.Dir(t)
	err := system.MkdirAll(top+"/h/p/.git", 0o700)
	for name, text := range files {
		err = errors.Join(
			err,
			system.MkdirAll(path.Dir(top+"/"+name), 0o700),
			system.WriteFile(top+"/"+name, []byte(text), 0o600),
		)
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
	const outer = userFile + " h/.permhook.json "
	inner := projectFile + " h/p/.permhook.local.jsonc h/p/a/.permhook.jsonc h/p/b/.permhook.jsonc policy " +
		managedFile
	for setting, want := range map[string]string{
		"project": outer + openCodes + inner,
		"all":     "h/.config/opencode/opencode.json " + outer + openCodes + inner,
		"none":    outer + inner,
	} {
		files := map[string]string{userFile: fmt.Sprintf(`{"opencode": %q}`, setting)}
		const unread = " h/opencode.json h/p/c/.permhook.jsonc"
		others := strings.TrimSuffix(inner, managedFile)
		all := strings.Fields("h/.config/opencode/opencode.json h/.permhook.json " + openCodes + others + unread)
		for _, name := range append(all, managedFile) {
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
	top, options := site(
		t,
		map[string]string{userFile: text, "h/p/.opencode/opencode.json": text, "h/p/a/.permhook.jsonc": text},
	)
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
	want.Undo = config.DefaultUndo()
	if got := config.Load(options).Settings; !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestTrust(t *testing.T) {
	trusts := map[string]bool{
		"~/*":      true,
		"~/p":      true,
		"~/p/*":    true,
		"~/link/*": true,
		"~/q/*":    false,
		"p":        false,
		"./*":      false,
	}
	for pattern, want := range trusts {
		top, options := site(t, map[string]string{userFile: fmt.Sprintf(`{"trust": [%q]}`, pattern), projectFile: ""})
		if err := testdisk.Symlink("p", top+"/h/link"); err != nil {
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
	need.VisibleLinks(t)
	top, options := site(t, nil)
	if err := testdisk.Symlink("gone", top+"/"+projectFile); err != nil {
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
	user, project, managed := userFile, projectFile, managedFile
	for name, test := range map[string]struct {
		// files holds paths, each followed by its text.
		files              []string
		untrusted, trusted rules.Effect
	}{
		"project over user":        {[]string{user, rule("deny"), project, rule("allow")}, rules.Deny, rules.Allow},
		"project tightens":         {[]string{user, rule("allow"), project, rule("ask")}, rules.Ask, rules.Ask},
		"inner over outer":         {[]string{project, rule("deny"), inner, rule("allow")}, rules.Deny, rules.Allow},
		"user's agent over top":    {[]string{user, agents("ask"), project, rule("allow")}, rules.Ask, rules.Ask},
		"managed tightens":         {[]string{project, rule("allow"), managed, agents("ask")}, rules.Ask, rules.Ask},
		"managed grants nothing":   {[]string{managed, rule("allow")}, rules.Pass, rules.Pass},
		"user's policy holds":      {[]string{user, policy("deny"), project, policy("allow")}, rules.Deny, rules.Deny},
		"user cancels project's":   {[]string{user, policy("allow"), project, policy("deny")}, rules.Pass, rules.Pass},
		"outer policy holds":       {[]string{project, policy("deny"), inner, policy("allow")}, rules.Deny, rules.Deny},
		"managed policy holds":     {[]string{user, policy("allow"), managed, policy("deny")}, rules.Deny, rules.Deny},
		"OpenCode applies its own": {[]string{"h/p/opencode.json", rule("allow")}, rules.Pass, rules.Pass},
	} {
		files := map[string]string{}
		for pair := range slices.Chunk(test.files, 2) {
			files[pair[0]] = pair[1]
		}
		_, options := site(t, files)
		options.Dir += "/a"
		for pinned, want := range map[bool]rules.Effect{false: test.untrusted, true: test.trusted} {
			options.Pinned = func(string, string) bool { return pinned }
			set := config.Load(options).Set(config.View{Agent: "build", InOpenCode: true})
			if got := set.Decide(rules.Check{Action: "shell", Resource: "ls"}).Effect; got != want {
				t.Errorf("%s, trusted %v: got %s, want %s", name, pinned, got, want)
			}
		}
	}
}
