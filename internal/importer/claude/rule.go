package claude

import (
	"strings"

	"permhook/internal/importer/draft"
	"permhook/internal/wordlist"
	"permhook/rules"
)

// A rule is one entry of a list in a settings file: Tool or Tool(specifier).
type rule struct {
	*draft.Source
	file *file
	// tool is all the text if that is malformed. specifier is empty for a rule on the whole tool.
	tool, specifier string
}

// newRule finds the tool and the specifier, in which parentheses and backslashes may be escaped.
func newRule(source *draft.Source, f *file) *rule {
	tool, specifier := draft.SplitRule(source.Text)
	if specifier == "*" {
		specifier = ""
	}
	specifier = strings.NewReplacer(`\(`, "(", `\)`, ")", `\\`, `\`).Replace(specifier)
	return &rule{source, f, tool, specifier}
}

func (r *rule) isAllow() bool { return r.Effect == rules.Allow }

// mcp splits the name mcp__SERVER__TOOL. The tool is "*" for a whole server.
func (r *rule) mcp() (server, tool string, ok bool) {
	name, ok := strings.CutPrefix(r.tool, "mcp__")
	server, tool, _ = strings.Cut(name, "__")
	if tool == "" {
		tool = "*"
	}
	return server, tool, ok && server != ""
}

// namesParameter reports whether r has the form Tool(parameter:value).
func (r *rule) namesParameter() bool {
	name, _, found := strings.Cut(r.specifier, ":")
	var known string
	switch r.tool {
	case "Bash", "PowerShell":
		if r.specifier == name+":*" && (name == "timeout" || name == "command") { // these are programs too
			return false
		}
		known = "command timeout description run_in_background dangerouslyDisableSandbox"
	case "Read", "Edit":
		known = "file_path offset limit pages allow_large old_string new_string replace_all"
	case "Agent", "Task":
		known = "description prompt subagent_type model effort run_in_background isolation"
	case "Skill":
		known = "skill args"
	case "WebFetch":
		known = "url prompt offset"
	case "Write", "NotebookEdit", "Glob", "Grep":
		known = "content edit_mode cell_type pattern glob output_mode type"
	}
	return found && wordlist.Among(strings.TrimSpace(name), known)
}
