package pattern

import (
	"testing"

	"permhook/internal/disk"
	"permhook/internal/effects"
	"permhook/internal/need"
	"permhook/internal/testdisk"
	"permhook/rules"
)

func TestIsAtOneOfAgreesWithFitPattern(t *testing.T) {
	need.VisibleLinks(t)
	home := testdisk.Dir(t)
	if err := testdisk.Symlink("project/keys", home+"/.ssh"); err != nil {
		t.Fatal(err)
	}
	project := &Project{Root: home + "/project", Home: home, Disk: &disk.View{}}
	wildcards := []string{
		"~/.ssh/*", "~/.aws/*", "~/Library/Keychains/*", "**/.git/config", "/etc/cron*", "*.pem", "~/.z*", "~/./.aws/*",
		"~/x/../.aws/*", "./keys/",
	}
	places := []Place{
		{Real: home + "/project/keys/id"}, {Real: home + "/.aws"}, {Real: home + "/.AWS/config"},
		{Real: home + "/Library/Keychains/a"}, {Real: home + "/project/.git/config"}, {Real: "/etc/crontab"},
		{Real: home + "/project/é.pem"}, {Real: home + "/.zshrc"}, {Real: "/srv/a", Written: home + "/.aws/a"},
		{Real: home + "/.aws/" + effects.AnyWords.Text}, {Real: home + "/project/main.go"},
	}
	for i, text := range wildcards {
		hits := 0
		for _, p := range places {
			p.Project = project
			want := p.FitPattern(Pattern{Text: text}, project.Root, rules.Deny) == rules.Hit
			if got := p.IsAtOneOf(wildcards[i : i+1]); got != want {
				t.Errorf("%q at %s: got %v, want %v", p.Real, text, got, want)
			}
			if want {
				hits++
			}
		}
		if hits == 0 {
			t.Errorf("no place matches %s", text)
		}
	}
}

func TestIsAtOneOfSeesANewLinkAfterForget(t *testing.T) {
	need.VisibleLinks(t)
	home := testdisk.Dir(t)
	p := Place{Project: &Project{Root: home + "/project", Home: home, Disk: &disk.View{}}, Real: home + "/keys/id"}
	wildcards := []string{"~/.ssh/*"}
	if p.IsAtOneOf(wildcards) {
		t.Error("it matches before the link is made")
	}
	if err := testdisk.Symlink("keys", home+"/.ssh"); err != nil {
		t.Fatal(err)
	}
	p.Project.Disk.Forget()
	if !p.IsAtOneOf(wildcards) {
		t.Error("it does not match through the new link")
	}
}
