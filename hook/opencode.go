package hook

import (
	"cmp"
	"path"
	"strings"

	"github.com/tidwall/gjson"

	"permhook/internal/system"
	"permhook/rules"
)

// OpenCode starts no hooks itself. Its plugin passes on one of these events as it is:
//
//	V1, before a tool:   {"input": {"tool", "sessionID", "callID"}, "output": {"args"}}
//	V2, before a tool:   {"tool", "sessionID", "agent", "messageID", "id", "input"}
//	V2, at a permission: {"action", "resources", "sessionID", "agent", "source": {"id"}}
//	V1, after a tool:    {"input": {"tool", "sessionID", "callID", "args"}, "output": {…}}
//	V2, after a tool:    as before it, with "status", and "result" or "error"
//
// It adds what it knows of "directory", "agent", "provider", "turn" (the user's message) and "count" (of the calls
// that share an id).

var openCode = adapter{
	host: OpenCode,
	layout: Layout{
		UserDir: ".config/opencode", Moves: []Move{{"XDG_CONFIG_HOME", "opencode"}, {"OPENCODE_CONFIG_DIR", ""}},
		LinuxDir: "/etc/opencode", MacDir: "/Library/Application Support/opencode",
		WindowsDir: `\ProgramData\opencode`,
		UserFiles:  []string{"opencode.json", "opencode.jsonc", "config.json", "plugins", "plugin"},
		ProjectFiles: []string{
			"opencode.json", "opencode.jsonc",
			".opencode/opencode.json", ".opencode/opencode.jsonc", ".opencode/plugins", ".opencode/plugin",
		},
		FileVariables: []string{"OPENCODE_CONFIG"},
	},
	windowsShell: AnyShell,
	recognizes:   isOpenCode, read: (*parser).openCode, surroundings: (*parser).openCodeSurroundings,
	builtinTool: (*parser).openCodeTool, mcpTool: openCodeMCP,
	bookkeeping: []string{
		"todowrite", "todoread", "plan_enter", "plan_exit", "invalid", "opencode_models", "opencode_session_rename",
	},
	newTextKeys: []string{"content", "newString"},
	expandsHome: true, slashDrives: true, appliesOpenCodeRules: true,
	reply:  openCodeReply,
	result: resultForm{reply: openCodeReplace, savedOutput: openCodeSavedOutput},
}

func isOpenCode(top *fields, event string) bool {
	if event != "" {
		return false
	}
	return top.has("sessionID") || top.has("input") && top.has("output")
}

// openCode reads what the plugin sends.
func (p *parser) openCode(string) {
	top, v1 := p.top, !p.top.has("sessionID")
	p.Hold, p.mayAsk, p.literalHome = v1, !v1, v1
	p.StartDir = top.dir("directory", p.options.Dir)
	p.Dir = p.StartDir
	p.Agent, p.Provider, p.Turn = top.optional("agent"), top.optional("provider"), top.optional("turn")

	switch input := gjson.Parse(top.get("input")); {
	case v1 && input.Get("args").Exists() && !gjson.Get(top.get("output"), "args").Exists():
		p.afterCall(top.get("output"), top.child("input").optional("callID"))
		p.openCodeCall(top.child("input"), "callID", top.child("input"), "args")
	case !v1 && !top.has("action") && (top.get("status") == `"completed"` || top.get("status") == `"error"`):
		p.afterCall(cmp.Or(top.get("error"), top.get("result")), top.optional("id"))
		p.openCodeCall(top, "id", top, "input")
	case v1:
		p.openCodeCall(top.child("input"), "callID", top.child("output"), "args")
	case top.has("action"):
		p.openCodePermission()
	default:
		p.openCodeCall(top, "id", top, "input")
	}
}

// openCodeSurroundings also serves Kilo. Each of the two names its directories after itself.
func (p *parser) openCodeSurroundings() {
	data := p.dataHome()
	for _, dir := range []string{"tool-output", "shell", "plans"} {
		p.own(data, string(p.Host), dir)
	}
	p.own(p.tempDir(), string(p.Host))
	p.instructions(p.userDir(), "skills", "skill", "plugins", "agents", "agent", "commands", "command", "AGENTS.md")
	if p.Instructions != nil { // it reads Claude Code's too
		p.Instructions = append(p.Instructions, p.options.Home+"/.claude/skills", p.options.Home+"/.claude/CLAUDE.md")
	}
}

