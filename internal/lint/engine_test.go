package lint_test

import (
	"errors"
	"flag"
	"math/rand/v2"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"permhook/hook"
	"permhook/internal/config"
	"permhook/internal/engine"
	"permhook/internal/lint"
	"permhook/internal/need"
	"permhook/internal/places"
	"permhook/internal/state"
	"permhook/internal/system"
	"permhook/internal/testdisk"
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
			odd: append(product(words("/bin/,B=2 ,CI=1 ,timeout 1 "), commands[:14]),
				"git -C a push", "git -c a=b push", "rm --force a", "rm b a", `git "push"`, "sh -c 'git push'",
				"cd a | rm", "A=1"),
		},
		"risks": {
			actions: words("shell"),
			starts:  words("*,risk:*,risk:git.*,risk:git.push,risk:git.push*,risk:git.push-force,risk:git.discard"),
			pieces:  words(""),
			plain:   words("git push origin a,git push origin main,git push -f origin a,git reset --hard,ls"),
			odd:     words("git push --no-verify origin a,git reset --hard --odd,git $A,sudo git push,uv run git push"),
		},
		"paths": {
			actions: words("read,read,read,external_directory,*"),
			starts:  words("*,**/,*/,./,$PWD/,a,a/,~/,$HOME/,~/p/,../,/," + top + "/"),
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
	top, e := engineWithLinks(t)
	for name, k := range kinds(top) {
		random := rand.New(rand.NewPCG(5, 6))
		proved := 0
		for range *pairs {
			action := k.actions[random.IntN(len(k.actions))]
			laterAction := []string{action, action, action, "*"}[random.IntN(4)]
			file := parse("c", config.User, configOf(k.rule(random, action), k.rule(random, laterAction)))
			if len(file.Rules) != 2 {
				continue
			}
			if shadow := lint.Shadows(file.Rules)[0]; shadow.By >= 0 && !shadow.Quiet {
				proved++
				e.Config.Files = []*config.File{file}
				k.expectFirstNeverDecides(t, e, shadow)
			}
		}
		if proved < *pairs/50 {
			t.Errorf("%s: only %d pairs were proved, too few to mean anything", name, proved)
		}
	}
}

// engineWithLinks makes a project, top/h/p, with links that lead out of it.
func engineWithLinks(t *testing.T) (top string, e *engine.Engine) {
	top = testdisk.Dir(t)
	project := top + "/h/p"
	err := errors.Join(
		system.MkdirAll(project+"/a/a", 0o700), system.MkdirAll(top+"/out", 0o700),
		testdisk.Symlink(top+"/out", project+"/link"), testdisk.Symlink(top+"/out", project+"/a/link"))
	create := exec.Command(need.Program(t, "git"), "init", "--quiet", "--initial-branch=main", system.Native(project))
	create.Env = []string{"HOME=" + system.Native(top)}
	if err := errors.Join(err, create.Run()); err != nil {
		t.Fatal(err)
	}
	machine := places.Machine{Home: top + "/h", System: top, Getenv: func(string) string { return "" }}
	e = engine.Load(engine.Options{Machine: machine, Store: state.Open(machine)}, project, project)
	// Reading git's index once saves starting git for each pair of rules.
	reset := []hook.Request{{Action: rules.Shell, Resource: "git reset --hard"}}
	return top, e.Reusing(e.Judge(&hook.Call{StartDir: project, Dir: project, Requests: reset}))
}

func (k *kind) expectFirstNeverDecides(t *testing.T, e *engine.Engine, shadow lint.Shadow) {
	t.Helper()
	list, project := e.Config.Files[0].Rules, e.Config.Root
	for i, resource := range slices.Concat(k.plain, k.odd) {
		request := hook.Request{Action: k.actions[0], Resource: resource}
		call := hook.Call{Agent: "build", StartDir: project, Dir: project, Requests: []hook.Request{request}}
		for _, c := range e.Judge(&call).Checks {
			isInside := c.Action == "shell" && c.Implied // to allow what another command starts changes no outcome
			// What is partly unknown asks by either of two such rules, and the reason cites the stricter.
			asksAnyway := c.Uncertain && list[1].Effect.Restricts()
			if c.Rule != &list[0] || asksAnyway || isInside && !c.Counts {
				continue
			}
			if isSideCase := i >= len(k.plain) || !asWritten(&list[0], &c); shadow.Except == "" || !isSideCase {
				t.Fatalf("%s, before %s, decides %s %q of the call %q, though lint says %+v",
					&list[0], &list[1], c.Action, c.Resource, resource, shadow)
			}
		}
	}
}

// asWritten reports whether a check is neither quiet nor implied, and is on a path, on a risk, or on a resource that
// a rule matches as plain text, with no variable or port that only one of them has.
func asWritten(rule *rules.Rule, c *engine.Check) bool {
	alike := func(part string) bool {
		return strings.Contains(c.Resource, part) == strings.Contains(rule.Resource, part)
	}
	switch {
	case c.Quiet || c.Implied:
		return false
	case c.Path != "" || rule.Risks() != nil:
		return true
	}
	return rule.Fit(c.Resource) == rules.Hit && alike("A=") && alike(":81")
}
