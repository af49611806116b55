package lint

import (
	"slices"
	"strings"

	"permhook/pathnorm"
	"permhook/rules"
)

// A pattern is a rule's resource.
type pattern struct {
	text string
	glob bool
}

func patternOf(r *rules.Rule) pattern { return pattern{r.Resource, r.Glob} }

// bare reports whether p matches everything.
func (p pattern) bare() bool {
	return p.text == "**" || !p.glob && p.text != "" && strings.Trim(p.text, "*") == ""
}

// ends returns the literal text that every match starts with, and that which it ends with.
func (p pattern) ends() (head, tail string) {
	special := "*?"
	if p.glob {
		special = `*?[]{}\`
	}
	first, last := strings.IndexAny(p.text, special), strings.LastIndexAny(p.text, special)
	if first < 0 {
		return p.text, p.text
	}
	return strings.TrimRight(p.text[:first], " /"), strings.TrimLeft(p.text[last+1:], "/")
}

// compile returns automata that between them accept what p matches.
func (p pattern) compile(isPath bool, s side) []automaton {
	switch {
	case !p.glob && isPath:
		return []automaton{pathWildcard(p.text)}
	case !p.glob:
		return []automaton{wildcard(p.text, true)}
	case p.irregular() && s == outerSide:
		return nil
	case p.irregular():
		head, tail := p.ends()
		return []automaton{wildcard(head+"*"+tail, false)}
	}
	var all []automaton
	for _, one := range expandBraces(p.text) {
		all = append(all, glob(one, s))
	}
	return all
}

// irregular reports whether a glob has stars that meet a brace, a third star or a final slash, or a class that holds
// a brace or a comma. What doublestar makes of those depends on how it got there.
func (p pattern) irregular() bool {
	for _, opened := range strings.Split(p.text, "[")[1:] {
		if class, _, _ := strings.Cut(opened, "]"); strings.ContainsAny(class, "{,}") {
			return true
		}
	}
	holds := func(odd string) bool { return strings.Contains(p.text+"}", odd) }
	return slices.ContainsFunc([]string{"*{", "}*", "{**", ",**", "}{", "***", "*/}", "*/,"}, holds)
}

// coversText reports whether p matches every text that inner does.
func (p pattern) coversText(inner pattern, isPath bool) bool {
	if p == inner {
		return true
	}
	// Most pairs part at their first or last character, which spares them the proof.
	head, tail := p.ends()
	innerHead, innerTail := inner.ends()
	if n := min(len(head), len(innerHead)); head[:n] != innerHead[:n] {
		return false
	}
	if !strings.HasSuffix(tail, innerTail) && !strings.HasSuffix(innerTail, tail) {
		return false
	}
	outers := p.compile(isPath, outerSide)
	for _, one := range inner.compile(isPath, innerSide) {
		if !slices.ContainsFunc(outers, func(outer automaton) bool { return includes(outer, one) }) {
			return false
		}
	}
	return true
}

// An anchor is where a path pattern starts.
type anchor uint8

const (
	unclear  anchor = iota // it climbs, or its start depends on a brace
	floating               // it starts with a star, and sees a relative path in the project and an absolute one outside
	relative
	home
	absolute
)

// anchored splits a path pattern into its anchor and the rest, which starts with a slash unless it floats.
func (p pattern) anchored() (anchor, pattern) {
	at, text := relative, "/"+strings.TrimPrefix(p.text, "./")
	switch expanded := pathnorm.Expand(p.text, ""); {
	case strings.HasPrefix(p.text, "*"):
		at, text = floating, p.text
	case expanded != p.text:
		at, text = home, expanded
	case strings.HasPrefix(p.text, "/"):
		at, text = absolute, p.text
	case p.glob && strings.HasPrefix(p.text, "{"):
		at = unclear
	}
	for _, odd := range []string{"/../", "/./", "//"} {
		if strings.Contains(text+"/", odd) {
			at = unclear
		}
	}
	return at, pattern{text, p.glob}
}

// coversPaths reports whether p matches every path that inner does, wherever the project is. Both are from one file.
func (p pattern) coversPaths(inner pattern) bool {
	at, outer := p.anchored()
	innerAt, rest := inner.anchored()
	switch {
	case p == inner:
		return true
	case at == unclear || innerAt == unclear:
		return false
	case at == innerAt:
		return outer.coversText(rest, true)
	case at != floating || p.glob && !strings.HasPrefix(p.text, "**/"):
		return false
	case innerAt == relative:
		rest.text = strings.TrimPrefix(rest.text, "/")
		return outer.coversText(rest, true)
	}
	// The project may be any directory on the way, and then p sees only what follows it.
	rest.text = rest.text[strings.LastIndexByte(rest.text, '/')+1:]
	if star := strings.LastIndexAny(rest.text, "*?"); star > 0 && !rest.glob {
		rest.text = "*" + rest.text[star+1:]
	}
	return !strings.ContainsAny(rest.text, "}]") && outer.coversText(rest, true)
}

// splitURL cuts a pattern after its host, in which a star matches no slash.
func (p pattern) splitURL() (site, rest pattern, ok bool) {
	scheme, after, found := strings.Cut(p.text, "://")
	host, path, hasPath := strings.Cut(after, "/")
	return pattern{text: scheme + "://" + strings.ToLower(host)}, pattern{text: "/" + path}, found && hasPath && !p.glob
}

// coversURLs reports whether p matches every URL that inner does.
func (p pattern) coversURLs(inner pattern) bool {
	site, path, ok := p.splitURL()
	innerSite, innerPath, innerOK := inner.splitURL()
	return p == inner || ok && innerOK && site.coversText(innerSite, false) && path.coversText(innerPath, false)
}

// covers reports whether later matches every resource that earlier does, as it is written.
func covers(later, earlier *rules.Rule) bool {
	if !(pattern{text: later.Action}).coversText(pattern{text: earlier.Action}, false) {
		return false
	}
	outer, inner := patternOf(later), patternOf(earlier)
	if outer.bare() {
		return true
	}
	return (!governs(earlier, pathActions...) || outer.coversPaths(inner)) &&
		(!governs(earlier, "webfetch") || outer.coversURLs(inner)) &&
		(slices.Contains(pathActions, earlier.Action) || earlier.Action == "webfetch" || outer.coversText(inner, false))
}

var pathActions = []string{"read", "edit", "external_directory"}

// governs reports whether a rule's action matches one of actions.
func governs(r *rules.Rule, actions ...string) bool {
	return slices.ContainsFunc(actions, func(action string) bool { return rules.Match(r.Action, action) })
}
