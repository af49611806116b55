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
	if anyAction(later) && !anyAction(earlier) && governs(earlier, strings.Fields(bookkeeping)...) {
		return true
	}
	if !patternOf(later).bare() || inner.bare() {
		return false
	}
	if governs(earlier, "shell") && !strings.HasPrefix(inner.text, "*") {
		probe := *earlier
		probe.Resource = strings.TrimPrefix(strings.TrimPrefix(inner.text, "/usr"), "/bin/")
		for _, quiet := range strings.Fields(quietCommands) {
			if probe.Fit(quiet) == rules.Hit || probe.Fit(quiet+" "+rules.Unknown) != rules.Miss || assignment(inner.text) != "" {
				return true
			}
		}
	}
	at, _ := inner.anchored()
	return governs(earlier, pathActions...) && at != relative &&
		holdsAny(inner.text, ".claude", ".codex", ".gemini", ".copilot", ".cursor", "opencode")
}

func anyAction(r *rules.Rule) bool { return pattern{text: r.Action}.bare() }

// restrictsAll reports whether a rule is a catch-all ask or deny, which implied reads ignore.
func restrictsAll(r *rules.Rule) bool {
	return anyAction(r) && patternOf(r).bare() && r.Effect.Restricts()
}

// leftOver names what earlier still decides, though later matches all that it does as written.
func leftOver(earlier, later *rules.Rule) string {
	outer, inner := patternOf(later), patternOf(earlier)
	restricts, staysStrict := earlier.Effect.Restricts(), later.Effect.Restricts()
	switch isShell := governs(earlier, "shell"); {
	case restrictsAll(later) && !restrictsAll(earlier) && governs(earlier, "read"):
		return "files that a command or a search reads"
	case isShell && outer.bare() && !inner.bare() && (strings.HasPrefix(inner.text, "*") || restricts && holdsAny(inner.text, "|")):
		return "quiet commands, such as cd and sh -c"
	case outer.bare():
		return ""
	case isShell && !restricts && !staysStrict && spellsInner(inner.text):
		return "the command that it runs"
	case !restricts:
		return ""
	case isShell && (!staysStrict || outer != inner && !isPrefixRule(outer)):
		return "other spellings, such as the program's full path"
	case governs(earlier, pathActions...) && later.Effect > earlier.Effect:
		return "a link of that name to somewhere else"
	case governs(earlier, "webfetch") && (!staysStrict || outer != inner && (!hasScheme(outer) || !hasScheme(inner) || splitURL(outer).port != "")):
		return "other spellings of the URL, such as another port"
	}
	return ""
}

func holdsAny(text string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
}
