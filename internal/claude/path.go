package claude

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/bmatcuk/doublestar/v4"

	"permhook/rules"
)

// A place is a gitignore pattern, taken apart.
type place struct {
	// anchor is a glob for the directory that it starts from: "" for the file system's root, "." for the project.
	anchor string
	// body is a glob below the anchor. It is empty for the anchor itself.
	body string
	// floats is set if the body may match at any depth, and tree if it stands for a directory's contents.
	floats, tree bool
	// relative is set if it was written with no anchor, or with "./".
	relative bool
}

// parsePlace reads a pattern. Where Claude Code reads it more widely for a restriction, wide says which is meant.
func parsePlace(pattern string, f *file, wide bool) *place {
	p := new(place)
	switch {
	case strings.HasPrefix(pattern, "//"):
	case pattern == "~" || strings.HasPrefix(pattern, "~/"):
		p.anchor, pattern = "~", pattern[1:]
	case strings.HasPrefix(pattern, "/"):
		p.anchor = f.anchor
	default:
		p.anchor, p.relative = ".", true
	}
	segments := slices.DeleteFunc(strings.Split(pattern, "/"), func(s string) bool { return s == "" || s == "." })
	p.tree = len(segments) == 0 || strings.HasSuffix(pattern, "/")
	for len(segments) > 0 && segments[len(segments)-1] == "**" {
		segments, p.tree = segments[:len(segments)-1], true
	}
	p.body = asGlob(strings.Join(segments, "/"))
	p.floats = p.relative && len(segments) == 1 && (wide || !p.tree && !strings.HasPrefix(pattern, "./"))
	return p
}

// self is a glob for what the pattern names, without what is below it.
func (p *place) self() string {
	switch {
	case p.body == "":
		return p.anchor
	case p.floats:
		return p.anchor + "/**/" + p.body
	}
	return p.anchor + "/" + p.body
}

// glob is the pattern as someone would write it for permhook.
func (p *place) glob() string {
	if p.tree {
		return p.self() + "/**"
	}
	return p.self()
}

// anyCase returns p with each letter in both cases, since Claude Code ignores case on every system.
func (p *place) anyCase() *place {
	var body strings.Builder
	inClass, escaped := false, false
	for _, c := range p.body {
		lower, upper := unicode.ToLower(c), unicode.ToUpper(c)
		if lower != upper && !inClass && !escaped {
			body.WriteString("[" + string(lower) + string(upper) + "]")
		} else {
			body.WriteRune(c)
		}
		inClass = inClass && (c != ']' || escaped) || c == '[' && !escaped
		escaped = c == '\\' && !escaped
	}
	folded := *p
	folded.body = body.String()
	return &folded
}

// wideGlobs match all that the pattern does as a restriction: in any case, and with what is below a directory.
// The plain form comes last, so that it is the one that a reason shows.
func (p *place) wideGlobs() []string {
	globs := []string{p.anyCase().self() + "/**"}
	if !p.tree && strings.HasSuffix(p.body, "*") { // doublestar does not match "a" with "a*/**"
		globs = append(globs, p.anyCase().self())
	}
	return slices.Compact(append(globs, p.glob()))
}

// narrowGlobs match no more than the pattern does as an allow.
func (p *place) narrowGlobs() []string {
	if name := path.Base(p.body); p.tree || strings.ContainsAny(name, "*?[") || strings.Contains(name[1:], ".") {
		return []string{p.glob()}
	}
	dir := *p // a plain name with no extension may be a directory's
	dir.floats, dir.tree = false, true
	if p.floats {
		return []string{dir.glob(), p.glob()}
	}
	return []string{dir.glob()}
}

// path converts Read(pattern) and Edit(pattern).
func (im *importer) path(r *rule) {
	pattern, negated := strings.CutPrefix(strings.TrimSpace(r.specifier), "!")
	p := parsePlace(pattern, r.file, r.effect != rules.Allow || negated)
	switch {
	case slices.Contains(strings.Split(pattern, "/"), "..") || strings.HasPrefix(pattern, "$"):
		im.note(r, Dead, `Claude Code follows neither ".." nor a variable in a pattern`, "start the path with // or ~/")
		return
	case pattern == "":
		im.note(r, Dead, "it names no path", "remove it")
		return
	case negated:
		im.exception(r, p, pattern)
		return
	case strings.HasPrefix(pattern, "/") && !strings.HasPrefix(pattern, "//"):
		im.noteSlash(r, p, pattern)
	}
	for _, action := range r.pathActions() {
		switch {
		case r.effect != rules.Allow:
			im.restrict(r, action, p)
		case p.anchor == ".":
			im.addGlobs(r, action, p.narrowGlobs()...)
		default:
			glob := p.narrowGlobs()[0]
			if glob != p.glob() { // it may be a file after all
				im.addGlobs(r, "external_directory", directoryOf(p.glob()))
			}
			im.addGlobs(r, "external_directory", directoryOf(glob))
			im.addGlobs(r, action, glob)
		}
	}
}

