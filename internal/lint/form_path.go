package lint

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"permhook/internal/pattern"
	"permhook/internal/system"
	"permhook/rules"
)

func pathRuleFlaw(r *rules.Rule) flaw {
	p := pattern.Of(r)
	if !p.Glob && hasBraces(p.Text) {
		return bracesFlaw()
	}
	for _, alternative := range p.Alternatives() {
		if found := pathFlaw(alternative); found.exists() {
			return found
		}
	}
	switch {
	case r.Effect.Restricts():
		return flaw{}
	case strings.HasPrefix(p.Text, "{") && slices.ContainsFunc(p.Alternatives(), leavesProject):
		return flaw{"in an allow or a pass, leading braces start in the project", "write a list of globs"}
	case r.Action == rules.ExternalDirectory && !p.ReachesInside():
		return flaw{`external_directory is checked on "DIRECTORY/*"`, write(withContents(r))}
	}
	return flaw{}
}

func leavesProject(p pattern.Pattern) bool {
	parsed := pattern.ParsePath(p)
	return parsed.Anchor == pattern.InHome || parsed.Anchor == pattern.Absolute || parsed.Up > 0
}

// pathFlaw checks a pattern that has no alternatives.
func pathFlaw(p pattern.Pattern) flaw {
	parsed := pattern.ParsePath(p)
	switch variable := variableIn(parsed); {
	case !p.Glob && !system.IsWindows && strings.Contains(p.Text, `\`):
		return flaw{"a backslash is literal, and is not a path separator", write(strings.ReplaceAll(p.Text, `\`, "/"))}
	case strings.HasPrefix(p.Text, "!"):
		return flaw{`"!" does not negate a pattern`, "write the path in a later rule with the other effect"}
	case strings.HasPrefix(p.Text, "^"):
		return regexpFlaw()
	case variable != "":
		return flaw{
			fmt.Sprintf("%q is not expanded", variable),
			`start the path with "./" for the project or "~/" for the home directory, or write it out`,
		}
	case parsed.Anchor == pattern.Floating && slices.ContainsFunc(strings.Split(parsed.Rest.Text, "/"), isDots):
		return flaw{`paths are matched with their "." and ".." resolved`, "name the place that it leads to"}
	}
	return flaw{}
}

func isDots(element string) bool { return element == "." || element == ".." }

// variableIn returns the first element of a path that a shell would expand and permhook does not, or "".
func variableIn(p pattern.Path) string {
	for i, element := range strings.Split(p.Rest.Text, "/") {
		isFirst := i == 0 && p.Anchor == pattern.Relative
		if holdsVariable(element) || isFirst && startsWithName(element) {
			return element
		}
	}
	return ""
}

// holdsVariable holds for "$USER" and "${user}", and not for a file named "$id.tsx".
func holdsVariable(element string) bool {
	_, name, found := strings.Cut(element, "$")
	inCapitals := len(name) > 1 && unicode.IsUpper(rune(name[0])) && unicode.IsUpper(rune(name[1]))
	return found && (inCapitals || strings.HasPrefix(name, "{")) || strings.Contains(element, "{env:")
}

// startsWithName holds for "~user", "$project" and "%APPDATA%".
func startsWithName(element string) bool {
	return len(element) > 1 && strings.ContainsAny(element[:1], "~$%") && unicode.IsLetter(rune(element[1]))
}
