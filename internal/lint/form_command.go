package lint

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"permhook/internal/pattern"
	"permhook/internal/programs/catalog"
	"permhook/rules"
)

func commandFlaw(p pattern.Pattern, effect rules.Effect) flaw {
	if prefix, ok := strings.CutSuffix(p.Text, ":*"); ok && isClaudePrefix(prefix) {
		return claudePrefixFlaw(prefix)
	}
	switch operator := Operator(p.Text, effect); {
	case strings.HasPrefix(p.Text, "^"):
		return regexpFlaw()
	case strings.HasPrefix(p.Text, "& ") && len(p.Text) > len("& "):
		return flaw{`PowerShell's "&" is not part of a command`, write(p.Text[len("& "):])}
	case p.Glob:
		return flaw{}
	case operator != "":
		return flaw{
			"each command is judged by itself, without " + operator,
			`write a rule for each command, and an "edit" or "read" rule for a file`,
		}
	case slices.ContainsFunc(strings.Fields(p.Text), isChoiceOfWords):
		return bracesFlaw()
	}
	return flaw{}
}

func regexpFlaw() flaw {
	return flaw{"a pattern is a wildcard, not a regular expression", `write "*" for any text, with no "^" or "$"`}
}

func bracesFlaw() flaw {
	return flaw{`braces are literal in a "resource"`, `name the key "glob", or write a list`}
}

// isChoiceOfWords reports whether a word is like "{push,reset}".
func isChoiceOfWords(word string) bool {
	return rules.Match("{*,*}", word) && !strings.ContainsAny(word, `"':$`)
}

func claudePrefixFlaw(prefix string) flaw {
	fix := write(strings.TrimSpace(prefix) + " *")
	if endsInScript(prefix) {
		fix += fmt.Sprintf(", and keep this rule beside it if you also mean the scripts named %q", lastWord(prefix)+":*")
	}
	return flaw{`":*" is Claude Code's form, and here the colon is literal`, fix}
}

func lastWord(text string) string { return text[strings.LastIndexByte(text, ' ')+1:] }

// isClaudePrefix reports whether what stands before a final ":*" is a command, and not the start of an argument
// such as a URL, a remote path or a ref.
func isClaudePrefix(prefix string) bool {
	last := lastWord(prefix)
	program, _, hasArguments := strings.Cut(prefix, " ")
	switch {
	case last == "" || strings.ContainsAny(last, "*@;|&") || strings.Contains(last, "://"):
		return false
	case !hasArguments || strings.HasPrefix(last, "-"):
		return true
	}
	usualBeforeColon := []string{"http", "https", "file", "localhost", "127.0.0.1", "HEAD"}
	return !catalog.Table.TakesAddresses(program) && !slices.Contains(usualBeforeColon, last)
}

// endsInScript reports whether a command's last word names a project's script or task. Such names often hold colons.
func endsInScript(command string) bool {
	words := pattern.ParseCommand(pattern.Pattern{Text: command}).Rest.Words()
	if len(words) < 2 {
		return false
	}
	words[0] = path.Base(words[0])
	return catalog.Table.TakesTask(words[:len(words)-1]...) && !catalog.Table.TakesTask(words...)
}

// namesScripts reports whether "npm run test:*" means what it says, as it does beside a rule for "npm run test".
func namesScripts(r *rules.Rule, list []rules.Rule) bool {
	prefix, ok := strings.CutSuffix(r.Resource, ":*")
	return ok && endsInScript(prefix) && slices.ContainsFunc(list, func(other rules.Rule) bool {
		isAlike := other.Action == r.Action && other.Effect == r.Effect
		return isAlike && strings.HasPrefix(other.Resource, prefix) && other.Fit(prefix) == rules.Hit
	})
}
