package hook

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/tidwall/gjson"

	"permhook/internal/system"
	"permhook/rules"
)

// pi starts no hooks itself. Its extension sends:
//
//	{"host": "pi", "event": {"toolName", "toolCallId", "input"}, "directory", "hasUI", "session", "provider", "turn"}
//
// After the call it adds "output": {"content", "details", "structuredContent"}.

var pi = adapter{
	host: Pi,
	layout: Layout{
		UserDir: ".pi/agent", Moves: []Move{{"PI_CODING_AGENT_DIR", ""}},
		UserFiles:    []string{"settings.json", "extensions"},
		ProjectFiles: []string{".pi/settings.json", ".pi/extensions"},
	},
	recognizes: isPi, read: (*parser).pi, surroundings: (*parser).piSurroundings,
	builtinTool: (*parser).piTool, mcpTool: (*parser).prefixedMCP,
	newTextKeys:     []string{"content", "newText"},
	searchesInShell: true, expandsHome: true, rewrites: (*parser).piRewrites,
	asks: true, ignoresAllow: true,
	reply:  openCodeReply,
	result: resultForm{reply: openCodeReplace, savedOutput: piSavedOutput},
}

func isPi(top *fields, _ string) bool { return top.get("host") == `"pi"` && top.has("event") }

// pi reads what the extension sends.
func (p *parser) pi(string) {
	top, event := p.top, p.top.child("event")
	p.Hold = top.get("hasUI") != "true"
	p.Dir = top.dir("directory", p.options.Dir)
	p.Session, p.Provider, p.Turn = top.optional("session"), top.optional("provider"), top.optional("turn")
	id := event.optional("toolCallId")
	if top.has("output") {
		p.afterCall(top.get("output"), id)
	}
	p.Tool = event.word("toolName")
	event.need("input")
	p.args = event.child("input")
	p.toolCall((*parser).hostTool)
	p.identify(id)
}

func (p *parser) piSurroundings() {
	p.instructions(p.userDir(), "skills", "prompts", "extensions", "AGENTS.md")
	// pi saves large outputs among other programs' files, so there is no directory to list.
	for _, r := range p.Requests {
		if r.Action == rules.Read && p.isPiOutput(r.Resource) {
			p.Instructions = append(p.Instructions, r.Resource)
		}
	}
}

// piTool leaves read, write, edit and bash to [parser.otherTool].
func (p *parser) piTool() bool {
	switch p.Tool {
	case "powershell":
		p.powerShell()
	case "grep":
		p.grep(grepCall{
			placesKey: "path", globs: p.args.list("glob"),
			ignoreCase: p.args.mayBeOn("ignoreCase"), literal: p.args.mayBeOn("literal"),
		})
	case "find":
		p.glob("pattern", "path")
	case "ls":
		p.whole("list")
		p.implied(rules.ExternalDirectory, "path")
	case "list_mcp_resources", "list_mcp_resource_templates", "read_mcp_resource":
		p.serverTool("server")
	default:
		return false
	}
	return true
}

// piRewrites adds r for the spellings that pi tries if a path names no file: with plain spaces, and with curly
// apostrophes. It refuses a file URL, which pi would decode.
func (p *parser) piRewrites(r Request, name string) {
	if strings.HasPrefix(name, "file://") {
		p.args.fail("path", "is a URL: give a plain path")
	}
	plain := strings.Map(func(c rune) rune {
		if unicode.Is(unicode.Zs, c) {
			return ' '
		}
		return c
	}, name)
	spellings := []string{name}
	for _, other := range []string{plain, strings.ReplaceAll(name, "'", "’"), strings.ReplaceAll(plain, "'", "’")} {
		if !slices.Contains(spellings, other) {
			spellings = append(spellings, other)
			r.Resource, r.Implied = absolute(p.Dir, other), true
			p.add(r)
		}
	}
}

// isPiOutput reports whether a file has the place and the name that pi gives to saved output.
func (p *parser) isPiOutput(file string) bool {
	name, isInTemp := strings.CutPrefix(file, p.tempDir()+"/")
	return isInTemp && slices.ContainsFunc([]string{"pi-bash-*.log", "pi-codemode-*.txt", "pi-mcp-*.txt"},
		func(pattern string) bool {
			matches, _ := path.Match(pattern, name)
			return matches
		})
}

func piSavedOutput(p *parser) string {
	if file := system.Inner(gjson.Get(p.Result.output, "details.fullOutputPath").Str); p.isPiOutput(file) {
		return file
	}
	return ""
}
