package setup

import (
	"path"
	"strings"
)

// withHome returns the path that a registered command's word names, with the home directory at its start expanded.
func (in *inspection) withHome(word string) string {
	if rest, ok := cutHome(word); ok {
		return in.Machine.Home + "/" + rest
	}
	return in.inner(word)
}

// belowRoot returns the file below --root that a managed command's word names, if there is one, or else the word.
func (in *inspection) belowRoot(h *registered, word string) string {
	file := in.inner(word)
	if h.scope == Managed && in.Machine.System != "" && path.IsAbs(file) && exists(in.Machine.System+file) {
		return in.Machine.System + file
	}
	return word
}

// findMissingPolicies reports each --policy of a registered command that names no file. The test call cannot show
// this, since it is denied anyway.
func (in *inspection) findMissingPolicies(h *registered) {
	words := h.command.words
	for i, word := range words {
		flag, file, hasValue := strings.Cut(word, "=")
		if flag != "--policy" && flag != "-policy" {
			continue
		}
		if !hasValue && i+1 < len(words) {
			file = words[i+1]
		}
		file = in.belowRoot(h, in.withHome(strings.ReplaceAll(file, "$CLAUDE_PROJECT_DIR", in.Dir)))
		if !strings.ContainsAny(file, "$`") && !exists(file) { // only a shell can tell what another variable holds
			in.add(Fault, "create the file, or remove the flag",
				"%s names the policy %s, which is missing", in.native(h.path), in.native(file))
		}
	}
}
