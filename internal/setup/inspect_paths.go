package setup

import (
	"path"
	"strings"
)

// withHome expands the home directory at the start of a registered command's word.
func (in *inspection) withHome(word string) string {
	for _, home := range []string{"$HOME/", "${HOME}/", "~/"} {
		if rest, ok := strings.CutPrefix(word, home); ok {
			return in.Machine.Home + "/" + rest
		}
	}
	return word
}

// belowRoot returns the file below --root that a managed command's word names, if there is one, or else the word.
func (in *inspection) belowRoot(h *registered, word string) string {
	if h.scope == Managed && path.IsAbs(word) && exists(in.Machine.System+word) {
		return in.Machine.System + word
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
				"%s names the policy %s, which is missing", h.path, file)
		}
	}
}
