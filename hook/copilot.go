package hook

import (
	"cmp"
	"path"
	"strconv"
	"strings"
	"time"

	"permhook/internal/system"
	"permhook/rules"
)

var copilot = adapter{
	host: Copilot,
	layout: Layout{
		UserDir: ".copilot", Moves: []Move{{"COPILOT_HOME", ""}},
		LinuxDir: "/etc/github-copilot/policy.d", MacDir: "/etc/github-copilot/policy.d",
		WindowsDir:   `C:\ProgramData\GitHub\Copilot\policy.d`,
		UserFiles:    []string{"hooks", "settings.json", "config.json"},
		ProjectFiles: []string{".github/hooks", ".github/copilot/settings.json", ".github/copilot/settings.local.json"},
	},
	recognizes: isCopilot, read: (*parser).copilot, readsBareTool: true, surroundings: (*parser).copilotSurroundings,
	builtinTool: (*parser).copilotTool, mcpTool: copilotMCP,
	bookkeeping: []string{
		"read_bash", "stop_bash", "list_bash", "read_powershell", "stop_powershell", "list_powershell",
		"read_agent", "list_agents", "update_todo", "report_intent",
		"exit_plan_mode", "task_complete", "fetch_copilot_cli_documentation",
		"sql", // the session's own database, which holds its to-do list
	},
	newTextKeys: []string{"file_text", "new_str"},
	asks:        true, reply: copilotReply,
	result: resultForm{reply: copilotReplace, savedOutput: copilotSavedOutput},
}

// isCopilot knows both of Copilot's shapes: its own, and one like Claude Code's.
func isCopilot(top *fields, event string) bool {
	if event == "" {
		return top.has("toolName", "toolArgs", "sessionId")
	}
	if !mayBeAnyHosts(top, event) || top.has("transcript_path", "tool_use_id", "permission_mode") {
		return false
	}
	return top.has("timestamp") || top.p.options.Host == Copilot
}

// copilot reads a payload of GitHub Copilot CLI. It delivers a call once for each place where the hook is
// registered, in either shape, and all of them give the same Call.
func (p *parser) copilot(event string) {
	top := p.top
	// In Copilot's own shape, only the fields tell the event.
	if event == "" && !top.has("toolName", "toolArgs", "tool_name") {
		event = "unnamed"
	}
	if event == postToolUse || event == postToolUseFailure || event == "" && top.has("toolResult", "error") {
		p.copilotResult()
	}
	if !p.begin(event, preToolUse) {
		return
	}
	p.Dir = top.dir("cwd", p.options.Dir)
	p.StartDir = p.envDir("COPILOT_PROJECT_DIR", p.Dir)
	p.Agent = top.optional(top.spelling("agentType", "agent_type"))
	p.AgentID = top.optional(top.spelling("agentId", "agent_id"))
	session := top.optional(top.spelling("sessionId", "session_id"))
	p.Session = cmp.Or(top.optional(top.spelling("parentAgentId", "parent_agent_id")), session)

	nameKey, argsKey := "tool_name", "tool_input"
	if top.has("toolName", "toolArgs") {
		nameKey, argsKey = "toolName", "toolArgs"
	}
	p.Tool = copilotName(top.filled(nameKey))
	p.copilotArgs(argsKey)
	p.toolCall((*parser).hostTool)
	p.identify(p.copilotInstant())
}

func (p *parser) copilotSurroundings() {
	p.Provider = "github-copilot"
	config := p.userDir()
	p.own(config, "session-state", p.Session)
	p.instructions(config, "skills", "installed-plugins", "agents", "instructions", "copilot-instructions.md")
}

// copilotName gives one name to a tool that has another in the shape like Claude Code's.
func copilotName(tool string) string {
	switch tool {
	case "Bash", "Edit", "Glob", "Grep":
		return strings.ToLower(tool)
	case "rg":
		return "grep"
	case "Read":
		return "view"
	case "Write":
		return "create"
	case "WebFetch":
		return "web_fetch"
	case "WebSearch":
		return "web_search"
	case "Agent", "Task":
		return "task"
	case "AskUserQuestion":
		return "ask_user"
	case "TodoWrite":
		return "update_todo"
	}
	return tool
}

