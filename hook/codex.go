package hook

import (
	"slices"
	"strings"

	"permhook/rules"
)

var codex = adapter{
	host: Codex,
	layout: Layout{
		UserDir: ".codex", Moves: []Move{{"CODEX_HOME", ""}},
		LinuxDir: "/etc/codex", MacDir: "/etc/codex",
		WindowsDir:   `\ProgramData\OpenAI\Codex`,
		UserFiles:    []string{"config.toml", "*.config.toml", "hooks.json", ".env"},
		ProjectFiles: []string{".codex/config.toml", ".codex/*.config.toml", ".codex/hooks.json", ".codex/.env"},
	},
	windowsShell: AnyShell,
	recognizes:   isCodex, read: (*parser).codex, readsBareTool: true, surroundings: (*parser).codexSurroundings,
	builtinTool: (*parser).codexTool, mcpTool: (*parser).prefixedMCP, bookkeeping: codexBookkeeping,
	searchesInShell: true,
	ignoresAllow:    true, reply: codexReply,
	result: resultForm{reply: codexReplace},
}

var codexBookkeeping = []string{
	"update_plan", "tool_search", "wait", "sleep", "curr_time", "get_goal", "create_goal", "update_goal",
	"wait_agent", "close_agent", "interrupt_agent", "list_agents", "list_agent_models", "send_message_to_user_async",
}

// isCodex relies on the --host flag where the payload could as well be Claude Code's.
func isCodex(top *fields, event string) bool {
	return top.has("turn_id") || top.p.options.Host == Codex && mayBeAnyHosts(top, event)
}

// mayBeAnyHosts reports whether a payload is of an event, and has none of the fields that mark a host.
func mayBeAnyHosts(top *fields, event string) bool {
	return event != "" && !top.has("turn_id", "prompt_id")
}

// codex reads a payload of Codex CLI.
func (p *parser) codex(event string) {
	p.claudeResult(event)
	if !p.begin(event, preToolUse) {
		return
	}
	p.envelope()
	p.StartDir = p.options.Dir // the payload's cwd is the model's choice
	p.Turn = p.top.optional("turn_id")
	p.Hold = true
	p.toolCall((*parser).hostTool)
	p.identify(p.top.optional("tool_use_id"))
}

func (p *parser) codexSurroundings() {
	p.Provider = "openai"
	p.instructions(p.userDir(), "skills", "plugins", "prompts", "agents", "AGENTS.md", "AGENTS.override.md")
}

func (p *parser) codexTool() bool {
	switch name := codexName(p.Tool); name {
	case "Bash":
		p.shell()
		p.enter(p.Dir)
	case "apply_patch":
		p.patch(p.args.required(p.args.spelling(patchKeys...)))
	case "view_image":
		p.file(rules.Read, "path")
	case "imagegen", "image_genimagegen", "image_gen__imagegen":
		p.whole(p.Tool)
		p.implied(rules.Read, "referenced_image_paths")
	case "spawn_agent":
		p.subagent("agent_type", "default")
	case "web_search":
		p.request(actSearch, "query")
	case "request_user_input", "request_user_input_async":
		p.whole(actQuestion)
	case "list_mcp_resources", "list_mcp_resource_templates", "read_mcp_resource":
		p.serverTool("server")
	case "send_input", "send_message", "followup_task", "resume_agent":
		p.whole(name)
	default:
		if !slices.Contains(codexBookkeeping, name) {
			return false
		}
		p.bookkeeping(name)
	}
	return true
}

// codexName drops the namespace, which Codex joins to some tools' names with nothing in between.
func codexName(tool string) string {
	for _, namespace := range []string{"multi_agent_v1", "collaboration", "clock", "goals", "message_user"} {
		if name, ok := strings.CutPrefix(tool, namespace); ok {
			return name
		}
	}
	return tool
}

// codexReply has no allow: Codex takes one for a failure of the hook.
func codexReply(c *Call, d Decision) string {
	d.Effect = min(d.Effect, rules.Pass)
	return claudeReply(c, d)
}

// codexReplace blocks the result, which is the only way to replace it.
func codexReplace(r replacement) string { return r.refusal("block", r.plainText()) }
