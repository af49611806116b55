package credential

import (
	"slices"
	"strings"

	"permhook/internal/ascii"
	"permhook/internal/effects"
	"permhook/internal/wordlist"
)

// AddPowerShell has the Masker look for PowerShell's spellings too, and notes the credentials of a script. Those are
// then hidden in its commands as well, where their quotes and names are gone.
func (m *Masker) AddPowerShell(script string) {
	const searched, most = 64 << 10, 64
	m.powerShell = true
	script = script[:min(len(script), searched)]
	spans := m.findInPowerShell(script)
	for _, span := range spans[:min(len(spans), most)] {
		if value := script[span.Start:span.End]; len(value) >= longValue && !isProse(value) {
			m.add(value, "")
		}
	}
}

// addScripts notes the scripts that a command hands to PowerShell.
func (m *Masker) addScripts(c *effects.Command) {
	m.powerShell = m.powerShell || c.Use.Cmdlet
	for _, run := range c.Use.Runs {
		switch {
		case run.Dialect != effects.PowerShell:
		case run.Script != nil:
			m.AddPowerShell(run.Script.Text)
		default:
			m.powerShell = true
		}
	}
}

// findInPowerShell finds the credentials that only PowerShell's syntax shows. It relies on the words around each, so it
// also works on a text that does not parse, that is cut short, or that another shell has quoted.
func (m Masker) findInPowerShell(text string) (spans []Span) {
	mayFillEnvFile := m.secretInput || slices.ContainsFunc(strings.FieldsFunc(text, endsPath), isEnvFile)
	for at := 0; at < len(text); {
		end := at + wordLength(text[at:])
		if end == at {
			at++
			continue
		}
		w := wordInText{before: text[:at], word: text[at:end], rest: text[end:]}
		value := w.announcedValue()
		if value.size == 0 && mayFillEnvFile {
			value = w.settingValue()
		}
		if value.size > 0 {
			at = len(text) - len(value.from)
			end = at + value.size
			spans = append(spans, Span{at, end, Named})
		}
		at = end
	}
	return append(spans, m.findEncoded(text)...)
}

func endsPath(r rune) bool { return strings.ContainsRune(" \t\r\n\\;|>(),:"+quotes, r) }

// A wordInText is a word with all the text on each side of it.
type wordInText struct{ before, word, rest string }

// announcedValue finds the credential that the word names.
func (w wordInText) announcedValue() stretch {
	next := strings.TrimLeft(w.rest, "}] \t\\"+quotes)
	switch {
	case strings.EqualFold(w.word, "ConvertTo-SecureString"):
		return argumentAt(afterParameters(w.rest))
	case strings.EqualFold(w.word, "NetworkCredential"):
		return secondArgument(w.rest)
	case wordlist.HasPrefix(next, "= += ??=") && !strings.HasPrefix(next, "==") && IsName(w.word):
		_, value, _ := strings.Cut(next, "=")
		return w.withoutScheme(literalAt(value))
	case strings.HasPrefix(next, ",") && w.isFirstArgument() && IsName(w.word): // SetEnvironmentVariable('NAME', …)
		return w.withoutScheme(literalAt(next[1:]))
	case w.isParameter():
		return argumentAt(w.rest[1:])
	case (w.isPathOfVariable() || startsWithValue(next)) && IsName(w.word): // Set-Item Env:NAME VALUE
		return argumentAt(afterParameters(strings.TrimLeft(w.rest, quotes)))
	}
	return stretch{}
}

func (w wordInText) isFirstArgument() bool {
	return strings.HasSuffix(strings.TrimRight(w.before, ` \`+quotes), "(")
}

// isParameter reports whether the word is a parameter that takes a credential, as in -Token:VALUE and /pass:VALUE.
func (w wordInText) isParameter() bool {
	if strings.HasPrefix(w.rest, ":") && strings.HasSuffix(w.before, " /") {
		return IsName("-" + w.word)
	}
	hasDash := w.word[0] == '-' || endsInOneOf(w.before, "\u2013\u2014\u2015")
	return hasDash && w.rest != "" && ascii.IsOneOf(w.rest[0], ": \t") && IsName(w.word)
}

func (w wordInText) isPathOfVariable() bool {
	before := strings.ToLower(w.before[max(0, len(w.before)-len(`${env:\`)):])
	return strings.HasSuffix(strings.TrimRight(before, `\/`), "env:") && !strings.Contains(before, "$")
}

// startsWithValue reports whether a text starts with the parameter -Value, as it does after Set-Variable NAME.
func startsWithValue(text string) bool { return strings.EqualFold(text[:wordLength(text)], "-Value") }

// withoutScheme leaves a word such as Bearer out of the value of a header, and gives up on a variable after it.
func (w wordInText) withoutScheme(value stretch) stretch {
	scheme := schemeLength(w.word, value.text())
	value.from, value.size = value.from[scheme:], value.size-scheme
	if scheme > 0 && strings.HasPrefix(value.text(), "$") {
		return stretch{}
	}
	return value
}

// settingValue finds the value of NAME=VALUE, where that starts a string or one of its lines.
func (w wordInText) settingValue() stretch {
	name, before := w.word, strings.TrimSuffix(strings.TrimRight(w.before, " \t^"), "export")
	if strings.HasSuffix(before, "`") && name[0] == 'n' {
		name, before = name[1:], "\n"
	}
	value, isSetting := strings.CutPrefix(w.rest, "=")
	startsLine := endsInOneOf(before, "\r\n"+quotes)
	if !isSetting || !startsLine || name != strings.ToUpper(name) || wordlist.HasPrefix(value, ".* $") {
		return stretch{}
	}
	if inQuotes := literalAt(value); inQuotes.size > 0 && strings.HasSuffix(before, "\n") {
		return inQuotes
	}
	value = strings.TrimLeft(value, "`"+quotes)
	return stretch{value, len(upToAny(value, " \t\r\n`$;|,()"+quotes))}
}

// afterParameters skips the names of parameters at the start of a command's arguments.
func afterParameters(text string) string {
	for {
		text = strings.TrimLeft(text, " \t")
		if !strings.HasPrefix(text, "-") {
			return text
		}
		text = strings.TrimPrefix(text[wordLength(text):], ":")
	}
}

// secondArgument finds the second of the literal arguments that follow a type's name.
func secondArgument(text string) stretch {
	_, arguments, _ := strings.Cut(upToAny(text, "\n;|)"), ",")
	if arguments == "" {
		return stretch{}
	}
	return literalAt(text[strings.IndexByte(text, ',')+1:])
}

// findEncoded finds each script in the form that -EncodedCommand takes, if it holds a credential.
func (m Masker) findEncoded(text string) (spans []Span) {
	const shortest = 16
	for at := 0; at < len(text); at++ {
		size := base64Length(text[at:])
		if size >= shortest {
			script, _ := effects.DecodeCommand(text[at : at+size]) // of one that is cut short, this gives the start
			if m.Mask(script) != script {
				spans = append(spans, Span{at, at + size, Named})
			}
		}
		at += size
	}
	return spans
}
