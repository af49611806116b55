package shell

import (
	"os"
	"path"
	"regexp"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/pattern"

	"permhook/internal/shell/programs"
)

// matches returns the words that a glob gives: what exists, and what the line has made so far.
func (w *walker) matches(glob, text string, s *state) []Word {
	dir := s.dir()
	found, whole := []string{""}, !s.oddGlobs && (known(dir) || path.IsAbs(text))
	segments := strings.Split(glob, "/")
	var listed string
	for i := 0; i < len(segments) && (known(dir) || path.IsAbs(text)); i++ {
		segment, last := segments[i], i == len(segments)-1
		var next []string
		if pattern.HasMeta(segment, 0) {
			if listed == "" && len(found) > 0 {
				listed = found[0] + "."
			}
			whole = whole && (segment != "**" || last || !w.zsh())
			next = w.matchSegment(dir, found, segment, last, &whole)
		} else {
			for _, prefix := range found {
				if name := prefix + unescape(segment, ""); !last || w.mayExist(dir, name) {
					next = append(next, name)
				}
			}
		}
		for found = next; !last && len(next) > 0; next = next[1:] {
			next[0] += "/"
		}
	}
	var words []Word
	for _, name := range found {
		if name != "" {
			words = append(words, Word{Text: name})
		}
	}
	if len(words) == 0 {
		words = append(words, Word{Text: text})
	} else if path.IsAbs(listed) || strings.Contains(listed, "..") {
		w.touch(&File{Dir: dir, Path: listed, Access: programs.List})
	}
	if !whole {
		words = append(words, Word{Text: Hole, Split: true})
	}
	return words
}

// matchSegment returns the entries of each directory that one element of a glob matches. It clears whole if there
// may be more.
func (w *walker) matchSegment(dir string, prefixes []string, segment string, last bool, whole *bool) []string {
	expr, err := pattern.Regexp(segment, pattern.EntireString)
	var matcher *regexp.Regexp
	if err == nil {
		matcher, err = regexp.Compile(expr)
	}
	if err != nil {
		*whole = false
		return nil
	}
	dots := strings.HasPrefix(strings.TrimPrefix(segment, `\`), ".")
	var found []string
	for _, prefix := range prefixes {
		names, all := w.list(dir, prefix)
		if *whole = *whole && all; dots && !last { // shells before Bash 5.2 match these
			names = append([]string{".", ".."}, names...)
		}
		for _, name := range names {
			if name[0] == '.' && !dots || !matcher.MatchString(name) {
				continue
			}
			if !w.spendWord() {
				*whole = false
				return found
			}
			found = append(found, prefix+name)
		}
	}
	return found
}

// list returns the sorted names in a directory, and whether those are all.
func (w *walker) list(dir, name string) (names []string, all bool) {
	resolved, err := w.Resolver.Resolve(dir, name)
	if err != nil {
		return nil, true
	}
	listing, ok := w.disk.listings[resolved]
	if !ok {
		entries, all := readDir(resolved, &w.entries)
		for _, entry := range entries {
			listing.names = append(listing.names, entry.Name())
		}
		listing.all = all
		if w.disk.listings == nil {
			w.disk.listings = map[string]directory{}
		}
		w.disk.listings[resolved] = listing
	}
	names = slices.Concat(listing.names, w.madeIn(resolved))
	slices.Sort(names)
	return slices.Compact(names), listing.all && !w.filled(resolved)
}

// readDir reads as much of a directory as the limit on entries leaves, and reports whether that is all of it.
func readDir(name string, spent *int) (entries []os.DirEntry, all bool) {
	dir, err := os.Open(name + "/.") // fails at once on what is no directory, such as a named pipe
	if err != nil {
		return nil, true
	}
	defer dir.Close()
	entries, _ = dir.ReadDir(max(maxEntries-*spent, 0) + 1)
	*spent += len(entries)
	return entries, *spent <= maxEntries || len(entries) == 0
}
