package hook

import (
	"cmp"
	"path"
	"strings"

	"permhook/internal/system"
	"permhook/rules"
)

// This adapter is untested: it follows Cursor's documentation, and has never met the program.

// The events in which Cursor takes a decision.
const (
	cursorTool     = "preToolUse"
	cursorShell    = "beforeShellExecution"
	cursorMCP      = "beforeMCPExecution"
	cursorRead     = "beforeReadFile"
	cursorSubagent = "subagentStart"
)

// cursorMCPPrefix starts the name of an MCP server's tool.
const cursorMCPPrefix = "MCP:"

var cursor = adapter{
	host: Cursor,
	layout: Layout{
		UserDir:  ".cursor",
		LinuxDir: "/etc/cursor", MacDir: "/Library/Application Support/Cursor",
		WindowsDir: `C:\ProgramData\Cursor`,
		UserFiles:  []string{"hooks.json"}, ProjectFiles: []string{".cursor/hooks.json"},
	},
	windowsShell: AnyShell,
	recognizes:   isCursor, read: (*parser).cursor, surroundings: (*parser).cursorSurroundings,
	builtinTool: (*parser).cursorTool, mcpTool: cursorPrefixedMCP, bookkeeping: []string{"TodoWrite"},
	newTextKeys: []string{"content", "contents", "new_string"},
	reply:       cursorReply,
}

func isCursor(top *fields, event string) bool {
	switch event {
	case cursorTool, cursorShell, cursorMCP, cursorRead:
		return true
	}
	return top.has("cursor_version", "workspace_roots")
}

// cursor reads a payload of Cursor.
func (p *parser) cursor(event string) {
	top := p.top
	p.mayAsk = event == cursorShell || event == cursorMCP
	p.Hold = !p.mayAsk
	p.Session, p.Turn = top.optional("conversation_id"), top.optional("generation_id")
	p.cursorDirs()

	switch event {
	case cursorTool, preToolUse, "":
		p.cursorCall((*parser).hostTool)
	case cursorMCP: // its "command" starts the server, and is no shell call
		p.mcpEvent = true
		p.cursorCall(func(p *parser) bool { return p.cursorMCP(p.Tool) })
	case cursorShell:
		p.cursorAs("Shell", "command")
	case cursorRead:
		p.cursorAs("Read", "file_path")
	case cursorSubagent:
		p.cursorAs("Task", "subagent_type")
	default:
		p.otherEvent = true
	}
}

func (p *parser) cursorSurroundings() {
	p.instructions(p.userDir(), "skills", "skills-cursor", "plugins", "agents", "commands", "rules")
}

// cursorDirs starts from the workspace root that holds the call, or else the first.
// The hook's own directory says nothing: a user's hook runs in ~/.cursor.
func (p *parser) cursorDirs() {
	p.StartDir = p.options.Dir
	cwd := system.Inner(p.top.optional("cwd"))
	for i, root := range p.top.list("workspace_roots") {
		root = absolute(p.options.Dir, root)
		if i == 0 || strings.HasPrefix(path.Clean(cwd)+"/", root+"/") {
			p.StartDir = root
		}
	}
	p.Dir = p.top.dir("cwd", p.StartDir)
}

func (p *parser) cursorCall(tool func(*parser) bool) {
	p.Tool = p.top.filled("tool_name")
	p.top.need("tool_input")
	p.args = p.top.encodedChild("tool_input")
	p.toolCall(tool)
	p.identify(p.top.optional("tool_use_id"))
}

// cursorAs reads an event that has a tool's one argument at the top of the payload.
func (p *parser) cursorAs(tool, key string) {
	p.top.need(key)
	p.Tool = tool
	p.args = &fields{object: object{{key, cmp.Or(p.top.get(key), `""`)}}, name: p.top.name, p: p}
	p.toolCall((*parser).hostTool)
}

// cursorTool leaves out the tools that are named after their action.
func (p *parser) cursorTool() bool {
	switch p.Tool {
	case "Shell":
		p.shell()
		p.enter(p.args.dir("working_directory", p.args.dir("cwd", p.Dir)))
	case "Delete", "StrReplace":
		p.file(rules.Edit, p.args.spelling("file_path", "path", "target_file"))
	default:
		return false
	}
	return true
}

func cursorPrefixedMCP(p *parser) bool {
	name, ok := strings.CutPrefix(p.Tool, cursorMCPPrefix)
	return ok && p.cursorMCP(name)
}

// cursorMCP adds an MCP tool. The documented payloads do not name its server.
func (p *parser) cursorMCP(tool string) bool {
	p.namedMCP(p.top.optional("mcp_server_name"), tool)
	return true
}

// cursorReply is never empty, since Cursor may take silence for a failure.
func cursorReply(_ *Call, d Decision) string {
	reply := jsonObject(
		textMember("permission", d.verdict()),
		textMember("user_message", d.forUser()),
		textMember("agent_message", d.Reason),
	)
	return cmp.Or(reply, "{}")
}
