package makefile

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"permhook/internal/recipe"
)

// textFunction calls a function that only computes a text. Its last argument is the list or the text to work on.
func (r *reader) textFunction(name string, args []string) string {
	last := len(args) - 1
	words, others := strings.Fields(args[last]), strings.Join(args[:last], "")
	if !r.Spend(len(args[last]) + len(others)*(len(words)+1)) {
		return recipe.Unknown
	}
	switch name {
	case "strip":
		return strings.Join(words, " ")
	case "sort":
		slices.Sort(words)
		return strings.Join(slices.Compact(words), " ")
	case "subst":
		return r.subst(args[0], args[1], args[2])
	case "findstring", "words", "word", "wordlist", "firstword", "lastword", "join":
		if !recipe.Known(others + args[last]) {
			return recipe.Unknown
		}
		return listFunction(name, args, words)
	}
	for i, word := range words {
		words[i] = r.wordFunction(name, args, word)
	}
	return strings.Join(slices.DeleteFunc(words, func(word string) bool { return word == "" }), " ")
}

// changed returns what a function makes of a word. If the word is unknown, the function may also give another result:
// the word may stand for no word at all, or not fit a pattern. A pass chooses once for each result, since a variable
// may be expanded many times. A list of files is taken to fit.
func (r *reader) changed(word, result, other string) string {
	if recipe.Known(word) || word == recipe.FileNames || result == word {
		return result
	}
	if _, asked := r.unchanged[result]; !asked {
		r.unchanged[result] = r.Choose()
	}
	if r.unchanged[result] {
		return other
	}
	return result
}

func (r *reader) subst(from, to, text string) string {
	switch {
	case from == "":
		return text + to
	case !recipe.Known(from) || !r.Spend(strings.Count(text, from)*len(to)):
		return recipe.Unknown
	}
	return strings.ReplaceAll(recipe.Unnamed(text), from, to)
}

// listFunction calls a function whose result depends on all of its list.
func listFunction(name string, args, words []string) string {
	number := func(text string) int {
		n, _ := strconv.Atoi(strings.TrimSpace(text))
		return n
	}
	between := func(first, last int) string {
		last = max(0, min(last, len(words)))
		return strings.Join(words[min(max(first, 1)-1, last):last], " ")
	}
	switch name {
	case "words":
		return strconv.Itoa(len(words))
	case "word":
		return between(number(args[0]), number(args[0]))
	case "wordlist":
		return between(number(args[0]), number(args[1]))
	case "firstword":
		return between(1, 1)
	case "lastword":
		return between(len(words), len(words))
	case "join":
		for i, start := range strings.Fields(args[0]) {
			if i == len(words) {
				words = append(words, "")
			}
			words[i] = start + words[i]
		}
		return strings.Join(words, " ")
	}
	if strings.Contains(args[1], args[0]) {
		return args[0]
	}
	return ""
}

// wordFunction calls a function on one word of its list.
func (r *reader) wordFunction(name string, args []string, word string) string {
	switch name {
	case "addprefix":
		return r.around(args[0], word, "")
	case "addsuffix":
		return r.around("", word, args[0])
	case "patsubst":
		return r.patsubst(strings.TrimSpace(args[0]), args[1], word)
	case "filter", "filter-out":
		return r.filter(args[0], word, name == "filter")
	}
	if recipe.Known(word) {
		return r.pathFunction(name, word)
	}
	if name == "wildcard" {
		return recipe.FileNames
	}
	return recipe.Unknown
}

func (r *reader) around(prefix, word, suffix string) string {
	if word != recipe.Unknown {
		return prefix + word + suffix
	}
	return r.changed(word, prefix+word+suffix, "")
}

func (r *reader) patsubst(pattern, replacement, word string) string {
	stem, matches := stemOf(pattern, word)
	switch {
	case matches && !strings.Contains(pattern, "%"):
		return replacement
	case matches:
		return strings.Replace(replacement, "%", stem, 1)
	case !recipe.Known(pattern + word):
		return r.changed(word, strings.Replace(replacement, "%", recipe.Unknown, 1), word)
	}
	return word
}

func (r *reader) filter(patterns, word string, keepsMatches bool) string {
	if !recipe.Known(word) {
		return word
	}
	matches := slices.ContainsFunc(strings.Fields(patterns), func(pattern string) bool {
		_, ok := stemOf(pattern, word)
		return ok
	})
	if !matches && !recipe.Known(patterns) {
		matches = r.Choose()
	}
	if matches != keepsMatches {
		return ""
	}
	return word
}

func (r *reader) pathFunction(name, word string) string {
	dir, file := path.Split(word)
	switch name {
	case "dir":
		if dir == "" {
			return "./"
		}
		return dir
	case "notdir":
		return file
	case "suffix":
		return path.Ext(word)
	case "basename":
		return strings.TrimSuffix(word, path.Ext(word))
	case "wildcard":
		return strings.Join(r.glob(word), " ")
	case "realpath":
		if !r.hasEntry(word) {
			return ""
		}
	}
	return path.Clean(recipe.Join(r.Dir, word))
}

// globOrSelf returns the files that a word names. Without a match, that is the word itself.
func (r *reader) globOrSelf(word string) []string {
	if recipe.Known(word) && strings.ContainsAny(word, "*?[~") {
		if names := r.glob(word); len(names) > 0 {
			return names
		}
	}
	return []string{word}
}

// glob returns the existing files that match a pattern.
func (r *reader) glob(pattern string) []string {
	if rest, inHome := strings.CutPrefix(pattern, "~/"); inHome {
		pattern = r.Getenv("HOME") + "/" + rest
	}
	found := []string{""}
	for part := range strings.SplitAfterSeq(pattern, "/") {
		var longer []string
		for _, start := range found {
			longer = append(longer, r.globPart(start, part)...)
		}
		found = longer
	}
	return slices.DeleteFunc(found, func(name string) bool { return recipe.Known(name) && !r.hasEntry(name) })
}

// globPart adds to a directory's path each name that matches one part of a pattern. The part may end in a slash.
func (r *reader) globPart(dir, part string) (paths []string) {
	if !r.Spend(len(dir)) {
		return nil
	}
	if !strings.ContainsAny(part, "*?[") || !recipe.Known(dir) {
		return []string{dir + part}
	}
	pattern := strings.TrimSuffix(part, "/")
	names, complete := r.List(recipe.Join(r.Dir, dir))
	r.Spend(len(names) * len(part))
	for _, name := range names {
		matches, _ := path.Match(strings.ReplaceAll(pattern, "[!", "[^"), name) // a bad pattern matches nothing
		if matches && (name[0] != '.' || part[0] == '.') {
			paths = append(paths, dir+name+part[len(pattern):])
		}
	}
	if !complete {
		paths = append(paths, dir+recipe.FileNames+part[strings.LastIndexAny(part, "*?]")+1:])
	}
	return paths
}