// pathActions lists what a path rule governs. A file that may not be read may not be edited either.
func (r *rule) pathActions() []string {
	if r.tool == "Read" && r.effect == rules.Deny {
		return []string{"read", "edit"}
	}
	return []string{rules.Action(r.tool)}
}

// noteSlash warns where one leading slash is unlikely to mean what its writer thought, or what it means is a guess.
func (im *importer) noteSlash(r *rule, p *place, pattern string) {
	first, _, _ := strings.Cut(p.body, "/")
	if slices.Contains([]string{"Users", "home", "root", "etc", "tmp", "private", "var", "usr", "opt", "mnt"}, first) {
		im.note(r, Changed, "one leading slash is not the file system's root, so this is "+p.glob(), "for an absolute path, write "+r.tool+"(/"+pattern+")")
	} else if r.file.loose {
		im.note(r, Changed, "its leading slash is taken as this file's directory, as under --settings", "if the file is a project's, import it from its .claude directory")
	}
}

// directoryOf returns a glob for the directories of what a glob matches, as "external_directory" names them.
func directoryOf(glob string) string {
	if strings.HasSuffix(glob, "/**") {
		return glob
	}
	return glob[:strings.LastIndexByte(glob, '/')] + "/*"
}

// workDir converts an entry of additionalDirectories, which is a plain path.
func (im *importer) workDir(r *rule) {
	if strings.TrimSpace(r.text) == "" {
		im.note(r, Dead, "it names no directory", "remove it")
		return
	}
	dir := path.Clean(r.text)
	if first, _, _ := strings.Cut(dir, "/"); !slices.Contains([]string{"", "~", ".", ".."}, first) {
		dir = "./" + dir
	}
	glob := escape(strings.TrimSuffix(dir, "/")) + "/**"
	im.workDirs = append(im.workDirs, glob)
	im.addGlobs(r, "external_directory", glob)
	im.addGlobs(r, "read", glob)
}

// fenceOutside keeps an allowed command from doing more in an outside directory than the rule that opened it says.
// Without it, Read(~/notes/**) and Bash(rm *) together would allow removing the notes.
func (im *importer) fenceOutside() {
	if !im.allows("shell") || im.allows("shell", "*") {
		return
	}
	for _, action := range []string{"read", "edit"} {
		var fenced []string
		for _, e := range im.entries {
			if e.action != "external_directory" || e.effect != rules.Allow {
				continue
			}
			glob := e.patterns[0]
			if !slices.Contains(im.workDirs, glob) && !im.allows(action, "*", glob) && (action == "edit" || !im.allows("edit", glob)) {
				fenced = append(fenced, glob)
			}
		}
		if len(fenced) == 0 {
			continue
		}
		fence := im.bound(fences, rules.Ask, action, fenced...)
		fence.glob, fence.reason = true, "the rule that opens this directory does not cover this"
		// The project may lie within a fence. A pass on its hidden files would let an allowed command write .git/hooks.
		free := []string{"."}
		if deep := strings.Contains(strings.Join(fenced, " "), "**"); deep && action == "read" {
			free = []string{"./**"}
		} else if deep {
			free = []string{"./[!.]*", "./[!.]*/**"}
		}
		im.bound(fences, rules.Pass, action, append(free, im.workDirs...)...).glob = true
	}
}

// asGlob turns a gitignore pattern into a doublestar one, in which braces are special and "[" must be closed.
func asGlob(pattern string) string {
	glob := strings.NewReplacer(`\\`, `\\`, `\{`, `\{`, `\}`, `\}`, "{", `\{`, "}", `\}`).Replace(pattern)
	if !doublestar.ValidatePattern(glob) {
		return strings.ReplaceAll(escape(pattern), `\*`, "*")
	}
	return glob
}

// escape returns a glob that matches only text.
func escape(text string) string {
	return strings.NewReplacer(`\`, `\\`, "*", `\*`, "?", `\?`, "[", `\[`, "]", `\]`, "{", `\{`, "}", `\}`).Replace(text)
}
