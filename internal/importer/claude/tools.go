package claude

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"permhook/internal/importer/draft"
	"permhook/rules"
)

// tools lists the tools that have an action of permhook's to themselves.
var tools = []struct{ name, action string }{
	{"Bash", rules.Shell}, {"Read", rules.Read}, {"Edit", rules.Edit}, {"Glob", "glob"}, {"Grep", "grep"},
	{"WebFetch", rules.WebFetch}, {"WebSearch", "websearch"}, {"Agent", "subagent"}, {"Task", "subagent"},
	{"Skill", "skill"}, {"AskUserQuestion", "question"},
}

// Messages that several notes share.
const (
	namesMainField = "a rule cannot name the tool's main field"
	noSuchTool     = "Claude Code has no tool of this name"
	takesNoPath    = "Claude Code takes paths only from Read and Edit rules"
	globInAllow    = "an allow takes a * in a tool's name only after mcp__SERVER__"
)

// convert adds the entries or the note for one rule.
func (im *importer) convert(r *rule) {
	_, _, isMCP := r.mcp()
	switch {
	case im.managedOnly && !r.Managed && r.isAllow():
		const message = "the managed settings let only their own rules count"
		im.Note(r.Source, draft.Dead, message, "ask the administrator to add it")
	case r.tool == "" || strings.ContainsAny(r.tool, "() \t\n"):
		im.malformed(r)
	case r.tool == "Cd":
		im.Note(r.Source, draft.Skipped, "it governs the /cd command, which no hook sees", keepInClaude)
	case r.namesParameter() || isMCP && r.specifier != "":
		im.parameter(r)
	case isMCP:
		im.mcp(r)
	case r.specifier != "":
		im.specific(r)
	case strings.Contains(r.tool, "*"):
		im.toolGlob(r)
	default:
		im.wholeTool(r)
	}
}

func (im *importer) malformed(r *rule) {
	fix := "write Tool or Tool(specifier), as in Bash(git status *)"
	end := strings.LastIndexByte(r.tool, ')')
	goesOnAfterEnd := end >= 0 && end < len(r.tool)-1
	if goesOnAfterEnd && strings.Contains(r.tool, "(") {
		fix = "write " + strings.ReplaceAll(r.tool[:end]+r.tool[end+1:], "**", "*") + ")"
	}
	im.Note(r.Source, draft.Dead, "Claude Code cannot read this form", fix)
}

func (im *importer) parameter(r *rule) {
	name, value, _ := strings.Cut(r.specifier, ":")
	switch {
	case name == "url":
		im.Note(r.Source, draft.Dead, namesMainField, "write WebFetch(domain:HOST)")
	case name == "command" || name == "file_path":
		im.Note(r.Source, draft.Dead, namesMainField, fmt.Sprintf("write %s(%s)", r.tool, value))
	case r.isAllow():
		im.Note(r.Source, draft.Dead, "an allow cannot name a parameter", "remove it, or allow "+r.tool+" as a whole")
	default:
		im.Note(r.Source, draft.Skipped, "permhook's rules do not see a tool's parameters", keepInClaude)
	}
}

// specific converts a rule that has a specifier.
func (im *importer) specific(r *rule) {
	switch r.tool {
	case "Bash":
		im.command(r)
	case "PowerShell":
		im.powerShellCommand(r)
	case "Monitor":
		im.commandOfOtherTool(r)
	case "Read", "Edit":
		im.path(r)
	case "Write", "MultiEdit", "NotebookEdit":
		im.Note(r.Source, draft.Dead, takesNoPath, "write Edit("+r.specifier+")")
	case "Glob", "Grep", "LS", "NotebookRead":
		im.Note(r.Source, draft.Dead, takesNoPath, "write Read("+r.specifier+")")
	case "WebFetch":
		im.domain(r)
	case "WebSearch":
		im.Note(r.Source, draft.Dead, "WebSearch takes no specifier", "write WebSearch")
	case "Agent", "Task":
		im.named(r, "subagent", rules.Agent(r.specifier))
	case "Skill":
		im.skill(r)
	default:
		if fix := nameFix(r); fix != "" {
			im.Note(r.Source, draft.Dead, noSuchTool, fix)
		} else {
			im.Note(r.Source, draft.Skipped, "permhook judges this tool only as a whole", keepInClaude)
		}
	}
}

