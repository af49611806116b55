package bash_test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"permhook/internal/disk"
	"permhook/internal/effects"
	"permhook/internal/follow"
	"permhook/internal/need"
	"permhook/internal/shells"
	"permhook/internal/system"
)

// reaching lists the programs and the edited files that have one reach.
func reaching(reach effects.Reach) func(*effects.Line) []string {
	return func(line *effects.Line) (list []string) {
		for _, c := range line.Commands {
			if c.Reach == reach && !c.Quiet {
				list = append(list, effects.Join(c.Words))
			}
		}
		for _, f := range line.Files {
			if f.Reach == reach && f.Access == effects.Edit {
				list = append(list, ">"+f.Path)
			}
		}
		return list
	}
}

func TestReach(t *testing.T) {
	s := newScratch(t)
	s.check([]example{
		{"uv run touch n >m; q", "touch n; >n"},
		{`uv run sh -c 'trap "p *.t" EXIT'`, "trap p *.t EXIT; p a.t b.t"},
		{"ssh example.com uv run p", ""},
	}, reaching(effects.Inside))
	s.check([]example{
		{"export x=a; ssh example.com 'touch n $x ~ >m'", "touch n … …"},
		{"ssh example.com 'cd / && p *'", "p * …; p …"},
		{"uv run ssh example.com p", "p"},
	}, reaching(effects.Elsewhere))
}

func TestWhatIsInsideLeavesTheLineAlone(t *testing.T) {
	s := newScratch(t)
	scripts := []string{
		"p (", "$X", ">n", `touch "$X"`, many("( ", 100) + "p" + many(" )", 100), many("p {1..9999}{1..9};", 60),
		`trap "p (" EXIT`,
	}
	for _, script := range scripts {
		outer := "uv run sh -c '" + script + "'"
		line, err := s.walk(outer + "; x=a; cat $x *.t")
		s.must(err)
		got := strings.Join(reaching(effects.InLine)(line), "; ")
		if line.Unparsed != "" || line.StrayEdit || got != "uv run sh -c "+script+"; cat a a.t b.t" {
			t.Errorf("%.40q: unparsed %q, stray edit %v, commands %.200q", script, line.Unparsed, line.StrayEdit, got)
		}
	}
}

func TestGetenv(t *testing.T) {
	s := newScratch(t)
	s.env = map[string]string{"V": "inherited"}
	s.check([]example{
		{"p", "inherited/"},
		{"V=a W=b p", "a/b"},
		{"V=a; W=b; p", "a/"},
		{"export W=b; sh -c p", "inherited/b"},
		{"no && export W=b; p", "inherited/…"},
		{"env W=b p", "inherited/b"},
		{"env -u V p", "…/"},
		{"unset V; p", "…/"},
		{". ./a; W=b p", "…/b"},
		{`eval "$(q)"; timeout 5 p`, "…/…"},
		{"sh a; p", "inherited/"},
		{"sudo W=b p", "…/b"},
		{"ssh example.com p", "…/…"},
	}, func(line *effects.Line) []string {
		commands := slices.DeleteFunc(line.Commands, func(c *effects.Command) bool { return c.Reach == effects.InScript })
		last := commands[len(commands)-1]
		return []string{last.Getenv("V") + "/" + last.Getenv("W")}
	})
}

func TestWrappersSettingOnlyAdds(t *testing.T) {
	s := newScratch(t)
	options := shells.Options{Options: follow.Options{
		Dir: s.dir, Home: s.home, Getenv: func(string) string { return "" }, Disk: new(disk.View),
		Wrappers: []string{"timeout", "sudo", "rm", "mine run", "uv run"},
	}}
	for _, e := range []example{
		{"timeout 5 p a", "p a"},
		{"sudo -u root p", "sudo -u root p; p"},
		{"rm a", "rm a; a; >a"},
		{"mine run -- p", "p"},
		{"mine run -v p", "mine run -v p; p"},
		{"mine other p", "mine other p"},
		{"uv run p", "p"},
	} {
		line, err := shells.Walk(e.line, effects.Bash, options)
		s.must(err)
		if got := strings.Join(reaching(effects.InLine)(line), "; "); got != e.want {
			t.Errorf("%q gives %q, want %q", e.line, got, e.want)
		}
	}
}

// notes lists the files that are read or edited, with what is noted of their paths.
func notes(line *effects.Line) (list []string) {
	for _, f := range line.Files {
		note := f.Path
		if f.Globbed {
			note += " globbed"
		}
		if f.Temporary {
			note += " temporary"
		}
		if f.Limit != "" {
			note += ": " + strings.TrimPrefix(f.Limit, "it is past the limit of ")
		}
		if f.Access >= effects.Read {
			list = append(list, note)
		}
	}
	return list
}

func TestNotesOnPaths(t *testing.T) {
	need.NotWine(t, "making 10,000 links takes minutes")
	s := newScratch(t)
	for i := range 10_001 {
		s.must(os.Link(system.Native(s.dir+"/a"), system.Native(fmt.Sprintf("%s/d/e/%d", s.dir, i))))
	}
	s.check([]example{
		{"cat a.t *.t", "a.t; b.t globbed"},
		{`for f in a.*; do cat "$f"; done`, "a.t globbed"},
		{`t=$(mktemp); p >$t; cat "$t" >"$X"`, "… temporary; …"},
		{`cat "$X" d/e/*.x`, "…: 10,000 directory entries; d/e/*.x"},
		{"p d/e/*.x; cat .h*", ".h globbed"},
		{`for f in d/e/*.x; do cat "$f"; done`, "d/e/*.x; …: 10,000 directory entries"},
		{"p {1..9999} {1..9999}; cat {a,b}", "a; b"},
		{"cat {a,}{,}{,}{,}{,}{,}{,}{,}{,}{,}{,}{,}{,}{,}{,}", "a; …: 10,000 words made from one"},
		{many("v№=1;", 128) + "f=a; cat $f", "…: 128 variables"},
	}, notes)
}

func TestUnlistableDirectoryIsNotEmpty(t *testing.T) {
	need.Unix(t, "a mode does not keep a directory from being listed")
	if os.Getuid() == 0 {
		t.Skip("root can list any directory")
	}
	s := newScratch(t)
	s.must(system.Chmod(s.dir+"/d", 0o100))
	t.Cleanup(func() { s.must(system.Chmod(s.dir+"/d", 0o700)) })
	s.check([]example{{"cat d/*", "d/*; …: the directory d cannot be listed"}}, notes)
}
