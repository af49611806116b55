package claude

import (
	"strings"
	"unicode"

	"permhook/rules"
)

// named converts a rule on a subagent or a skill by its id.
func (im *importer) named(r *rule, action, id string) {
	if id == "" || r.effect == rules.Allow && strings.ContainsAny(id, "*?") {
		im.note(r, Skipped, "Claude Code matches a whole name here", "name each one")
		return
	}
	im.add(r, action, id)
}

// skill converts Skill(name), Skill(name *) and Skill(prefix:*). permhook sees a skill's name, not its arguments.
func (im *importer) skill(r *rule) {
	name, arguments, _ := strings.Cut(strings.TrimPrefix(strings.TrimSpace(r.specifier), "/"), " ")
	prefix, isPrefix := strings.CutSuffix(name, ":*")
	switch {
	case arguments != "" && arguments != "*" && r.effect == rules.Allow:
		im.note(r, Skipped, "permhook does not see a skill's arguments", "write Skill("+name+" *) to allow any")
	case arguments != "" && arguments != "*":
		im.note(r, Changed, "it now holds whatever the arguments are", "if that is too much, "+keepInClaude+" instead")
		im.named(r, "skill", name)
	case isPrefix && r.effect != rules.Allow:
		im.add(r, "skill", prefix+"*")
	case isPrefix && prefix != "" && !strings.ContainsAny(prefix, "*?"):
		im.add(r, "skill", prefix, name)
	default:
		im.named(r, "skill", name)
	}
}

// domain converts WebFetch(domain:HOST), which holds for any port and path.
func (im *importer) domain(r *rule) {
	host, ok := strings.CutPrefix(r.specifier, "domain:")
	host = strings.TrimSuffix(strings.ToLower(strings.TrimSpace(host)), ".")
	odd := func(c rune) bool {
		return !unicode.IsLetter(c) && !unicode.IsDigit(c) && !strings.ContainsRune(".-_*", c)
	}
	isIPv6 := strings.HasPrefix(host, "[") && strings.HasSuffix(host, "]") && strings.Trim(host, "[]:0123456789abcdef") == ""
	switch {
	case !ok || host == "" || strings.ContainsFunc(host, odd) && !isIPv6:
		im.note(r, Dead, "Claude Code matches only a host's name, after domain:", "write WebFetch(domain:"+hostIn(host)+")")
		return
	case host == "*":
		im.add(r, "webfetch", "*")
		return
	case !strings.Contains(strings.TrimPrefix(host, "*."), "*"):
	case r.effect == rules.Allow:
		im.note(r, Skipped, "permhook's * would also match dots, and so other domains", "name each host")
		return
	default:
		im.note(r, Changed, "its * now also matches dots", "if that is too much, name each host")
	}
	if r.effect == rules.Allow {
		im.add(r, "webfetch", "http://"+host+":*/*", "https://"+host+":*/*")
	} else {
		im.add(r, "webfetch", "https://"+host+"/*") // a restriction also sees HTTP and other ports
	}
}

// hostIn picks the host out of a URL, for a fix.
func hostIn(url string) string {
	if _, rest, found := strings.Cut(url, "://"); found {
		url = rest
	}
	if parts := strings.FieldsFunc(url, func(c rune) bool { return strings.ContainsRune("/:? ", c) }); len(parts) > 0 {
		return parts[0]
	}
	return "HOST"
}
