package follow

import (
	"strings"

	"permhook/internal/ascii"
	"permhook/internal/effects"
	"permhook/internal/programs/catalog"
)

// followAlias follows what the settings make of a subcommand that the catalog lacks. If they do not define it, it is a
// program of its own, which may check out any branch.
func (w *Walk) followAlias(c *Command, sh Shell) {
	call := c.Use.Git.Alias
	values := w.aliasValues(c, strings.ToLower(call[0].Text))
	if len(values) == 0 {
		w.git.add(effects.Switch{Dir: w.physical(c.Dir, c.Use.Dir), Branch: effects.Hole})
	}
	for _, value := range values {
		run := catalog.RunOfGitAlias(value, call)
		run.Dir = c.Use.Dir
		w.within(effects.Inside, func() { w.run(Child{By: c, Run: &run}, sh) })
	}
}

// aliasValues returns what an alias may stand for: by git's settings, by earlier commands or by variables.
func (w *Walk) aliasValues(c *Command, name string) []string {
	isOdd := func(r rune) bool { return r != '-' && !ascii.IsAlphanumeric(r) }
	if effects.Known(name) && strings.ContainsFunc(name, isOdd) { // no setting has such a name
		return nil
	}
	var values []string
	settings := w.gitSettings(w.repository(c))
	if value, set := settings.Value("alias", "", name); set {
		values = append(values, value)
	}
	if settings.Err != nil {
		w.Unknown("git's aliases are not known: " + settings.Err.Error())
	}
	for _, alias := range w.git.aliases {
		if alias.Name == name {
			values = append(values, alias.Value)
		}
	}
	for _, key := range c.Env {
		number, isKey := strings.CutPrefix(key.Name, "GIT_CONFIG_KEY_")
		if !isKey || strings.ToLower(key.Value) != "alias."+name {
			continue
		}
		if at := effects.IndexOfAssignment(c.Env, "GIT_CONFIG_VALUE_"+number); at >= 0 {
			values = append(values, c.Env[at].Value)
		}
	}
	return values
}
