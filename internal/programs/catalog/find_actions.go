package catalog

import (
	"slices"
	"strings"

	"permhook/internal/effects"
	"permhook/internal/programs"
	"permhook/internal/programs/tag"
	"permhook/internal/risk"
	"permhook/internal/wordlist"
)

// readCommand reads the command of -exec and returns what follows it.
func (f *finder) readCommand(primary string, args []effects.Word) []effects.Word {
	f.note(primary, nil)
	end := 0
	for ; end < len(args) && !endsFindCommand(args, end); end++ {
		f.Hidden = f.Hidden || mayEndFindCommand(args[end], args[end+1:])
	}
	after := min(end+1, len(args))
	for _, word := range args[:after] {
		f.Operands = append(f.Operands, effects.Operand{Word: word})
	}
	if end > 0 {
		batch := end < len(args) && args[end].Text == "+"
		f.actions = append(f.actions, findAction{primary, f.filter.names, f.onlyEmptyDirs(), args[:end], batch})
	}
	f.filter.readTest(nil)
	return args[after:]
}

func endsFindCommand(args []effects.Word, at int) bool {
	return args[at].Text == ";" || args[at].Text == "+" && at > 0 && args[at-1].Text == "{}"
}

// mayEndFindCommand reports whether an unknown word may be the semicolon, with a further action after it.
func mayEndFindCommand(word effects.Word, rest []effects.Word) bool {
	mayBeSemicolon := !word.Known() && strings.Trim(word.Text, effects.Hole+";") == ""
	return word.Split || mayBeSemicolon && slices.ContainsFunc(rest, mayAct)
}

// mayAct reports whether a word of find's expression could write or run something.
func mayAct(word effects.Word) bool {
	return word.MayBeOption() || wordlist.Among(word.Text, findRemovers+" "+findWriters+" "+findRunners)
}

func (f *finder) act(action findAction) {
	found := f.result(action.names)
	if action.emptyDirs && (action.words == nil || action.words[0].Text == "rmdir") {
		f.removeEmptyDirs(action)
		return
	}
	if action.words == nil {
		f.Risks.AddWorded(risk.FilesDelete, deletesFound)
		f.Add(effects.NamedFile{Path: found, Access: effects.Edit, Purpose: effects.Remove, Entry: true})
		return
	}
	r := effects.Run{Words: programs.Replaced(action.words, "{}", found)}
	if action.batch {
		r.Words = append(r.Words, found) // the word is many paths, but each is one that was found
	}
	if strings.HasSuffix(action.primary, "dir") {
		r.Dir = effects.Hole
	}
	runOnResults(f.Command, r, found)
}

// onlyEmptyDirs reports whether the expression so far passes nothing but empty directories.
func (f *finder) onlyEmptyDirs() bool {
	hasOperator := f.Has("-o -or -not -exclude") ||
		slices.ContainsFunc(f.Operands, func(o effects.Operand) bool { return wordlist.Among(o.Text, "! ,") })
	if hasOperator || f.Doubtful() {
		return false
	}
	return f.Has("-empty") && slices.Contains(f.Values("-type"), effects.Word{Text: "d"})
}

// removeEmptyDirs records a removal that loses no file.
func (f *finder) removeEmptyDirs(action findAction) {
	for _, root := range f.roots {
		f.Apply(effects.Word{Text: root}, tag.Edit|tag.Below)
	}
	if action.words != nil {
		f.Run(effects.Run{Words: programs.Replaced(action.words, "{}", effects.AnyWord)})
	}
}

// printedNames returns patterns, one of which each printed path matches. With no -print, find prints what passes the
// whole expression.
func (f *finder) printedNames() []string {
	if len(f.printed) == 0 {
		return f.filter.names
	}
	if slices.ContainsFunc(f.printed, func(names []string) bool { return names == nil }) {
		return nil
	}
	return slices.Concat(f.printed...)
}

// result returns the word that stands for a path found.
func (f *finder) result(names []string) effects.Word {
	rootsKnown := !strings.Contains(strings.Join(f.roots, ""), effects.Hole)
	switch {
	case rootsKnown && !f.follow && !f.Hidden:
		return effects.Word{Text: effects.Hole, Found: &effects.Found{Roots: f.roots, Names: names}}
	case rootsKnown && len(f.roots) == 1:
		return effects.Word{Text: f.roots[0] + effects.Hole + "/" + effects.Hole}
	}
	return effects.AnyWord
}
