package hook

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"permhook/internal/system"
	"permhook/rules"
)

// Claude Code's events. The hosts that follow it have only the first three.
const (
	preToolUse         = "PreToolUse"
	postToolUse        = "PostToolUse"
	postToolUseFailure = "PostToolUseFailure"
	// claudeSkillLine comes before a shell line in a skill, for which there is no preToolUse.
	claudeSkillLine    = "PreSkillShellCommand"
	claudeConfigChange = "ConfigChange"
)

var claude = adapter{
	host: Claude,
	layout: Layout{
		UserDir: ".claude", Moves: []Move{{"CLAUDE_CONFIG_DIR", ""}},
		LinuxDir: "/etc/claude-code", MacDir: "/Library/Application Support/ClaudeCode",
		WindowsDir: `C:\Program Files\ClaudeCode`,
		UserFiles: []string{
			"settings.json", "settings.local.json", "remote-settings.json", ".claude.json", ".config.json",
		},
		HomeFiles:    []string{".claude.json"},
		ProjectFiles: []string{".claude/settings.json", ".claude/settings.local.json"},
		WorktreeDir:  ".claude/worktrees",
	},
	recognizes: isClaude, read: (*parser).claude, readsBareTool: true, surroundings: (*parser).claudeSurroundings,
	slashDrives: true,
	builtinTool: (*parser).claudeTool, mcpTool: claudeMCP,
	bookkeeping: []string{
		"TodoWrite", "TaskCreate", "TaskUpdate", "TaskGet", "TaskList", "TaskOutput", "TaskStop", "BashOutput",
		"KillShell", "ToolSearch", "DeferredToolPlaceholder", "EnterPlanMode", "ExitPlanMode", "ScheduleWakeup",
		"CronList", "McpTaskCheck", "WaitForMcpServers", "ListAgents", "ReportFindings", "StructuredOutput",
		"EndConversation", "ReadNotifications",
	},
	newTextKeys:     []string{"content", "new_string", "new_source"},
	searchesInShell: true, picksOwnShell: true, expandsHome: true, cleansPaths: true,
	explore:         Explore{Actions: []string{"skill", "lsp"}, MCP: true},
	sessionVariable: "CLAUDE_CODE_SESSION_ID",

	asks: true, reply: claudeReply,
	result: resultForm{reply: claudeReplace, savedOutput: claudeSavedOutput},
}

// isClaude takes any event that no other host has claimed.
func isClaude(top *fields, event string) bool { return event != "" || top.has("prompt_id") }

func isClaudeToolEvent(event string) bool {
	return strings.EqualFold(event, preToolUse) || event == postToolUse || event == postToolUseFailure
}

// claude reads a payload of Claude Code.
func (p *parser) claude(event string) {
	p.claudeResult(event)
	p.skillLine = strings.EqualFold(event, claudeSkillLine)
	if !p.skillLine && !p.begin(event, preToolUse) {
		p.claudeOtherEvent(event)
		return
	}
	p.envelope()
	p.planMode()
	p.StartDir = p.envDir("CLAUDE_PROJECT_DIR", p.Dir) // the payload's cwd follows cd
	p.Turn = p.top.optional("prompt_id")
	// An ask about a skill's line stops it with no prompt.
	p.Hold = p.skillLine || p.top.optional("permission_mode") == "dontAsk"
	p.toolCall((*parser).hostTool)
	p.identify(p.top.optional("tool_use_id"))
}

// claudeOtherEvent reads a change of settings. The same event also tells of a changed skill, which is none.
func (p *parser) claudeOtherEvent(event string) {
	if event != claudeConfigChange || p.top.optional("source") == "skills" {
		return
	}
	p.Dir = p.top.dir("cwd", p.options.Dir)
	p.StartDir = p.envDir("CLAUDE_PROJECT_DIR", p.Dir)
	if p.top.has("file_path") {
		p.ChangedSettings = p.top.dir("file_path", p.Dir)
	}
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
		p.file(rules.Read, "file_path")
	case "Write", "Edit", "MultiEdit":
		p.file(rules.Edit, "file_path")
	case "NotebookRead":
		p.file(rules.Read, "notebook_path")
	case "NotebookEdit":
		p.file(rules.Edit, "notebook_path")
	case "Glob":
		p.glob("pattern", "path")
	case "Grep":
		p.claudeGrep()
	case "WebFetch":
		p.request(rules.WebFetch, "url")
	case "WebSearch":
		p.request(actSearch, "query")
	case "Agent", "Task":
		p.subagent("subagent_type", "general")
	case "Skill":
		p.add(Request{Action: actSkill, Resource: strings.TrimPrefix(strings.TrimSpace(p.args.required("skill")), "/")})
	case "AskUserQuestion":
		p.whole(actQuestion)
	case "ListMcpResourcesTool", "ReadMcpResourceTool", "ReadMcpResourceDirTool", "RefreshMcpTools":
		p.serverTool("server")
	case "EnterWorktree", "LS":
		p.whole(p.Tool)
		p.implied(rules.ExternalDirectory, "path")
	case "ExitWorktree":
		p.claudeExitWorktree()
	case "Workflow", "LSP", "Artifact", "Projects", "SendUserFile":
		p.claudeFileTool()
	default:
		return false
	}
	return true
}

func claudeMCP(p *parser) bool {
	if !p.prefixedMCP() {
		return false
	}
	p.nameServer(p.top.child("mcp_server").optional("name"))
	return true
}

