package pattern_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"permhook/internal/disk"
	"permhook/internal/pattern"
	"permhook/internal/system"
	"permhook/internal/testdisk"
	"permhook/rules"
)

func TestParsePath(t *testing.T) {
	top := "/"
	if system.IsWindows {
		top = "/h" // a drive
	}
	for text, want := range map[string]string{
		"docs/*":       "/h/p docs/*",
		"./docs//a/":   "/h/p docs/a",
		"$PWD/docs/*":  "/h/p docs/*",
		"${PWD}":       "/h/p .",
		"../x":         "/h x",
		"../../x":      top + " x",
		"~/notes/../a": "/h a",
		"$HOME/a":      "/h a",
		"/srv/*":       "/ srv/*",
		"*.pem":        " *.pem",
	} {
		parsed := pattern.ParsePath(pattern.Pattern{Text: text})
		if got := parsed.Base("/h/p", "/h") + " " + parsed.Rest.Text; got != want {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}

func TestAlternatives(t *testing.T) {
	for text, want := range map[string]string{
		"{a,b}/{c,d}": "[{a/c true} {a/d true} {b/c true} {b/d true}]",
		"{a,{b,c}x}":  "[{a true} {bx true} {cx true}]",
		`\{a,b}`:      `[{\{a,b} true}]`,
	} {
		if got := fmt.Sprint(pattern.Pattern{Text: text, Glob: true}.Alternatives()); got != want {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
}

// An ask or a deny matches what its author may have meant, and an allow only what is written.
func TestOnlyARestrictionReadsAPathLoosely(t *testing.T) {
	project := &pattern.Project{Root: "/h/p", Home: "/h", Disk: new(disk.View)}
	for _, test := range []struct {
		rule rules.Rule
		path string
	}{
		{rules.Rule{Resource: "app/[id]/**", Glob: true}, "/h/p/app/[id]/page.tsx"},
		{rules.Rule{Resource: "app/[[...all]]/*.{ts,js}", Glob: true}, "/h/p/app/[[...all]]/a.ts"},
		{rules.Rule{Resource: "{{name}}/**", Glob: true}, "/h/p/{{name}}/a"},
		{rules.Rule{Resource: "{~/.ssh,/etc}/**", Glob: true}, "/etc/passwd"},
		{rules.Rule{Resource: "caf\u00e9/*"}, "/h/p/cafe\u0301/a"},
		{rules.Rule{Resource: "*cafe\u0301*"}, "/h/p/caf\u00e9"},
	} {
		place := pattern.Place{Project: project, Real: test.path}
		fits := map[rules.Effect]rules.Fit{rules.Deny: rules.Hit, rules.Ask: rules.Weak, rules.Allow: rules.Miss}
		for effect, want := range fits {
			test.rule.Effect = effect
			if got := place.Fit(&test.rule); got != want {
				t.Errorf("%s on %s: got fit %d, want %d", &test.rule, test.path, got, want)
			}
		}
	}
}

// A hard link under another case stands in for a disk that ignores case.
func TestDenyFoldsCaseWhereTheDiskDoes(t *testing.T) {
	project := &pattern.Project{Root: testdisk.Dir(t), Disk: new(disk.View)}
	for name, text := range map[string]string{"strasse": "Stra\u00dfe", "file": "\ufb01le", "keys": "Keys"} {
		place := pattern.Place{Project: project, Real: project.Root + "/" + name}
		rule := &rules.Rule{Resource: text}
		if err := system.WriteFile(place.Real, nil, 0o600); err != nil {
			t.Fatal(err)
		}
		upper := project.Root + "/" + strings.ToUpper(name)
		if _, err := system.Lstat(upper); err != nil && place.Fit(rule) != rules.Miss {
			t.Errorf("%s matches %s on a disk that minds case", text, name)
		}
		if err := os.Link(system.Native(place.Real), system.Native(upper)); err != nil && !os.IsExist(err) {
			t.Fatal(err)
		}
		if place.Fit(rule) != rules.Hit {
			t.Errorf("%s misses %s", text, name)
		}
	}
}
