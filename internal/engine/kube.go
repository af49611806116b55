package engine

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"permhook/internal/disk"
	"permhook/internal/effects"
	"permhook/rules"
)

// kubeContexts returns each Kubernetes context that the subject may work in: the one that its command names, or else
// the current one and any that the line may have switched to. The empty name stands for none.
func (s *subject) kubeContexts() []string {
	own := kubeContextOf(s.command)
	if own.Name == "" && own.Variable != "" {
		own.Name = s.getenv(own.Variable)
	}
	switch {
	case own.Name != "":
		return []string{own.Name}
	case s.command != nil && s.command.Reach == effects.Elsewhere:
		return []string{rules.Unknown}
	}
	contexts := []string{s.Kube}
	if s.Kube == "" {
		home := cmp.Or(s.getenv("HOME"), s.Machine.Home)
		contexts[0] = s.currentContext(cmp.Or(own.Config, s.getenv("KUBECONFIG"), home+"/.kube/config"))
	}
	if s.line == nil {
		return contexts
	}
	for _, earlier := range s.line.Commands {
		if earlier == s.command {
			break
		}
		if next := kubeContextOf(earlier).SwitchesTo; next != "" {
			contexts = append(contexts, next)
		}
	}
	return contexts
}

func kubeContextOf(c *effects.Command) effects.KubeContext {
	if c == nil || len(c.Words) == 0 {
		return effects.KubeContext{}
	}
	return c.Use.Kube
}

// currentContext returns the context of the first of some kubeconfig files, apart by colons, that sets one.
func (s *subject) currentContext(files string) string {
	for _, name := range filepath.SplitList(files) {
		name = disk.Absolute(s.workDir(), name)
		if !known(name) || s.isChangedByLine(name) {
			return rules.Unknown
		}
		if !s.Disk.Exists(name) || s.Disk.LeadsToDir(name) {
			continue
		}
		text, err := s.Disk.ReadFile(name)
		if err != nil {
			return rules.Unknown
		}
		if context := contextIn(text); context != "" {
			return context
		}
	}
	return ""
}

// isChangedByLine reports whether another command of the line writes a file, so that the disk does not tell its text.
func (s *subject) isChangedByLine(name string) bool {
	if s.line == nil {
		return false
	}
	target, _ := s.Disk.Resolve("/", name)
	return slices.ContainsFunc(s.line.Files, func(f effects.File) bool {
		if f.Access != effects.Edit || !f.Known() || f.By != nil && f.By == s.command {
			return false
		}
		written, _ := s.Disk.Resolve(f.Dir, f.Path)
		return written == target
	})
}

// contextIn returns the current context of a kubeconfig, which is JSON or YAML. YAML in any but the usual form, with
// the key at the start of a line and a plain value, gives an unknown one.
func contextIn(text string) string {
	const key = "current-context"
	text = strings.TrimPrefix(text, "\ufeff")
	if gjson.Valid(text) {
		return gjson.Get(text, key).Str
	}
	for line := range strings.Lines(strings.ReplaceAll(text, "\r", "\n")) {
		value, found := strings.CutPrefix(line, key+":")
		value, _, _ = strings.Cut(value, " #")
		if value = strings.TrimSpace(value); found && value != "" && !strings.ContainsAny(value, `&*!|>\`) {
			return strings.Trim(value, `"'`)
		}
	}
	if strings.Contains(text, key) || !known(text) {
		return rules.Unknown
	}
	return ""
}
