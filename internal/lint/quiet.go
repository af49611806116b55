package lint

import (
	"path"
	"slices"
	"strings"

	"permhook/hook"
	"permhook/internal/pattern"
	"permhook/internal/pattern/cover"
	"permhook/rules"
)

// A quiet check is one that needs no rule: of a command such as cd, a host's bookkeeping tool, or a host's own file.
// A bare "*" does not reach it, so a rule that names it holds though a catch-all follows.

// isAimedAtQuiet reports whether earlier names quiet checks, which later does not reach.
func isAimedAtQuiet(earlier, later *rules.Rule) bool {
	if hasAnyAction(later) && !hasAnyAction(earlier) && namesQuietTool(earlier) {
		return true
	}
	if !isNarrowedCatchAll(earlier, later) {
		return false
	}
	p := pattern.Of(earlier)
	return cover.Governs(earlier, rules.Shell) && namesQuietCommand(p) || cover.GovernsPaths(earlier) && namesHostsFile(p)
}

// isNarrowedCatchAll reports whether later has a bare "*" where earlier has a narrower pattern.
func isNarrowedCatchAll(earlier, later *rules.Rule) bool {
	return pattern.Of(later).Bare() && !pattern.Of(earlier).Bare() && earlier.Risks() == nil
}

// quietSideCases names the quiet checks that earlier decides, though it is not aimed at them.
func quietSideCases(earlier, later *rules.Rule) string {
	if !isNarrowedCatchAll(earlier, later) {
		return ""
	}
	p, restricts := pattern.Of(earlier), earlier.Effect.Restricts()
	const shortestName = 2 // of a program that needs no rule
	anyProgram := len(literalStart(p)) < shortestName || restricts && len(p.Stages()) > 1
	switch {
	case cover.Governs(earlier, rules.Shell) && anyProgram:
		return "commands that need no rule, such as cd and sh -c"
	case restricts && (cover.Governs(earlier, rules.Read) || cover.Governs(earlier, rules.Edit)):
		return "paths that an MCP tool is given"
	}
	return ""
}

func namesQuietTool(r *rules.Rule) bool {
	return slices.ContainsFunc(hook.Hosts(), func(host hook.Host) bool {
		return slices.ContainsFunc(host.QuietActions(), func(action string) bool { return cover.Governs(r, action) })
	})
}

func namesHostsFile(p pattern.Pattern) bool {
	isInHostsFolder := func(host hook.Host) bool { return strings.Contains(p.Text, path.Base(host.Layout().UserDir)) }
	return pattern.ParsePath(p).Anchor != pattern.Relative && slices.ContainsFunc(hook.Hosts(), isInHostsFolder)
}

// namesQuietCommand tries the start of a pattern, with the endings that make a wrapper or a shell run something.
func namesQuietCommand(p pattern.Pattern) bool {
	if len(pattern.ParseCommand(p).Assignments) > 0 {
		return true
	}
	start := literalStart(p)
	if start == p.Text {
		return isQuietCommand(start)
	}
	endings := []string{"", " x", " 1 x", " -c x", " x ]]"}
	return start != "" && slices.ContainsFunc(endings, func(end string) bool { return isQuietCommand(start + end) })
}

// literalStart returns a pattern for commands up to its first wildcard, quote or operator.
func literalStart(p pattern.Pattern) string {
	if end := strings.IndexAny(p.Text, `*?{"'|<>`); end >= 0 {
		return strings.TrimSpace(p.Text[:end])
	}
	return p.Text
}

func isQuietCommand(line string) bool {
	command := tryCommand(line)
	return command != nil && command.Quiet
}
