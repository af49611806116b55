package claude

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"permhook/internal/config"
	"permhook/internal/places"
	"permhook/pathnorm"
	"permhook/rules"
)

// Usual returns the settings files that exist of those that Claude Code reads for the project at root when it is
// started in dir: the user's, the project's and the administrator's.
func Usual(m places.Machine, root, dir string) []string {
	paths := []string{m.ClaudeDir() + "/settings.json"}
	for _, name := range []string{"settings.json", "settings.local.json"} {
		paths = append(paths, filepath.Join(root, ".claude", name), filepath.Join(dir, ".claude", name))
	}
	paths = append(paths, m.ClaudeManagedDir()+"/managed-settings.json")
	dropIns, _ := filepath.Glob(m.ClaudeManagedDir() + "/managed-settings.d/*.json")
	var found []string
	for _, path := range append(paths, dropIns...) {
		if _, err := os.Lstat(path); err == nil && !slices.ContainsFunc(found, func(other string) bool { return sameFile(path, other) }) {
			found = append(found, path)
		}
	}
	return found
}

func sameFile(a, b string) bool {
	first, errFirst := os.Stat(a)
	second, errSecond := os.Stat(b)
	return errFirst == nil && errSecond == nil && os.SameFile(first, second)
}

// A file is one settings file.
type file struct {
	path string
	// anchor is a glob for the directory that a pattern with one leading slash starts from.
	anchor string
	// loose is set for a file in none of Claude Code's own places, as one given to --settings is.
	loose   bool
	managed bool
}

func newFile(m places.Machine, path string) *file {
	f := &file{path: path, anchor: "."}
	abs, _ := filepath.Abs(path)
	dir, name := filepath.Dir(abs), filepath.Base(abs)
	switch {
	case sameFile(abs, m.ClaudeDir()+"/settings.json"):
		f.anchor = globFor(m.ClaudeDir(), m.Home)
	case name == "managed-settings.json" || filepath.Base(dir) == "managed-settings.d":
		f.managed = true
	case filepath.Base(dir) != ".claude":
		f.anchor, f.loose = globFor(dir, m.Home), true
	}
	return f
}

// globFor returns a glob for just one absolute directory, with no final slash.
func globFor(dir, home string) string {
	if rel, inHome := pathnorm.Within(home, dir); inHome {
		dir = filepath.Join("~", rel)
	}
	return escape(strings.TrimSuffix(dir, "/"))
}

// A reader reads one file into an importer.
type reader struct {
	*importer
	file     *file
	document *config.Document
}

func (im *importer) read(machine places.Machine, path string) error {
	document, err := config.ReadDocument(path)
	if err != nil {
		return err
	}
	r := &reader{im, newFile(machine, path), document}
	if top := &document.Top; top.Exists() && !top.IsObject() {
		return r.fault(top, "the settings are not a JSON object", "name one of Claude Code's settings files")
	}
	for _, m := range members(document.Top) {
		key, value := &m.key, &m.value
		switch key.Str {
		case "permissions":
			err = r.permissions(value)
		case "allowManagedPermissionRulesOnly":
			im.managedOnly = im.managedOnly || r.file.managed && value.Bool()
		case "enabledMcpjsonServers":
			for _, server := range elements(value) {
				im.servers = append(im.servers, server.value.Str)
			}
		case "permission":
			return r.fault(key, `"permission" is OpenCode's key`, "permhook reads OpenCode's files as they are")
		default:
			if config.Nearest(key.Str, []string{"permissions", "allow", "deny"}) != "" {
				im.note(r.at(key, key.Str), Dead, "Claude Code reads no such key", `write "permissions": { "allow": […], "deny": […] }`)
			}
		}
		if err != nil {
			return err
		}
	}
	return nil
}

type member struct{ key, value gjson.Result }

// members returns an object's members. Of a repeated key only the last counts, as in Claude Code.
func members(object gjson.Result) []*member {
	var all []*member
	places := make(map[string]int)
	object.ForEach(func(key, value gjson.Result) bool {
		if i, repeated := places[key.Str]; repeated {
			all[i] = &member{key, value}
		} else {
			places[key.Str], all = len(all), append(all, &member{key, value})
		}
		return true
	})
	return all
}

// elements returns a list's elements, each with its place in the file.
func elements(list *gjson.Result) []*member {
	var all []*member
	list.ForEach(func(key, value gjson.Result) bool {
		all = append(all, &member{key, value})
		return true
	})
	return all
}

func (r *reader) permissions(object *gjson.Result) error {
	if object.IsArray() {
		return r.fault(object, `"permissions" is a list, as in permhook's own format`, "use the file as it is")
	}
	if !object.IsObject() {
		return r.fault(object, `"permissions" is not an object`, `write { "allow": […], "deny": […] }`)
	}
	for _, m := range members(*object) {
		key, value := &m.key, &m.value
		switch key.Str {
		case "allow", "ask", "deny", "additionalDirectories":
			if err := r.list(key.Str, value); err != nil {
				return err
			}
		case "defaultMode":
			r.editsFree = value.Str == "acceptEdits" || value.Str == "bypassPermissions"
			if value.Str != "default" {
				r.note(r.at(key, key.Str), Skipped, "where no rule matches, the host's mode still decides", keepInClaude)
			}
		case "disableBypassPermissionsMode", "disableAutoMode", "blockReadsOutsideWorkingDirectories":
			r.note(r.at(key, key.Str), Skipped, "it is a switch of Claude Code's, not a rule", keepInClaude)
		default:
			r.note(r.at(key, key.Str), Skipped, "it is not one of the lists of rules", `move any rules in it to "allow", "ask" or "deny", as in Read(.env)`)
		}
	}
	return nil
}

func (r *reader) list(key string, list *gjson.Result) error {
	if !list.IsArray() {
		return r.fault(list, fmt.Sprintf("%q is not a list", key), "put its entries in [ ]")
	}
	for _, m := range elements(list) {
		value := &m.value
		if value.Type != gjson.String || strings.Contains(value.Str, rules.Unknown) {
			return r.fault(value, fmt.Sprintf("an entry of %q is not text", key), "write a string in double quotes")
		}
		parsed := r.at(value, value.Str)
		if key == "additionalDirectories" {
			parsed.effect = rules.Allow
			r.workDir(parsed)
			continue
		}
		if err := parsed.effect.UnmarshalText([]byte(key)); err != nil {
			return err
		}
		parsed.split()
		if server, _, ok := parsed.mcp(); ok {
			r.servers = append(r.servers, server)
		}
		r.rules = append(r.rules, parsed)
	}
	return nil
}

func (r *reader) at(value *gjson.Result, text string) *rule {
	line, column := r.document.Position(*value)
	return &rule{file: r.file, line: line, column: column, text: text}
}

func (r *reader) fault(value *gjson.Result, text, hint string) error {
	line, column := r.document.Position(*value)
	return config.Problem{File: r.file.path, Line: line, Column: column, Text: text, Hint: hint}
}
