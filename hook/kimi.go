package hook

import (
	"strings"

	"permhook/rules"
)

var kimi = adapter{
	host: Kimi,
	layout: Layout{
		UserDir: ".kimi-code", Moves: []Move{{"KIMI_CODE_HOME", ""}},
		UserFiles: []string{"config.toml"},
	},
	recognizes: isKimi, read: (*parser).kimi, readsBareTool: true, surroundings: (*parser).kimiSurroundings,
	builtinTool: (*parser).kimiTool, mcpTool: (*parser).prefixedMCP,
	bookkeeping: []string{
		"TodoList", "TaskList", "TaskOutput", "TaskStop", "WaitFor", "EnterPlanMode", "ExitPlanMode", "CronList",
		"CreateGoal", "GetGoal", "UpdateGoal", "SetGoalBudget",
	},
	newTextKeys:  []string{"content", "new_string"},
	expandsHome:  true,
	ignoresAllow: true, reply: codexReply,
}

func isKimi(top *fields, event string) bool {
	isMarked := top.has("client_type") && !top.has("transcript_path")
	return mayBeAnyHosts(top, event) && (isMarked || top.p.options.Host == Kimi && !top.has("timestamp"))
}

// kimi reads a payload of Kimi Code, which takes no answer but a deny.
func (p *parser) kimi(event string) {
	if !p.begin(event, preToolUse) {
		return
	}
	p.envelope()
	p.StartDir, p.Hold = p.Dir, true
	p.toolCall((*parser).hostTool)
	p.identify(p.top.optional("tool_call_id"))
}

// kimiSurroundings lists the session's directory, CONFIG/sessions/PROJECT/SESSION, which holds plans and saved output.
// The payload does not tell PROJECT, but the directory matters only to a call that names it.
func (p *parser) kimiSurroundings() {
	config := p.userDir()
	p.instructions(config, "skills", "plugins", "agents", "AGENTS.md")
	for _, r := range p.Requests {
		if rest, found := strings.CutPrefix(r.Resource, config+"/sessions/"); found {
			project, _, _ := strings.Cut(rest, "/")
			p.own(config, "sessions", project, p.Session)
			return
		}
	}
}

func (p *parser) kimiTool() bool {
	switch p.Tool {
	case "Bash":
		p.shell()
		p.enter(p.args.dir("cwd", p.Dir)) // here "~" is a plain name
	case "Read", "ReadMediaFile":
		p.file(rules.Read, "path")
	case "Write", "Edit":
		p.file(rules.Edit, "path")
	case "Glob":
		p.glob("pattern", "path")
	case "Grep":
		search := p.ripgrepCall("path")
		search.noIgnore = p.args.mayBeOn("include_ignored")
		p.grep(search)
	case "FetchURL":
		p.request(rules.WebFetch, "url")
	case "WebSearch":
		p.request(actSearch, "query")
	case "Agent", "AgentSwarm":
		p.subagent("subagent_type", "coder")
	case "Skill":
		p.request(actSkill, "skill")
	case "AskUserQuestion":
		p.whole(actQuestion)
	default:
		return false
	}
	return true
}
