package hook

import (
	"crypto/sha256"
	"encoding/hex"
	"path"
	"strings"

	"github.com/tidwall/gjson"

	"permhook/internal/system"
	"permhook/rules"
)

var qwen = adapter{
	host: Qwen,
	layout: Layout{
		UserDir: ".qwen", Moves: []Move{{"QWEN_HOME", ""}},
		LinuxDir: "/etc/qwen-code", MacDir: "/Library/Application Support/QwenCode",
		WindowsDir:   `C:\ProgramData\qwen-code`,
		UserFiles:    []string{"settings.json", "trustedFolders.json", ".env"},
		ProjectFiles: []string{".qwen/settings.json", ".qwen/.env"},
		FileVariables: []string{
			"QWEN_CODE_SYSTEM_SETTINGS_PATH", "QWEN_CODE_SYSTEM_DEFAULTS_PATH", "QWEN_CODE_TRUSTED_FOLDERS_PATH",
		},
		EnvFile: ".env", WorktreeDir: ".qwen/worktrees",
	},
	windowsShell: AnyShell,
	recognizes:   isQwen, read: (*parser).qwen, readsBareTool: true, surroundings: (*parser).qwenSurroundings,
	builtinTool: (*parser).qwenTool, mcpTool: (*parser).prefixedMCP,
	bookkeeping: []string{
		"todo_write", "tool_search", "enter_plan_mode", "exit_plan_mode", "task_create", "task_update", "task_list",
		"task_stop", "list_agents", "cron_list", "loop_wakeup", "get_goal", "update_goal", "structured_output",
		"report_findings",
	},
	newTextKeys:     []string{"content", "new_string", "new_source"},
	expandsHome:     true,
	sessionVariable: "QWEN_CODE_SESSION_ID",

	asks: true, ignoresAllow: true, reply: claudeReply,
	result: resultForm{reply: qwenReplace, savedOutput: qwenSavedOutput},
}

// isQwen looks for Claude Code's tool events with Gemini CLI's timestamp and transcript.
func isQwen(top *fields, event string) bool {
	if !isClaudeToolEvent(event) || top.has("turn_id") {
		return false
	}
	hasOwnFields := top.has("tool_call_id") ||
		strings.Contains(strings.ReplaceAll(top.get("transcript_path"), `\\`, "/"), "/chats/")
	return top.has("timestamp") && hasOwnFields || top.p.options.Host == Qwen && mayBeAnyHosts(top, event)
}

// qwen reads a payload of Qwen Code. The error of a call that failed cannot be replaced.
func (p *parser) qwen(event string) {
	if event == postToolUse || event == postToolUseFailure {
		p.afterCall(geminiOutput(p.top.get("tool_response")), p.top.optional("tool_use_id"))
	}
	if !p.begin(event, preToolUse) {
		return
	}
	p.envelope()
	p.planMode()
	p.StartDir, p.Turn = p.Dir, p.top.optional("prompt_id")
	p.toolCall((*parser).hostTool)
	p.identify(p.top.optional("tool_use_id"))
}

// qwenSurroundings finds the host's files by the transcript, CONFIG/projects/SLUG/chats/SESSION.jsonl, since a
// repository can set variables.
func (p *parser) qwenSurroundings() {
	config, project := p.qwenDirs()
	p.instructions(config, "skills", "extensions", "agents", "commands", "QWEN.md")
	p.own(config, "plans")
	p.own(config, "projects", project, "memory")
	p.own(p.qwenOutputDir())
}

// qwenDirs returns the directory of the user's settings, and the project's name in it, which may be empty.
func (p *parser) qwenDirs() (config, project string) {
	dir := path.Dir(path.Dir(p.transcript()))
	if path.Base(path.Dir(dir)) == "projects" {
		return path.Dir(path.Dir(dir)), path.Base(dir)
	}
	return path.Join(p.options.Home, p.adapter.layout.UserDir), ""
}

// qwenOutputDir is where the host saves the project's large outputs.
func (p *parser) qwenOutputDir() string {
	config, _ := p.qwenDirs()
	project := p.StartDir
	if system.IsWindows {
		project = strings.ToLower(system.Native(project))
	}
	sum := sha256.Sum256([]byte(project))
	return path.Join(config, "tmp", hex.EncodeToString(sum[:]))
}

// qwenTool needs no case for "tool_call", since the hook is shown the tool that it leads to.
func (p *parser) qwenTool() bool {
	switch p.Tool {
	case "run_shell_command", "monitor":
		p.shell()
		p.workIn("directory")
	case "read_file", "zoom_image":
		p.file(rules.Read, "file_path")
	case "write_file", "edit":
		p.file(rules.Edit, "file_path")
	case "notebook_edit":
		p.file(rules.Edit, "notebook_path")
	case "list_directory":
		p.whole(p.Tool)
		p.implied(rules.ExternalDirectory, "path")
	case "glob":
		p.glob("pattern", "path")
	case "grep_search":
		p.grep(grepCall{placesKey: "path", globs: p.args.list("glob"), ignoreCase: true})
	case "web_fetch":
		p.request(rules.WebFetch, "url")
	case "web_search":
		p.request(actSearch, "query")
	case "agent":
		p.subagent("subagent_type", "general")
		p.implied(rules.ExternalDirectory, "working_dir")
	case "skill":
		p.request(actSkill, "skill")
	case "ask_user_question":
		p.whole(actQuestion)
	case "read_mcp_resource":
		p.serverTool("server_name")
	case "exit_worktree":
		p.claudeExitWorktree()
	case "workflow", "lsp", "artifact", "display_image":
		p.claudeFileTool()
	default:
		return p.qwenMediaTool()
	}
	return true
}

// qwenMediaTool adds p.Tool if it is one of those that convert or describe an image, a sound or a video.
func (p *parser) qwenMediaTool() bool {
	if !strings.HasPrefix(p.Tool, "omni_") {
		return false
	}
	p.whole(p.Tool)
	p.implied(rules.Read, "inputPath")
	p.implied(rules.Edit, "outputDir")
	return true
}

func qwenSavedOutput(p *parser) string {
	_, rest, _ := strings.Cut(gjson.Get(p.Result.output, "llmContent").Str, "The full output has been saved to: ")
	file, _, _ := strings.Cut(rest, "\n")
	if file = system.Inner(file); path.Dir(file) != p.qwenOutputDir() || path.Ext(file) != ".output" {
		return ""
	}
	return file
}

// qwenReplace stops the call after it has run. The turn goes on, and the model gets the reason as the call's error.
func qwenReplace(r replacement) string {
	var stop member
	text := r.plainText()
	if text != "" {
		stop = member{"continue", "false"}
	}
	return jsonObject(stop, textMember("stopReason", text), textMember("systemMessage", r.notice))
}
