package cursor

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"permhook/internal/importer/draft"
	"permhook/internal/lint"
	"permhook/internal/pattern"
	"permhook/internal/system"
	"permhook/rules"
)

// command converts Shell(program), which takes any arguments, and Shell(program:arguments).
func (im *importer) command(s *draft.Source, specifier string) {
	specifier = strings.ReplaceAll(specifier, "**", "*")
	program, arguments, hasColon := strings.Cut(specifier, ":")
	if strings.Contains(program, " ") { // people write Shell(git push) too, and Shell(npm run test:unit)
		program, arguments, _ = strings.Cut(strings.Replace(specifier, ":*", " *", 1), " ")
		message := "Cursor's documentation has no space in a command's name, so this is read as " + program + ":" + arguments
		im.Note(s, draft.Changed, message, "write it that way")
	} else if !hasColon {
		arguments = "*"
	}
	wildcard := strings.Join(strings.Fields(program+" "+arguments), " ")
	switch {
	case wildcard == "":
		im.Note(s, draft.Dead, "it names no command", "write Shell(*) for every command")
	case wildcard == "* *":
		im.Add(s, rules.Shell, "*")
	case s.Effect != rules.Allow:
		im.restrictCommand(s, wildcard)
	case strings.HasSuffix(program, "*") && arguments == "*" && !draft.HasWildcard(program[:len(program)-1]):
		im.Add(s, rules.Shell, program)
	case program == "" || draft.HasWildcard(program):
		im.Note(s, draft.Skipped, "in permhook its wildcard would reach into the arguments", "name each program")
	case lint.Operator(wildcard, s.Effect) != "":
		im.Note(s, draft.Skipped, "permhook judges each command by itself", "write a rule for each command")
	default:
		im.Add(s, rules.Shell, wildcard)
	}
}

func (im *importer) restrictCommand(s *draft.Source, wildcard string) {
	wildcard, cut := draft.FirstCommand(strings.TrimSuffix(wildcard, "* *") + tailOf(wildcard))
	e := im.Add(s, rules.Shell, wildcard)
	switch {
	case cut && wildcard == "*":
		e.Effect, e.Stage = rules.Ask, draft.Asks
		im.Note(s, draft.Changed, "permhook judges each command by itself, so every command now asks", "name a command")
	case cut:
		im.Note(s, draft.Changed, "permhook judges each command by itself, so this is "+wildcard, "name one command")
	}
}

// tailOf returns what ends a deny, so that it holds with further arguments too.
func tailOf(wildcard string) string {
	switch {
	case strings.HasSuffix(wildcard, "* *"):
		return "*"
	case strings.HasSuffix(wildcard, "*"):
		return ""
	}
	return " *"
}

// path converts Read(glob) and Write(glob). A relative glob starts from the project.
func (im *importer) path(s *draft.Source, action, specifier string) {
	specifier = system.Inner(specifier)
	glob := path.Clean(specifier)
	if s.Effect == rules.Allow || !doublestar.ValidatePattern(glob) { // only *, ** and ? are documented
		glob = strings.NewReplacer(`\*`, "*", `\?`, "?").Replace(draft.Escape(glob))
	}
	parsed := pattern.ParsePath(pattern.Pattern{Text: glob, Glob: true})
	isOutside := parsed.Anchor == pattern.Absolute || parsed.Anchor == pattern.InHome || parsed.Up > 0
	if !isOutside {
		glob = "./" + glob
	}
	switch {
	case s.Effect != rules.Allow:
		im.AddGlobs(s, action, wideGlobs(glob, specifier)...)
	case strings.HasPrefix(specifier, "$") || specifier == "~":
		im.Note(s, draft.Skipped, "Cursor's documentation has no variables in a path", "write the path out")
	case isOutside && strings.Contains(glob, "/"):
		im.AddGlobs(s, rules.ExternalDirectory, draft.DirectoryOf(glob))
		im.AddGlobs(s, action, glob)
	default:
		im.AddGlobs(s, action, glob)
	}
}

// wideGlobs match all that a deny may mean: a bare name at any depth, and what is below a directory.
func wideGlobs(glob, specifier string) []string {
	if strings.HasSuffix(glob, "/**") {
		return []string{glob}
	}
	isBareName := !strings.Contains(strings.TrimSuffix(specifier, "/"), "/")
	if name, isRelative := strings.CutPrefix(glob, "./"); isRelative && isBareName {
		glob = "./**/" + name
	}
	return []string{strings.TrimSuffix(glob, "/") + "/**", glob}
}

// domain converts WebFetch(host).
func (im *importer) domain(s *draft.Source, specifier string) {
	host, isHost := draft.HostName(strings.ReplaceAll(specifier, "**", "*"))
	if isHost {
		im.AddHost(s, host)
		return
	}
	host = draft.HostIn(strings.TrimPrefix(host, "domain:"))
	if s.Effect == rules.Allow {
		im.Note(s, draft.Dead, "Cursor matches only a host's name", "write WebFetch("+host+")")
		return
	}
	im.Note(s, draft.Changed, "Cursor matches only a host's name, so this is all of "+host, "write WebFetch("+host+")")
	im.AddHost(s, host)
}

// mcp converts Mcp(server:tool).
func (im *importer) mcp(s *draft.Source, specifier string) {
	server, tool := splitMCP(specifier)
	action := draft.ActionName(strings.ReplaceAll(server+"_"+cmp.Or(tool, "*"), "?", "*"))
	switch {
	case s.Effect != rules.Allow && action == draft.EveryMCPTool:
		im.RestrictEveryServer(s)
	case s.Effect != rules.Allow:
		im.Add(s, action, "*")
	case server == "" || tool == "":
		im.Note(s, draft.Skipped, "it does not name a server and a tool", "write Mcp(SERVER:*) for all of a server's")
	case draft.HasWildcard(server) || strings.Contains(tool, "?"):
		im.Note(s, draft.Skipped, "in permhook its wildcard would match other tools too", "name each server and tool")
	case im.alsoCovered(server, action) != "":
		message := fmt.Sprintf("the action %q would also allow %s", action, im.alsoCovered(server, action))
		im.Note(s, draft.Skipped, message, "name each tool")
	default:
		im.Add(s, action, "*")
	}
}

func splitMCP(specifier string) (server, tool string) {
	server, tool, _ = strings.Cut(strings.NewReplacer("**", "*", ",", ":").Replace(specifier), ":")
	return strings.TrimSpace(server), strings.TrimSpace(tool)
}

// alsoCovered names something known that an MCP action matches besides the server's tools, if there is any.
func (im *importer) alsoCovered(server, action string) string {
	for _, s := range im.rules {
		kind, specifier := draft.SplitRule(s.Text)
		other, _ := splitMCP(specifier)
		if kind == "Mcp" && draft.ReachesInto(action, server, other) && !im.allowsServer(other) {
			return "the server " + other
		}
	}
	return draft.BuiltinIn(action)
}

func (im *importer) allowsServer(server string) bool {
	return slices.ContainsFunc(im.rules, func(s *draft.Source) bool {
		return s.Effect == rules.Allow && s.Text == "Mcp("+server+":*)"
	})
}
