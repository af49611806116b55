package engine

import (
	"path"
	"slices"
	"strings"

	"permhook/internal/config"
	"permhook/internal/credential"
	"permhook/internal/effects"
	"permhook/internal/filter"
	"permhook/internal/pattern"
	"permhook/internal/programs/catalog"
	"permhook/internal/query"
	"permhook/internal/search"
	"permhook/internal/wordlist"
	"permhook/rules"
)

// A file of settings, such as .npmrc, is stopped only where a credential in it would be shown.

// fitSettings compares the path with the rule for [config.SecretInSettings].
func (f *fileResource) fitSettings(kinds []config.FileKind) rules.Fit {
	if !effects.Known(f.Real) {
		return rules.Miss
	}
	kind := f.judge.settingsKindOf(kinds, f.Place)
	switch {
	case kind == nil || !f.judge.shows(f.touch):
		return rules.Miss
	case !kind.ByContent:
		return rules.Hit
	}
	text, whole := f.judge.Disk.ReadPart(f.Real)
	switch {
	case showsCredential(query.Decode(text), f.touch) && !f.showsHarmlessPart(text):
		return rules.Hit
	case !whole:
		return rules.Perhaps
	}
	return rules.Miss
}

// showsHarmlessPart reports whether a command prints only a part of a file that has no credential, as head may.
func (f *fileResource) showsHarmlessPart(text string) bool {
	text = query.Decode(text)
	found := credential.Starts(text)
	isHarmless := func(part string) bool {
		isShown := func(value string) bool { return strings.Contains(part, value) }
		return !slices.ContainsFunc(found, isShown) && credential.Lines(part) == ""
	}
	by := f.touch.By
	if by == nil || f.mayBeRewritten() {
		return false
	}
	if copiesOneFile(by) && len(outermost(by.Outlet.Readers)) == 1 {
		return filter.IsExcerptHarmless(outermost(by.Outlet.Readers)[0], 0, text, isHarmless)
	}
	return filter.IsExcerptHarmless(by, 1, text, isHarmless)
}

// copiesOneFile reports whether a command is cat FILE before a pipe.
func copiesOneFile(c *effects.Command) bool {
	onlyCopies := filter.IsPlain(c) && c.Use.Is(effects.Copies) && !c.Use.Is(effects.SavesInput)
	return onlyCopies && len(c.Words) == 2 && c.Outlet != nil && c.Outlet.Kind == effects.Piped
}

// settingsKindOf is [Engine.kindOf] for the kinds of settings. It spares an ordinary path the comparisons.
func (e *Engine) settingsKindOf(kinds []config.FileKind, p pattern.Place) *config.FileKind {
	if e.mayHoldSettings(p.Real) || e.mayHoldSettings(p.Written) {
		return e.kindOf(kinds, p)
	}
	for i := range kinds {
		if e.isNamedAs(&kinds[i], p) {
			return &kinds[i]
		}
	}
	return nil
}

// mayHoldSettings reports whether a path has a hidden element, or is in ~/Library, AppData or a folder of PowerShell.
func (e *Engine) mayHoldSettings(name string) bool {
	return strings.Contains(name, "/.") || strings.HasPrefix(name, e.Config.Home+"/Library/") ||
		strings.Contains(name, "/AppData/") || strings.Contains(name, "PowerShell/")
}

// shows reports whether what a touch reads may be printed or sent, and is not just loaded, copied or counted.
func (j *judge) shows(t *touch) bool {
	if t.By == nil { // the place of a search for names is read too, but nothing in it is shown
		return t.asked || t.hostSearch != nil || j.implied || j.line != nil
	}
	use := &t.By.Use
	saves := slices.ContainsFunc(use.Files, func(f effects.NamedFile) bool {
		return f.Access == effects.Edit && (f.Path.Text == t.Path || t.Tree != nil) // as sed -i and tar do
	})
	switch {
	case t.Purpose != effects.Load && slices.ContainsFunc(use.Files, isStandardOutput): // cp FILE /dev/stdout
		return true
	case t.Purpose != effects.Plain, saves, use.OnlyMeasures(), use.OnlyListsMatches():
		return false
	case t.Search != nil:
		return use.Prints == effects.Relayed || use.Git != nil
	case use.Prints == effects.Relayed, showsOnlyNames(t):
		return true
	}
	isCallInCode := use.Program == ""
	return t.Access == effects.Read && (use.Presets.Has(effects.ReadOnly) || len(use.URLs) > 0 || isCallInCode)
}

