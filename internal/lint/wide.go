package lint

import (
	"fmt"
	"path"
	"strings"
	"sync"

	"permhook/internal/effects"
	"permhook/internal/pattern"
	"permhook/internal/pattern/cover"
	"permhook/internal/programs/catalog"
	"permhook/internal/state"
	"permhook/pathnorm"
	"permhook/rules"
)

// runsAnything reports a shell allow that is narrow only in looks. An allow of "*" says what it does, and is not
// reported.
func runsAnything(r *rules.Rule) (Finding, bool) {
	p := pattern.Of(r)
	switch {
	case r.Effect != rules.Allow || r.Risks() != nil:
		return Finding{}, false
	case !cover.Governs(r, rules.Shell) || p.Bare():
		return Finding{}, false
	case r.Action == rules.Shell && p.Floats():
		message := fmt.Sprintf("%s allows any program, given the right arguments", r)
		return findingAt(r, RunsAnything, message, "start the pattern with the program's name"), true
	}
	runner := codeRunnerIn(p)
	if runner == "" && p.AsCmdlet() != p {
		runner = codeRunnerIn(p.AsCmdlet())
	}
	message := fmt.Sprintf("%s allows any code to run, as in `%s ANYTHING`", r, runner)
	return findingAt(r, RunsAnything, message, "name the script, module or subcommand that you mean"), runner != ""
}

// codeRunnerIn returns the start of a command that runs any code, and that a pattern matches whatever follows, or "".
func codeRunnerIn(p pattern.Pattern) string {
	command := pattern.ParseCommand(p).Rest
	isOpenAfter := func(start string) bool { return command.Fit(start+" "+rules.Unknown) == rules.Hit }
	start := literalStart(command)
	starts := []string{start}
	if strings.HasSuffix(start, " -") { // "python -*" takes in -c
		starts = []string{start + "c", start + "e"}
	}
	for _, own := range starts {
		if isOpenAfter(own) && runsAnyCode(strings.Fields(own)) {
			return own
		}
	}
	program, _, _ := strings.Cut(command.Text, " ")
	dir, name := path.Split(program)
	if strings.ContainsAny(dir, "*?") || dir != "" && name == "*" { // as "scripts/*" does, it names the project's own
		return ""
	}
	for _, runner := range codeRunners() {
		if strings.HasPrefix(dir+runner, start) && isOpenAfter(dir+runner) {
			return dir + runner
		}
	}
	return ""
}

// runsAnyCode is [catalog.Table.RunsAnyCode] for words that may start with the program's path.
func runsAnyCode(words []string) bool {
	if len(words) == 0 {
		return false
	}
	words[0] = path.Base(words[0])
	return catalog.Table.RunsAnyCode(words...)
}

// describe asks the program table about a command.
func describe(words []string) effects.Use {
	args := make([]effects.Word, len(words)-1)
	for i, word := range words[1:] {
		args[i].Text = word
	}
	return catalog.Describe(path.Base(words[0]), args)
}

var knownRunners struct {
	once sync.Once
	list []string
}

// codeRunners is [catalog.Table.CodeRunners], which goes through the whole table, worked out once.
func codeRunners() []string {
	knownRunners.once.Do(func() { knownRunners.list = catalog.Table.CodeRunners() })
	return knownRunners.list
}

// Approvals returns a finding for each saved approval that is too wide. home is the user's home directory.
func Approvals(saved []state.Approval, home string) []Finding {
	var found []Finding
	for _, a := range saved {
		why := whyTooWide(a.Grant, home)
		if why == "" {
			continue
		}
		found = append(found, Finding{
			File: a.File, Line: int32(a.Line), Column: 1, Kind: WideApproval,
			Message: fmt.Sprintf("the saved approval of %s %q %s", a.Action, a.Resource, why),
			Fix:     "run `permhook approvals revoke " + a.ID + "`",
		})
	}
	return found
}

func whyTooWide(grant state.Grant, home string) string {
	p := pattern.Pattern{Text: grant.Resource}
	switch {
	case grant.Exact:
		return ""
	case strings.Contains(grant.Action, "*") || p.Bare() && hasResource(grant.Action):
		return "covers everything"
	case !strings.Contains(p.Text, "*"):
		return ""
	case grant.Action == rules.Shell:
		return whyCommandTooWide(p, grant.Limits != nil)
	case grant.Action == rules.WebFetch && !p.NamesHost():
		return "covers every site"
	case cover.IsPathAction(grant.Action) && coversHome(p, home):
		return "covers the whole home directory"
	}
	return ""
}

// whyCommandTooWide judges an approval of commands. One with limits covers no risk beyond those that were shown.
func whyCommandTooWide(p pattern.Pattern, hasLimits bool) string {
	start := literalStart(p)
	program, _, _ := strings.Cut(start, " ")
	switch hasOperations := catalog.Table.HasOperations(program); {
	case p.Floats() || codeRunnerIn(p) != "":
		return "allows any code to run"
	case hasOperations && start == program:
		return "covers every operation of " + program
	case !hasOperations && !hasLimits && catalog.Table.MayHarm(program):
		return "covers any use of a destructive command"
	}
	return ""
}

func coversHome(p pattern.Pattern, home string) bool {
	parsed := pattern.ParsePath(p)
	_, holdsHome := pathnorm.Within(path.Join(parsed.Base("", home), parsed.FixedPart()), home)
	return holdsHome && strings.HasSuffix(p.Text, "/*")
}
