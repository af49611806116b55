package powershell

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"permhook/internal/effects"
)

// wildcardCharacters start a wildcard, unless a backtick escapes them. A wildcard ignores case on every system.
const wildcardCharacters = "*?["

func hasWildcards(text string) bool {
	for i := 0; i < len(text); i++ {
		if text[i] == '`' {
			i++
		} else if strings.IndexByte(wildcardCharacters, text[i]) >= 0 {
			return true
		}
	}
	return false
}

// escaped returns the wildcard that matches only a name, and unescaped does the reverse.
func escaped(name string) string {
	return strings.NewReplacer("`", "``", "*", "`*", "?", "`?", "[", "`[", "]", "`]").Replace(name)
}

func unescaped(wildcard string) string {
	return strings.NewReplacer("``", "`", "`*", "*", "`?", "?", "`[", "[", "`]", "]").Replace(wildcard)
}

// compileWildcard returns the expression for one element of a path, or nil if that is unknown or malformed.
func compileWildcard(wildcard string) *regexp.Regexp {
	if !effects.Known(wildcard) {
		return nil
	}
	var expression strings.Builder
	inSet, isEscaped := false, false
	for _, r := range wildcard {
		switch {
		case !isEscaped && r == '`':
			isEscaped = true
			continue
		case isEscaped && r == '-':
			expression.WriteString(`\-`)
		case !isEscaped && (r == '[' && !inSet || r == ']' && inSet):
			expression.WriteRune(r)
			inSet = !inSet
		case !isEscaped && !inSet && r == '*':
			expression.WriteString(".*")
		case !isEscaped && !inSet && r == '?':
			expression.WriteString(".")
		default:
			expression.WriteString(regexp.QuoteMeta(string(r)))
		}
		isEscaped = false
	}
	compiled, _ := regexp.Compile("(?is)^" + expression.String() + "$")
	return compiled
}

// hidesDotFiles reports whether a name that starts with a dot is hidden from wildcards and listings without -Force.
func (w *walker) hidesDotFiles() bool { return !w.OnWindows }

// namesHidden reports whether a wildcard in a path starts with a dot. A cmdlet is then taken to reach hidden names, as
// it does on Windows.
func namesHidden(pattern string) bool {
	return slices.ContainsFunc(strings.Split(pattern, "/"), func(element string) bool {
		return strings.HasPrefix(element, ".") && hasWildcards(element)
	})
}

// glob returns the paths that a slash path with wildcards matches. If there may be others, the last is unknown.
func (w *walker) glob(pattern string, hidden bool) []effects.Word {
	dir := w.state.dir()
	if !effects.KnownPath(dir, pattern) || w.Remote {
		return []effects.Word{{Text: unknownMatch(pattern)}}
	}
	m := globMatch{walker: w, dir: dir, names: []string{""}, hidden: hidden || !w.hidesDotFiles(), complete: true}
	elements := strings.Split(strings.TrimRight(pattern, "/"), "/")
	for i, element := range elements {
		m.extend(element, i == len(elements)-1)
	}
	w.NoteMatches(pattern, m.names)
	words := make([]effects.Word, len(m.names))
	for i, name := range m.names {
		words[i].Text = name
	}
	if !m.complete {
		words = append(words, effects.Word{Text: unknownMatch(pattern)})
	}
	return words
}

// unknownMatch returns a path with a hole for each wildcard.
func unknownMatch(pattern string) string {
	elements := strings.Split(pattern, "/")
	for i, element := range elements {
		if first := strings.IndexAny(element, wildcardCharacters); first >= 0 {
			last := max(first, strings.LastIndexAny(element, wildcardCharacters+"]"))
			elements[i] = element[:first] + hole + element[last+1:]
		}
	}
	return strings.Join(elements, "/")
}

// A globMatch is the progress of [walker.glob].
type globMatch struct {
	*walker
	dir    string
	hidden bool
	// names holds what has matched so far, and complete is set while there can be no other matches.
	names    []string
	complete bool
	// started is set from the first wildcard on. Plain names after it ignore case too.
	started bool
}

