package claude

import (
	pathpkg "path"
	"strings"

	"github.com/tidwall/gjson"

	"permhook/hook"
	"permhook/internal/config"
	"permhook/internal/importer/draft"
	"permhook/internal/places"
	"permhook/internal/system"
	"permhook/pathnorm"
	"permhook/rules"
)

// Usual returns the settings files that Claude Code reads for the project at root when it is started in dir.
func Usual(m places.Machine, root, dir string) draft.Whereabouts {
	var project []string
	for _, name := range []string{"settings.json", "settings.local.json"} {
		project = append(project, pathpkg.Join(root, ".claude", name), pathpkg.Join(dir, ".claude", name))
	}
	managedDir := m.HostManagedDir(hook.Claude)
	dropIns := draft.FilesIn(".json", managedDir+"/managed-settings.d")
	return draft.Whereabouts{
		User:    []string{userSettings(m)},
		Project: project,
		Managed: append([]string{managedDir + "/managed-settings.json"}, dropIns...),
	}
}

func userSettings(m places.Machine) string { return m.HostDir(hook.Claude) + "/settings.json" }

// Owns reports whether a file is in one of Claude Code's own places.
func Owns(m places.Machine, path string) bool { return !newFile(m, path).elsewhere }

// A file is one settings file.
type file struct {
	// anchor is a glob for the directory that a pattern with one leading slash starts from.
	anchor string
	// elsewhere is set for a file in none of Claude Code's own places, as one given to --settings is.
	elsewhere bool
	managed   bool
}

func newFile(m places.Machine, path string) *file {
	abs, _ := system.Abs(path)
	dir, name := pathpkg.Dir(abs), pathpkg.Base(abs)
	switch {
	case draft.SameFile(abs, userSettings(m)):
		return &file{anchor: globFor(m.HostDir(hook.Claude), m.Home)}
	case name == "managed-settings.json" || pathpkg.Base(dir) == "managed-settings.d":
		return &file{anchor: ".", managed: true}
	case pathpkg.Base(dir) == ".claude":
		return &file{anchor: "."}
	}
	return &file{anchor: globFor(dir, m.Home), elsewhere: true}
}

// globFor returns a glob for just one absolute directory, with no final slash.
func globFor(dir, home string) string {
	if rel, inHome := pathnorm.Within(home, dir); inHome {
		dir = pathpkg.Join("~", rel)
	}
	return draft.Escape(strings.TrimSuffix(dir, "/"))
}

// A reader reads one file into an importer.
type reader struct {
	*importer
	*draft.JSONFile
	file *file
}

func (im *importer) read(machine places.Machine, path string) error {
	settings, err := draft.ReadJSON(path)
	if err != nil {
		return err
	}
	r := &reader{im, settings, newFile(machine, path)}
	r.Managed = r.file.managed
	for _, m := range draft.Members(r.Top) {
		if m.Key.Str != "permissions" {
			r.setting(m)
		} else if err := r.permissions(m.Value); err != nil {
			return err
		}
	}
	return nil
}

// setting reads a member at the top of the file, other than "permissions".
func (r *reader) setting(m draft.Member) {
	switch {
	case m.Key.Str == "allowManagedPermissionRulesOnly":
		r.managedOnly = r.managedOnly || r.Managed && m.Value.Bool()
	case m.Key.Str == "enabledMcpjsonServers":
		for _, server := range m.Value.ForEach {
			r.servers = append(r.servers, server.Str)
		}
	case IsMisplacedKey(m.Key.Str):
		const fix = `write "permissions": { "allow": […], "deny": […] }`
		r.Note(r.At(m.Key), draft.Dead, "Claude Code reads no such key", fix)
	}
}

// IsMisplacedKey reports whether a key at the top of a settings file was likely meant to hold rules.
func IsMisplacedKey(key string) bool {
	return config.Nearest(key, []string{"permissions", "allow", "deny"}) != ""
}

func (r *reader) permissions(object gjson.Result) error {
	members, err := r.Permissions(object)
	if err != nil {
		return err
	}
	for _, m := range members {
		if effect, isList := draft.EffectOf(m.Key.Str); isList {
			err = r.ruleList(m, effect)
		} else if m.Key.Str == "additionalDirectories" {
			err = r.workDirList(m)
		} else {
			r.permissionSetting(m)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// permissionSetting reads a member of "permissions" that is not a list.
func (r *reader) permissionSetting(m draft.Member) {
	at := r.At(m.Key)
	switch m.Key.Str {
	case "defaultMode":
		r.editsFree = m.Value.Str == "acceptEdits" || m.Value.Str == "bypassPermissions"
		if m.Value.Str != "default" {
			r.Note(at, draft.Skipped, "where no rule matches, the host's mode still decides", keepInClaude)
		}
	case "disableBypassPermissionsMode", "disableAutoMode", "blockReadsOutsideWorkingDirectories":
		r.Note(at, draft.Skipped, "it is a Claude Code setting, not a rule", keepInClaude)
	default:
		const fix = `move any rules in it to "allow", "ask" or "deny", as in Read(.env)`
		r.Note(at, draft.Skipped, "it is not one of the lists of rules", fix)
	}
}

func (r *reader) ruleList(list draft.Member, effect rules.Effect) error {
	sources, err := r.List(list, effect)
	for _, source := range sources {
		parsed := newRule(source, r.file)
		if server, _, isMCP := parsed.mcp(); isMCP {
			r.servers = append(r.servers, server)
		}
		r.rules = append(r.rules, parsed)
	}
	return err
}

func (r *reader) workDirList(list draft.Member) error {
	sources, err := r.List(list, rules.Allow)
	for _, source := range sources {
		r.workDir(source)
	}
	return err
}
