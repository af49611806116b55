package setup

import (
	"errors"
	"fmt"
	"path"
	"strings"
	"unicode/utf8"

	"permhook/internal/system"
)

// A Change is what is to become of one file. Before and After are equal if the file is already as it should be.
type Change struct {
	Path          string
	Before, After Content
	// Warning says why the host will ignore the file all the same. It is usually empty.
	Warning string

	// receiptPath keeps receipt, or is removed if that is nil.
	receiptPath string
	receipt     *receipt
	// madeDir is the outermost directory that was made for the file, and is to go with it. It may be empty.
	madeDir string
	scope   Scope
}

// Install plans the registration of the hook in a host. It refuses a file that it cannot parse.
func (s *Site) Install(host *Host, scope Scope) ([]Change, error) {
	if !utf8.ValidString(s.Binary) {
		return nil, fmt.Errorf("the path %q is not UTF-8, so no host's file can hold it", s.Binary)
	}
	if strings.Contains(s.Binary, "/go-build") && !strings.Contains(s.Binary, "/bin/") {
		return nil, errors.New("`go run` does not keep its binary, so no host could start it; use the install script")
	}
	if err := s.Unsupported(host); err != nil {
		return nil, err
	}
	if !s.HasScope(host, scope) {
		return nil, fmt.Errorf("%s has no %s settings", host.Title, scope)
	}
	if err := s.obstacleToObserving(host, scope); err != nil {
		return nil, err
	}
	return s.plan(host, scope, func(c *Change, t target) error {
		original := c.After
		text, err := t.add(c.Before.Text)
		c.After = Content{text, true}
		if file, ok := hookFileOf(t.editor); ok {
			c.Warning = file.ignored(text)
		}
		c.receipt = newReceipt(c.Path, c.After, original, c.madeDir)
		return err
	})
}

// hookFileOf returns the editor of the hook's entries, if an editor is or wraps one.
func hookFileOf(e editor) (hookFile, bool) {
	if wrapper, ok := e.(interface{ Unwrap() editor }); ok {
		e = wrapper.Unwrap()
	}
	file, ok := e.(hookFile)
	return file, ok
}

// Uninstall plans the reverse of [Site.Install]. A file that is as Install left it gets back the bytes that it had
// before. From any other, only what registers permhook is taken out.
func (s *Site) Uninstall(host *Host, scope Scope) ([]Change, error) {
	return s.plan(host, scope, func(*Change, target) error { return nil })
}

// plan works out what each of a host's files is without permhook, and lets finish go on from there.
func (s *Site) plan(host *Host, scope Scope, finish func(*Change, target) error) ([]Change, error) {
	targets, err := s.withConfinement(host, scope, host.targets(s, scope), s.Confine)
	if err != nil {
		return nil, err
	}
	var changes []Change
	for _, t := range targets {
		change, err := s.undo(t, scope)
		if err == nil {
			err = finish(&change, t)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", s.native(t.path), err)
		}
		changes = append(changes, change)
	}
	return changes, nil
}

func (s *Site) undo(t target, scope Scope) (Change, error) {
	before, err := read(t.path)
	if err != nil {
		return Change{}, err
	}
	c := Change{Path: t.path, Before: before, After: before, receiptPath: s.receiptPath(t.path, scope), scope: scope}
	c.madeDir = firstMissing(path.Dir(t.path))
	if r := readReceipt(c.receiptPath); r.isFor(before) {
		c.After, c.madeDir = r.original(before), r.MadeDir
		return c, nil
	}
	text, err := t.remove(before.Text)
	emptied := text == "" && before.Text != ""
	if emptied && isLink(t.path) && path.Ext(t.path) == ".json" {
		text = "{}\n" // the link must not be left dangling
	}
	if text != before.Text {
		c.After = Content{text, text != ""}
	}
	return c, err
}

// Apply makes the change, whole or not at all, through any symlink.
func (c *Change) Apply() error {
	if now, err := read(c.Path); err != nil || now != c.Before {
		return errors.New(system.Native(c.Path) + " was changed meanwhile by something else")
	}
	if c.After != c.Before {
		if err := write(c.Path, c.After, c.scope); err != nil {
			return err
		}
	}
	if !c.After.Exists {
		removeEmptyDirs(path.Dir(c.Path), c.madeDir)
	}
	// The hook is registered whether or not this works. With no receipt, a file still loses only permhook's entry.
	_ = c.receipt.save(c.receiptPath, c.scope)
	return nil
}
