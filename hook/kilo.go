package hook

import "permhook/rules"

// Kilo is a fork of OpenCode 1 and loads the same plugin, which adds "host": "kilo" to each payload.

var kilo = adapter{
	host: Kilo,
	layout: Layout{
		UserDir: ".config/kilo", Moves: []Move{{"XDG_CONFIG_HOME", "kilo"}, {"KILO_CONFIG_DIR", ""}},
		LinuxDir: "/etc/kilo", MacDir: "/Library/Application Support/kilo",
		WindowsDir: `\ProgramData\kilo`,
		UserFiles: []string{
			"kilo.json", "kilo.jsonc", "opencode.json", "opencode.jsonc", "config.json", "plugins", "plugin",
		},
		// Kilo also reads opencode.json, which OpenCode's layout covers in every directory.
		ProjectFiles: []string{
			"kilo.json", "kilo.jsonc",
			".kilo/kilo.json", ".kilo/kilo.jsonc", ".kilo/plugins", ".kilo/plugin",
			".kilocode/kilo.json", ".kilocode/kilo.jsonc", ".kilocode/plugins", ".kilocode/plugin",
		},
		FileVariables: []string{"KILO_CONFIG"},
	},
	windowsShell: AnyShell,
	recognizes:   isKilo, read: (*parser).kilo, surroundings: (*parser).openCodeSurroundings,
	builtinTool: (*parser).kiloTool, mcpTool: openCodeMCP, slashDrives: true,
	bookkeeping: []string{
		"todowrite", "todoread", "plan_enter", "plan_exit", "invalid", "board_post", "board_read", "cron_list",
	},
	newTextKeys:  []string{"content", "newString"},
	ignoresAllow: true,
	reply:        openCodeReply,
	result:       resultForm{reply: openCodeReplace, savedOutput: openCodeSavedOutput},
}

func isKilo(top *fields, event string) bool {
	return top.get("host") == `"kilo"` && isOpenCode(top, event)
}

func (p *parser) kilo(event string) {
	p.openCode(event)
	if p.Agent == "code" { // Kilo's name for the default agent
		p.Agent = "build"
	}
}

// kiloTool adds the tools that Kilo has besides OpenCode's. Most have a "_", and would be taken for an MCP server's.
func (p *parser) kiloTool() bool {
	switch p.Tool {
	case "background_process":
		if action := p.args.optional("action"); action != "start" && action != "monitor" {
			p.whole(p.Tool)
			break
		}
		p.shell()
		p.workIn("workdir")
	case "notebook_read":
		p.file(rules.Read, "path")
	case "notebook_edit":
		p.file(rules.Edit, "path")
	case "generate_image":
		p.whole(p.Tool)
		p.implied(rules.Edit, "path")
		p.implied(rules.Read, "image")
	case "send_file", "notebook_execute", "open_plan", "repo_overview", "semantic_search":
		p.whole(p.Tool)
		p.implied(rules.Read, "path")
	case "browser_open":
		p.request(rules.WebFetch, "url")
	case "cancel_wakeup", "schedule_wakeup", "cron_create", "cron_delete", "link_pr", "notify_user", "repo_clone",
		"agent_manager", "agent_manager_models", "kilo_local_recall", "kilo_memory_recall", "kilo_memory_save":
		p.whole(p.Tool)
	default:
		return p.openCodeTool()
	}
	return true
}
