package approval

import (
	"path"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"permhook/hook"
	"permhook/internal/disk"
	"permhook/internal/effects"
	"permhook/internal/state"
	"permhook/internal/system"
)

// fileFingerprint stands for the text of a file whose name starts from dir. It has no key if the file cannot be read.
func (p *Project) fileFingerprint(dir, name string) state.Fingerprint {
	if !effects.KnownPath(dir, name) {
		return state.Fingerprint{Name: name}
	}
	text, err := p.Disk.ReadFile(disk.Absolute(dir, name))
	if err != nil {
		return state.Fingerprint{Name: name}
	}
	if path.Base(name) == "package.json" { // a new dependency changes no script
		text = scriptsIn(text)
	}
	return state.Fingerprint{Name: name, Key: state.KeyOf(text)}
}

func scriptsIn(manifest string) string {
	if !gjson.Valid(manifest) {
		return manifest
	}
	scripts := ""
	for key, value := range gjson.Parse(manifest).ForEach {
		if key.Str == "scripts" {
			scripts += value.Raw
		}
	}
	return scripts
}

// nameFrom makes a file's name relative to a command's directory. In another directory, the name then means the file
// that the command would run there.
func (p *Project) nameFrom(dir, file string) string {
	realDir, dirErr := p.Disk.Resolve("/", dir)
	parent, parentErr := p.Disk.Resolve("/", path.Dir(file))
	rel, err := system.Rel(realDir, path.Join(parent, path.Base(file)))
	if dirErr != nil || parentErr != nil || err != nil {
		return file
	}
	return rel
}

func (p *Project) hasFiles(dir string, files []state.Fingerprint) bool {
	hasChanged := func(file state.Fingerprint) bool { return p.fileFingerprint(dir, file.Name) != file }
	return !slices.ContainsFunc(files, hasChanged)
}

// ArgumentLimits returns the limits that bind an approval to the values that some arguments have in a call.
func ArgumentLimits(call *hook.Call, names []string) *state.Limits {
	limits := new(state.Limits)
	for _, name := range names {
		limits.Arguments = append(limits.Arguments, argumentFingerprint(call, name))
	}
	return limits
}

// argumentFingerprint stands for the value of one of a call's arguments. Only the first part of a dotted name counts.
func argumentFingerprint(call *hook.Call, name string) state.Fingerprint {
	var values []string
	for key, value := range gjson.Parse(call.Arguments).ForEach {
		if strings.HasPrefix(strings.ToLower(name)+".", strings.ToLower(key.Str)+".") {
			values = append(values, key.Str, value.Raw)
		}
	}
	return state.Fingerprint{Name: name, Key: state.KeyOf(values...)}
}

func hasArguments(call *hook.Call, arguments []state.Fingerprint) bool {
	differs := func(argument state.Fingerprint) bool { return argumentFingerprint(call, argument.Name) != argument }
	return !slices.ContainsFunc(arguments, differs)
}
