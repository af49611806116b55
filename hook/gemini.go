package hook

import (
	"slices"
	"strings"

	"permhook/rules"
)

const (
	geminiBeforeTool = "BeforeTool"
	geminiAfterTool  = "AfterTool"
	// geminiMaxReason bounds a replaced output, which Gemini does not shorten as it does other output.
	geminiMaxReason = 512 << 10
)

var gemini = adapter{
	host: Gemini,
	layout: Layout{
		UserDir: ".gemini", Moves: []Move{{"GEMINI_CLI_HOME", ".gemini"}},
		LinuxDir: "/etc/gemini-cli", MacDir: "/Library/Application Support/GeminiCli",
		WindowsDir:   `C:\ProgramData\gemini-cli`,
		UserFiles:    []string{"settings.json", "trustedFolders.json", ".env"},
		ProjectFiles: []string{".gemini/settings.json", ".gemini/.env"},
		FileVariables: []string{
			"GEMINI_CLI_SYSTEM_SETTINGS_PATH", "GEMINI_CLI_SYSTEM_DEFAULTS_PATH", "GEMINI_CLI_TRUSTED_FOLDERS_PATH",
		},
		EnvFile: ".env",
	},
	windowsShell: PowerShell,
	recognizes:   isGemini, read: (*parser).gemini, readsBareTool: true, surroundings: (*parser).geminiSurroundings,
	builtinTool: (*parser).geminiTool, mcpTool: geminiMCP,
	bookkeeping: []string{
		"write_todos", "update_topic", "enter_plan_mode", "exit_plan_mode", "complete_task", "get_internal_docs",
		"list_background_processes", "read_background_output", "tracker_create_task", "tracker_update_task",
		"tracker_get_task", "tracker_list_tasks", "tracker_add_dependency", "tracker_visualize",
	},
	newTextKeys: []string{"content", "new_string"},
	rewrites:    (*parser).geminiRewrites,
	asks:        true, askMayHang: true, ignoresAllow: true, reply: geminiReply,
	result: resultForm{reply: geminiReplace},
}

func isGemini(top *fields, event string) bool {
	if event == "" || event == preToolUse {
		return false
	}
	isToolEvent := strings.EqualFold(event, geminiBeforeTool) || event == geminiAfterTool
	return isToolEvent || top.has("timestamp") && top.has("transcript_path")
}

// gemini reads a payload of Gemini CLI.
func (p *parser) gemini(event string) {
	if event == geminiAfterTool {
		p.afterCall(geminiOutput(p.top.get("tool_response")), "")
	}
	if !p.begin(event, geminiBeforeTool) {
		return
	}
	p.envelope()
	p.StartDir = p.Dir
	p.Hold = true // with no person there an ask hangs, and the payload does not tell
	if p.top.has("mcp_context") {
		p.toolCall(geminiMCP) // whatever the tool is called
	} else {
		p.toolCall((*parser).hostTool)
	}
	p.identify(p.top.optional("timestamp"))
}

// geminiSurroundings finds the host's files by the transcript, since a repository can set variables.
// That is in HOME/.gemini/tmp/PROJECT/chats, beside plans, memory and saved output.
func (p *parser) geminiSurroundings() {
	p.Provider = "google"
	if p.envOn("GOOGLE_GENAI_USE_VERTEXAI") {
		p.Provider = "google-vertex"
	}
	home, rest, found := strings.Cut(p.transcript(), "/.gemini/tmp/")
	if !found {
		home = p.options.Home
	}
	project, _, _ := strings.Cut(rest, "/")
	p.own(home+"/.gemini/tmp", project)
	p.instructions(home+"/.gemini", "skills", "extensions", "agents", "commands", "GEMINI.md")
}

func geminiMCP(p *parser) bool {
	if p.top.has("mcp_context") {
		context := p.top.child("mcp_context")
		p.namedMCP(context.filled("server_name"), context.filled("tool_name"))
		return true
	}
	name, ok := strings.CutPrefix(p.Tool, "mcp_")
	return ok && p.joinedMCP(name, "_")
}

