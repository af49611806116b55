package hook

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"permhook/rules"
)

// ParseAction returns the Call that [Parse] gives when o.Host makes an action on some resources in o.Dir. It is for
// calls that a person types: ParseAction("shell", []string{"git push"}, o). No resources stand for "*".
//
// An action such as "github_get_issue", which is no tool of the host's own, is taken for an MCP server's.
// With no o.Host, every host's tools are known. A command is also the argument "command", and the one path of a read or
// an edit "file_path", as in Claude Code. Set the call's other Arguments and its Mode if they matter.
func ParseAction(action string, resources []string, o Options) (Call, error) {
	p := newParser(o)
	p.top = &fields{name: "the call", p: p}
	p.Dir = p.options.Dir
	switch {
	case action == "" || action != strings.TrimSpace(action):
		p.fail(errors.New("the action is empty, or has space around it"))
	case len(resources) == 0 && needsResource(rules.Action(action)):
		p.fail(errors.New(rules.Action(action) + " needs a resource"))
	default:
		p.typedAction(action, resources)
	}
	p.holdTyped()
	return p.finish()
}

func needsResource(action string) bool {
	return action == rules.Shell || action == rules.WebFetch || isPathAction(action)
}

// typed reads a payload that has no host's shape.
func (p *parser) typed() {
	switch {
	case p.top.has("action") && p.top.has("tool_name"):
		p.fail(errors.New(`the payload has both "action" and "tool_name": expected one`))
	case p.top.has("action"):
		p.Dir = p.top.dir("cwd", p.options.Dir)
		action := p.top.word("action")
		var resources []string
		if p.top.has("resource") || hasResource(rules.Action(action)) {
			resources = p.top.filledList("resource")
		}
		p.typedShell()
		p.typedAction(action, resources)
	case p.top.has("tool_name"):
		p.typedTool()
	default:
		p.fail(errors.New(`the payload names no call: expected "tool_name" and "tool_input", or "action" and "resource"`))
	}
	p.Agent = cmp.Or(p.top.optional("agent"), p.Agent)
	p.holdTyped()
}

// typedShell reads the key "shell", which names the language of a command line.
func (p *parser) typedShell() {
	if name := p.top.optional("shell"); name != "" {
		var err error
		if p.options.Shell, err = ParseShell(name); err != nil {
			p.fail(err)
		}
	}
}

// holdTyped holds an ask wherever some event of the host would.
func (p *parser) holdTyped() {
	if p.Host != "" && (p.adapter.askMayHang || !p.CanAsk()) {
		p.Hold = true
	}
}

func (p *parser) typedAction(name string, resources []string) {
	if len(resources) == 0 {
		resources = []string{"*"}
	}
	p.Tool = name
	action := rules.Action(name)
	isBookkeeping := slices.ContainsFunc(p.possibleHosts(), func(a *adapter) bool { return a.keepsBooksWith(action) })
	if !isBookkeeping && p.typedMCP() {
		action, p.Requests = p.Requests[0].Action, nil
	}
	for _, resource := range resources {
		p.typedRequest(Request{Action: action, Resource: resource, Quiet: isBookkeeping})
	}
	quoted := make([]string, len(resources))
	for i, resource := range resources {
		quoted[i] = quote(resource)
	}
	p.Input = object{{"resource", "[" + strings.Join(quoted, ",") + "]"}}.summary("")
	p.Arguments = typedArguments(action, resources)
}

// typedArguments returns the arguments with which a host would make an action, as far as its resource tells them.
func typedArguments(action string, resources []string) string {
	if len(resources) != 1 {
		return ""
	}
	switch action {
	case rules.Shell:
		return `{"command":` + quote(resources[0]) + `}`
	case rules.Read, rules.Edit:
		return `{"file_path":` + quote(resources[0]) + `}`
	}
	return ""
}

// typedRequest adds a request with those that a host's tool would imply.
func (p *parser) typedRequest(r Request) {
	switch {
	case isPathAction(r.Action):
		p.path(r)
	case r.Action == actGlob:
		p.globIn(r.Resource, []string{p.here()})
	case r.Action == actGrep:
		p.add(r)
		p.searched(p.here())
	case r.Action == rules.Shell:
		r.Shell = p.options.Shell
		p.add(r)
	default:
		p.add(r)
	}
}

// possibleHosts returns the call's host, or all of them if it has none.
func (p *parser) possibleHosts() []*adapter {
	if p.adapter == &anyHost {
		return adapters[:]
	}
	return []*adapter{p.adapter}
}

func (a *adapter) keepsBooksWith(action string) bool {
	return slices.ContainsFunc(a.bookkeeping, func(tool string) bool { return rules.Action(tool) == action })
}

// hasTool reports whether a tool is one of the host's own. It tries the tool on a call that is then thrown away.
func (a *adapter) hasTool(name string) bool {
	trial := &parser{Call: Call{Tool: name}, adapter: a}
	trial.top = &fields{p: trial}
	trial.args = trial.top
	return a.builtinTool(trial)
}

// typedMCP adds p.Tool if its name can only be that of an MCP server's tool.
func (p *parser) typedMCP() bool {
	action := rules.Action(p.Tool)
	if hasResource(action) || action == actLoop {
		return false
	}
	if slices.ContainsFunc(p.possibleHosts(), func(a *adapter) bool { return a.hasTool(action) }) {
		return false
	}
	if p.prefixedMCP() || p.Host != "" && p.adapter.mcpTool(p) {
		return true
	}
	return p.joinedMCP(p.Tool, "_") || p.joinedMCP(p.Tool, "-")
}

// typedTool reads a tool's name and input. Hosts that have no such payload themselves borrow the others' tools.
func (p *parser) typedTool() {
	if p.adapter.readsBareTool {
		p.adapter.read(p, "")
		return
	}
	p.envelope()
	p.planMode()
	p.toolCall(func(p *parser) bool {
		return slices.ContainsFunc(adapters[:], func(a *adapter) bool { return a.addsBuiltin(p) }) ||
			p.prefixedMCP() || geminiMCP(p)
	})
}
