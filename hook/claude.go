package hook

import (
	"path"
	"strings"

	"permhook/rules"
)

// preToolUse is the event's name in Claude Code, and in the hosts that follow it.
const preToolUse = "PreToolUse"

// claude reads a payload of Claude Code.
func (p *parser) claude(event string) {
	if !p.begin(Claude, event, preToolUse) {
		return
	}
	p.envelope()
	p.planMode()
	p.StartDir = p.envDir("CLAUDE_PROJECT_DIR", p.Dir) // the payload's cwd follows cd
	p.Turn = p.top.optional("prompt_id")
	p.Hold = p.top.optional("permission_mode") == "dontAsk"
	p.Provider = p.claudeProvider()
	p.toolCall(p.claudeTool)
	p.identify(p.top.optional("tool_use_id"))
	p.claudeOwnDirs()
}

func (p *parser) planMode() {
	if p.Agent == "" && p.top.optional("permission_mode") == "plan" {
		p.Agent = "plan"
	}
}

func (p *parser) claudeProvider() string {
	switch {
	case p.envOn("CLAUDE_CODE_USE_BEDROCK"):
		return "amazon-bedrock"
	case p.envOn("CLAUDE_CODE_USE_VERTEX"):
		return "google-vertex"
	case p.envOn("CLAUDE_CODE_USE_FOUNDRY"):
		return "azure"
	}
	return "anthropic"
}

func (p *parser) claudeTool() bool {
	switch p.Tool {
	case "Bash":
		p.shell()
	case "PowerShell":
		p.powerShell()
	case "Monitor":
		p.claudeMonitor()
	case "Read":
		p.file(actRead, "file_path")
	case "Write", "Edit", "MultiEdit":
		p.file(actEdit, "file_path")
	case "NotebookRead":
		p.file(actRead, "notebook_path")
	case "NotebookEdit":
		p.file(actEdit, "notebook_path")
	case "Glob":
		p.glob("pattern", "path")
	case "Grep":
		p.grep("path")
	case "WebFetch":
		p.request(actFetch, "url")
	case "WebSearch":
		p.request(actSearch, "query")
	case "Agent", "Task":
		p.subagent("subagent_type", "general")
	case "Skill":
		p.add(Request{Action: actSkill, Resource: strings.TrimPrefix(strings.TrimSpace(p.args.required("skill")), "/")})
	case "AskUserQuestion":
		p.whole(actQuestion)
	case "ListMcpResourcesTool", "ReadMcpResourceTool", "ReadMcpResourceDirTool":
		p.serverTool("server")
	case "EnterWorktree", "LS":
		p.whole(p.Tool)
		p.implied(actDirectory, "path")
	case "Workflow", "LSP", "Artifact", "SendUserFile":
		p.whole(p.Tool)
		for _, key := range []string{"scriptPath", "filePath", "file_path", "files"} {
			p.implied(actRead, key)
		}
	case "TodoWrite", "TaskCreate", "TaskUpdate", "TaskGet", "TaskList", "TaskOutput", "TaskStop", "BashOutput", "KillShell",
		"ToolSearch", "DeferredToolPlaceholder", "EnterPlanMode", "ExitPlanMode", "ScheduleWakeup", "CronList",
		"McpTaskCheck", "WaitForMcpServers", "ListAgents", "ReportFindings", "StructuredOutput", "EndConversation":
		p.bookkeeping()
	default:
		if !p.prefixedMCP() {
			return false
		}
		p.nameServer(p.top.child("mcp_server").optional("name"))
	}
	return true
}

// claudeMonitor adds a tool that watches the output of a command, or a WebSocket.
func (p *parser) claudeMonitor() {
	p.caption = "description"
	if p.args.has("ws") {
		p.add(Request{Action: actFetch, Resource: p.args.child("ws").required("url")})
	}
	if p.args.has("command") || !p.args.has("ws") {
		p.shell()
	}
}

// claudeOwnDirs goes by the transcript, CONFIG/projects/SLUG/SESSION.jsonl, since a repository can set variables.
func (p *parser) claudeOwnDirs() {
	config, slug := path.Join(p.options.Home, ".claude"), ""
	if dir := path.Dir(p.top.optional("transcript_path")); path.Base(path.Dir(dir)) == "projects" {
		config, slug = path.Dir(path.Dir(dir)), path.Base(dir)
	}
	p.own(config, "plans")
	p.own(config, "agent-memory")
	p.own(config, "projects", slug, "memory")
	p.own(config, "projects", slug, p.Session, "tool-results")
	p.own(p.top.optional("scratchpad_dir"))

	// Scratch files and background output are in TMP/claude-UID/SLUG/SESSION. The payload has no user id, but this
	// directory matters only to a call that names it.
	for _, r := range p.Requests {
		before, _, found := strings.Cut(r.Resource, "/"+slug+"/"+p.Session)
		if user := path.Base(before); found && strings.TrimRight(user, "0123456789") == "claude-" {
			p.own(p.envDir("CLAUDE_CODE_TMPDIR", "/tmp"), user, slug, p.Session)
			return
		}
	}
}

func claudeReply(d Decision) string {
	var specific string
	if d.Effect != rules.Pass {
		specific = jsonObject(
			textMember("hookEventName", preToolUse),
			textMember("permissionDecision", d.verdict()),
			textMember("permissionDecisionReason", d.Reason),
		)
	}
	return jsonObject(member{"hookSpecificOutput", specific}, textMember("systemMessage", d.Notice))
}