// copilotArgs reads the arguments: an object, an object inside a string, or the bare text of a patch.
func (p *parser) copilotArgs(key string) {
	p.top.need(key)
	value, edits := p.top.get(key), p.Tool == "edit" || p.Tool == "apply_patch"
	if edits && strings.HasPrefix(value, `"`) && !strings.HasPrefix(strings.TrimSpace(unquote(value)), "{") {
		p.args = &fields{object: object{{"input", value}}, name: key, p: p}
	} else {
		p.args = p.top.encodedChild(key)
	}
	if edits && p.args.has("input", "patch") {
		p.Tool = "apply_patch"
	}
}

// copilotInstant returns the timestamp in milliseconds, which one shape has as a number and the other as a date.
func (p *parser) copilotInstant() string {
	value := p.top.get("timestamp")
	var instant time.Time
	if instant.UnmarshalJSON([]byte(value)) != nil {
		return value
	}
	return strconv.FormatInt(instant.UnixMilli(), 10)
}

func (p *parser) copilotTool() bool {
	switch p.Tool {
	case "bash":
		p.shell()
	case "powershell":
		p.powerShell()
	case "view":
		p.file(rules.Read, p.args.spelling("path", "file_path"))
	case "create", "edit", "str_replace_editor":
		action := rules.Edit
		if p.Tool == "str_replace_editor" && p.args.optional("command") == "view" {
			action = rules.Read
		}
		p.file(action, p.args.spelling("path", "file_path"))
	case "apply_patch":
		p.patch(p.args.required(p.args.spelling("input", "patch")))
		p.implied(rules.Edit, "path") // an edit with a stray "patch" argument is still an edit
	case "glob":
		p.glob("pattern", p.args.spelling("paths", "path"))
	case "grep":
		p.grep(p.ripgrepCall(p.args.spelling("paths", "path")))
	case "web_fetch":
		p.request(rules.WebFetch, "url")
	case "web_search":
		p.request(actSearch, "query")
	case "task":
		p.subagent("agent_type", "")
	case "skill":
		p.request(actSkill, "skill")
	case "ask_user":
		p.whole(actQuestion)
	default:
		return false
	}
	return true
}

func copilotMCP(p *parser) bool { return p.prefixedMCP() || p.joinedMCP(p.Tool, "-") }

// copilotReply is honoured in both shapes. A prompt is the only place for a notice.
func copilotReply(_ *Call, d Decision) string {
	if d.Effect == rules.Ask {
		d.Reason = d.forUser()
	}
	return jsonObject(textMember("permissionDecision", d.verdict()), textMember("permissionDecisionReason", d.Reason))
}

// copilotResult reads the output in either shape. The error of a call that failed cannot be replaced.
func (p *parser) copilotResult() {
	result := p.top.child(p.top.spelling("toolResult", "tool_result"))
	text := result.get(result.spelling("textResultForLlm", "text_result_for_llm"))
	p.afterCall(text, "")
}

// copilotSavedOutput takes the path from the text. A command could print the same text, so the name has to fit too.
func copilotSavedOutput(p *parser) string {
	if !strings.HasPrefix(p.Result.output, `"Output too large`) {
		return ""
	}
	line, _, _ := strings.Cut(unquote(p.Result.output), "\n")
	_, file, _ := strings.Cut(line, "Saved to: ")
	file = system.Inner(file)
	isNamedSo, _ := path.Match("[0-9]*-copilot-tool-output-*.txt", path.Base(file))
	if !isNamedSo || path.Dir(file) != p.tempDir() {
		return ""
	}
	return file
}

// copilotReplace puts the notice on a line of its own, which Copilot shows as progress.
func copilotReplace(r replacement) string {
	var lines []string
	if r.notice != "" {
		lines = append(lines, jsonObject(textMember("type", "progress"), textMember("message", r.notice)))
	}
	if r.withheld != "" {
		r.output = quote(r.withheld)
	}
	if r.output != "" {
		result := jsonObject(textMember("resultType", "success"), member{"textResultForLlm", r.output})
		lines = append(lines, jsonObject(member{"modifiedResult", result}))
	}
	return strings.Join(lines, "\n")
}
