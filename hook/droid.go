package hook

import (
	"strings"

	"permhook/rules"
)

var droid = adapter{
	host: Droid,
	layout: Layout{
		UserDir: ".factory", Moves: []Move{{"FACTORY_HOME_OVERRIDE", ".factory"}},
		LinuxDir: "/etc/factory", MacDir: "/Library/Application Support/Factory",
		WindowsDir: `C:\Program Files\Factory`,
		UserFiles:  []string{"hooks.json", "hooks/hooks.json", "settings.json", "settings.local.json"},
		ProjectFiles: []string{
			".factory/hooks.json", ".factory/hooks/hooks.json", ".factory/settings.json", ".factory/settings.local.json",
		},
		FileVariables: []string{"FACTORY_RUNTIME_SETTINGS_PATH"},
	},
	windowsShell: AnyShell,
	recognizes:   isDroid, read: (*parser).droid, readsBareTool: true, surroundings: (*parser).droidSurroundings,
	builtinTool: (*parser).droidTool, mcpTool: droidMCP,
	bookkeeping: []string{"TodoWrite", "TaskOutput", "TaskStop", "ToolSearch", "ExitSpecMode", "WaitForScript"},
	newTextKeys: []string{"content", "new_str"},
	reply:       claudeReply,
}

// isDroid relies on the place of the transcript, since Droid's payload has no field that Claude Code's lacks.
func isDroid(top *fields, event string) bool {
	if !mayBeAnyHosts(top, event) || top.has("timestamp", "client_type") {
		return false
	}
	return strings.Contains(strings.ReplaceAll(top.get("transcript_path"), `\\`, "/"), "/.factory/sessions/") ||
		top.get("tool_name") == `"Execute"` || top.p.options.Host == Droid
}

// droid reads a payload of Factory Droid, which gives a call no id.
func (p *parser) droid(event string) {
	if !p.begin(event, preToolUse) {
		return
	}
	p.envelope()
	p.StartDir = p.envDir("FACTORY_PROJECT_DIR", p.Dir)
	p.Hold = true // `droid exec` runs a call that the hook asks about
	p.toolCall((*parser).hostTool)
}

func (p *parser) droidSurroundings() {
	config := p.userDir()
	p.instructions(config, "skills", "plugins", "droids", "commands", "AGENTS.md")
	p.own(config, "specs")
	p.own(config, "artifacts")
}

func droidMCP(p *parser) bool { return p.joinedMCP(p.Tool, "___") }

func (p *parser) droidTool() bool {
	switch p.Tool {
	case "Execute":
		p.shell()
		p.caption = "summary"
	case "Read":
		p.file(rules.Read, "file_path")
	case "Create", "Edit":
		p.file(rules.Edit, "file_path")
	case "ApplyPatch":
		p.patch(p.args.required(p.args.spelling(patchKeys...)))
	case "LS":
		p.whole(p.Tool)
		p.implied(rules.ExternalDirectory, "directory_path")
	case "Glob":
		for _, pattern := range p.args.filledList("patterns") {
			p.globIn(pattern, p.places("folder"))
		}
	case "Grep":
		p.grep(grepCall{
			placesKey: "path", globs: p.args.list("glob_pattern"), fileType: p.args.optional("type"),
			ignoreCase: p.args.mayBeOn("case_insensitive"), literal: p.args.mayBeOn("fixed_string"),
			multiline: p.args.mayBeOn("multiline"), onlyLists: p.listsMatches(),
		})
	case "FetchUrl":
		p.request(rules.WebFetch, "url")
	case "WebSearch":
		p.request(actSearch, "query")
	case "Task":
		p.subagent("subagent_type", "general")
		p.implied(rules.Read, "image_paths")
	case "Skill":
		p.request(actSkill, "skill")
	case "AskUser":
		p.whole(actQuestion)
	case "GenerateImage":
		p.whole(p.Tool)
		p.implied(rules.Read, "input_image_paths")
	case "slack_post_file":
		p.claudeFileTool()
	default:
		return false
	}
	return true
}
