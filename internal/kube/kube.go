// Package kube works out which Kubernetes context a call would use, from its command line and the kubeconfig files.
package kube

import (
	"cmp"
	"slices"

	"permhook/internal/disk"
	"permhook/internal/effects"
	"permhook/internal/system"
	"permhook/internal/yamlkey"
)

// A Scope is the point in a call at which the context is wanted.
type Scope struct {
	// Line and Command are nil if the call has none.
	Line    *effects.Line
	Command *effects.Command
	// Dir is the working directory there, and Getenv reads the variables. Home is used if HOME is not set.
	Dir, Home string
	Getenv    func(name string) string
	// Current, if set, replaces the context that the kubeconfig files give.
	Current string
	Disk    *disk.View
}

// Contexts returns each context that may be in use. That is the one that the command names, or else the current one
// and any that the line may have switched to. The empty name stands for no context, and a hole for an unknown one.
func (s *Scope) Contexts() []string {
	own := contextOf(s.Command)
	if own.Name == "" && own.Variable != "" {
		own.Name = s.Getenv(own.Variable)
	}
	switch {
	case own.Name != "":
		return []string{own.Name}
	case s.Command != nil && s.Command.Reach == effects.Elsewhere:
		return []string{effects.Hole}
	}
	contexts := []string{s.Current}
	if s.Current == "" {
		home := cmp.Or(s.Getenv("HOME"), s.Home)
		contexts[0] = s.currentContext(cmp.Or(own.Config, s.Getenv("KUBECONFIG"), home+"/.kube/config"))
	}
	if s.Line == nil {
		return contexts
	}
	for _, earlier := range s.Line.Commands {
		if earlier == s.Command {
			break
		}
		if next := contextOf(earlier).SwitchesTo; next != "" {
			contexts = append(contexts, next)
		}
	}
	return contexts
}

func contextOf(c *effects.Command) effects.KubeContext {
	if c == nil {
		return effects.KubeContext{}
	}
	return c.Use.Kube
}

// currentContext takes a colon-separated list of kubeconfig files, and returns the first current context in them.
func (s *Scope) currentContext(files string) string {
	for _, name := range system.SplitList(files) {
		name = disk.Absolute(s.Dir, name)
		if !effects.Known(name) || s.IsChangedByLine(name) {
			return effects.Hole
		}
		if !s.Disk.Exists(name) || s.Disk.LeadsToDir(name) {
			continue
		}
		text, err := s.Disk.ReadFile(name)
		if err != nil {
			return effects.Hole
		}
		if context := contextIn(text); context != "" {
			return context
		}
	}
	return ""
}

// IsChangedByLine reports whether another command of the line writes a file. Its text on the disk is then out of date.
func (s *Scope) IsChangedByLine(name string) bool {
	if s.Line == nil {
		return false
	}
	target, _ := s.Disk.Resolve("/", name)
	return slices.ContainsFunc(s.Line.Files, func(f effects.File) bool {
		if f.Access != effects.Edit || !f.Known() || f.By != nil && f.By == s.Command {
			return false
		}
		written, _ := s.Disk.Resolve(f.Dir, f.Path)
		return written == target
	})
}

// contextIn returns the current context of a kubeconfig, which is YAML or JSON.
func contextIn(text string) string {
	names, err := yamlkey.Strings(text, "current-context")
	if err != nil || len(names) > 1 {
		return effects.Hole
	}
	return cmp.Or(names...)
}
