package config_test

import (
	"strings"
	"testing"

	"permhook/internal/config"
	"permhook/internal/system"
	"permhook/internal/testdisk"
)

func include(name string) string { return `{"include": "` + name + `"}` }

func ask(resource string) string {
	return `{"action": "shell", "resource": "` + resource + `", "effect": "ask"}`
}

func TestIncludeStandsAtItsPlace(t *testing.T) {
	top, options := site(t, map[string]string{
		projectFile: `{"permissions": [` + ask("a") + `,` + include("team/rules.jsonc") + `,` + ask("z") + `],
			"agents": {"plan": {"permissions": [` + ask("own") + `]}}}`,
		"h/p/team/rules.jsonc": `{"permissions": [` + ask("b") + `,` + include("more.jsonc") + `],
			"agents": {"plan": {"permissions": [` + ask("team") + `]}}, "tests": [{"action": "x", "expect": "ask"}]}`,
		"h/p/team/more.jsonc": policies(`{"action": "permission", "resource": "shell:c", "effect": "deny"}`),
	})
	file := config.Load(options).Files[0]
	got := strings.Join([]string{show(file.Rules), show(file.Policies), show(file.Agent("plan").Rules)}, " | ")
	if want := "ask shell a; ask shell b; ask shell z | deny shell c | ask shell team; ask shell own"; got != want {
		t.Errorf("got %s %v", got, file.Problems)
	}
	team := system.Native(top + "/h/p/team/rules.jsonc")
	if origin := file.Rules[1].Origin; origin.File != team || origin.Dir != top+"/h/p" {
		t.Errorf("the included rule's origin is %+v", origin)
	}
	if len(file.Included) != 2 || len(file.Tests) != 1 || file.Tests[0].File != team {
		t.Errorf("it includes %v, and has the tests %v", file.Included, file.Tests)
	}
}

func TestBadIncludeIsFatal(t *testing.T) {
	for want, entry := range map[string]string{
		"cannot include":            include("gone.jsonc"),
		"includes itself":           include("loop.jsonc"),
		"only files in the project": include("../outside.jsonc"),
		"in the project":            include("link.jsonc"),
		"limit of 100 includes":     strings.Repeat(include("empty.jsonc")+",", 101),
		`takes no "effect"`:         `{"include": "empty.jsonc", "effect": "allow"}`,
		"not a regular file":        include("."),
	} {
		top, options := site(t, map[string]string{
			projectFile: permissions(entry), "h/outside.jsonc": "", "h/p/empty.jsonc": "",
			"h/p/loop.jsonc": permissions(include(".permhook.jsonc")),
		})
		if err := testdisk.Symlink("../outside.jsonc", top+"/h/p/link.jsonc"); err != nil {
			t.Fatal(err)
		}
		problems := config.Load(options).Problems()
		if len(problems) != 1 || problems[0].Severity != config.Fatal || !strings.Contains(problems[0].Text, want) {
			t.Errorf("%.50s: got %v, want %q", entry, problems, want)
		}
	}
}

func TestIncludeMayStandBesideALinksTarget(t *testing.T) {
	top, options := site(t, map[string]string{
		"h/dotfiles/config.jsonc": permissions(include("team.jsonc")), "h/dotfiles/team.jsonc": permissions(ask("a")),
		"h/.config/permhook/keep": "",
	})
	if err := testdisk.Symlink("../../dotfiles/config.jsonc", top+"/"+userFile); err != nil {
		t.Fatal(err)
	}
	if file := config.Load(options).Files[0]; show(file.Rules) != "ask shell a" {
		t.Errorf("got %s %v", show(file.Rules), file.Problems)
	}
}