// extend matches one more element of the path.
func (m *globMatch) extend(element string, last bool) {
	prefixes, end := m.names, "/"
	if last {
		end = ""
	}
	m.names, m.started = nil, m.started || hasWildcards(element)
	if !m.started || element == "" || element == "." || element == ".." {
		for _, prefix := range prefixes {
			m.names = append(m.names, asFilePath(prefix+unescaped(element)+end))
		}
		return
	}
	matcher := compileWildcard(element)
	m.complete = m.complete && matcher != nil
	for _, prefix := range prefixes {
		if matcher != nil {
			m.addMatches(prefix, end, matcher, m.hidden || !hasWildcards(element))
		}
	}
}

func (m *globMatch) addMatches(prefix, end string, matcher *regexp.Regexp, hidden bool) {
	names, complete := m.List(m.dir, prefix+".")
	m.complete = m.complete && complete
	names = slices.DeleteFunc(names, func(name string) bool {
		return name[0] == '.' && !hidden || !matcher.MatchString(name)
	})
	slices.SortStableFunc(names, compareNames)
	var files []string // they come after the directories
	for _, name := range names {
		if !m.SpendWord() {
			m.complete = false
			break
		}
		switch match := asFilePath(prefix + name); {
		case !m.isFile(effects.Word{Text: match}):
			m.names = append(m.names, match+end)
		case end == "":
			files = append(files, match)
		}
	}
	m.names = append(m.names, files...)
}

// compareNames orders names as a listing does: without case, and with punctuation before digits and letters.
func compareNames(a, b string) int {
	key := func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return utf8.RuneSelf + unicode.ToLower(r)
		}
		return r
	}
	return strings.Compare(strings.Map(key, a), strings.Map(key, b))
}

// A nameFilter holds the wildcards of -Include and -Exclude, or of -Filter in place of -Include.
type nameFilter struct{ include, exclude []string }

func filterOf(k *cmdletCall) nameFilter {
	f := nameFilter{include: k.texts("-Include"), exclude: k.texts("-Exclude")}
	if filter := k.value("-Filter").str(); len(f.include) == 0 && isPlainFilter(filter) {
		f.include = []string{filter}
	}
	if !areForNames(f.include) {
		f.include = nil
	}
	if !areForNames(f.exclude) {
		f.exclude = nil
	}
	return f
}

// areForNames reports whether some wildcards are few, and each is well-formed and speaks of a name alone.
func areForNames(wildcards []string) bool {
	const most = 32
	return len(wildcards) <= most && !slices.ContainsFunc(wildcards, func(wildcard string) bool {
		return wildcard == "" || strings.ContainsAny(wildcard, `/\`) || compileWildcard(wildcard) == nil
	})
}

// isPlainFilter reports whether a -Filter means what the same wildcard does. It is matched by the rules of DOS.
func isPlainFilter(filter string) bool {
	return filter != "" && !strings.ContainsAny(filter, "?[]`<>\"/\\"+hole) && !strings.HasSuffix(filter, ".*") &&
		!strings.HasSuffix(filter, ".") && strings.TrimSpace(filter) == filter
}

// narrowed returns those of a wildcard's matches that a filter may keep.
func (w *walker) narrowed(pattern string, matches []effects.Word, f nameFilter) []effects.Word {
	included, excluded := matcherOf(f.include), matcherOf(f.exclude)
	matches = slices.DeleteFunc(matches, func(word effects.Word) bool {
		name := path.Base(word.Text)
		return word.Known() && (excluded(name) || len(f.include) > 0 && !included(name))
	})
	if len(f.include) > 0 {
		w.NoteMatches(path.Join(path.Dir(pattern), strings.Join(f.include, ",")), effects.Texts(matches))
	}
	return matches
}

// matcherOf returns the test of whether a name matches one of some wildcards.
func matcherOf(wildcards []string) func(name string) bool {
	var compiled []*regexp.Regexp
	for _, wildcard := range wildcards {
		compiled = append(compiled, compileWildcard(wildcard))
	}
	return func(name string) bool {
		return slices.ContainsFunc(compiled, func(r *regexp.Regexp) bool { return r != nil && r.MatchString(name) })
	}
}
