// Package cursor reads the permissions of Cursor's command-line agent. It follows Cursor's documentation, and has
// never met the program.
//
// There are allows and denies, and any deny beats any allow.
package cursor

import (
	"path"
	"slices"
	"strings"

	"permhook/hook"
	"permhook/internal/importer/draft"
	"permhook/internal/places"
	"permhook/internal/system"
	"permhook/rules"
)

// The names of Cursor's files.
const (
	UserFile    = "cli-config.json"
	ProjectFile = "cli.json"
)

// Usual returns Cursor's files: the user's, and those of each folder from the project's root down to dir.
func Usual(m places.Machine, root, dir string) draft.Whereabouts {
	found := draft.Whereabouts{User: []string{path.Join(m.HostDir(hook.Cursor), UserFile)}}
	if config := system.Inner(m.Getenv("XDG_CONFIG_HOME")); path.IsAbs(config) {
		found.User = append(found.User, path.Join(config, "cursor", UserFile))
	}
	for ; len(dir) > len(root) && dir != path.Dir(dir); dir = path.Dir(dir) {
		found.Project = append(found.Project, path.Join(dir, ".cursor", ProjectFile))
	}
	found.Project = append(found.Project, path.Join(root, ".cursor", ProjectFile))
	slices.Reverse(found.Project)
	return found
}

type importer struct {
	draft.Draft
	rules []*draft.Source
}

// Import converts Cursor's files together.
func Import(_ places.Machine, paths []string) (*draft.Draft, error) {
	var im importer
	for _, path := range paths {
		if err := im.read(path); err != nil {
			return nil, err
		}
	}
	for _, s := range im.rules {
		im.convert(s)
	}
	im.FenceOutside(nil)
	return &im.Draft, nil
}

func (im *importer) read(path string) error {
	file, err := draft.ReadJSON(path)
	if err != nil {
		return err
	}
	for _, m := range draft.Members(file.Top) {
		switch m.Key.Str {
		case "permissions":
			if err := im.permissions(file, m); err != nil {
				return err
			}
		case "approvalMode", "sandbox":
			im.Note(file.At(m.Key), draft.Skipped, "it is a Cursor setting, not a rule", "keep it in Cursor's file")
		case "allow", "deny":
			im.Note(file.At(m.Key), draft.Dead, "Cursor reads no such key", `move it into "permissions"`)
		}
	}
	return nil
}

func (im *importer) permissions(file *draft.JSONFile, permissions draft.Member) error {
	members, err := file.Permissions(permissions.Value)
	if err != nil {
		return err
	}
	for _, m := range members {
		effect, isList := draft.EffectOf(m.Key.Str)
		if !isList {
			im.Note(file.At(m.Key), draft.Dead, "it is not one of the lists of rules", `write "allow" or "deny"`)
			continue
		}
		if effect == rules.Ask {
			im.Note(file.At(m.Key), draft.Changed, "Cursor has no such list, but its rules now ask", "check them")
		}
		list, err := file.List(m, effect)
		if err != nil {
			return err
		}
		im.rules = append(im.rules, list...)
	}
	return nil
}

func (im *importer) convert(s *draft.Source) {
	tool, specifier := draft.SplitRule(s.Text)
	specifier = strings.TrimSpace(specifier)
	convert := im.converter(tool)
	switch {
	case convert == nil:
		im.Note(s, draft.Dead, "Cursor has no rule of this form", "write Shell(…), Read(…), Write(…), WebFetch(…) or Mcp(…)")
	case specifier != "":
		convert(s, specifier)
	case s.Effect == rules.Allow:
		im.Note(s, draft.Dead, "it names nothing", "write "+tool+"(**) for all")
	default:
		im.Note(s, draft.Changed, "it names nothing, and is taken to mean all", "write "+tool+"(**), or remove it")
		convert(s, "**")
	}
}

// converter returns the function for a kind of rule, or nil.
func (im *importer) converter(tool string) func(s *draft.Source, specifier string) {
	switch tool {
	case "Shell":
		return im.command
	case "Read":
		return func(s *draft.Source, glob string) { im.path(s, rules.Read, glob) }
	case "Write":
		return func(s *draft.Source, glob string) { im.path(s, rules.Edit, glob) }
	case "WebFetch":
		return im.domain
	case "Mcp":
		return im.mcp
	}
	return nil
}
