package bash

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/pattern"

	"permhook/internal/disk"
	"permhook/internal/effects"
)

// globbingLast expands a list of words. The shell matches their globs only after all their substitutions have run,
// so the list is expanded again if one of those has changed the disk.
func (w *walker) globbingLast(s *state, expand func()) {
	start := *s
	w.InAnyOrder(func() {
		*s = start
		expand()
	})
}

// matches returns the words that a glob gives. text is the word that it stays if nothing matches.
func (w *walker) matches(glob, text string, s state) []Word {
	if !effects.KnownPath(s.dir(), text) || w.Remote {
		return []Word{{Text: text, Split: true}, anyWords}
	}
	m := match{walker: w, dir: s.dir(), names: []string{""}, complete: s.options&oddGlobs == 0}
	segments := strings.Split(glob, "/")
	for i := 0; i < len(segments) && len(m.names) > 0; i++ {
		m.extend(segments[i], i == len(segments)-1)
	}
	words := m.words(text)
	mayLeaveDir := path.IsAbs(m.firstListed) || strings.Contains(m.firstListed, "..")
	if len(words) > 0 && mayLeaveDir {
		w.Touch(&effects.File{Dir: m.dir, Path: m.firstListed, Access: effects.List})
	}
	if surelyMatches := slices.ContainsFunc(words, func(word Word) bool { return !word.Split }); !surelyMatches {
		mayGo := len(words) > 0 || !m.complete || s.options&nullGlob != 0
		words = append(words, Word{Text: text, Split: mayGo})
	}
	if !m.complete {
		words = append(words, anyWords)
	}
	return words
}

// A match is a glob's progress.
type match struct {
	*walker
	dir string
	// names holds what has matched so far.
	names []string
	// firstListed is the first directory that was listed.
	firstListed string
	// complete is set while there can be no other matches.
	complete bool
}

// words returns the matches of a glob in order, with those marked that may be absent.
func (m *match) words(glob string) []Word {
	m.NoteMatches(glob, m.names)
	slices.Sort(m.names)
	words := make([]Word, len(m.names))
	for i, name := range m.names {
		words[i] = Word{Text: name, Split: !m.complete || !m.Stays(m.dir, name)}
	}
	return words
}

// extend matches one more element of the glob.
func (m *match) extend(segment string, last bool) {
	prefixes := m.names
	m.names = nil
	if pattern.HasMeta(segment, 0) {
		m.extendByPattern(prefixes, segment, last)
	} else {
		m.extendByName(prefixes, unescape(segment, ""), last)
	}
	if !last {
		for i := range m.names {
			m.names[i] += "/"
		}
	}
	if strings.HasPrefix(segment, "**") && !last && m.is(zsh) {
		m.complete = false // Bash goes down one level
		m.names = m.withLevelsBelow(prefixes)
	}
}

// withLevelsBelow returns what zsh's "**/" gives: some prefixes, and each directory below them that is not hidden.
func (m *match) withLevelsBelow(prefixes []string) []string {
	all := slices.Clone(prefixes)
	for i := 0; i < len(all); i++ {
		for _, name := range m.list(all[i]) {
			if name[0] != '.' && m.Disk.IsDir(disk.Absolute(m.dir, all[i]+name)) {
				all = append(all, all[i]+name+"/")
			}
		}
	}
	for _, oneLevel := range m.names { // it may be a link
		if !slices.Contains(all, oneLevel) {
			all = append(all, oneLevel)
		}
	}
	return all
}

func (m *match) extendByName(prefixes []string, name string, last bool) {
	for _, prefix := range prefixes {
		m.Spend(len(prefix) + len(name))
		if m.Spent() {
			m.complete = false
			return
		}
		if !last || m.MayExist(m.dir, prefix+name) {
			m.names = append(m.names, prefix+name)
		}
	}
}

func (m *match) extendByPattern(prefixes []string, segment string, last bool) {
	if m.firstListed == "" {
		m.firstListed = prefixes[0] + "."
	}
	matcher := m.compile(segment, pattern.EntireString)
	if matcher == nil {
		m.complete = false
		return
	}
	matchesHidden := strings.HasPrefix(strings.TrimPrefix(segment, `\`), ".")
	for _, prefix := range prefixes {
		names := m.list(prefix)
		if !matchesHidden {
			names = slices.DeleteFunc(names, func(name string) bool { return name[0] == '.' })
		} else if !last || m.process.oldBash || m.is(dash) { // shells before Bash 5.2 match these
			names = append([]string{".", ".."}, names...)
		}
		if !m.addMatches(prefix, names, matcher) {
			m.complete = false
			return
		}
	}
}

// addMatches adds the names in one directory that match. It reports false if it meets the limit on words.
func (m *match) addMatches(prefix string, names []string, matcher *regexp.Regexp) bool {
	for _, name := range names {
		if !matcher.MatchString(name) {
			continue
		}
		if !m.SpendWord() {
			return false
		}
		m.names = append(m.names, prefix+name)
	}
	return true
}

// list returns the sorted names that may be in a directory, and notes if there may be more.
func (m *match) list(name string) []string {
	names, complete := m.List(m.dir, name)
	m.complete = m.complete && complete
	return names
}
