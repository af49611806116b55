package catalog

import (
	"slices"

	"permhook/internal/effects"
	"permhook/internal/programs"
)

// This file covers find's handing its results to xargs, as in `find src -name '*.go' | xargs wc -l`.

// separator returns what find prints between its results, if it prints nothing else.
func (f *finder) separator() effects.Separator {
	switch {
	case f.mayLeaveSecretsOut():
		return 0
	case f.Has("-printx -color -D -help --help -version --version"), f.Has("-print") && f.Has("-print0"):
		return 0
	case f.Has("-print0"):
		return effects.NUL
	}
	return effects.Newline
}

// mayLeaveSecretsOut reports whether only tests that are not followed narrow the search, as in
// `find . -not -path '*/.*'`. To count all files as its results would stop it for one that it does not find.
func (f *finder) mayLeaveSecretsOut() bool {
	narrows := slices.ContainsFunc(f.Given, func(g given) bool { return !g.Is("-type -print -print0") })
	return narrows && len(f.printedNames()) == 0
}

// xargsSeparator returns where xargs splits its standard input.
func xargsSeparator(c *command) effects.Separator {
	switch {
	case c.Doubtful(), !programs.Joined(c.Args).Known(), c.Has("--arg-file --delimiter"):
		return 0
	case c.Has("--null"):
		return effects.NUL
	}
	return effects.Newline
}

// FilesOfReader returns the files of the command that xargs runs, if its unknown words are a search's results. It is
// nil unless that command only reads.
func FilesOfReader(u, search *effects.Use) []effects.NamedFile {
	onlyPrintsPaths := search.Finds != nil && search.Presets.Has(effects.ReadOnly)
	if !onlyPrintsPaths || u.TakesPaths == 0 || u.TakesPaths != search.PrintsPaths || len(u.Runs) != 1 {
		return nil
	}
	found := effects.Word{Text: effects.Hole, Found: search.Finds}
	var words []effects.Word
	for _, word := range u.Runs[0].Words {
		switch {
		case word == effects.AnyWords:
			words = append(words, found, found) // two stand for many: uniq writes the second
		case word == effects.AnyWord:
			words = append(words, found)
		case word.Known():
			words = append(words, word)
		default:
			return nil
		}
	}
	reader := Describe(words[0].Text, words[1:])
	if !reader.Presets.Has(effects.ReadOnly) || len(reader.Runs) > 0 || touchesFilesWithoutInput(u.Runs[0].Words) {
		return nil
	}
	return reader.Files
}

// touchesFilesWithoutInput covers a search that finds nothing. GNU's xargs still runs the command, and grep -r then
// searches the current directory.
func touchesFilesWithoutInput(words []effects.Word) bool {
	if !slices.Contains(words, effects.AnyWords) {
		return false
	}
	args := slices.DeleteFunc(slices.Clone(words[1:]), func(word effects.Word) bool { return word == effects.AnyWords })
	return len(Describe(words[0].Text, args).Files) > 0
}