// openCodeCall reads a tool call, whose names and arguments the two versions keep in different places.
func (p *parser) openCodeCall(names *fields, idKey string, holder *fields, argsKey string) {
	p.Tool, p.Session = names.filled("tool"), names.optional("sessionID")
	holder.need(argsKey)
	p.args = holder.child(argsKey)
	p.toolCall((*parser).hostTool)
	p.openCodeIdentify(names, idKey)
}

// openCodePermission reads a check of OpenCode's own. It is all there is to see of a fetch() made by code that the
// tool "execute" runs.
func (p *parser) openCodePermission() {
	p.Tool, p.Session = p.top.filled("action"), p.top.optional("sessionID")
	action := rules.Action(p.Tool)
	for _, resource := range p.top.filledList("resources") {
		if action == rules.ExternalDirectory {
			resource = cmp.Or(strings.TrimSuffix(withSlashes(resource), "/*"), "/")
		}
		p.add(Request{Action: action, Resource: resource})
	}
	p.Input = object{{"resources", p.top.get("resources")}}.summary("")
	p.openCodeIdentify(p.top.child("source"), "id")
}

func (p *parser) openCodeIdentify(names *fields, idKey string) {
	if id := names.optional(idKey); id != "" {
		p.identify(names.optional("messageID") + id + "#" + p.top.get("count"))
	}
}

// openCodeTool leaves most of the tools that are named after their action to [parser.otherTool].
func (p *parser) openCodeTool() bool {
	switch p.Tool {
	case "bash", "shell":
		p.shell()
		p.workIn("workdir")
	case "grep":
		p.grep(grepCall{
			placesKey: "path", globs: p.args.list("include"),
			ignoreCase: p.args.mayBeOff("caseSensitive") || p.args.mayBeOn("ignoreCase"),
			literal:    p.args.mayBeOn("literal"),
		})
	case "multiedit":
		p.file(rules.Edit, "filePath")
	case "list":
		p.whole(p.Tool)
		p.implied(rules.ExternalDirectory, "path")
	case "lsp":
		p.whole(p.Tool)
		p.implied(rules.Read, "filePath")
	case "opencode_list_mcp_resources", "opencode_read_mcp_resource", "list_mcp_resources", "read_mcp_resource":
		p.serverTool("server")
	default:
		if !strings.HasPrefix(p.Tool, "opencode_") {
			return false
		}
		p.whole(p.Tool)
	}
	return true
}

func openCodeMCP(p *parser) bool {
	return !hasResource(rules.Action(p.Tool)) && p.joinedMCP(p.Tool, "_")
}

func openCodeReply(_ *Call, d Decision) string {
	return jsonObject(
		textMember("decision", d.verdict()),
		textMember("reason", d.Reason),
		textMember("notice", d.Notice),
	)
}

func (p *parser) dataHome() string {
	return p.envDir("XDG_DATA_HOME", path.Join(p.options.Home, ".local/share"))
}

// openCodeSavedOutput finds the path in the metadata, or else in the last line of a finished command's output.
func openCodeSavedOutput(p *parser) string {
	metadata := gjson.Get(p.Result.output, "metadata")
	if !metadata.Get("truncated").Bool() || metadata.Get("status").Str == "running" {
		return ""
	}
	file := metadata.Get("outputPath").Str
	const lead = "full output saved to "
	text := gjson.Get(p.Result.output, "content.0.text").Str
	if i := strings.LastIndex(text, lead); file == "" && i >= 0 {
		file, _, _ = strings.Cut(text[i+len(lead):], "]")
	}
	file = system.Inner(file)
	name, isInData := strings.CutPrefix(file, p.dataHome()+"/"+string(p.Host)+"/")
	for _, pattern := range []string{"tool-output/tool_*", "shell/*/sh_*.out"} {
		if isNamedSo, _ := path.Match(pattern, name); isInData && isNamedSo {
			return file
		}
	}
	return ""
}

func openCodeReplace(r replacement) string {
	if r.withheld != "" {
		return jsonObject(textMember("decision", "deny"), textMember("reason", r.withheld))
	}
	return jsonObject(member{"output", r.output}, textMember("notice", r.notice))
}
