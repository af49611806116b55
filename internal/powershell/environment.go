package powershell

import (
	"strings"

	"permhook/internal/effects"
	"permhook/internal/follow"
	"permhook/internal/names"
	"permhook/internal/wordlist"
)

// environmentEntry is the class of what Get-ChildItem Env: writes. Its name is no secret.
const environmentEntry = "collections.dictionaryentry"

// envKey returns the name under which a state keeps a variable of the environment.
func (w *walker) envKey(name string) string {
	if w.OnWindows {
		name = strings.ToUpper(name)
	}
	return "env:" + name
}

// inheritedEnv returns a variable of the environment that the line has not set. Only a temporary directory and
// Windows' own folders are known.
func (w *walker) inheritedEnv(name string) value {
	if folder, known := w.WindowsFolder(w.environment(), name); known {
		return textValue(folder)
	}
	if !w.Windows && wordlist.Among(w.envKey(name), "env:TEMP env:TMP env:TMPDIR") {
		if dir := w.GetenvIn(w.environment())(name); strings.HasPrefix(dir, "/") {
			return textValue(dir)
		}
	}
	return one(kindText).withOrigins(follow.FromAnywhere | w.OriginsOfLoaded(name))
}

// env returns a variable of the environment.
func (w *walker) env(name string) value {
	inherited := w.inheritedEnv(name)
	secret := names.IsSecretName(strings.ToUpper(name)) || !effects.Known(name)
	v, mayExist, exists := w.state.lookUp(w.envKey(name), 0)
	switch {
	case !mayExist || !w.Spend(v.size()) || w.Spent():
		v = inherited
	case !exists:
		v = v.or(inherited)
	}
	if w.Windows && w.envKey(name) == "env:HOME" && v.text == w.Home { // only some users have it
		v = one(kindText)
		if home := w.Getenv("HOME"); home != "" {
			v = textValue(w.NativePath(home))
		}
	}
	if secret {
		return v.withOrigins(follow.FromSecret)
	}
	return v
}

// setEnv sets a variable of the environment, or removes it if the value is $null. The name may have holes.
func (w *walker) setEnv(name string, v value) {
	key := w.envKey(name)
	name = strings.TrimPrefix(key, "env:")
	if strings.EqualFold(name, "PSModulePath") {
		w.Unknown("PSModulePath changes where commands come from")
	}
	if v.kind == kindNull && w.state.index(key, 0) < 0 && effects.Known(name) && w.Getenv(name) == "" {
		return
	}
	text := v.asText()
	w.NoteAssignment(name, text.from)
	if effects.Known(name) {
		w.store(key, 0, text)
	} else {
		name = hole
		w.afterUnseenCode()
	}
	w.edit().env = follow.WithAssignment(w.state.env, w.Assignment(name, text.text, text.text))
}

// environment returns what a program inherits from the process.
func (w *walker) environment() follow.Environment {
	s := w.state
	env := follow.Environment{Dir: s.dir(), Assignments: s.env, Unknown: s.unseenCode, LastSwitch: s.lastSwitch}
	for _, v := range s.vars {
		if name, ok := strings.CutPrefix(v.name, "env:"); ok {
			text := v.value.asText()
			if v.maybe {
				text = one(kindText).madeFrom(text)
			}
			env.Variables = append(env.Variables, follow.Variable{Name: name, Text: text.text, From: text.from})
		}
	}
	return env
}
