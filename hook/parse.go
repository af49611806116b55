package hook

import (
	"cmp"
	"hash/fnv"
	"path"
	"slices"
	"strconv"
	"strings"
	"unsafe"

	"permhook/internal/system"
	"permhook/rules"
)

// Parse reads one payload. It tells the host by the payload's shape, and uses o.Host only where that leaves it
// open. Keys are matched exactly and unknown ones are ignored. A duplicate key, a wrong type, a missing field and a
// NUL character in a resource are errors.
//
// A payload typed by hand needs only "tool_name" and "tool_input", or "action" and "resource" (a string or a list),
// and may have "cwd" and "agent".
//
// A tool call gives at least one request, and any other hook event gives none. With an error there are none either,
// but the Call is fit to answer with. The Call keeps no part of payload, unless o.Borrow is set.
func Parse(payload []byte, o Options) (Call, error) {
	p := newParser(o)
	if len(payload) > maxPayload {
		return p.Call, errTooLarge
	}
	// The payload may hold a whole file, so it is read in place. What is kept of it is copied by [fields.text].
	top, err := parseObject(unsafe.String(unsafe.SliceData(payload), len(payload)))
	if top == nil {
		return p.Call, err
	}
	p.err, p.payloadErr, p.top = err, err, &fields{object: top, name: "the payload", p: p}
	p.dispatch()
	if !o.Borrow {
		p.Arguments = strings.Clone(p.Arguments)
	}
	return p.finish()
}

// A parser fills in a Call from a payload. It keeps the first error.
type parser struct {
	Call
	options Options
	adapter *adapter
	top     *fields // the payload
	args    *fields // the tool's arguments
	caption string  // the argument that only describes the call to a person, if there is one
	// literalHome is set for a version of the host that does not expand "~", though its adapter says so.
	literalHome bool
	err         error
	payloadErr  error // the part of err that is about the payload as a whole
}

func newParser(o Options) *parser {
	o.Dir, o.Home = system.Inner(o.Dir), system.Inner(o.Home)
	return &parser{Call: Call{Host: o.Host}, options: o, adapter: o.Host.adapter()}
}

// finish fills in what every host's call has.
func (p *parser) finish() (Call, error) {
	if !p.otherEvent {
		p.Mode = p.top.optional("permission_mode")
		p.adapter.surroundings(p)
	}
	if p.Result != nil {
		p.finishResult()
	}
	if p.err != nil {
		p.Requests, p.otherEvent, p.ChangedSettings = nil, false, ""
		return p.Call, p.err
	}
	p.Dir = cmp.Or(p.Dir, p.options.Dir)
	p.StartDir = cmp.Or(p.StartDir, p.Dir)
	p.Agent = rules.Agent(cmp.Or(p.Agent, "build"))
	return p.Call, nil
}

func (p *parser) fail(err error) {
	if p.err == nil {
		p.err = err
	}
}

// dispatch hands the payload to its host's adapter. The shape counts before the --host flag, since Copilot and Cursor
// also start the hooks that were registered for Claude Code.
func (p *parser) dispatch() {
	event := ""
	if p.top.has("hook_event_name") {
		event = p.top.word("hook_event_name")
	}
	for _, a := range slices.Backward(adapters[:]) {
		if a.recognizes(p.top, event) {
			p.Host, p.adapter = a.host, a
			a.read(p, event)
			return
		}
	}
	p.typed()
}

// begin reports whether the event is the given one that comes before a tool call, or has a result.
// A payload with no event name is taken for that, and so is the name in another case.
func (p *parser) begin(event, beforeTool string) bool {
	p.otherEvent = p.Result == nil && event != "" && !strings.EqualFold(event, beforeTool)
	return !p.otherEvent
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

// toolCall adds the requests of p.Tool, by a function that reports whether it knew the tool.
func (p *parser) toolCall(known func(*parser) bool) {
	if !known(p) {
		p.otherTool()
	}
	p.Input = p.args.summary(p.caption)
	p.Arguments = p.args.source
	if p.Arguments == "" {
		p.Arguments = p.args.compact()
	}
}

// hostTool adds p.Tool if it is one of the host's own, or an MCP server's.
func (p *parser) hostTool() bool { return p.adapter.addsBuiltin(p) || p.adapter.mcpTool(p) }

// addsBuiltin adds p.Tool if it is one of the host's own.
func (a *adapter) addsBuiltin(p *parser) bool {
	if slices.Contains(a.bookkeeping, p.Tool) {
		p.bookkeeping(p.Tool)
		return true
	}
	return a.builtinTool(p)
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
	if dir := system.Inner(p.getenv(name)); path.IsAbs(dir) {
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
		if !namesEntry(part) || strings.ContainsAny(withSlashes(part), "/\x00") {
			return
		}
	}
	if path.IsAbs(base) {
		p.OwnDirs = append(p.OwnDirs, path.Join(base, path.Join(parts...)))
	}
}

// userDir returns the directory of the user's settings for the host.
func (p *parser) userDir() string {
	dirs := p.adapter.layout.UserDirs(p.options.Home, p.getenv)
	return dirs[len(dirs)-1]
}

// sharedSkills is where, in the home directory, skills are installed for several hosts at once.
const sharedSkills = "/.agents/skills"

// instructions lists the host's skills, plugins and instruction files, which have these names in dir.
func (p *parser) instructions(dir string, names ...string) {
	if !path.IsAbs(dir) || !path.IsAbs(p.options.Home) {
		return
	}
	p.Instructions = append(make([]string, 0, len(names)+1), p.options.Home+sharedSkills)
	for _, name := range names {
		p.Instructions = append(p.Instructions, dir+"/"+name)
	}
}
