package lint

import (
	"strings"

	"permhook/internal/pattern"
	"permhook/internal/pattern/cover"
	"permhook/internal/risk"
	"permhook/rules"
)

// sideCases names what earlier still decides, though later matches all that it does as written.
func sideCases(earlier, later *rules.Rule) string {
	switch {
	case restrictsAll(later) && !restrictsAll(earlier) && cover.Governs(earlier, rules.Read):
		return "files that a command or a search reads"
	case earlier.Risks() != nil:
		return riskSideCases(earlier, later)
	case pattern.Of(later).Bare():
		return sideCasesOfCatchAll(earlier, later)
	case !earlier.Effect.Restricts():
		return allowSideCases(earlier, later)
	}
	return otherSpellings(earlier, later)
}

func hasAnyAction(r *rules.Rule) bool { return pattern.Pattern{Text: r.Action}.Bare() }

// restrictsAll reports whether a rule is a catch-all ask or deny, which implied reads ignore.
func restrictsAll(r *rules.Rule) bool {
	return hasAnyAction(r) && pattern.Of(r).Bare() && r.Effect.Restricts()
}

const commandsInside = "commands that a script or a runner starts"

func riskSideCases(earlier, later *rules.Rule) string {
	byRisk := later.Risks() != nil
	switch {
	case !earlier.Effect.Restricts():
		return ""
	case later.Kind() == rules.Preset:
		return "commands that are only partly known"
	case byRisk && later.Effect.Restricts():
		return ""
	case byRisk:
		return "commands with a further risk, or with an option that permhook does not know"
	case later.Effect.Restricts():
		return commandsInside
	case risk.NamedByAny(earlier.Risks()).Has(risk.DataDestroy):
		return "SQL that an MCP tool is given"
	}
	return ""
}

// sideCasesOfCatchAll names what an ask or a deny of "*" does not reach.
func sideCasesOfCatchAll(earlier, later *rules.Rule) string {
	switch bothRestrict := earlier.Effect.Restricts() && later.Effect.Restricts(); {
	case !bothRestrict || pattern.Of(earlier).Bare():
		return ""
	case cover.Governs(earlier, rules.Shell):
		return commandsInside
	case cover.Governs(earlier, rules.WebFetch):
		return fetchesByCommands
	}
	return ""
}

const fetchesByCommands = "URLs that a command fetches"

func allowSideCases(earlier, later *rules.Rule) string {
	if cover.Governs(earlier, rules.Shell) && !later.Effect.Restricts() && namesInnerCommand(pattern.Of(earlier)) {
		return "the command that it runs"
	}
	return ""
}

// namesInnerCommand reports whether a pattern may name a command that its program runs, as "sudo apt update" does.
func namesInnerCommand(p pattern.Pattern) bool {
	command := pattern.ParseCommand(p).Rest
	words := command.With(strings.TrimSuffix(command.Text, " *")).Words()
	if len(words) < 2 {
		return false
	}
	return strings.ContainsAny(words[0], "*?") || len(describe(words).Runs) > 0
}

// otherSpellings names the spellings that an earlier ask or deny sees, and later may not.
func otherSpellings(earlier, later *rules.Rule) string {
	outer, inner := pattern.Of(later), pattern.Of(earlier)
	seesAsMuch := func(isWide bool) bool { return later.Effect.Restricts() && (outer == inner || isWide) }
	switch {
	case cover.Governs(earlier, rules.Shell) && !seesAsMuch(cover.IsPrefix(outer)):
		return "other spellings, such as the program's full path"
	case cover.GovernsPaths(earlier) && later.Effect > earlier.Effect:
		return "a link of that name to somewhere else"
	case !cover.Governs(earlier, rules.WebFetch):
		return ""
	case !seesAsMuch(spansPorts(outer, inner)):
		return "other spellings of the URL, such as another port"
	case inner.NamesHost() && !outer.NamesHost():
		return fetchesByCommands
	}
	return ""
}

// spansPorts reports whether two patterns both start with a scheme, and outer names no port.
func spansPorts(outer, inner pattern.Pattern) bool {
	u := pattern.ParseURL(outer)
	return u.Scheme != "" && u.Port == "" && pattern.ParseURL(inner).Scheme != ""
}
