package hook

import (
	"cmp"
	"errors"
	"hash/fnv"
	"path"
	"strconv"
	"strings"
	"unsafe"

	"permhook/rules"
)

// Parse reads one payload. It tells the host by the payload's shape, and goes by o.Host only where that leaves it
// open. Keys are matched exactly and unknown ones are ignored. A duplicate key, a wrong type, a missing field and a
// NUL character in a resource are errors.
//
// A payload typed by hand needs only "tool_name" and "tool_input", or "action" and "resource" (a string or a list),
// and may have "cwd" and "agent".
//
// A tool call gives at least one request, and any other hook event gives none. With an error there are none either,
// but the Call is fit to answer with. The Call keeps no part of payload.
func Parse(payload []byte, o Options) (Call, error) {
	p := parser{Call: Call{Host: o.Host}, options: o}
	if len(payload) > maxPayload {
		return p.Call, errTooLarge
	}
	// The payload may hold a whole file, so it is read in place. What is kept of it is copied by [fields.text].
	top, err := parseObject(unsafe.String(unsafe.SliceData(payload), len(payload)))
	if top == nil {
		return p.Call, err
	}
	p.err, p.top = err, &fields{top, "the payload", &p}
	p.dispatch()
	if p.err != nil {
		p.Requests, p.otherEvent = nil, false
		return p.Call, p.err
	}
	p.Dir = cmp.Or(p.Dir, o.Dir)
	p.StartDir = cmp.Or(p.StartDir, p.Dir)
	p.Agent = rules.Agent(cmp.Or(p.Agent, "build"))
	return p.Call, nil
}

// A parser fills in a Call from a payload. It keeps the first error.
type parser struct {
	Call
	options Options
	top     *fields // the payload
	args    *fields // the tool's arguments
	caption string  // the argument that only describes the call to a person, if there is one
	err     error
}

func (p *parser) fail(err error) {
	if p.err == nil {
		p.err = err
	}
}

// dispatch hands the payload to its host's adapter. The order matters: Copilot and Cursor also start the hooks that
// were registered for Claude Code, and Codex and Copilot borrow its field names.
func (p *parser) dispatch() {
	top, event := p.top, ""
	if top.has("hook_event_name") {
		event = top.word("hook_event_name")
	}
	switch {
	case isCursor(top, event):
		p.cursor(event)
	case isGemini(top, event):
		p.gemini(event)
	case isCopilot(top, event):
		p.copilot(event)
	case event == "" && isOpenCode(top):
		p.openCode()
	case top.has("turn_id"):
		p.codex(event)
	case top.has("prompt_id"):
		p.claude(event)
	case event == "":
		p.typed()
	case p.Host == Codex:
		p.codex(event)
	case p.Host == Copilot && !top.has("transcript_path", "tool_use_id", "permission_mode"):
		p.copilot(event)
	default:
		p.claude(event)
	}
}

// begin names the host, and reports whether the event is the given one that comes before a tool call.
// A payload with no event name is taken for that, and so is the name in another case.
func (p *parser) begin(host Host, event, beforeTool string) bool {
	p.Host = host
	p.otherEvent = event != "" && !strings.EqualFold(event, beforeTool)
	return !p.otherEvent
}

// typed reads a payload that has no host's shape.
func (p *parser) typed() {
	switch {
	case p.top.has("action") && p.top.has("tool_name"):
		p.fail(errors.New(`the payload has both "action" and "tool_name": expected one`))
	case p.top.has("action"):
		p.Dir = p.top.dir("cwd", p.options.Dir)
		p.typedAction()
	case !p.top.has("tool_name"):
		p.fail(errors.New(`the payload names no call: expected "tool_name" and "tool_input", or "action" and "resource"`))
	default:
		p.typedTool()
	}
	p.Agent = cmp.Or(p.top.optional("agent"), p.Agent)
	p.Hold = p.Hold || p.Host == Gemini || p.Host != "" && !p.CanAsk()
}

func (p *parser) typedAction() {
	p.Tool = p.top.word("action")
	action, resources := rules.Action(p.Tool), []string{"*"}
	if p.top.has("resource") || hasResource(action) {
		resources = p.top.filledList("resource")
	}
	for _, resource := range resources {
		p.add(Request{Action: action, Resource: resource})
	}
	p.Input = object{{"resource", cmp.Or(p.top.get("resource"), `"*"`)}}.summary("")
}

func (p *parser) typedTool() {
	switch p.Host {
	case Claude:
		p.claude("")
	case Codex:
		p.codex("")
	case Gemini:
		p.gemini("")
	case Copilot:
		p.copilot("")
	default:
		p.envelope()
		p.planMode()
		p.toolCall(func() bool { return p.claudeTool() || p.codexTool() || p.geminiTool() || p.openCodeTool() })
	}
}

// envelope reads the fields that most hosts have taken over from Claude Code.
func (p *parser) envelope() {
	p.Dir = p.top.dir("cwd", p.options.Dir)
	p.Session = p.top.optional("session_id")
	p.Agent, p.AgentID = p.top.optional("agent_type"), p.top.optional("agent_id")
	p.Tool = p.top.word("tool_name")
	p.top.need("tool_input")
	p.args = p.top.child("tool_input")
}

// toolCall adds the requests of p.Tool. The host's own function reports whether it knew the tool.
func (p *parser) toolCall(hostTool func() bool) {
	if !hostTool() {
		p.otherTool()
	}
	p.Input = p.args.summary(p.caption)
}

// identify sets the call's ID from what the host repeats in every delivery of it. The arguments are part of it,
// because neither a timestamp nor an id chosen by the model is sure to be unique.
func (p *parser) identify(stamp string) {
	if stamp == "" {
		return
	}
	sum := fnv.New64a()
	for _, part := range []string{p.Tool, p.Dir, p.Input} {
		sum.Write([]byte(part))
	}
	p.ID = stamp + "/" + strconv.FormatUint(sum.Sum64(), 36)
}

func (p *parser) getenv(name string) string {
	if p.options.Getenv == nil {
		return ""
	}
	return p.options.Getenv(name)
}

// envDir returns the absolute directory that a variable names, or else fallback.
func (p *parser) envDir(name, fallback string) string {
	if dir := p.getenv(name); path.IsAbs(dir) {
		return path.Clean(dir)
	}
	return fallback
}

// envOn reports whether a variable is set to some spelling of yes.
func (p *parser) envOn(name string) bool {
	switch strings.ToLower(strings.TrimSpace(p.getenv(name))) {
	case "1", "true", "yes", "on":
		return true
	}
	return false
}

// own lists a directory of the host's working files. One that is not absolute, or whose later parts would lead
// somewhere else, is left out.
func (p *parser) own(base string, parts ...string) {
	for _, part := range parts {
		if part == "" || part == "." || part == ".." || strings.ContainsAny(part, "/\x00") {
			return
		}
	}
	if path.IsAbs(base) {
		p.OwnDirs = append(p.OwnDirs, path.Join(base, path.Join(parts...)))
	}
}