// wholeTool converts a rule that is only a tool's name.
func (im *importer) wholeTool(r *rule) {
	for _, tool := range tools {
		if tool.name == r.tool {
			im.wholeAction(r, tool.action)
			return
		}
	}
	switch r.tool {
	case "Write", "NotebookEdit":
		im.oneEditor(r)
	case "MultiEdit", "NotebookRead":
		im.Note(r.Source, draft.Dead, "Claude Code no longer has this tool", "remove it; Read and Edit do its work")
	case "PowerShell", "Monitor":
		im.Note(r.Source, draft.Skipped, "permhook does not distinguish this tool from Bash", keepInClaude)
	default:
		if fix := nameFix(r); fix != "" {
			im.Note(r.Source, draft.Dead, noSuchTool, fix)
		} else {
			im.Add(r.Source, rules.Action(r.tool), "*")
		}
	}
}

// wholeAction converts a rule on a tool that has an action to itself.
func (im *importer) wholeAction(r *rule, action string) {
	if r.tool == "Read" && r.Effect == rules.Deny {
		im.Add(r.Source, rules.Edit, "*")
	}
	if r.isAllow() && slices.Contains([]string{"Bash", "Read", "Edit"}, r.tool) {
		im.Note(r.Source, draft.Changed, "a path outside the project still asks",
			`to open one, allow "external_directory" on "DIRECTORY/*"`)
	}
	im.Add(r.Source, action, "*")
}

// oneEditor converts a rule on one of the tools that share the action "edit".
func (im *importer) oneEditor(r *rule) {
	const shared = "permhook does not distinguish between editing tools"
	switch {
	case r.isAllow():
		allowsEdit := func(other *rule) bool { return other.tool == "Edit" && other.specifier == "" && other.isAllow() }
		if !slices.ContainsFunc(im.rules, allowsEdit) {
			im.Note(r.Source, draft.Skipped, shared, "write Edit to allow them all")
		}
	case r.tool == "NotebookEdit":
		im.Note(r.Source, draft.Changed, shared+", so it holds for every edit of a notebook", unlessTooMuch)
		im.Add(r.Source, rules.Edit, "*.ipynb")
	default:
		im.Note(r.Source, draft.Changed, shared+", so it holds for every edit", unlessTooMuch)
		im.Add(r.Source, rules.Edit, "*")
	}
}

// nameFix says how to fix a rule that names no tool of Claude Code's, or returns "" if it may name one. In permhook
// such a name could mean a tool.
func nameFix(r *rule) string {
	action := rules.Action(r.tool)
	for _, tool := range tools {
		if action == tool.action || strings.EqualFold(r.tool, tool.name) {
			return "write " + strings.Replace(r.Text, r.tool, tool.name, 1)
		}
	}
	isOdd := func(c rune) bool { return !draft.IsAlphanumeric(c) }
	if action == "execute" || !unicode.IsUpper(rune(r.tool[0])) || strings.ContainsFunc(r.tool, isOdd) {
		return "write the name as Claude Code shows it, or mcp__SERVER__TOOL"
	}
	return ""
}

// toolGlob converts a rule with a star in the tool's name.
func (im *importer) toolGlob(r *rule) {
	if r.isAllow() {
		im.Note(r.Source, draft.Dead, globInAllow, "name each tool")
		return
	}
	if r.tool != "*" {
		for _, tool := range tools {
			if rules.Match(r.tool, tool.name) {
				im.Add(r.Source, tool.action, "*")
			}
		}
		if rules.Match(r.tool, "Write") {
			im.oneEditor(r)
		}
		if strings.HasSuffix(r.tool, "*") && rules.Match(r.tool, "mcp__") {
			im.RestrictEveryServer(r.Source)
		}
	}
	im.Add(r.Source, draft.ActionName(r.tool), "*")
}
