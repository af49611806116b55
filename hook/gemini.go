package hook

import (
	"path"
	"strconv"
	"strings"

	"permhook/rules"
)

const geminiBeforeTool = "BeforeTool"

func isGemini(top *fields, event string) bool {
	return strings.EqualFold(event, geminiBeforeTool) ||
		event != "" && event != preToolUse && top.has("timestamp") && top.has("transcript_path")
}

// gemini reads a payload of Gemini CLI.
func (p *parser) gemini(event string) {
	if !p.begin(Gemini, event, geminiBeforeTool) {
		return
	}
	p.envelope()
	p.StartDir = p.Dir
	p.Hold = true // with no person there an ask hangs, and the payload does not tell
	p.Provider = "google"
	if p.envOn("GOOGLE_GENAI_USE_VERTEXAI") {
		p.Provider = "google-vertex"
	}
	// The transcript is in HOME/.gemini/tmp/PROJECT/chats, beside plans, memory and saved output.
	if config, rest, ok := strings.Cut(p.top.optional("transcript_path"), "/.gemini/tmp/"); ok {
		project, _, _ := strings.Cut(rest, "/")
		p.own(config+"/.gemini/tmp", project)
	}
	p.toolCall(p.geminiTool)
	p.identify(p.top.optional("timestamp"))
}

func (p *parser) geminiTool() bool {
	if p.top.has("mcp_context") {
		context := p.top.child("mcp_context")
		p.mcp(context.filled("server_name"), context.filled("tool_name"))
		return true
	}
	switch p.Tool {
	case "run_shell_command":
		p.shell()
		p.workIn("dir_path")
	case "read_file":
		p.file(actRead, "file_path")
	case "read_many_files":
		for _, pattern := range p.args.filledList("include") {
			p.geminiReadMany(pattern)
		}
	case "list_directory":
		p.whole(p.Tool)
		p.path(Request{Action: actDirectory, Resource: p.args.filled("dir_path"), Implied: true})
	case "write_file":
		p.file(actEdit, "file_path")
	case "replace":
		p.geminiReplace()
	case "glob":
		p.glob("pattern", p.args.spelling("dir_path", "path"))
	case "grep_search", "search_file_content":
		p.grep(p.args.spelling("dir_path", "path"))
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
	case "write_todos", "update_topic", "enter_plan_mode", "exit_plan_mode", "complete_task", "get_internal_docs",
		"list_background_processes", "read_background_output", "tracker_create_task", "tracker_update_task",
		"tracker_get_task", "tracker_list_tasks", "tracker_add_dependency", "tracker_visualize":
		p.bookkeeping()
	default:
		name, ok := strings.CutPrefix(p.Tool, "mcp_")
		return ok && p.joinedMCP(name, "_")
	}
	return true
}

// maxDecodings is more than the number of times that Gemini decodes one path.
const maxDecodings = 4

// geminiRewrites adds r for what Gemini may make of a path after the hook has seen it: it drops a leading "@" unless
// such a file exists, and decodes percent escapes, in some tools more than once.
func (p *parser) geminiRewrites(r Request, name string) {
	names := []string{name}
	if bare := withoutAt(name); bare != name {
		names = append(names, bare)
		r.Resource = absolute(p.Dir, bare)
		p.add(r)
	}
	for _, name := range names {
		r.Resource = absolute(p.Dir, name)
		for range maxDecodings {
			decoded, ok := percentDecode(r.Resource)
			if !ok {
				break
			}
			r.Resource = path.Clean(decoded)
			p.add(r)
		}
	}
}

func withoutAt(name string) string {
	if bare := strings.TrimLeft(strings.TrimPrefix(name, "@"), `/\`); strings.HasPrefix(name, "@") && bare != "" {
		return bare
	}
	return name
}

// percentDecode reports whether s has escapes, all of them well formed, and decodes them.
func percentDecode(s string) (string, bool) {
	var decoded strings.Builder
	for {
		before, after, found := strings.Cut(s, "%")
		if !found {
			return decoded.String() + s, decoded.Len() > 0
		}
		code, err := strconv.ParseUint(after[:min(2, len(after))], 16, 8)
		if err != nil || len(after) < 2 {
			return "", false
		}
		decoded.WriteString(before)
		decoded.WriteByte(byte(code))
		s = after[2:]
	}
}

// geminiReplace adds an edit. If a relative path names no file, Gemini edits the one whose path ends with it.
func (p *parser) geminiReplace() {
	p.file(actEdit, "file_path")
	if name := p.args.optional("file_path"); !path.IsAbs(name) && p.args.get("old_string") != `""` {
		p.add(Request{Action: actEdit, Resource: withoutAt(name), Unknown: true})
	}
}

// geminiReadMany adds a read of the files that a path or a pattern names.
func (p *parser) geminiReadMany(pattern string) {
	p.path(Request{Action: actRead, Resource: pattern})
	if _, rest := splitGlob(pattern); rest != "" {
		end := rest[strings.LastIndexAny(rest, globSpecials)+1:]
		p.add(Request{Action: actRead, Resource: end, Implied: true, Unknown: true})
		if mayLeave(rest) {
			p.searched("/")
		}
	}
}

// geminiFetch adds each URL in a prompt. Like Gemini, it takes for a URL every word that holds "://".
func (p *parser) geminiFetch() {
	if p.args.has("url") {
		p.request(actFetch, "url")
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
		p.add(Request{Action: actFetch, Resource: bare})
		if url == word && bare != word {
			p.add(Request{Action: actFetch, Resource: word})
		}
	}
	if len(p.Requests) == 0 {
		p.args.fail("prompt", "holds no URL")
	}
}

func geminiReply(d Decision) string {
	shown := d.Notice
	if d.Effect == rules.Ask { // the prompt does not show the reason
		shown = d.forUser()
	}
	return jsonObject(textMember("decision", d.verdict()), textMember("reason", d.Reason), textMember("systemMessage", shown))
}
