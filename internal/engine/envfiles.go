package engine

import (
	"path"
	"slices"
	"strings"

	"permhook/internal/config"
	"permhook/internal/credential"
	"permhook/internal/effects"
	"permhook/internal/envfile"
	"permhook/internal/pattern"
	"permhook/internal/wordlist"
	"permhook/rules"
)

// The preset secrets lets a call use a project's env file in the ways that show no value. Where that preset is in
// force, the base's ask about env files has the same exceptions.

// envFileAt returns the real path of the env file that a line names, or "" if it names something else.
func (j *judge) envFileAt(dir, name string) string {
	kind := &config.SecretFiles()[0]
	if !hasNameOf(kind, name) {
		return ""
	}
	p, err := j.resolve(&effects.File{Dir: dir, Path: name})
	if err != nil || !j.isNamedAs(kind, p) {
		return ""
	}
	return p.Real
}

// isTestEnvFile reports whether a file is one of those that projects often commit, with settings that are no secret.
func isTestEnvFile(name string) bool {
	return wordlist.Among(path.Base(name), ".env.test .env.development")
}

// isHarmlessEnvFile reports whether a place is an env file for tests or development that shows no credential.
func (e *Engine) isHarmlessEnvFile(p pattern.Place) bool {
	isNamedOtherwise := func(name string) bool {
		return name != "" && !isTestEnvFile(name) && hasNameOf(&config.SecretFiles()[0], name)
	}
	if isNamedOtherwise(p.Real) || isNamedOtherwise(p.Written) {
		return false
	}
	return !effects.Known(p.Real) || !e.Disk.Exists(p.Real) || e.holdsNoCredential(p.Real)
}

// liftsBaseAsk reports whether a rule is the base's ask about env files, and the preset secrets has no objection.
func (f *fileResource) liftsBaseAsk(rule *rules.Rule) bool {
	if rule.Kind() != rules.Base || rule.Action != rules.Read || !rule.Effect.Restricts() {
		return false
	}
	isOfSecrets := func(r rules.Rule) bool { return r.Kind() == rules.Preset && r.Resource == config.SecretByName }
	hasSecrets := func(list []rules.Rule) bool { return slices.ContainsFunc(list, isOfSecrets) }
	if set := &f.judge.set; !slices.ContainsFunc(set.Rules, hasSecrets) && !slices.ContainsFunc(set.Managed, hasSecrets) {
		return false
	}
	if isTestEnvFile(f.Real) && f.isInProject() && !f.mayBeRewritten() && f.judge.holdsNoCredential(f.Real) {
		return true
	}
	return f.usesEnvFileSafely()
}

func (f *fileResource) isInProject() bool {
	return effects.Known(f.Real) && f.Project.Holds(f.Real) && path.Dir(f.Real) != f.Project.Home
}

// usesEnvFileSafely reports whether a touch of a project's env file neither shows nor loses a value.
func (f *fileResource) usesEnvFileSafely() bool {
	t, line := f.touch, f.judge.line
	isEnvFile := hasNameOf(&config.SecretFiles()[0], f.Real)
	switch {
	case line == nil || t.Below || !isEnvFile || !f.isInProject():
		return false
	case t.indirect && !t.Globbed, !f.judge.leadsTo(&t.File, f.Real): // it is below a directory
		return false
	case t.edits():
		return t.Appends
	case t.Purpose == effects.Load:
		return f.staysHidden() && !runsAsScript(t.By)
	}
	readers := f.readers()
	return len(readers) > 0 && !slices.ContainsFunc(readers, func(c *effects.Command) bool { return !f.hidesValues(c) })
}

// staysHidden reports whether the file's values were followed through the line, and none is shown.
func (f *fileResource) staysHidden() bool {
	env := &f.judge.line.Env
	return !env.Shown && slices.Contains(env.Files, f.Real)
}

// runsAsScript reports whether a command that loads a file is a shell of its own, to which the variables are no use.
func runsAsScript(c *effects.Command) bool {
	return c == nil || wordlist.Among(c.Use.Program, "sh bash zsh dash")
}

// readers returns the command that names the file, or else those that get it by a redirect.
func (f *fileResource) readers() (readers []*effects.Command) {
	t := f.touch
	if t.By != nil {
		isFile := func(o effects.Operand) bool { return o.Text == t.Path }
		if slices.ContainsFunc(t.By.Use.Operands, isFile) {
			return []*effects.Command{t.By}
		}
		return nil
	}
	for _, c := range f.judge.line.Commands {
		if slices.Contains(c.Redirects, effects.Redirect{Op: "<", Dir: t.Dir, Path: t.Path}) {
			readers = append(readers, c)
		}
	}
	return outermost(readers)
}

// mayBeRewritten reports whether the line may change the file, other than by appending to it.
func (f *fileResource) mayBeRewritten() bool {
	j := f.judge
	return j.line != nil && slices.ContainsFunc(j.line.Files, func(other effects.File) bool {
		return !other.Appends && j.mayChange(&other, f.Real)
	})
}

// holdsNoCredential reports whether an env file can be read, and nothing in it looks like a real credential.
func (e *Engine) holdsNoCredential(name string) bool {
	text, err := e.Disk.ReadFile(name)
	if err != nil || !effects.Known(text) {
		return false
	}
	isReal := func(s credential.Span) bool {
		return s.Kind == credential.Token || s.Kind == credential.PrivateKey || !isStandIn(text[s.Start:s.End])
	}
	isSecret := func(v envfile.Variable) bool { return credential.IsName(v.Name) && !isStandIn(v.Value) }
	return !slices.ContainsFunc(credential.Find(text), isReal) && !slices.ContainsFunc(envfile.Parse(text), isSecret)
}

// isStandIn reports whether a value is short plain words and numbers, as "postgres" and "test-secret-123" are.
func isStandIn(value string) bool {
	const longestWord, longestNumber = 11, 6
	for word := range strings.FieldsFuncSeq(value, func(r rune) bool { return strings.ContainsRune("-_. \"'", r) }) {
		letters := strings.TrimRight(word, "0123456789")
		if len(letters) > longestWord || len(word)-len(letters) > longestNumber ||
			strings.Trim(letters, "abcdefghijklmnopqrstuvwxyz") != "" {
			return false
		}
	}
	return true
}
