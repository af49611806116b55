package catalog

import (
	"fmt"
	"strings"
	"testing"

	"permhook/internal/effects"
)

// splitLine splits a line at spaces outside single quotes. "…" is unknown text, and "……" is also split.
func splitLine(line string) []effects.Word {
	var words []effects.Word
	var word strings.Builder
	quoted, started := false, false
	for _, r := range strings.TrimSpace(line) + " " {
		switch {
		case r == '\'':
			quoted, started = !quoted, true
		case quoted || r != ' ':
			word.WriteRune(r)
			started = true
		case started:
			text := strings.NewReplacer("……", effects.Hole, "…", effects.Hole, "⏎", "\n").Replace(word.String())
			words, started = append(words, effects.Word{Text: text, Split: strings.Contains(word.String(), "……")}), false
			word.Reset()
		}
	}
	return words
}

// describeLine reads a line as on Linux, whichever system runs the tests.
func describeLine(line string) effects.Use {
	words := splitLine(line)
	return Table.DescribeOn(words[0].Text, words[1:], false)
}

func showWords(words ...effects.Word) string {
	var parts []string
	for _, w := range words {
		text := strings.ReplaceAll(w.Text, effects.Hole, "…")
		if w.Found != nil {
			text = fmt.Sprint(w.Found.Roots, w.Found.Names)
		} else if w.Split {
			text += "…"
		}
		parts = append(parts, text)
	}
	return strings.Join(parts, " ")
}

// showEffects gives the files and commands of a use in one line.
func showEffects(use effects.Use) string {
	var parts []string
	when := func(set bool, text string) string {
		if set {
			return text
		}
		return ""
	}
	for _, f := range use.Files {
		text := [...]string{"list", "may", "read", "edit"}[f.Access] + " " + when(f.FromTop, "top:") + showWords(f.Path) +
			when(f.Below, "/?") + when(f.Tree, "/**") + when(f.IfExists, " if there") + when(f.Symlink, " as link") +
			when(f.Include != nil, fmt.Sprint(" only ", f.Include)) + when(f.Exclude != nil, fmt.Sprint(" not ", f.Exclude))
		if f.From != nil {
			text += [...]string{" as ", " from ", " gets "}[f.Into] + showWords(*f.From)
		}
		parts = append(parts, text)
	}
	for _, r := range use.Runs {
		text := when(r.Words != nil, "run "+showWords(r.Words...)) + when(r.Stdin, "stdin") + when(r.Unknown != "", "unknown")
		if r.Script != nil {
			text = "script " + showWords(*r.Script)
		} else if r.ScriptFile != nil {
			text = "file " + showWords(*r.ScriptFile)
		}
		parts = append(parts, text+when(r.Dir != "", " in "+showWords(effects.Word{Text: r.Dir}))+
			when(r.Env != nil, fmt.Sprint(" with ", r.Env))+when(r.Reset, " afresh"))
	}
	return strings.Join(parts, "; ")
}

// presetOf names the first of a command's presets. That is read-only if it has two.
func presetOf(use effects.Use) string {
	first, _, _ := strings.Cut(use.Presets.String(), " ")
	return first
}

// eachEntry visits every program and subcommand, with the names that lead to it.
func eachEntry(visit func(where string, entry *program)) {
	var walk func(parents string, entries []program)
	walk = func(parents string, entries []program) {
		for i := range entries {
			visit(parents+entries[i].Name(), &entries[i])
			walk(parents+entries[i].Name()+" ", entries[i].Subs)
		}
	}
	for _, family := range Table.Families {
		walk("", family)
	}
	walk("cmd /c ", cmdCommands)
}

// checkOutcomes checks that each line of a group has the wanted risks, preset and output.
func checkOutcomes(t *testing.T, groups []struct{ want, lines string }) {
	t.Helper()
	for _, group := range groups {
		for line := range strings.Lines(strings.TrimSpace(group.lines)) {
			use := describeLine(line)
			got := use.Risks.String() + presetOf(use)
			if use.Prints == effects.Secret {
				got += "secret"
			}
			if got != group.want {
				t.Errorf("%s: got %q, want %q", strings.TrimSpace(line), got, group.want)
			}
		}
	}
}
