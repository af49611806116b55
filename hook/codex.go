package hook

import (
	"strings"

	"permhook/rules"
)

// codex reads a payload of Codex CLI.
func (p *parser) codex(event string) {
	if !p.begin(Codex, event, preToolUse) {
		return
	}
	p.envelope()
	p.StartDir = p.options.Dir // the payload's cwd is the model's choice
	p.Turn = p.top.optional("turn_id")
	p.Hold = true
	p.Provider = "openai"
	p.toolCall(p.codexTool)
	p.identify(p.top.optional("tool_use_id"))
}

func (p *parser) codexTool() bool {
	switch name := codexName(p.Tool); name {
	case "Bash":
		p.shell()
		p.enter(p.Dir)
	case "apply_patch":
		p.patch(p.args.required(p.args.spelling("command", "patchText", "input", "patch")))
	case "view_image":
		p.file(actRead, "path")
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
	case "update_plan", "tool_search", "wait", "sleep", "curr_time", "get_goal", "create_goal", "update_goal",
		"wait_agent", "close_agent", "interrupt_agent", "list_agents", "list_agent_models", "send_message_to_user_async":
		p.add(Request{Action: name, Resource: "*", Quiet: true})
	default:
		return p.prefixedMCP()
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
func codexReply(d Decision) string {
	d.Effect = min(d.Effect, rules.Pass)
	return claudeReply(d)
}
