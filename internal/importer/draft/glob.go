package draft

import (
	"slices"
	"strings"
	"unicode"

	"permhook/rules"
)

// Escape returns a glob that matches only text.
func Escape(text string) string {
	var glob strings.Builder
	for _, c := range text {
		if strings.ContainsRune(`\*?[]{}`, c) {
			glob.WriteByte('\\')
		}
		glob.WriteRune(c)
	}
	return glob.String()
}

// withBrackets rewrites the escapes in globs for paths on Windows, where a backslash separates names: `\[` is "[[]".
func withBrackets(globs []string) []string {
	brackets := strings.NewReplacer(`\\`, "/", `\[`, "[[]", `\{`, "[{]", `\}`, "[}]", `\*`, "[*]", `\?`, "[?]", `\`, "")
	globs = slices.Clone(globs)
	for i, glob := range globs {
		globs[i] = brackets.Replace(glob)
	}
	return globs
}

// AnyCase returns a glob with each letter in both cases: "a.b" gives "[aA].[bB]".
func AnyCase(glob string) string {
	var folded strings.Builder
	inClass, escaped := false, false
	for _, c := range glob {
		lower, upper := unicode.ToLower(c), unicode.ToUpper(c)
		if lower != upper && !inClass && !escaped {
			folded.WriteString("[" + string(lower) + string(upper) + "]")
		} else {
			folded.WriteRune(c)
		}
		if !escaped && (c == '[' || c == ']') {
			inClass = c == '['
		}
		escaped = c == '\\' && !escaped
	}
	return folded.String()
}

// DirectoryOf returns a glob for the directories of what a glob matches, as "external_directory" names them.
func DirectoryOf(glob string) string {
	if strings.HasSuffix(glob, "/**") {
		return glob
	}
	return glob[:strings.LastIndexByte(glob, '/')] + "/*"
}

// AllowsSomeCommands reports whether commands are allowed, but not all of them.
func (d *Draft) AllowsSomeCommands() bool {
	return d.Allows(rules.Shell) && !d.Allows(rules.Shell, "*")
}

// FenceOutside keeps an allowed command from doing more in an outside directory than the rule that opened it says.
// Without it, allows of reading ~/notes and of rm would together allow removing the notes. workDirs holds globs for
// the directories that count as part of the project.
func (d *Draft) FenceOutside(workDirs []string) {
	if !d.AllowsSomeCommands() {
		return
	}
	for _, action := range []string{rules.Read, rules.Edit} {
		fenced := d.openedForLess(action, workDirs)
		if len(fenced) == 0 {
			continue
		}
		fence := d.Bound(Fences, rules.Ask, action, fenced...)
		fence.Glob, fence.Reason = true, "the rule that opens this directory does not cover this"
		project := d.Bound(Fences, rules.Pass, action, append(projectWithin(fenced, action), workDirs...)...)
		project.Glob = true
	}
}

// openedForLess returns the outside directories that are opened, but not for an action.
func (d *Draft) openedForLess(action string, workDirs []string) []string {
	var globs []string
	for _, e := range d.Entries {
		if e.Action != rules.ExternalDirectory || e.Effect != rules.Allow {
			continue
		}
		glob := e.Patterns[0]
		covered := d.Allows(action, "*", glob) || d.Allows(rules.Edit, glob) // what may be edited may be read
		if !covered && !slices.Contains(workDirs, glob) {
			globs = append(globs, glob)
		}
	}
	return globs
}

// projectWithin returns globs for the part of the project that may lie within some fences.
func projectWithin(fenced []string, action string) []string {
	switch {
	case !strings.Contains(strings.Join(fenced, " "), "**"):
		return []string{"."}
	case action == rules.Read:
		return []string{"./**"}
	}
	// A pass on hidden files would let an allowed command write .git/hooks.
	return []string{"./[!.]*", "./[!.]*/**"}
}
