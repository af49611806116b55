package claude

import (
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"permhook/internal/importer/draft"
	"permhook/internal/system"
	"permhook/internal/winpath"
	"permhook/internal/wordlist"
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
	if p.relative && len(segments) == 1 {
		isPinned := p.tree || strings.HasPrefix(pattern, "./")
		p.floats = wide || !isPinned
	}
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
	folded := *p
	folded.body = draft.AnyCase(p.body)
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
	name := path.Base(p.body)
	hasExtension := strings.Contains(name[1:], ".")
	if p.tree || hasExtension || strings.ContainsAny(name, "*?[") {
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
	if system.IsWindows && winpath.HasDrive(pattern) && !r.isAllow() && !negated {
		pattern = "/" + system.Inner(pattern) // Claude Code's own form is //c/x, but a restriction is read widely
	}
	p := parsePlace(pattern, r.file, !r.isAllow() || negated)
	switch {
	case slices.Contains(strings.Split(pattern, "/"), "..") || strings.HasPrefix(pattern, "$"):
		const message = `Claude Code follows neither ".." nor a variable in a pattern`
		im.Note(r.Source, draft.Dead, message, "start the path with // or ~/")
		return
	case pattern == "":
		im.Note(r.Source, draft.Dead, "it names no path", "remove it")
		return
	case negated:
		im.exception(r, p, pattern)
		return
	case strings.HasPrefix(pattern, "/") && !strings.HasPrefix(pattern, "//"):
		im.noteSlash(r, p, pattern)
	}
	for _, action := range r.pathActions() {
		switch {
		case !r.isAllow():
			im.restrict(r, action, p)
		case p.anchor == ".":
			im.AddGlobs(r.Source, action, p.narrowGlobs()...)
		default:
			im.allowOutside(r, action, p)
		}
	}
}

// allowOutside allows an action on a place that does not start from the project, and opens its directory.
func (im *importer) allowOutside(r *rule, action string, p *place) {
	glob := p.narrowGlobs()[0]
	if glob != p.glob() { // it may be a file after all
		im.AddGlobs(r.Source, rules.ExternalDirectory, draft.DirectoryOf(p.glob()))
	}
	im.AddGlobs(r.Source, rules.ExternalDirectory, draft.DirectoryOf(glob))
	im.AddGlobs(r.Source, action, glob)
}

// pathActions lists what a path rule governs. A file that may not be read may not be edited either.
func (r *rule) pathActions() []string {
	if r.tool == "Read" && r.Effect == rules.Deny {
		return []string{rules.Read, rules.Edit}
	}
	return []string{rules.Action(r.tool)}
}

// noteSlash warns where one leading slash is unlikely to mean what its writer thought, or what it means is a guess.
func (im *importer) noteSlash(r *rule, p *place, pattern string) {
	const systemDirs = "Users home root etc tmp private var usr opt mnt"
	first, _, _ := strings.Cut(p.body, "/")
	switch {
	case wordlist.Among(first, systemDirs):
		im.Note(r.Source, draft.Changed, "one leading slash is not the file system's root, so this is "+p.glob(),
			"for an absolute path, write "+r.tool+"(/"+pattern+")")
	case r.file.elsewhere:
		im.Note(r.Source, draft.Changed, "its leading slash is taken as this file's directory, as under --settings",
			"if the file is a project's, import it from its .claude directory")
	}
}

// workDir converts an entry of additionalDirectories, which is a plain path.
func (im *importer) workDir(s *draft.Source) {
	if strings.TrimSpace(s.Text) == "" {
		im.Note(s, draft.Dead, "it names no directory", "remove it")
		return
	}
	dir := path.Clean(system.Inner(s.Text))
	if first, _, _ := strings.Cut(dir, "/"); !slices.Contains([]string{"", "~", ".", ".."}, first) {
		dir = "./" + dir
	}
	glob := draft.Escape(strings.TrimSuffix(dir, "/")) + "/**"
	im.workDirs = append(im.workDirs, glob)
	im.AddGlobs(s, rules.ExternalDirectory, glob)
	im.AddGlobs(s, rules.Read, glob)
}

// asGlob turns a gitignore pattern into a doublestar one, in which braces are special and "[" must be closed.
func asGlob(pattern string) string {
	glob := strings.NewReplacer(`\\`, `\\`, `\{`, `\{`, `\}`, `\}`, "{", `\{`, "}", `\}`).Replace(pattern)
	if !doublestar.ValidatePattern(glob) {
		return strings.ReplaceAll(draft.Escape(pattern), `\*`, "*")
	}
	return glob
}
