package credential

import (
	"path"
	"slices"
	"strings"

	"permhook/internal/effects"
	"permhook/internal/names"
	"permhook/internal/wordlist"
)

// In returns a Masker that knows the credentials of some commands: the values of options that take one, and the text
// that is written into an env file or piped to a program that takes a secret.
func In(commands ...*effects.Command) Masker {
	var m Masker
	fed := map[*effects.Pipeline]bool{}
	for _, c := range commands {
		if c == nil {
			continue
		}
		m.addScripts(c)
		m.addVariables(c.Env)
		m.addOptions(c)
		m.addOperands(c)
		m.addNamedWords(c.Words)
		m.addExpanded(c)
		if !writesEnvFile(c) && !takesSecretInput(c) {
			continue
		}
		m.secretInput = true
		m.addOutput(c)
		if c.Pipeline != nil && !fed[c.Pipeline] {
			fed[c.Pipeline] = true
			for _, feeder := range slices.Concat(c.Pipeline.Stages...) {
				m.addOutput(feeder)
			}
		}
	}
	return m
}

// add notes a value, as far as it is known.
func (m *Masker) add(value string, leads ...string) {
	value, _, _ = strings.Cut(value, effects.Hole)
	value, _ = withoutQuoting(value)
	isSame := func(k knownValue) bool { return k.value == value && slices.Equal(k.leads, leads) }
	const recent = 32 // each command of a line repeats the variables that the line exports
	if value != "" && !strings.HasPrefix(value, Masked) &&
		!slices.ContainsFunc(m.known[max(0, len(m.known)-recent):], isSame) {
		m.known = append(m.known, knownValue{value, leads})
	}
}

func (m *Masker) addVariables(variables []effects.Assignment) {
	for _, variable := range variables {
		if IsName(variable.Name) {
			m.add(variable.Value, variable.Name+"=")
		}
	}
}

func (m *Masker) addOptions(c *effects.Command) {
	for _, option := range c.Use.Credentials {
		takesLogin := slices.ContainsFunc(option.Names, func(name string) bool {
			return name == "--auth" || isUserOption(name)
		})
		if user, password, found := strings.Cut(option.Value, ":"); takesLogin && found {
			m.add(password, user+":")
		} else if !slices.ContainsFunc(option.Names, isUserOption) {
			m.add(option.Value, option.Names...)
		}
	}
}

// addNamedWords notes the values of NAME=VALUE, --NAME VALUE and -NAME VALUE. Once their quotes are gone, a text no
// longer shows where they end.
func (m *Masker) addNamedWords(words []effects.Word) {
	logsIn := false
	for i, word := range words {
		name, value, hasValue := strings.Cut(word.Text, "=")
		logsIn = logsIn || name == "login"
		switch {
		case wordLength(name) < len(name):
		case hasValue && IsName(name):
			m.add(value, name+"=")
		case hasValue, i+1 == len(words), strings.HasPrefix(words[i+1].Text, "-"):
		case strings.HasPrefix(name, "-") && IsName(name), logsIn && name == "-p":
			m.add(words[i+1].Text, name)
		}
	}
}

// addExpanded notes the credentials that variables put into a command's words, so that they are also hidden where the
// line assigns them.
func (m *Masker) addExpanded(c *effects.Command) {
	if !slices.ContainsFunc(c.Written, func(word string) bool { return strings.Contains(word, "$") }) {
		return
	}
	for _, word := range c.Words {
		for _, span := range Find(word.Text) {
			m.add(word.Text[span.Start:span.End])
		}
	}
}

func writesEnvFile(c *effects.Command) bool {
	return slices.ContainsFunc(c.Redirects, func(r effects.Redirect) bool { return r.Op != "<" && isEnvFile(r.Path) }) ||
		slices.ContainsFunc(c.Use.Files, func(f effects.NamedFile) bool {
			return f.Access == effects.Edit && isEnvFile(f.Path.Text)
		})
}

// isEnvFile reports whether a file is an env file, or another whose whole text is credentials. A template is not.
func isEnvFile(file string) bool {
	name := path.Base(file)
	return names.IsEnvFile(name) && !names.IsTemplate(name) ||
		wordlist.Among(name, ".netrc .pgpass .git-credentials .vault-token")
}

// takesSecretInput reports whether a command's words say that its input is a secret, as --password-stdin and
// "secret set" do.
func takesSecretInput(c *effects.Command) bool {
	for i, word := range c.Words {
		if wordlist.Among(word.Text, "--password-stdin --with-token --passphrase-fd chpasswd ConvertTo-SecureString") {
			return true
		}
		stores := wordlist.Among(word.Text, "set put add create")
		if stores && i > 1 && wordlist.Among(c.Words[i-1].Text, "secret secrets env versions") {
			return true
		}
	}
	return false
}

// addOutput notes the values among the words of a command whose output is secret.
func (m *Masker) addOutput(c *effects.Command) {
	if len(c.Words) == 0 {
		return
	}
	use := &c.Use
	printsWords := use.Known && use.Subcommand == "" && use.Operation == 0 && len(use.Files)+len(use.Runs) == 0
	for _, word := range c.Words[1:] {
		isPath := slices.ContainsFunc(use.Files, func(f effects.NamedFile) bool { return f.Path.Text == word.Text })
		isContent := use.Cmdlet && writesEnvFile(c) && !isPath // as in Set-Content .pgpass TEXT
		for line := range strings.Lines(strings.ReplaceAll(word.Text, `\n`, "\n")) {
			m.addLine(strings.TrimSpace(line), printsWords || isContent)
		}
	}
}

// addLine notes the value of NAME=VALUE, and any other line whole if the command prints it.
func (m *Masker) addLine(line string, isPrinted bool) {
	equals := strings.IndexByte(line, '=')
	if strings.HasPrefix(line, "s/") || strings.HasPrefix(line, "s|") { // s/^NAME=.*/NAME=VALUE/
		equals = strings.LastIndexByte(strings.TrimRight(line, "=/|"), '=')
	}
	name, value := line[:equals+1], line[equals+1:]
	switch {
	case strings.HasPrefix(value, "%"), strings.HasPrefix(line, "-"), strings.HasPrefix(line, "#"):
	case name != "" && strings.Trim(value, "=") != "":
		lead, _ := withoutQuoting(name)
		m.add(value, lead)
	case isPrinted && !isProse(line+"."):
		m.add(line, "")
	}
}
