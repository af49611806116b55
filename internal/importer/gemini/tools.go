package gemini

import (
	"slices"
	"strings"

	"permhook/internal/importer/draft"
	"permhook/rules"
)

const shellTool = "run_shell_command"

// A tool is what a rule's toolName comes to in permhook.
type tool struct {
	name, action string
	// resource is the argument that is the action's resource, if any is. others holds its other texts.
	resource, others string
	// sibling is a tool that has the same action, and cannot be told from it.
	sibling string
	// marker is an argument by which it can be told from the tool whose action it shares.
	marker string
	// subagent is set for a subagent that is named as a tool.
	subagent string
}

var builtins = []tool{
	{name: shellTool, action: rules.Shell, resource: "command", others: "dir_path description"},
	{name: "read_file", action: rules.Read, resource: "file_path"},
	{name: "read_many_files", action: rules.Read, others: "include", marker: "include"},
	{name: "write_file", action: rules.Edit, resource: "file_path", others: "content", sibling: "replace"},
	{name: "replace", action: rules.Edit, resource: "file_path", others: "new_string old_string", sibling: "write_file"},
	{name: "list_directory", action: "list_directory", others: "dir_path"},
	{name: "glob", action: "glob", resource: "pattern", others: "dir_path"},
	{name: "grep_search", action: "grep", resource: "pattern", others: "dir_path include_pattern"},
	{name: "web_fetch", action: rules.WebFetch, resource: "url", others: "prompt"},
	{name: "google_web_search", action: "websearch", resource: "query"},
	{name: "invoke_agent", action: "subagent", resource: "agent_name", others: "prompt"},
	{name: "activate_skill", action: "skill", resource: "name"},
	{name: "ask_user", action: "question"},
	{name: "list_mcp_resources", action: "list_mcp_resources", others: "serverName"},
	{name: "read_mcp_resource", action: "read_mcp_resource", others: "uri"},
}

// arguments lists the tool's arguments that are text, as far as they are known.
func (t tool) arguments() []string { return strings.Fields(t.resource + " " + t.others) }

// toolsOf returns the tools that a rule names, and notes the names that it leaves out.
func (im *importer) toolsOf(r *rule) []tool {
	var all []tool
	for _, name := range r.toolNames {
		if name == "search_file_content" {
			name = "grep_search"
		}
		index := slices.IndexFunc(builtins, func(t tool) bool { return t.name == name })
		switch {
		case r.text("mcpName") != "":
			all = append(all, im.mcpTool(r, r.text("mcpName")+"_"+name)...)
		case strings.HasPrefix(name, "mcp_"):
			all = append(all, im.mcpTool(r, strings.TrimPrefix(name, "mcp_"))...)
		case index >= 0:
			all = append(all, builtins[index])
		case name == "*" && r.hasPattern():
			all = slices.Concat(all, builtins, im.mcpTool(r, "*"))
		case name == "*":
			all = append(all, tool{name: name, action: "*"})
		default:
			all = append(all, im.otherTool(r, name)...)
		}
	}
	return all
}

// mcpTool takes SERVER_TOOL, either of which may be a star.
func (im *importer) mcpTool(r *rule, name string) []tool {
	if name == "*" {
		name = draft.EveryMCPTool
	}
	t := tool{name: name, action: draft.ActionName(name)}
	switch {
	case r.Effect != rules.Allow:
	case strings.Contains(strings.TrimSuffix(name, "_*"), "*") || !strings.Contains(name, "_"):
		im.Note(r.Source, draft.Skipped, "an allow in permhook must name the MCP server", "name each server and tool")
		return nil
	case im.alsoCovered(t) != "":
		im.Note(r.Source, draft.Skipped, `"`+t.action+`" would also allow `+im.alsoCovered(t), "name each tool")
		return nil
	}
	return []tool{t}
}

// alsoCovered names something known that the action for an MCP tool matches besides, if there is any.
func (im *importer) alsoCovered(t tool) string {
	server := strings.TrimSuffix(t.name, "_*")
	for _, r := range im.rules {
		allowsServer := r.Effect == rules.Allow && r.toolNames[0] == "*" && !r.hasPattern()
		if other := r.text("mcpName"); !allowsServer && draft.ReachesInto(t.action, server, other) {
			return "the server " + other
		}
	}
	return draft.BuiltinIn(t.action)
}

// otherTool takes a name that is a subagent's, or that of a tool with no action but its name.
func (im *importer) otherTool(r *rule, name string) []tool {
	action := rules.Action(name)
	for _, t := range builtins {
		if action == t.action || action == t.name {
			im.Note(r.Source, draft.Dead, "Gemini CLI has no tool named "+name, "write "+t.name)
			return nil
		}
	}
	if draft.HasWildcard(name) || action == "execute" || draft.BuiltinIn(action) != "" {
		im.Note(r.Source, draft.Dead, "Gemini CLI has no tool named "+name, "name each tool, or give an mcpName")
		return nil
	}
	subagent := tool{name: name, action: "subagent", subagent: name}
	if r.Effect == rules.Allow { // as an action, the name could be that of an MCP tool
		im.Note(r.Source, draft.Changed, name+" is taken to be a subagent", "for an MCP tool, give an mcpName")
		return []tool{subagent}
	}
	return []tool{subagent, {name: name, action: draft.ActionName(strings.Replace(name, "__", "_", 1))}}
}

// hasEqualRule reports whether a rule of at least some rank gives a tool the effect that r has, on the same terms.
func (im *importer) hasEqualRule(r *rule, toolName string, minRank int) bool {
	return slices.ContainsFunc(im.rules, func(other *rule) bool {
		if other == r {
			return slices.Contains(r.toolNames, toolName) || slices.Contains(r.toolNames, "*")
		}
		if other.Effect != r.Effect || other.rank < minRank || unseenCondition(other) != "" {
			return false
		}
		return slices.Contains(other.toolNames, toolName) && other.terms() == r.terms() && other.unknownKey() == ""
	})
}

// terms gives what narrows a rule besides its tools, as one text.
func (r *rule) terms() string {
	patterns := []string{r.text("mcpName"), r.text("argsPattern"), r.text("commandRegex")}
	return strings.Join(slices.Concat(patterns, r.texts("commandPrefix"), r.modes), "\n")
}

// restrictsBelow reports whether an ask or a deny that ranks below a rule names a tool.
func (im *importer) restrictsBelow(r *rule, toolName string) bool {
	return slices.ContainsFunc(im.rules, func(other *rule) bool {
		return other.Effect.Restricts() && other.rank < r.rank && slices.Contains(other.toolNames, toolName)
	})
}
