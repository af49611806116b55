package lint

import (
	"slices"
	"strings"

	"permhook/rules"
)

// A Shadow says which later rule keeps a rule from winning.
type Shadow struct {
	// By is the later rule's place in the list, or -1 if there is none.
	By int
	// Except names the side cases that the rule still decides. If it is empty, there are none.
	Except string
	// Quiet is set if the rule is aimed at quiet checks, which the later rule does not reach.
	Quiet bool
}

// Shadows finds, for each rule of one file's list, the last later rule that matches all that it does.
func Shadows(list []rules.Rule) []Shadow {
	found := make([]Shadow, len(list))
	for i := range list {
		found[i].By = -1
		for j := len(list) - 1; j > i; j-- {
			earlier, later := &list[i], &list[j]
			if fromPreset(later) || !covers(later, earlier) {
				continue
			}
			if found[i] = (Shadow{j, leftOver(earlier, later), escapesQuietly(earlier, later)}); !found[i].Quiet {
				break
			}
		}
	}
	return found
}

// fromPreset reports whether a rule is a preset's, and so may match less than its pattern says.
func fromPreset(r *rules.Rule) bool { return r.Origin != nil && r.Origin.Name != "" }

// quietCommands are those that a bare "*" does not reach.
const quietCommands = "cd test [ [[ true false : read set export local exit return break continue shift " +
	"timeout time nice nohup command env stdbuf sh bash dash zsh"

// escapesQuietly reports whether earlier is aimed at quiet checks, which later does not reach.
func escapesQuietly(earlier, later *rules.Rule) bool {
	inner := patternOf(earlier)
	if (pattern{text: later.Action}).bare() && !(pattern{text: earlier.Action}).bare() && !isAction(earlier.Action) {
		return slices.ContainsFunc(strings.Fields(bookkeeping), func(tool string) bool { return rules.Match(earlier.Action, tool) })
	}
	if !patternOf(later).bare() || inner.bare() {
		return false
	}
	program, _, _ := strings.Cut(inner.text, " ")
	program = strings.TrimPrefix(strings.TrimPrefix(program, "/usr"), "/bin/")
	if governs(earlier, "shell") && !strings.HasPrefix(program, "*") {
		named := func(quiet string) bool { return rules.Match(program, quiet) }
		if slices.ContainsFunc(strings.Fields(quietCommands), named) {
			return true
		}
	}
	at, _ := inner.anchored()
	hostsOwn := func(dir string) bool { return strings.Contains(inner.text, dir) }
	return governs(earlier, pathActions...) && at != relative &&
		slices.ContainsFunc([]string{".claude", ".codex", ".gemini", ".copilot", ".cursor", "opencode"}, hostsOwn)
}

// leftOver names what earlier still decides, though later matches all that it does as written.
func leftOver(earlier, later *rules.Rule) string {
	outer := patternOf(later)
	switch {
	case (pattern{text: later.Action}).bare() && outer.bare() && later.Effect.Restricts() && governs(earlier, "read") &&
		(!patternOf(earlier).bare() || !(pattern{text: earlier.Action}).bare() || !earlier.Effect.Restricts()):
		return "files that a command or a search reads"
	case !earlier.Effect.Restricts() || outer.bare():
		return ""
	case governs(earlier, "shell") && (!later.Effect.Restricts() || outer != patternOf(earlier) && !isPrefixRule(outer)):
		return "other spellings, such as the program's full path"
	case governs(earlier, pathActions...) && !later.Effect.Restricts():
		return "a link of that name to somewhere else"
	}
	return ""
}

// isPrefixRule reports whether p is some literal words and a final star.
func isPrefixRule(p pattern) bool {
	words, open := strings.CutSuffix(p.text, " *")
	return open && !p.glob && !strings.ContainsAny(words, "*?")
}
