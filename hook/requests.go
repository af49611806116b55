package hook

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"permhook/internal/shellquote"
	"permhook/internal/system"
	"permhook/rules"
)

// The further actions that several hosts' tools share.
const (
	actGlob     = "glob"
	actGrep     = "grep"
	actSearch   = "websearch"
	actSubagent = "subagent"
	actSkill    = "skill"
	actQuestion = "question"
	actLoop     = "doom_loop"
)

func isPathAction(action string) bool {
	return action == rules.Read || action == rules.Edit || action == rules.ExternalDirectory
}

// hasResource reports whether an action is on something more particular than "*".
func hasResource(action string) bool {
	switch action {
	case rules.Shell, actGlob, actGrep, rules.WebFetch, actSearch, actSubagent, actSkill:
		return true
	}
	return isPathAction(action)
}

func (p *parser) add(r Request) {
	switch {
	case strings.Contains(r.Resource, "\x00"):
		p.fail(fmt.Errorf("the %s resource %.80q holds a NUL character", r.Action, r.Resource))
	case r.Resource == "" && isPathAction(r.Action) && !r.Unknown:
		p.fail(fmt.Errorf("the path to %s is empty", r.Action))
	case r.Action == actSubagent:
		r.Resource = rules.Agent(r.Resource)
	}
	p.Requests = append(p.Requests, r)
}

// request adds an action on the argument named key.
func (p *parser) request(action, key string) {
	p.add(Request{Action: action, Resource: p.args.required(key)})
}

// whole adds an action that has no resource.
func (p *parser) whole(action string) { p.add(Request{Action: rules.Action(action), Resource: "*"}) }

// bookkeeping adds a tool that only keeps the agent's own affairs in order.
func (p *parser) bookkeeping(tool string) {
	p.add(Request{Action: rules.Action(tool), Resource: "*", Quiet: true})
}

// shell adds the command line in the argument "command".
func (p *parser) shell() { p.lineIn(p.adapter.shell()) }

func (p *parser) powerShell() { p.lineIn(PowerShell) }

func (p *parser) lineIn(shell Shell) {
	p.caption = "description"
	p.add(Request{Action: rules.Shell, Resource: p.args.required("command"), Shell: shell, Unparsed: shell != ""})
}

// enter moves the call to a directory that the model chose, which is as good as a cd.
func (p *parser) enter(dir string) {
	p.Dir = dir
	if dir != p.StartDir {
		p.add(Request{Action: rules.ExternalDirectory, Resource: dir, Implied: true})
	}
}

// workIn enters the directory in the argument named key, if there is one.
func (p *parser) workIn(key string) {
	dir := withSlashes(p.args.optional(key))
	if isInHome(dir) && p.expandsHome() {
		p.enter(path.Join(p.options.Home, dir[1:]))
	} else if dir != "" {
		p.enter(p.args.dir(key, p.Dir))
	}
}

// subagent adds the start of the agent named in the argument key, or of fallback if that is not empty.
func (p *parser) subagent(key, fallback string) {
	p.caption = "description"
	if fallback == "" {
		p.args.need(key)
	}
	p.add(Request{Action: actSubagent, Resource: cmp.Or(p.args.optional(key), fallback)})
}

// file adds an action on the path in the argument named key.
func (p *parser) file(action, key string) {
	p.path(Request{Action: action, Resource: p.args.filled(key)})
}

// implied adds an implied action on each path in the argument named key, which may be missing.
func (p *parser) implied(action, key string) {
	for _, name := range p.args.list(key) {
		if name != "" {
			p.path(Request{Action: action, Resource: name, Implied: true})
		}
	}
}

// path adds r once for each file that the host may take its path to mean.
func (p *parser) path(r Request) {
	if system.IsWindows {
		r.Resource = p.windowsPath(r)
	}
	name := r.Resource
	if isInHome(name) {
		r.Resource = "~/" + strings.TrimLeft(name[1:], "/")
	}
	p.add(r)
	switch {
	case isInHome(name) && p.expandsHome():
		name = p.options.Home + name[1:]
	case isInHome(name): // to this host it is a directory named "~", though the model hardly means that
		r.Resource = "./" + name
		p.add(r)
	}
	// The kernel follows a link before it goes up, whereas hosts first drop "link/.." as text.
	// A host that cleans paths has done so already, except in the places that it searches.
	r.Resource = absolute(p.Dir, name)
	if backtracks(name) && (r.Implied || !p.adapter.cleansPaths) {
		p.add(r)
	}
	if p.adapter.rewrites != nil {
		p.adapter.rewrites(p, r, name)
	}
}

func isInHome(name string) bool { return name == "~" || strings.HasPrefix(name, "~/") }

// expandsHome reports whether the host is known to take a leading "~" for the home directory.
func (p *parser) expandsHome() bool { return p.adapter.expandsHome && !p.literalHome }

// backtracks reports whether a path goes up out of a directory that it has named.
func backtracks(name string) bool {
	named := false
	for part := range strings.SplitSeq(name, "/") {
		if part == ".." && named {
			return true
		}
		named = named || namesEntry(part)
	}
	return false
}

// namesEntry reports whether a segment of a path names something in a directory.
func namesEntry(segment string) bool { return segment != "" && segment != "." && segment != ".." }

// otherTool adds a tool that its host's adapter does not know, as its own name on "*". But a tool named after one of
// the shared actions would meet that action's rules, so its resource is looked for under the usual keys.
func (p *parser) otherTool() {
	key := p.args.spelling
	switch action := rules.Action(p.Tool); action {
	case rules.Shell:
		p.shell()
	case rules.Read, rules.Edit, rules.ExternalDirectory:
		if slices.Contains([]string{"patch", "apply_patch"}, strings.ToLower(p.Tool)) {
			p.patch(p.args.required(key(patchKeys...)))
			return
		}
		p.file(action, key("file_path", "filePath", "path", "target_file"))
	case actGlob:
		p.glob(key("pattern", "glob_pattern"), key("path", "paths", "target_directory"))
	case actGrep:
		p.grep(p.ripgrepCall(key("path", "paths", "file_path")))
	case rules.WebFetch:
		p.request(action, "url")
	case actSearch:
		p.request(action, key("query", "search_term"))
	case actSubagent:
		p.subagent(key("subagent_type", "agent"), "general")
	case actSkill:
		p.request(action, key("skill", "name", "id"))
	default:
		p.whole(action)
		p.impliedCommand()
	}
}

// impliedCommand adds the argument "command" of an unknown tool, which may well run it. A list is taken for the words
// of one command.
func (p *parser) impliedCommand() {
	command := gjson.Parse(p.args.get("command"))
	line := strings.Clone(command.Str)
	if command.IsArray() {
		var words []string
		for word := range command.Values() {
			words = append(words, strings.Clone(word.String()))
		}
		line = shellquote.Readable(words...)
	}
	if shell := UnnamedShell(); line != "" {
		p.add(Request{Action: rules.Shell, Resource: line, Implied: true, Shell: shell, Unparsed: shell != ""})
	}
}
