package setup

import (
	"cmp"
	"fmt"
	pathpkg "path"
	"slices"
	"strconv"
	"strings"

	"permhook/internal/setup/document"
	"permhook/internal/system"
)

// file returns a host's JSON or TOML file. One that is missing is empty, and one that is bad is also reported.
func (in *inspection) file(path string) document.Node {
	if root, seen := in.files[path]; seen {
		return root
	}
	parse := document.ParseJSON
	if pathpkg.Ext(path) == ".toml" {
		parse = document.ParseTOML
	}
	content, readErr := read(path)
	root, err := parse(content.Text)
	if err := cmp.Or(readErr, err); err != nil {
		in.add(Fault, "fix the file", "%s cannot be read: %v", in.native(path), err)
		root = document.Node{}
	}
	in.files[path] = root
	return root
}

func (in *inspection) unreadable(path string) bool {
	root, seen := in.files[path]
	return seen && !root.Exists()
}

// setting returns a value from the last of some files that has it, and that file.
func (in *inspection) setting(paths []string, keys ...string) (value document.Node, path string) {
	for _, candidate := range paths {
		if found := in.file(candidate).Get(keys...); found.Exists() {
			value, path = found, candidate
		}
	}
	return value, path
}

// jsonFilesIn returns the files in a directory that end in .json, in order.
func jsonFilesIn(dir string) []string {
	var paths []string
	entries, _ := system.ReadDir(dir)
	for _, entry := range entries {
		if pathpkg.Ext(entry.Name()) == ".json" {
			paths = append(paths, dir+"/"+entry.Name())
		}
	}
	return paths
}

// findHooks collects the entries that start permhook in some files of one scope.
func (in *inspection) findHooks(format *hookFormat, scope Scope, paths ...string) {
	file := hookFile{format, in.program(in.host.Name, scope)}
	for _, path := range paths {
		if !in.hasHookIn(path) {
			in.findHooksIn(file, scope, path)
		}
	}
}

func (in *inspection) findHooksIn(file hookFile, scope Scope, path string) {
	for _, event := range append([]string{file.event}, file.otherEvents...) {
		for _, entry := range file.entries(in.file(path), event) {
			h := &registered{scope: scope, path: path, command: entry.command, entry: entry}
			in.hooks = append(in.hooks, h)
			in.checkEntry(h, file.hookFormat)
			if event == file.event {
				in.checkFields(h, file.hookFormat)
				in.checkCompanions(h, file)
			}
		}
	}
}

// checkEntry looks for what keeps an entry from stopping calls.
func (in *inspection) checkEntry(h *registered, format *hookFormat) {
	reinstall := in.run("install", h.scope)
	if pathpkg.Ext(h.path) == ".json" {
		content, _ := read(h.path)
		if problem := format.ignored(content.Text); problem != "" {
			h.switchOff(in.native(h.path)+": "+problem, "make the file plain JSON")
		}
	}
	if !h.entry.seesEveryTool() {
		h.switchOff(fmt.Sprintf("the matcher %q hides the other tools from the hook", h.entry.matcher.Text()), reinstall)
	}
	if h.entry.node.Get("async").Is(true) {
		h.switchOff(`the host does not wait for a hook that is "async"`, reinstall)
	}
	if !strings.ContainsAny(h.command.words[0], `/\`) {
		in.add(Note, reinstall, "%s finds permhook by PATH, which a repository can change", in.native(h.path))
	}
}

// checkFields compares an entry with the one that install writes.
func (in *inspection) checkFields(h *registered, format *hookFormat) {
	reinstall := in.run("install", h.scope)
	in.checkWaiting(h, format)
	in.checkEnding(h, format)
	for _, field := range format.fields {
		have, want := h.entry.node.Get(field.key), strings.Trim(field.value, `"`)
		switch field.key {
		case "onFailure", "failClosed":
			if have.Text() != want {
				const text = "without %q: %s in %s, a call runs if the hook fails"
				in.add(Note, reinstall, text, field.key, field.value, in.native(h.path))
			}
		case "timeout", "timeoutSec":
			if isTooShort(have, want) {
				h.switchOff(fmt.Sprintf("%q is %s, which is under a second", field.key, have.Text()), reinstall)
			}
		}
	}
}

// checkEnding looks for the end of a line that makes a failure of the hook block the call.
func (in *inspection) checkEnding(h *registered, format *hookFormat) {
	ending := denyOnFailure
	if h.command.isPowerShell {
		ending = powerShellEnding
	}
	if (format.failsOpen || h.command.isPowerShell) && !strings.Contains(h.command.text, ending) {
		const text = "without `%s` after the command in %s, a call runs if the hook fails"
		in.add(Note, in.run("install", h.scope), text, ending, in.native(h.path))
	}
}

// isTooShort reports whether a time limit is under a second, given ten seconds in the host's unit.
func isTooShort(limit document.Node, tenSeconds string) bool {
	usual, _ := strconv.ParseFloat(tenSeconds, 64)
	given, err := strconv.ParseFloat(limit.Text(), 64)
	return err == nil && given < usual/10
}

// checkCompanions looks for the further events that install registers, which an older release did not.
func (in *inspection) checkCompanions(h *registered, file hookFile) {
	isAlike := func(e *entry) bool {
		return e.seesEveryTool() && slices.Equal(ruleFlags(e.command.words), ruleFlags(h.command.words))
	}
	for _, c := range file.companions {
		entries := file.entries(in.file(h.path), c.event)
		switch i := slices.IndexFunc(entries, isAlike); {
		case i < 0:
			const format = "the registration in %s is out of date: without %s, %s"
			in.add(Note, in.run("install", h.scope), format, in.native(h.path), c.event, c.without)
		case c.isAfterCall():
			h.after = &registered{scope: h.scope, path: h.path, command: entries[i].command, entry: entries[i]}
			in.checkEntry(h.after, file.hookFormat)
		}
	}
}

// writableByOthers returns the first of a file and the directories above it, short of top, that others may write to.
func writableByOthers(path, top string) string {
	for ; path != top && path != "/"; path = pathpkg.Dir(path) {
		if othersMayWrite(path) {
			return path
		}
	}
	return ""
}

// holds reports whether a directory, as a host's file names it, is the real path inner or lies above it.
func holds(dir, inner string) bool {
	dir = system.Inner(dir)
	resolved, err := system.EvalSymlinks(dir)
	return pathpkg.IsAbs(dir) && err == nil && strings.HasPrefix(inner+"/", strings.TrimSuffix(resolved, "/")+"/")
}