func (p *parser) geminiTool() bool {
	switch p.Tool {
	case "run_shell_command":
		p.shell()
		p.workIn("dir_path")
	case "read_file":
		p.file(rules.Read, "file_path")
	case "read_many_files":
		for _, pattern := range p.args.filledList("include") {
			p.geminiReadMany(pattern)
		}
	case "list_directory":
		p.whole(p.Tool)
		p.path(Request{Action: rules.ExternalDirectory, Resource: p.args.filled("dir_path"), Implied: true})
	case "write_file":
		p.file(rules.Edit, "file_path")
	case "replace":
		p.geminiReplace()
	case "glob":
		p.glob("pattern", p.args.spelling("dir_path", "path"))
	case "grep_search", "search_file_content":
		p.grep(grepCall{
			placesKey: p.args.spelling("dir_path", "path"),
			globs:     p.args.list(p.args.spelling("include_pattern", "include")),
			noIgnore:  p.args.mayBeOn("no_ignore"), literal: p.args.mayBeOn("fixed_strings"),
			ignoreCase: true, // some of its ways of searching disregard "case_sensitive"
		})
	case "web_fetch":
		p.geminiFetch()
	case "google_web_search":
		p.request(actSearch, "query")
	case "invoke_agent":
		p.subagent("agent_name", "")
	case "activate_skill":
		p.request(actSkill, "name")
	case "ask_user":
		p.whole(actQuestion)
	case "list_mcp_resources":
		p.serverTool("serverName")
	case "read_mcp_resource":
		p.geminiResource()
	default:
		return false
	}
	return true
}

// geminiResource adds the read of a resource that is given as SERVER:URI. Given a bare URI, Gemini turns to whichever
// server has it.
func (p *parser) geminiResource() {
	p.whole(p.Tool)
	server, uri, _ := strings.Cut(p.args.required("uri"), ":")
	p.nameServer(server)
	scheme, _, hasScheme := strings.Cut(uri, ":")
	if !hasScheme || strings.Contains(scheme, "/") {
		p.ServerAliases = append(p.ServerAliases, rules.Unknown)
	}
}

// geminiFetch adds each URL in a prompt. Like Gemini, it takes for a URL every word that holds "://".
func (p *parser) geminiFetch() {
	if p.args.has("url") {
		p.request(rules.WebFetch, "url")
	} else {
		p.args.need("prompt")
	}
	// Words end where they do in JavaScript.
	isSpace := func(r rune) bool { return isPatchSpace(r) && r != '\u0085' }
	for word := range strings.FieldsFuncSeq(p.args.optional("prompt"), isSpace) {
		if !strings.Contains(word, "://") {
			continue
		}
		// The prompt also goes to a model, which reads past punctuation.
		url := strings.TrimLeft(word, "([<{\"'`*")
		bare := strings.TrimRight(url, ")]>}\"'`*.,;:!?")
		p.add(Request{Action: rules.WebFetch, Resource: bare})
		if url == word && bare != word {
			p.add(Request{Action: rules.WebFetch, Resource: word})
		}
	}
	if len(p.Requests) == 0 {
		p.args.fail("prompt", "holds no URL")
	}
}

func geminiReply(_ *Call, d Decision) string {
	shown := d.Notice
	if d.Effect == rules.Ask { // the prompt does not show the reason
		shown = d.forUser()
	}
	return jsonObject(
		textMember("decision", d.verdict()),
		textMember("reason", d.Reason),
		textMember("systemMessage", shown),
	)
}

// geminiOutput leaves out the part of a response that only the user sees.
func geminiOutput(response string) string {
	if !strings.HasPrefix(response, "{") {
		return response
	}
	isForUser := func(m member) bool { return m.key == "returnDisplay" }
	return jsonObject(slices.DeleteFunc(members(response), isForUser)...)
}

// geminiReplace denies the result, and the model gets the reason in its place.
func geminiReplace(r replacement) string {
	text := r.plainText()
	if len(text) > geminiMaxReason {
		const half = geminiMaxReason / 2
		text = strings.ToValidUTF8(text[:half]+"\n[permhook left out the middle]\n"+text[len(text)-half:], "")
	}
	return r.refusal("deny", text)
}
