package powershell

import (
	"path"
	"slices"
	"strings"

	"permhook/internal/effects"
	"permhook/internal/programs"
	"permhook/internal/programs/catalog"
)

// This file says which items Get-ChildItem gives. A short listing of one directory is taken from the disk. Any other is
// described as a search, as the results of find are.

// A listing is one of the paths of Get-ChildItem, with the parameters that say what is listed there.
type listing struct {
	path effects.Word
	// hasWildcards is set if the path is a wildcard.
	hasWildcards bool
	filter       nameFilter
}

func (w *walker) listingsOf(k *cmdletCall) (all []listing) {
	filter, folder := filterOf(k), ""
	if text := strings.ReplaceAll(k.value("-Filter").str(), `\`, "/"); !effects.Known(text) {
		folder = hole
	} else if strings.Contains(text, "/") { // it may lead anywhere
		folder = path.Dir(text)
	}
	for _, word := range k.paths("-Path -LiteralPath") {
		if programs.DriveOf(word.Text) != "" {
			continue
		}
		isWild := k.has("-Path") && hasWildcards(word.Text)
		all = append(all, listing{word, isWild, filter})
		if isWild && w.stays(word) { // it may be an item, whose path is no wildcard
			all = append(all, listing{word, false, filter})
		}
		if plain := unescaped(word.Text); k.has("-Path") && !isWild && plain != word.Text {
			// Without its escapes it names a file, and may be taken for a wildcard again.
			unquoted := effects.Word{Text: plain}
			all = append(all, listing{unquoted, false, filter}, listing{unquoted, true, filter})
		}
		if folder != "" && word.Found == nil {
			all = append(all, listing{word.Plus("/" + folder), isWild, filter})
		}
	}
	return all
}

func listsHidden(k *cmdletCall) bool { return k.has("-Force -Hidden -Attributes") }

// children returns what Get-ChildItem writes.
func (w *walker) children(k *cmdletCall) value {
	for _, l := range w.listingsOf(k) {
		w.touchListed(k, l)
	}
	switch {
	case k.has("-Name"): // they start from the directory that is listed
		return some(kindText)
	case w.Stdout == nil && !k.has("-OutVariable"): // it is only shown
		return some(kindItem)
	}
	var items []effects.Word
	for _, l := range w.listingsOf(k) {
		const most = 200 // a loop follows its body once for each
		var listed []effects.Word
		isShallow := !k.has("-Recurse -Depth") && l.path.Found == nil
		if isShallow {
			listed = w.listOnce(k, l)
		}
		if !isShallow || len(listed) > most {
			listed = w.searchFrom(k, l)
		}
		items = append(items, w.withNamedResults(listed, l.filter.include)...)
	}
	return w.itemsAt(items, kindItem).subset()
}

// listOnce returns the items of a listing that goes down one level. Their paths are absolute.
func (w *walker) listOnce(k *cmdletCall, l listing) []effects.Word {
	var items []effects.Word
	pattern, hidden := l.path.Text, listsHidden(k)
	if !l.hasWildcards {
		pattern = escaped(pattern)
	}
	pattern = effects.Word{Text: pattern}.Within(escaped(w.state.dir())).Text
	w.StartWord()
	switch {
	case l.hasWildcards:
		items = w.narrowed(pattern, w.glob(pattern, hidden || namesHidden(pattern)), l.filter)
	case !w.isDirectory(l.path):
		items = []effects.Word{l.path}
	}
	// With a filter, it may also list the directories that a wildcard matches.
	if !w.isFile(l.path) && (!l.hasWildcards || k.has("-Filter -Include -Exclude")) {
		pattern = strings.TrimSuffix(pattern, "/") + "/*"
		items = append(items, w.narrowed(pattern, w.glob(pattern, hidden), l.filter)...)
	}
	return slices.DeleteFunc(items, func(item effects.Word) bool {
		return k.hasSurely("-File") && w.isDirectory(item) || k.hasSurely("-Directory") && w.isFile(item)
	})
}

// searchFrom returns the searches that cover a listing which goes down all levels. Unless the path is a directory, its
// last element is a name that is looked for below the directory that holds it.
func (w *walker) searchFrom(k *cmdletCall, l listing) []effects.Word {
	found := effects.Found{
		Names: namePatterns(l.filter.include), SkipsHidden: w.hidesDotFiles() && !listsHidden(k),
		FollowsLinks: k.has("-FollowSymlink -Include") || w.OnWindows,
	}
	if l.path.Found != nil {
		found.Roots, found.SkipsHidden = l.path.Found.Roots, found.SkipsHidden && l.path.Found.SkipsHidden
		return []effects.Word{searchWord(found)}
	}
	var searches []effects.Word
	if found.Roots = w.possibleDirectories(l, listsHidden(k)); found.Roots != nil {
		searches = append(searches, searchWord(found))
	}
	if dir, name := path.Split(l.path.Text); name != "" && (l.hasWildcards || l.path.Known() && !w.isDirectory(l.path)) {
		found.Roots, found.FollowsLinks = effects.Texts(w.expandPath(effects.Word{Text: dir + "."}, pathOptions{
			wildcards: l.hasWildcards, hidden: listsHidden(k),
		})), true
		if found.Names == nil {
			found.Names = namePatterns([]string{name})
		}
		searches = append(searches, searchWord(found))
	}
	return searches
}

// possibleDirectories returns the paths of a listing that are directories, or may be by now.
func (w *walker) possibleDirectories(l listing, hidden bool) (dirs []string) {
	matches := []effects.Word{l.path}
	if l.hasWildcards {
		w.StartWord()
		matches = w.glob(l.path.Text, hidden || namesHidden(l.path.Text))
	}
	for _, match := range matches {
		mayExist := w.Remote || !effects.KnownPath(w.state.dir(), match.Text) || w.MayExist(w.state.dir(), match.Text)
		if mayExist && !w.isFile(match) {
			dirs = append(dirs, match.Text)
		}
	}
	return dirs
}

// touchListed adds the directories that a listing's wildcards lead to.
func (w *walker) touchListed(k *cmdletCall, l listing) {
	if !l.hasWildcards {
		return
	}
	if !k.has("-Recurse -Depth -Filter -Include -Exclude") {
		l.path.Text = path.Dir(l.path.Text)
	}
	for _, dir := range w.possibleDirectories(l, listsHidden(k)) {
		w.Touch(&effects.File{Dir: k.command.Dir, Path: dir, Access: effects.List, By: &k.command.Command})
	}
}

// searchWord returns the word that stands for a search's results. A name that starts with a dot is taken to be found,
// as it is on Windows.
func searchWord(found effects.Found) effects.Word {
	if slices.ContainsFunc(found.Names, func(name string) bool { return strings.HasPrefix(name, ".") }) {
		found.SkipsHidden = false
	}
	return effects.Word{Text: hole, Found: &found}
}

// searchOf returns one search that covers all that Get-ChildItem lists, for where only that is known of its results.
func (w *walker) searchOf(k *cmdletCall) *effects.Found {
	if w.Stdout == nil {
		return nil
	}
	found := &effects.Found{Names: namePatterns(filterOf(k).include)}
	for _, l := range w.listingsOf(k) {
		switch {
		case l.path.Found != nil:
			found.Roots = append(found.Roots, l.path.Found.Roots...)
		case l.hasWildcards:
			dir, _ := path.Split(strings.TrimSuffix(withoutWildcards(l.path.Text), hole))
			found.Roots = append(found.Roots, dir+".")
		default:
			found.Roots = append(found.Roots, l.path.Text)
		}
	}
	return found
}

// namePatterns returns wildcards as patterns for [effects.Found], or nil if they may match any name.
func namePatterns(wildcards []string) (patterns []string) {
	for _, wildcard := range wildcards {
		if !effects.IsASCII(wildcard) || strings.ContainsAny(wildcard, "[`"+hole) || strings.Trim(wildcard, "*") == "" {
			return nil
		}
		patterns = append(patterns, catalog.NameInAnyCase(wildcard))
	}
	return patterns
}

// includedBelow returns what Remove-Item -Recurse -Include removes: all with one of some names, at or below some paths.
func (w *walker) includedBelow(words []effects.Word, include []string) (removed []effects.Word) {
	found := effects.Found{Names: namePatterns(include)}
	if found.Names == nil || !areForNames(include) {
		return words
	}
	included := matcherOf(include)
	for _, word := range words {
		if !word.Known() || included(path.Base(word.Text)) {
			removed = append(removed, word)
		} else if !w.isFile(word) {
			found.Roots = append(found.Roots, word.Text)
		}
	}
	if found.Roots != nil {
		removed = append(removed, w.withNamedResults([]effects.Word{searchWord(found)}, include)...)
	}
	return removed
}
