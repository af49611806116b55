package follow

import (
	"cmp"
	"slices"
	"strings"

	"permhook/internal/credential"
	"permhook/internal/effects"
	"permhook/internal/search"
	"permhook/pathnorm"
	"permhook/rules"
)

// This file covers the commands that show a secret which they do not name.

// checkShownSettings takes a command for one that prints a secret if the settings that it prints hold one.
func (w *Walk) checkShownSettings(c *Command) {
	shown := c.Use.Shows
	if shown == nil || w.Remote || c.Use.Prints == effects.Secret {
		return
	}
	text, whole := w.shownGitSettings(c, shown.GitKeys)
	for name := range strings.FieldsSeq(shown.Files) {
		if file := w.physical(c.Dir, pathnorm.Expand(name, w.Home)); effects.Known(file) {
			start, isAll := w.Disk.ReadPart(file)
			text, whole = text+start+"\n", whole && isAll
		}
	}
	if c.secretLines = credential.Lines(text); c.secretLines != "" {
		c.Use.Prints = effects.Secret
	}
	if c.secretLines != "" || !whole {
		c.Use.WithdrawPresets()
	}
}

// shownGitSettings returns a line KEY=VALUE for each of git's settings whose key matches a wildcard, and whether
// all of them could be read.
func (w *Walk) shownGitSettings(c *Command, keys string) (string, bool) {
	if keys == "" {
		return "", true
	}
	found := w.repository(c)
	settings := w.gitSettings(found)
	if settings.Err != nil && found != nil {
		return w.Disk.ReadPart(found.GitDir + "/config")
	}
	var text strings.Builder
	for key, value := range settings.All() {
		rewritesAddress := strings.HasPrefix(key, "url.") && strings.HasPrefix(keys, "remote.")
		if rewritesAddress || rules.Match(keys, strings.ToLower(key)) {
			text.WriteString(key + "=" + value + "\n")
		}
	}
	return text.String(), true
}

// skipsSecretLines reports whether a command is a search that picks none of the settings that hold a credential, as in
// git config --list | grep user.name.
func skipsSecretLines(c *Command, input Stream) bool {
	mayPick := func(source *Command) bool {
		isList := source.secretLines != "" && source.Use.Subcommand == "config" // others print them in another form
		return !isList || search.CouldPrintFrom(c.Use.LineSearch, source.secretLines)
	}
	return len(input.secretsOf) > 0 && !slices.ContainsFunc(input.secretsOf, mayPick)
}

// markPlainSearch marks the places that a plain search goes through. The command's files start at an index of the
// line's. If it names none, it searches its standard input or else its directory.
func (w *Walk) markPlainSearch(c *Command, first int) {
	plain := c.Use.PlainSearch
	if plain == nil || w.Remote {
		return
	}
	namesPlace := false
	for i := range w.line.Files[first:] {
		if f := &w.line.Files[first+i]; f.Access == effects.Read || f.Access == effects.MayRead {
			namesPlace = true
			if f.Tree == nil {
				f.PlainSearch = plain
			}
		}
	}
	hasInput := c.Stdin.from != nil || c.Stdin.file || c.Stdin.Text != ""
	if namesPlace || hasInput && !plain.Tracked {
		return
	}
	dir := cmp.Or(c.Use.Dir, ".")
	at := slices.IndexFunc(w.line.Files[first:], func(f effects.File) bool { return f.Path == dir })
	if at >= 0 {
		w.line.Files[first+at].PlainSearch = plain
	} else if effects.KnownPath(c.Dir, dir) {
		w.Touch(&effects.File{Dir: c.Dir, Path: dir, Access: effects.List, PlainSearch: plain, By: &c.Command})
	}
}
