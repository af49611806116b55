package lint_test

import (
	"errors"
	"flag"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"permhook/hook"
	"permhook/internal/config"
	"permhook/internal/engine"
	"permhook/internal/lint"
	"permhook/internal/places"
	"permhook/internal/state"
	"permhook/rules"
)

var pairs = flag.Int("pairs", 1500, "how many pairs of rules to hold against the engine, for each kind of resource")

// A kind is one sort of resource: the pieces that its patterns are made of, and calls that use the same words.
type kind struct {
	actions []string
	// A pattern is a start, then some pieces.
	starts, pieces []string
	globs          bool
	// plain holds resources as a rule would name them, and odd the same in other spellings or as quiet checks.
	plain, odd []string
}

// product joins one of each list, in every way.
func product(lists ...[]string) []string {
	all := []string{""}
	for _, list := range lists {
		var longer []string
		for _, start := range all {
			for _, end := range list {
				longer = append(longer, start+end)
			}
		}
		all = longer
	}
	return all
}

func words(text string) []string { return strings.Split(text, ",") }

func kinds(top string) map[string]kind {
	commands := product(words("git,rm,cd,sudo rm,A=1 git"), words(", push, -f, a, push -f, -f a, a -f"))
	paths := product(words(",~/,../,"+top+"/,"+top+"/h/p/a/"), words("a,b,a.md,a/b,b/a,a/b.md,a/a/b,."))
	return map[string]kind{
		"commands": {
			actions: words("shell,shell,shell,shell,*"),
			starts:  words("*,git,git,rm,cd,sudo,sudo rm,A=1 git,A=*,g*,?"),
			pieces:  words(" *, *, *,*,?, push, -f, a, | rm, > *"),
			plain:   append(product(commands[:14], words(" | rm, > a")), commands...),
			odd:     append(product(words("/bin/,B=2 ,CI=1 ,timeout 1 "), commands[:14]), "git -C a push", "git -c a=b push", "rm --force a", "rm b a", `git "push"`, "sh -c 'git push'", "cd a | rm", "A=1"),
		},
		"paths": {
			actions: words("read,read,read,external_directory,*"),
			starts:  words("*,**/,*/,./,./,a,a/,~/,$HOME/,~/p/,../,/," + top + "/"),
			pieces:  words("*,*,/*,/*,/**,**/,?,a,b,/,.md"),
			globs:   true,
			plain:   paths,
			odd:     product(words("link/,a/link/"), words("a,b,a.md")),
		},
		"URLs": {
			actions: words("webfetch"),
			starts:  words("*,https://,https://,https://*,http://,*://,https://a.b,https://*.b,a.b"),
			pieces:  words("*,/*,/*,a,.b,/a,:*,:81,?"),
			plain:   product(words("https://,http://"), words("a,a.b,a.a.b,b.b"), words(",:81"), words("/,/a,/a.b,/a/a.b/a")),
			odd:     words("https://A.B/a,https://a.b./a,https://a.b@a/a,https://a.b:443/%61,https://a.b/a?a"),
		},
	}
}

func (k *kind) rule(random *rand.Rand, action string) string {
	pick := func(list []string) string { return list[random.IntN(len(list))] }
	text := pick(k.starts)
	for range random.IntN(4) {
		text += pick(k.pieces)
	}
	if k.globs && random.IntN(4) == 0 {
		text = "glob:" + text + pick([]string{"", "", "{a,b}", "[ab]"})
	}
	return pick(words("allow,allow,deny,deny,ask,pass")) + " " + action + " " + text
}

// Where lint says that a rule can never win, the engine must never let it decide. Where lint names exceptions, the
// rule may still decide other spellings, but not a call as a rule would name it.
func TestNeverWinsAgainstTheEngine(t *testing.T) {
	top, err := filepath.EvalSymlinks(t.TempDir())
	project := top + "/h/p"
	err = errors.Join(err, os.MkdirAll(project+"/.git", 0o700), os.MkdirAll(project+"/a/a", 0o700), os.Mkdir(top+"/out", 0o700))
	if err = errors.Join(err, os.Symlink(top+"/out", project+"/link"), os.Symlink(top+"/out", project+"/a/link")); err != nil {
		t.Fatal(err)
	}
	machine := places.Machine{Home: top + "/h", System: top, Getenv: func(string) string { return "" }}
	e := engine.Load(engine.Options{Machine: machine, Store: state.Open(machine)}, project, project)

	for name, k := range kinds(top) {
		random := rand.New(rand.NewPCG(5, 6))
		proved := 0
		for range *pairs {
			action := k.actions[random.IntN(len(k.actions))]
			text := configOf(k.rule(random, action), k.rule(random, []string{action, action, action, "*"}[random.IntN(4)]))
			file := parse("c", config.User, text)
			if len(file.Rules) != 2 {
				continue
			}
			shadow := lint.Shadows(file.Rules)[0]
			if shadow.By < 0 || shadow.Quiet {
				continue
			}
			proved++
			e.Config.Files = []*config.File{file}
			for i, resource := range append(k.plain[:len(k.plain):len(k.plain)], k.odd...) {
				call := hook.Call{Agent: "build", StartDir: project, Dir: project, Requests: []hook.Request{{Action: k.actions[0], Resource: resource}}}
				for _, c := range e.Judge(&call).Checks {
					sideCase := i >= len(k.plain) || c.Quiet || c.Implied || shadow.Except != "" && !asWritten(&file.Rules[0], &c)
					if c.Rule == &file.Rules[0] && (shadow.Except == "" || !sideCase) {
						t.Fatalf("%s\nthe first rule decides %s %q of the call %q, though lint says %+v", text, c.Action, c.Resource, resource, shadow)
					}
				}
			}
		}
		if proved < *pairs/50 {
			t.Errorf("%s: only %d pairs were proved, too few to mean anything", name, proved)
		}
		t.Logf("%s: %d proofs held", name, proved)
	}
}

// asWritten reports whether a check is on a path, or a rule matches its resource as plain text,
// with no variable or port that only one of them has.
func asWritten(rule *rules.Rule, c *engine.Check) bool {
	alike := func(part string) bool {
		return strings.Contains(c.Resource, part) == strings.Contains(rule.Resource, part)
	}
	return c.Path != "" || rule.Fit(c.Resource) == rules.Hit && alike("A=") && alike(":81")
}
