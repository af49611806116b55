package lint

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"permhook/internal/config"
	"permhook/internal/names"
	"permhook/internal/pattern"
	"permhook/internal/pattern/cover"
	"permhook/internal/system"
	"permhook/rules"
)

// missesContents reports an ask or a deny that names a directory or a site, and so matches nothing in it, unless
// another rule of the list restricts that.
func (l *ruleList) missesContents(i int, where folders) (Finding, bool) {
	r := &l.rules[i]
	why := whyOnlyTop(r, where)
	if why == "" || l.restrictsContents(r) {
		return Finding{}, false
	}
	fix := write(withContents(r))
	if r.Action == rules.ExternalDirectory {
		fix += `, or for a file use the actions "read" and "edit"`
	}
	return flaw{why, fix}.findingAt(r), true
}

func whyOnlyTop(r *rules.Rule, where folders) string {
	switch p := pattern.Of(r); {
	case !r.Effect.Restricts() || p.ReachesInside() || r.Risks() != nil:
		return ""
	case r.Action == rules.WebFetch && !p.AnyPath() && pattern.ParseURL(p).Rest == "":
		return "it matches only the site's front page"
	case r.Action == rules.ExternalDirectory:
		return "it matches only a directory of that name, and none below it"
	case cover.IsPathAction(r.Action) && where.namesDirectory(r):
		return "it matches the directory, and nothing in it"
	}
	return ""
}

func withContents(r *rules.Rule) string {
	if r.Glob {
		return r.Resource + "/**"
	}
	return r.Resource + "/*"
}

// restrictsContents reports whether the list has a narrow rule, as strict as r, for what is in r's directory.
func (l *ruleList) restrictsContents(r *rules.Rule) bool {
	contents := *r
	contents.Resource = withContents(r)
	wanted := cover.ScopeOf(&contents)
	for i := range l.rules {
		other, scope := &l.rules[i], l.scopes[i]
		if other.Effect > r.Effect || pattern.Of(other).Bare() {
			continue
		}
		if other.Limits != nil && other.Limits == r.Limits { // they are one entry
			scope = cover.ScopeOf(unconditional(other))
		}
		if scope.Covers(wanted) {
			return true
		}
	}
	return false
}

// folders says where the project and the home are. With the zero value, the disk is not looked at.
type folders struct{ root, home string }

// namesDirectory reports whether a rule's pattern, or one of its alternatives, is the name of a directory.
func (f folders) namesDirectory(r *rules.Rule) bool {
	here := (&pattern.Project{Root: f.root}).Here(r)
	for _, alternative := range pattern.Of(r).Alternatives() {
		parsed := pattern.ParsePath(alternative)
		name := path.Base(parsed.Rest.Text)
		if isSecretFileName(name) { // it is meant for files, though a Python environment may be called .env
			continue
		}
		if name == "." || isWellKnownDirectory(name) || f.hasDirectory(parsed, here) {
			return true
		}
	}
	return false
}

// hasDirectory looks on the disk. For a pattern such as "**/secrets", it looks at the top of the project.
func (f folders) hasDirectory(p pattern.Path, here string) bool {
	if f.root == "" {
		return false
	}
	name := path.Join(p.Base(here, f.home), p.Rest.Text)
	if p.Anchor == pattern.Floating {
		name = path.Join(f.root, strings.TrimLeft(p.Rest.Text, "*"))
	}
	info, err := system.Stat(name)
	return err == nil && info.IsDir()
}

// leadingSlashFlaw finds a path such as "/src/*", written as in .gitignore: its first element is in the project, and
// not at the top of the disk.
func (f folders) leadingSlashFlaw(r *rules.Rule) flaw {
	rest, isAbsolute := strings.CutPrefix(r.Resource, "/")
	first, _, _ := strings.Cut(rest, "/")
	if !isAbsolute || !cover.IsPathAction(r.Action) || f.root == "" {
		return flaw{}
	}
	_, atTop := system.Lstat("/" + first)
	_, inProject := system.Lstat(path.Join(f.root, first))
	if atTop == nil || inProject != nil {
		return flaw{}
	}
	return flaw{`a leading "/" means the file system's root, not the project's`, write(rest)}
}

// isWellKnownDirectory holds for names such as node_modules, .git and .ssh.
func isWellKnownDirectory(name string) bool {
	isHidden := strings.HasPrefix(name, ".")
	return names.IsInstalledPackages(name) || isHidden && slices.ContainsFunc(
		slices.Concat(protectedFiles(config.SecretByName), protectedFiles(config.RunsLater)),
		func(kind config.FileKind) bool { return hasPathThrough(kind, name) },
	)
}

func hasPathThrough(kind config.FileKind, dir string) bool {
	return slices.ContainsFunc(kind.Paths, func(text string) bool { return strings.Contains(text, "/"+dir+"/") })
}

func isSecretFileName(name string) bool {
	return slices.ContainsFunc(protectedFiles(config.SecretByName), func(kind config.FileKind) bool {
		return slices.ContainsFunc(kind.Names, func(wildcard string) bool { return rules.Match(wildcard, name) })
	})
}

// protectedFiles returns the kinds of file that a preset's resource, such as [config.RunsLater], stands for.
func protectedFiles(resource string) []config.FileKind {
	return config.FileKindsOf(&rules.Rule{Resource: resource, Origin: &rules.Origin{Kind: rules.Preset}})
}

func write(text string) string { return fmt.Sprintf("write %q", text) }
