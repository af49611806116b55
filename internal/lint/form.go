package lint

import (
	"fmt"
	"slices"
	"strings"

	"permhook/rules"
)

// cannotMatch reports a pattern that has the wrong form for its action.
func cannotMatch(r *rules.Rule) (Finding, bool) {
	why, fix := wrongForm(r)
	return at(r, CannotMatch, fmt.Sprintf("%s cannot match as meant: %s", r, why), fix), why != ""
}

func wrongForm(r *rules.Rule) (why, fix string) {
	text := r.Resource
	tool, specifier, _ := strings.Cut(text, "(")
	switch {
	case patternOf(r).bare() || policyOnly(r.Action):
		return "", ""
	case strings.HasSuffix(specifier, ")") && slices.Contains([]string{"Bash", "Read", "Edit", "Write", "WebFetch"}, tool):
		return "the resource is a rule in Claude Code's form", "convert such rules with `permhook import`"
	case strings.TrimSpace(text) != text && r.Action != "grep" && r.Action != "websearch":
		return "it starts or ends with a space", fmt.Sprintf("write %q", strings.TrimSpace(text))
	case r.Action == "shell":
		return wrongCommand(r)
	case slices.Contains(pathActions, r.Action):
		return wrongPath(r)
	case r.Action == "webfetch":
		return wrongURL(r)
	case r.Action == "grep" && looksLikePath(text):
		return "grep's resource is the text searched for, not a path", `use the action "read"`
	case !slices.Contains(withResource, r.Action) && !strings.ContainsAny(r.Action, "*?") && r.Fit("*") == rules.Miss:
		return `this action's resource is always "*"`, `write "*", or use an action such as "shell", "read" or "edit"`
	}
	return "", ""
}

func wrongCommand(r *rules.Rule) (why, fix string) {
	text := r.Resource
	if prefix, ok := strings.CutSuffix(text, ":*"); ok && isClaudePrefix(prefix) {
		why, fix = `":*" is Claude Code's form, and here the colon is literal`, fmt.Sprintf("write %q", strings.TrimSpace(prefix)+" *")
		if runsScript(prefix) {
			fix += fmt.Sprintf(", and keep this rule beside it if you also mean the scripts named %q", text[strings.LastIndexByte(text, ' ')+1:])
		}
		return why, fix
	}
	switch operator := Operator(text, r.Effect); {
	case strings.HasPrefix(text, "^"):
		return "a pattern is a wildcard, not a regular expression", `write "*" for any text, with no "^" or "$"`
	case operator != "" && !r.Glob:
		return "each command is judged by itself, without " + operator, `write a rule for each command, and an "edit" or "read" rule for a file`
	}
	return "", ""
}

// isClaudePrefix reports whether what stands before a final ":*" is a command, and not the start of an argument
// such as a URL, a remote path or a ref.
func isClaudePrefix(prefix string) bool {
	last := prefix[strings.LastIndexByte(prefix, ' ')+1:]
	if last == "" || strings.ContainsAny(last, "*@;|&") || strings.Contains(last, "://") {
		return false
	}
	program, _, _ := strings.Cut(prefix, " ")
	takesHosts := slices.Contains([]string{"scp", "rsync", "rclone", "sftp", "curl", "wget"}, program) && last[0] != '-'
	return last == prefix || !takesHosts && !slices.Contains([]string{"http", "https", "file", "localhost", "127.0.0.1", "HEAD"}, last)
}

// runsScript reports whether a command's last word names a project's script or task. Such names often hold colons.
func runsScript(command string) bool {
	words := strings.Fields(command)
	runners := []string{"run", "run-script", "task", "pnpm", "yarn", "bun", "rake", "rails", "artisan", "composer", "mise", "mvn", "bin/rails"}
	return len(words) > 1 && words[len(words)-1] != "run" && slices.Contains(runners, words[len(words)-2])
}

// namesScripts reports whether "npm run test:*" means what it says, as it does beside a rule for "npm run test".
func namesScripts(r *rules.Rule, list []rules.Rule) bool {
	prefix, ok := strings.CutSuffix(r.Resource, ":*")
	return ok && runsScript(prefix) && slices.ContainsFunc(list, func(other rules.Rule) bool {
		return other.Action == r.Action && other.Effect == r.Effect && strings.HasPrefix(other.Resource, prefix) && other.Fit(prefix) == rules.Hit
	})
}

func wrongPath(r *rules.Rule) (why, fix string) {
	text := r.Resource
	_, braced, _ := strings.Cut(text, "{")
	choices, _, closed := strings.Cut(braced, "}")
	switch {
	case !r.Glob && closed && strings.Contains(choices, ","):
		return `braces are literal in a "resource"`, `name the key "glob", or write a list`
	case !r.Glob && strings.Contains(text, `\`):
		return "a backslash is literal, and separates no directories", fmt.Sprintf("write %q", strings.ReplaceAll(text, `\`, "/"))
	case strings.HasPrefix(text, "!"):
		return `"!" makes no exception`, "write the path in a later rule with the other effect"
	}
	return "", ""
}

func wrongURL(r *rules.Rule) (why, fix string) {
	if host, isClaudes := strings.CutPrefix(r.Resource, "domain:"); isClaudes {
		return `"domain:" is Claude Code's form`, fmt.Sprintf("write %q", "https://"+host+"/*")
	}
	return "", ""
}

// looksLikePath reports whether a pattern is more like a file's name than like text that someone would search for.
func looksLikePath(text string) bool {
	if strings.ContainsAny(text, ` \|^$()`) && !strings.HasPrefix(text, "$HOME/") || strings.Contains(text, "//") {
		return false
	}
	name := strings.TrimLeft(text, "*")
	return strings.Contains(text, "/") || len(name) > 1 && name[0] == '.' && name[1] != '*'
}