// claudeExitWorktree adds the command that the tool stands for when it is told to discard a worktree's changes.
func (p *parser) claudeExitWorktree() {
	p.whole(p.Tool)
	if p.args.optional("action") != "keep" && p.args.mayBeOn("discard_changes") {
		p.add(Request{Action: rules.Shell, Resource: "git worktree remove --force .", Implied: true})
	}
}

// claudeFileTool adds a tool that runs, sends or saves files besides its own work.
func (p *parser) claudeFileTool() {
	p.whole(p.Tool)
	for _, key := range []string{"scriptPath", "filePath", "file_path", "file_paths", "files", "local_path"} {
		p.implied(rules.Read, key)
	}
	if dir := p.args.optional("out_dir"); dir != "" {
		name := cmp.Or(p.args.optional("asset_id"), "asset") // the host adds an extension
		p.path(Request{Action: rules.Edit, Resource: dir + "/" + path.Base(withSlashes(name)), Implied: true})
	}
}

// claudeGrep adds a search whose "glob" holds several, parted by spaces and by commas outside braces.
func (p *parser) claudeGrep() {
	g := p.ripgrepCall("path")
	words := strings.Fields(strings.Join(g.globs, " "))
	g.globs = nil
	for _, word := range words {
		g.globs = append(g.globs, splitOutsideBraces(word)...)
	}
	p.grep(g)
}

// splitOutsideBraces cuts "*.{c,h},*.go" into "*.{c,h}" and "*.go".
func splitOutsideBraces(list string) []string {
	var parts []string
	depth, start := 0, 0
	for i := range len(list) {
		depth += depthChange(list[i])
		if list[i] == ',' && depth <= 0 {
			parts = append(parts, list[start:i])
			start = i + 1
		}
	}
	return append(parts, list[start:])
}

// claudeMonitor adds a tool that watches the output of a command, or a WebSocket.
func (p *parser) claudeMonitor() {
	p.caption = "description"
	if p.args.has("ws") {
		p.add(Request{Action: rules.WebFetch, Resource: p.args.child("ws").required("url")})
	}
	if p.args.has("command") || !p.args.has("ws") {
		p.shell()
	}
}

// claudeSurroundings finds the host's files by the transcript, CONFIG/projects/SLUG/SESSION.jsonl, since a repository
// can set variables.
func (p *parser) claudeSurroundings() {
	p.Provider = p.claudeProvider()
	config, slug := path.Join(p.options.Home, p.adapter.layout.UserDir), ""
	if dir := path.Dir(p.transcript()); path.Base(path.Dir(dir)) == "projects" {
		config, slug = path.Dir(path.Dir(dir)), path.Base(dir)
	}
	p.instructions(config, "skills", "plugins", "agents", "commands", "rules", "output-styles", "CLAUDE.md")
	p.own(config, "plans")
	p.own(config, "agent-memory")
	p.own(config, "projects", slug, "memory")
	p.own(config, "projects", slug, p.Session, "tool-results")
	p.own(system.Inner(p.top.optional("scratchpad_dir")))

	// Scratch files and background output are in TMP/claude-UID/SLUG/SESSION, with no UID on Windows. The payload has
	// no user id, but this directory matters only to a call that names it.
	scratch := "/tmp"
	if system.IsWindows {
		scratch = p.tempDir()
	}
	for _, r := range p.Requests {
		before, _, found := strings.Cut(r.Resource, "/"+slug+"/"+p.Session)
		user := path.Base(before)
		if found && (strings.TrimRight(user, "0123456789") == "claude-" || system.IsWindows && user == "claude") {
			p.own(p.envDir("CLAUDE_CODE_TMPDIR", scratch), user, slug, p.Session)
			return
		}
	}
}

func claudeReply(c *Call, d Decision) string {
	event := preToolUse
	if c.skillLine {
		event = claudeSkillLine
	}
	var specific string
	if d.Effect != rules.Pass {
		specific = jsonObject(
			textMember("hookEventName", event),
			textMember("permissionDecision", d.verdict()),
			textMember("permissionDecisionReason", d.Reason),
		)
	}
	return jsonObject(member{"hookSpecificOutput", specific}, textMember("systemMessage", d.Notice))
}

// claudeResult reads the events that follow a call. The error of a call that failed cannot be replaced.
func (p *parser) claudeResult(event string) {
	if event == postToolUse || event == postToolUseFailure {
		p.afterCall(p.top.get("tool_response"), p.top.optional("tool_use_id"))
	}
}

func claudeSavedOutput(p *parser) string {
	file := system.Inner(gjson.Get(p.Result.output, "persistedOutputPath").Str)
	if dir := path.Dir(file); path.Base(dir) != "tool-results" || !slices.Contains(p.OwnDirs, dir) {
		return ""
	}
	return file
}

// claudeReplace keeps the shape of the output, since Claude Code ignores any other. Without a payload, it assumes Bash.
func claudeReplace(r replacement) string {
	if r.output == "" && r.withheld != "" {
		r.output = `{"stdout":"` + withheldText + `","stderr":"","interrupted":false}`
	}
	var specific string
	if r.output != "" {
		specific = jsonObject(
			textMember("hookEventName", postToolUse),
			member{"updatedToolOutput", r.output},
			textMember("additionalContext", r.withheld),
		)
	}
	return jsonObject(member{"hookSpecificOutput", specific}, textMember("systemMessage", r.notice))
}
