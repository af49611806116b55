package places

import (
	pathpkg "path"
	"slices"
	"strings"

	"permhook/hook"
)

// projectConfigs are the files of a project that hold permhook's rules.
var projectConfigs = [...]string{".permhook.jsonc", ".permhook.json", ".permhook.local.jsonc", ".permhook.local.json"}

// projectNames lists what holds rules, or bears on hooks, in whichever directory it is.
func projectNames() []string {
	names := append(make([]string, 0, 32), projectConfigs[:]...)
	for _, host := range hook.Hosts() {
		names = append(names, host.Layout().ProjectFiles...)
	}
	return names
}

// Guarded returns the absolute paths of everything whose change or removal could loosen permhook: its config and
// state, the files through which hosts register hooks, switch them off or set their environment, and the project's own
// such files in each of projectDirs. A place that a variable moves is listed both where it is and where it was.
// A directory stands for all that is in it. The paths need not exist, and the disk is not read.
//
// What is guarded by its name, at any depth, is for [Machine.GuardedByName].
func (m Machine) Guarded(projectDirs ...string) []string {
	byDefault := m.WithoutVariables()
	paths := append(make([]string, 0, 96), m.ManagedDir())
	paths = append(paths, slices.Compact([]string{m.ConfigDir(), byDefault.ConfigDir()})...)
	paths = append(paths, slices.Compact([]string{m.StateDir(), byDefault.StateDir()})...)
	for _, host := range hook.Hosts() {
		paths = m.appendHostFiles(paths, host)
	}
	names := projectNames()
	for _, dir := range projectDirs {
		paths = appendIn(paths, pathpkg.Clean(dir), names)
	}
	return paths
}

// appendHostFiles appends the user's and the administrator's files for a host.
func (m Machine) appendHostFiles(paths []string, host hook.Host) []string {
	layout := host.Layout()
	for _, dir := range slices.Compact(layout.UserDirs(m.Home, m.Getenv)) {
		paths = appendIn(paths, dir, layout.UserFiles)
	}
	paths = appendIn(paths, m.Home, layout.HomeFiles)
	for _, variable := range layout.FileVariables {
		if file := m.named(variable, ""); file != "" {
			paths = append(paths, file)
		}
	}
	if layout.LinuxDir == "" {
		return paths
	}
	return append(paths, m.HostManagedDir(host))
}

// appendIn appends the path of each name in the clean directory dir. A name with a wildcard has no one path.
func appendIn(paths []string, dir string, names []string) []string {
	dir = strings.TrimSuffix(dir, "/")
	for _, name := range names {
		if !strings.Contains(name, "*") {
			paths = append(paths, dir+"/"+name)
		}
	}
	return paths
}

// GuardedByName reports whether an absolute, clean path is guarded for a call from a host, though [Machine.Guarded]
// may not list it: [GuardedName] holds, or it is a file such as Codex's NAME.config.toml, or it is the env file that
// this host loads. The host may be empty.
func (m Machine) GuardedByName(path string, caller hook.Host) bool {
	return GuardedName(path) || strings.EqualFold(pathpkg.Base(path), caller.Layout().EnvFile) || m.IsHostsUserFile(path)
}

// IsHostsUserFile reports whether an absolute, clean path is one of the user's settings files for some host.
func (m Machine) IsHostsUserFile(path string) bool {
	dir, name := pathpkg.Dir(path), pathpkg.Base(path)
	isName := func(pattern string) bool { return nameMatches(pattern, name) }
	isDir := func(userDir string) bool { return strings.EqualFold(userDir, dir) }
	return slices.ContainsFunc(hook.Hosts(), func(host hook.Host) bool {
		layout := host.Layout()
		return slices.ContainsFunc(layout.UserFiles, isName) &&
			slices.ContainsFunc(layout.UserDirs(m.Home, m.Getenv), isDir)
	})
}

// GuardedName reports whether an absolute, clean path is, or is inside, one of the project files that
// [Machine.Guarded] lists, in any directory at all. Case is ignored.
// GuardedName("/a/b/.github/hooks/x.json") is true, and GuardedName("/a/b/.github") is false.
func GuardedName(path string) bool { return HolderOf(path) != "" }

// HolderOf returns the directory in which a host has to start in order to load a path for which [GuardedName] holds,
// and "" for any other path. HolderOf("/a/b/.github/hooks/x.json") is "/a/b". Of several, it returns the outermost.
func HolderOf(path string) string {
	names := projectNames()
	for rest, more := path, true; more; _, rest, more = strings.Cut(rest, "/") {
		if slices.ContainsFunc(names, func(name string) bool { return startsWith(rest, name) }) {
			return pathpkg.Clean(path[:len(path)-len(rest)])
		}
	}
	return ""
}

// GuardedIn returns the guarded paths that a directory holds by its own name, at any depth in a project:
// "/a/.claude" gives "/a/.claude/settings.json" and "/a/.claude/settings.local.json". They need not exist.
// For most directories it returns none.
func GuardedIn(dir string) []string {
	var below []string
	for _, name := range projectNames() {
		for holder := pathpkg.Dir(name); holder != "."; holder = pathpkg.Dir(holder) {
			if nameMatches("*/"+holder, dir) {
				below = append(below, name[len(holder)+1:])
			}
		}
	}
	return appendIn(nil, dir, below)
}

// startsWith reports whether the first segments of path are those of name.
func startsWith(path, name string) bool {
	for pattern := range strings.SplitSeq(name, "/") {
		var first string
		first, path, _ = strings.Cut(path, "/")
		if !nameMatches(pattern, first) {
			return false
		}
	}
	return true
}

// nameMatches compares a name, in any case, with a pattern that may start with "*".
func nameMatches(pattern, name string) bool {
	suffix, anyStart := strings.CutPrefix(pattern, "*")
	if !anyStart {
		return strings.EqualFold(pattern, name)
	}
	for start := range name {
		if strings.EqualFold(suffix, name[start:]) {
			return true
		}
	}
	return false
}

// A GuardFilter quickly rules out most of the paths that [Machine.GuardedByName] does not cover. Nearly all that it
// covers is hidden. The filter holds the few names that are not, in lower case.
type GuardFilter []string

// NewGuardFilter collects the names from the hosts' layouts.
func NewGuardFilter() GuardFilter {
	var visible GuardFilter
	for _, host := range hook.Hosts() {
		layout := host.Layout()
		for _, name := range append([]string{pathpkg.Base(layout.UserDir), layout.EnvFile}, layout.ProjectFiles...) {
			if name != "" && !visible.MayMatch(name) {
				visible = append(visible, strings.ToLower(strings.TrimPrefix(name, "*")))
			}
		}
	}
	return visible
}

// MayMatch reports whether an absolute or relative path has an element that may be guarded by its name.
func (f GuardFilter) MayMatch(path string) bool {
	if strings.HasPrefix(path, ".") || strings.Contains(path, "/.") {
		return true
	}
	path = strings.ToLower(path)
	return slices.ContainsFunc(f, func(name string) bool { return strings.Contains(path, name) })
}