func isStandardOutput(f effects.NamedFile) bool {
	return f.Access == effects.Edit && wordlist.Among(f.Path.Text, "/dev/stdout /dev/stderr /dev/fd/1 /dev/fd/2")
}

// showsOnlyNames reports whether a file is read by a filter that drops all after each line's "=", as cut -d= -f1 does.
func showsOnlyNames(t *touch) bool {
	if t.By == nil || t.Search != nil || t.By.Use.Prints == effects.Relayed {
		return false
	}
	return catalog.EntryOf(&t.By.Use).Prints == effects.Relayed
}

// upToValues cuts each line at its first "=".
func upToValues(text string) string {
	var kept strings.Builder
	for line := range strings.Lines(text) {
		name, _, _ := strings.Cut(line, "=")
		kept.WriteString(name + "\n")
	}
	return kept.String()
}

// showsCredential reports whether a line of a file that holds a credential gets past the searches that it is put to.
func showsCredential(text string, t *touch) bool {
	if showsOnlyNames(t) {
		text = upToValues(text)
	}
	lines := credential.Lines(text)
	switch {
	case lines == "", t.Search != nil && !search.CouldPrintFrom(t.Search, text):
		return false
	case t.hostSearch != nil:
		hostSearch := effects.RipgrepSearch(t.hostSearch.Pattern, t.hostSearch.IgnoreCase)
		if t.hostSearch.Context {
			lines = text
		}
		return search.CouldPrintFrom(hostSearch, lines)
	case t.By == nil:
		return true
	}
	return search.CouldPrintFrom(t.By.Use.LineSearch, lines) && !isFilteredOut(t.By, lines)
}

// isFilteredOut reports whether some lines that a command copies from a file end at the next stage of its pipeline, as
// in cat ~/.zshrc | grep alias.
func isFilteredOut(c *effects.Command, lines string) bool {
	if c.Pipeline == nil || !c.Use.Is(effects.Copies) || len(c.Use.Options)+len(c.Redirects) > 0 {
		return false
	}
	stages := c.Pipeline.Stages
	next := 1 + slices.IndexFunc(stages, func(stage []*effects.Command) bool { return slices.Contains(stage, c) })
	if next == 0 || next == len(stages) || len(stages[next]) != 1 {
		return false
	}
	use := &stages[next][0].Use
	return use.OnlyMeasures() || !search.CouldPrintFrom(use.LineSearch, lines)
}

// checkRemoteRead asks before a file on another machine is shown, if its name is that of a secret.
func (j *judge) checkRemoteRead(t touch) {
	if !j.shows(&t) || showsOnlyNames(&t) || j.protectingRules() == nil {
		return
	}
	t.indirect = true // it asks, where reading a secret by name on this machine is denied
	places := []pattern.Place{j.placeAt(rules.Unknown + "/" + path.Base(t.Path))}
	if _, hidden, found := strings.Cut("/"+t.Path, "/."); found && effects.Known(hidden) {
		places = append(places, j.placeAt(path.Clean(j.Config.Home+"/."+hidden)))
	}
	if path.IsAbs(t.Path) && effects.Known(t.Path) {
		places = append(places, j.placeAt(path.Clean(t.Path)))
	}
	for _, p := range places {
		v := j.set.Decide(j.question(rules.Read, p, &t, onlyCertain|withoutBase))
		if v.Rule != nil && v.Effect.Restricts() && v.Rule.Resource == config.SecretAtStake {
			c := j.checkOf(p, &t)
			c.Verdict, c.Firm = v, true
			j.addFileCheck(c, p, &t)
			return
		}
	}
}
