package setup

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"permhook/internal/confine"
	"permhook/internal/setup/document"
)

// A shellSetting is the [editor] of the setting by which a host starts its shell calls through permhook.
type shellSetting struct {
	*hostShell
	// binary is absolute, since neither host expands "~" here.
	binary string
	// wanted is set if the setting is to be made. Otherwise one that is there is only kept up to date.
	wanted bool
}

// withConfinement adds the shell setting to what has to be in a host's files.
func (s *Site) withConfinement(host *Host, scope Scope, targets []target, wanted bool) ([]target, error) {
	if wanted {
		if err := s.obstacleToConfinement(host); err != nil {
			return nil, err
		}
	}
	if host.shell == nil {
		return targets, nil
	}
	files := host.shell.files(s, scope, targets[0].path)
	for n, path := range files {
		setting := shellSetting{host.shell, s.Binary, wanted && n == len(files)-1}
		if i := slices.IndexFunc(targets, func(t target) bool { return t.path == path }); i >= 0 {
			targets[i].editor = withSetting{targets[i].editor, setting}
		} else if setting.wanted || setting.isIn(path) {
			targets = append(targets, target{path, setting})
		}
	}
	return targets, nil
}

func (s *Site) obstacleToConfinement(host *Host) error {
	if host.shell == nil {
		able := slices.DeleteFunc(HostNames(), func(name string) bool { return HostNamed(name).shell == nil })
		return fmt.Errorf("%s has no setting for the program that runs its commands, and rewriting them would "+
			"defeat its own rules; --confine works for %s", host.Title, strings.Join(able, " and "))
	}
	if strings.Contains(s.Binary, " -") {
		return fmt.Errorf("a host may mistake the end of %q for a flag; install permhook elsewhere", s.Binary)
	}
	if err := confine.Available(); err != nil {
		return fmt.Errorf("commands cannot be confined here: %w", err)
	}
	return nil
}

// isOurs reports whether a value names a permhook, wherever that was then.
func (s shellSetting) isOurs(value string) bool {
	name := path.Base(value)
	return strings.HasPrefix(name, "permhook") || name == path.Base(s.binary)
}

func (s shellSetting) isIn(path string) bool {
	content, _ := read(path)
	root, _ := document.ParseJSON(content.Text)
	return s.isOurs(s.find(root).Text())
}

func (s shellSetting) add(text string) (string, error) {
	root, err := document.ParseJSON(text)
	if err != nil {
		return "", err
	}
	old := s.find(root).Text()
	if !s.isOurs(old) && !s.wanted {
		return text, nil
	}
	if !s.isOurs(old) && old != "" {
		return "", errors.New(document.Quote(s.key) + " is already " + document.Quote(old) +
			", and confinement needs that setting; remove it")
	}
	holder := root
	if s.section != "" {
		if holder, err = root.Object(s.section); err != nil {
			return "", err
		}
	}
	holder.Set(s.key, document.Quote(s.binary))
	return root.String(), nil
}

func (s shellSetting) remove(text string) (string, error) {
	root, err := document.ParseJSON(text)
	value := s.find(root)
	if !s.isOurs(value.Text()) {
		return text, err
	}
	value.Remove()
	if s.section != "" {
		removeIfEmpty(root.Get(s.section))
	}
	return textOrNothing(root), nil
}

// withSetting is the [editor] of a file that holds both the hook and the shell setting.
type withSetting struct {
	hook    editor
	setting shellSetting
}

// Unwrap returns the editor of the hook alone.
func (w withSetting) Unwrap() editor { return w.hook }

func (w withSetting) add(text string) (string, error) {
	text, err := w.hook.add(text)
	if err != nil {
		return "", err
	}
	return w.setting.add(text)
}

func (w withSetting) remove(text string) (string, error) {
	text, err := w.hook.remove(text)
	if err != nil {
		return "", err
	}
	return w.setting.remove(text)
}
