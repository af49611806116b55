package draft

import (
	"strings"
	"unicode"

	"permhook/internal/pattern"
	"permhook/rules"
)

// EveryMCPTool is the action that takes in the tools of every MCP server, and a few things more.
const EveryMCPTool = "*_*"

// ActionName spells a name, which may hold stars, as hosts spell it in an action.
func ActionName(name string) string {
	return pattern.ServerName(strings.Map(func(c rune) rune {
		if c == '*' || c < unicode.MaxASCII && IsAlphanumeric(c) {
			return c
		}
		return '_'
	}, strings.ReplaceAll(name, "*__", "*_")))
}

// IsAlphanumeric reports whether c is a letter or a digit.
func IsAlphanumeric(c rune) bool { return unicode.IsLetter(c) || unicode.IsDigit(c) }

// BuiltinIn returns an action of permhook's own that an action for MCP tools would also match, or "".
func BuiltinIn(action string) string {
	for _, builtin := range []string{rules.ExternalDirectory, "doom_loop", "apply_patch"} {
		if rules.Match(action, builtin) {
			return builtin
		}
	}
	return ""
}

// RestrictEveryServer adds an ask or a deny of every MCP tool.
func (d *Draft) RestrictEveryServer(s *Source) {
	if s.Effect == rules.Deny {
		d.Add(s, rules.MCPUse, "*").Policy = true
		return
	}
	d.NoteEveryServer(s)
	d.Add(s, EveryMCPTool, "*")
}

// NoteEveryServer warns of what else [EveryMCPTool] restricts.
func (d *Draft) NoteEveryServer(s *Source) {
	verb := "asks for"
	if s.Effect == rules.Deny {
		verb = "denies"
	}
	message := `"*_*" also ` + verb + " every path outside the project"
	d.Note(s, Changed, message, "if that is too broad, name each server")
}

// HostName returns a pattern for hosts in lower case, and whether it has the form of one.
func HostName(text string) (host string, ok bool) {
	host = strings.TrimSuffix(strings.ToLower(strings.TrimSpace(text)), ".")
	if strings.HasPrefix(host, "[") && strings.HasSuffix(host, "]") {
		return host, strings.Trim(host, "[]:0123456789abcdef") == ""
	}
	isOdd := func(c rune) bool { return !IsAlphanumeric(c) && !strings.ContainsRune(".-_*", c) }
	return host, host != "" && !strings.ContainsFunc(host, isOdd)
}

// HostIn picks the host out of a URL. If there is none it gives "HOST", for a fix to show.
func HostIn(url string) string {
	if _, rest, found := strings.Cut(url, "://"); found {
		url = rest
	}
	parts := strings.FieldsFunc(url, func(c rune) bool { return strings.ContainsRune("/:? ", c) })
	if len(parts) == 0 {
		return "HOST"
	}
	return parts[0]
}

// AddHost adds a rule on fetching from a [HostName], on any port and path. Only a leading "*." stands for more than
// one label.
func (d *Draft) AddHost(s *Source, host string) {
	hasInnerStar := strings.Contains(strings.TrimPrefix(host, "*."), "*")
	switch {
	case host == "*":
		d.Add(s, rules.WebFetch, "*")
	case s.Effect.Restricts():
		if hasInnerStar {
			d.Note(s, Changed, "its * now also matches dots", "if that is too broad, name each host")
		}
		d.Add(s, rules.WebFetch, "https://"+host+"/*") // a restriction also sees HTTP and other ports
	case hasInnerStar:
		d.Note(s, Skipped, "permhook's * would also match dots, and so other domains", "name each host")
	default:
		d.Add(s, rules.WebFetch, "http://"+host+":*/*", "https://"+host+":*/*")
	}
}

// ReachesInto reports whether an action for one server's tools also matches those of another with a longer name,
// as "github_*" does for the server github-enterprise.
func ReachesInto(action, server, other string) bool {
	other = ActionName(other)
	return strings.HasPrefix(other, ActionName(server)+"_") && rules.Match(action, other+"_")
}
