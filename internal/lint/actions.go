package lint

import (
	"fmt"
	"slices"
	"strings"

	"permhook/hook"
	"permhook/internal/config"
	"permhook/rules"
)

// The actions that permhook itself names: those whose resource is more than "*", and the others.
var (
	withResource = []string{
		rules.Shell, rules.Read, rules.Edit, rules.ExternalDirectory, "glob", "grep", rules.WebFetch, "websearch",
		"subagent", "skill", "doom_loop",
	}
	withoutResource = []string{"question", "execute"}
)

func hasResource(action string) bool { return slices.Contains(withResource, action) }
func isAction(name string) bool      { return hasResource(name) || slices.Contains(withoutResource, name) }

// misspelt reports an action that no call has, where it is clear which was meant. Any other name may be a tool's.
func misspelt(r *rules.Rule) (Finding, bool) {
	meant := meantAction(r.Action)
	if meant == "" {
		return Finding{}, false
	}
	message := fmt.Sprintf("no call has the action %q", r.Action)
	return findingAt(r, Misspelt, message, fmt.Sprintf("did you mean %q?", meant)), true
}

func meantAction(name string) string {
	if tool, _, hasSpecifier := strings.Cut(name, "("); hasSpecifier {
		return rules.Action(tool)
	}
	if tool, isClaudes := strings.CutPrefix(name, "mcp__"); isClaudes {
		return mcpAction(tool)
	}
	if isAction(name) || strings.ContainsAny(name, "*?") {
		return ""
	}
	if action := actionOfTool(name); action != "" {
		return action
	}
	return actionLike(strings.NewReplacer("_", "", " ", "").Replace(name))
}

// mcpAction returns the action for Claude Code's "SERVER" or "SERVER__TOOL".
func mcpAction(name string) string {
	if !strings.Contains(name, "__") && !strings.HasSuffix(name, "*") {
		return name + "_*"
	}
	return strings.Replace(name, "__", "_", 1)
}

// actionOfTool returns the action of permhook's that a host's tool is judged as, or "". A name that some host keeps
// as an action of its own has none.
func actionOfTool(name string) string {
	meant := ""
	for _, spelling := range toolSpellings(name) {
		for _, host := range hook.Hosts() {
			switch action := host.ActionOf(spelling); {
			case action == name:
				return ""
			case isAction(action):
				meant = action
			}
		}
	}
	return meant
}

// toolSpellings returns how a host may write a name that the config has put in lower case. One that ends in an action
// may be two or three words, as "multiedit" and "askuserquestion" are.
func toolSpellings(name string) []string {
	const longestStart = 16
	spellings := []string{name, capitalised(name)}
	for _, action := range slices.Concat(withResource, withoutResource) {
		start, ok := strings.CutSuffix(name, action)
		if !ok || len(start) > longestStart {
			continue
		}
		for i := range start {
			spellings = append(spellings, capitalised(start[:i])+capitalised(start[i:])+capitalised(action))
		}
	}
	return spellings
}

func capitalised(word string) string {
	first := min(1, len(word))
	return strings.ToUpper(word[:first]) + word[first:]
}

// actionLike returns the action that a word is a synonym or a slip for, or "".
func actionLike(word string) string {
	switch word {
	case "sh", "cmd", "pwsh", "powershell", "command", "execcommand":
		return rules.Shell
	case "writefile":
		return rules.Edit
	case "readfile":
		return rules.Read
	case "fetch":
		return rules.WebFetch
	case "externaldir", "externaldirectories":
		return rules.ExternalDirectory
	}
	olderNames := []string{"bash", "task", "write", "patch"}
	for _, known := range slices.Concat(withResource, withoutResource, olderNames) {
		if isSlipFor(word, strings.ReplaceAll(known, "_", "")) {
			return rules.Action(known)
		}
	}
	return ""
}

// isSlipFor reports whether word is one slip of the fingers from known, or two from a long one that starts alike.
func isSlipFor(word, known string) bool {
	const longestShort = 8
	switch {
	case word == "" || word[0] != known[0]:
		return false
	case differByOneSlip(word, known):
		return true
	case len(known) <= longestShort || len(word) < len(known)-2:
		return false
	}
	return word[:2] == known[:2] && config.Nearest(word, []string{known}) != ""
}

// differByOneSlip reports whether a and b differ by at most one letter added, dropped, replaced or swapped with the
// next.
func differByOneSlip(a, b string) bool {
	for a != "" && b != "" && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for a != "" && b != "" && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	if len(a) == 2 && len(b) == 2 {
		return a[0] == b[1] && a[1] == b[0]
	}
	return len(a) <= 1 && len(b) <= 1
}
