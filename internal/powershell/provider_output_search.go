package powershell

import (
	"path"
	"slices"

	"permhook/internal/effects"
	"permhook/internal/names"
)

// Whether a directory such as bin is build output depends on where it is. So a search for such names, as in
// Get-ChildItem -Recurse -Include bin, obj, is carried out, and gives the paths themselves.

// withNamedResults puts the results in the place of each search for build output, if they can all be found.
func (w *walker) withNamedResults(words []effects.Word, wanted []string) (all []effects.Word) {
	isOther := func(name string) bool { return !names.IsBuildOutput(name) && !names.IsOftenBuildOutput(name) }
	if !slices.ContainsFunc(wanted, names.IsOftenBuildOutput) || slices.ContainsFunc(wanted, isOther) {
		return words
	}
	for _, word := range words {
		results, complete := []effects.Word(nil), false
		if word.Found != nil {
			results, complete = w.search(word.Found, matcherOf(wanted))
		}
		if !complete {
			results = []effects.Word{word}
		}
		all = append(all, results...)
	}
	return all
}

// search returns what has a wanted name, and whether that is all. What is below a result or below other build output
// stays a search.
func (w *walker) search(found *effects.Found, isWanted func(name string) bool) (results []effects.Word, complete bool) {
	const mostDirectories = 1000
	dirs, rest := slices.Clone(found.Roots), *found
	rest.Roots = nil
	for i := 0; i < len(dirs); i++ {
		w.StartWord()
		entries, complete := w.List(w.state.dir(), dirs[i])
		if !complete || i == mostDirectories {
			return nil, false
		}
		for _, name := range entries {
			entry := effects.Word{Text: asFilePath(path.Join(dirs[i], name))}
			if isWanted(name) {
				results = append(results, entry)
			}
			switch {
			case name[0] == '.' && found.SkipsHidden, w.isFile(entry):
			case isWanted(name), names.IsBuildOutput(name):
				rest.Roots = append(rest.Roots, entry.Text)
			default:
				dirs = append(dirs, entry.Text)
			}
		}
	}
	if rest.Roots != nil {
		results = append(results, searchWord(rest))
	}
	return results, true
}
