package catalog

import (
	"path"
	"slices"
	"strings"

	"permhook/internal/effects"
	"permhook/internal/programs/tag"
	"permhook/internal/system"
	"permhook/internal/winpath"
	"permhook/internal/wordlist"
)

// gitWildcards are the characters that make a pathspec a pattern.
const gitWildcards = `*?[\`

// asPathspec returns an operand with forward slashes on Windows, where git takes a backslash for one.
func asPathspec(word effects.Word) effects.Word {
	switch {
	case !system.IsWindows:
	case strings.HasPrefix(word.Text, `\\?\`) && winpath.HasDrive(word.Text[len(`\\?\`):]):
		return asPathspec(effects.Word{Text: word.Text[len(`\\?\`):], Split: word.Split})
	case strings.HasPrefix(word.Text, `\`) && !strings.HasPrefix(word.Text, `\\`): // "/./" keeps \c from being a drive
		word.Text = "/." + strings.ReplaceAll(word.Text, `\`, "/")
	default:
		word.Text = strings.ReplaceAll(word.Text, `\`, "/")
	}
	return word
}

// gitShow covers a subcommand that prints what is in its operands, which are revisions or paths.
func gitShow(c *command) {
	for i, word := range c.Positional {
		word = asPathspec(word)
		file, inRevision := fileInRevision(word.Text)
		switch {
		case c.Has("--no-index") || system.IsAbs(word.Text) || strings.HasPrefix(word.Text, "../"):
			c.Apply(word, tag.Read|tag.Tree)
		case c.AfterDashes(i):
			readPathspec(c, word)
		case inRevision:
			c.Add(effects.NamedFile{
				Path: effects.Word{Text: file}, Access: effects.Read, FromTop: !wordlist.HasPrefix(file, "./ ../"),
			})
		case word.Known():
			c.Add(effects.NamedFile{Path: word, Access: effects.Read, IfExists: true})
		default:
			c.Add(effects.NamedFile{Path: word, Access: effects.MayRead})
		}
	}
}

// fileInRevision returns the path in an operand such as HEAD:a.go, or :2:a.go for a stage of the index.
func fileInRevision(operand string) (file string, ok bool) {
	revision, file, ok := strings.Cut(operand, ":")
	if !ok || strings.HasPrefix(file, "/") {
		return "", false
	}
	if strings.Count(revision, "{") > strings.Count(revision, "}") { // the colon is in a time, as in main@{10:30}
		_, rest, _ := strings.Cut(file, "}")
		_, file, ok = strings.Cut(rest, ":")
		return file, ok
	}
	if revision == "" && strings.IndexByte(file, ':') == 1 {
		file = file[2:]
	}
	return file, true
}

// gitLog covers a subcommand that prints what is in files only if it is asked for a patch.
func gitLog(c *command) {
	const patches = `--patch --unified --patch-with-raw --patch-with-stat --word-diff --color-words -c --cc --binary
		--function-context --remerge-diff`
	for _, lines := range c.Values("-L") {
		c.Apply(effects.Word{Text: lines.Text[strings.LastIndexByte(lines.Text, ':')+1:]}, tag.Read)
	}
	if c.Has(patches) {
		gitShow(c)
	}
}

// gitGrep takes a search of tracked files for a plain one. Any other is judged as grep -r is.
func gitGrep(c *command) {
	operands, dashes := c.Positional, c.Dashes
	if !c.Tags.Has(tag.Script) {
		dropFirstOperand(c) // the pattern
	}
	for len(c.Positional) > 0 && !c.AfterDashes(0) && wordlist.Among(c.Positional[0].Text, "( )") {
		dropFirstOperand(c) // these group patterns
	}
	if c.Has("--no-index --untracked") {
		readBelowPathspecs(c, effects.Read, effects.NamedFile{Path: effects.Word{Text: "."}})
	} else {
		gitShow(c)
		c.PlainSearch = &effects.PlainSearch{Hidden: true, Tracked: true}
	}
	c.Positional, c.Dashes = operands, dashes
	if !slices.Contains(operands, effects.Word{Text: "("}) {
		markSearched(c, effects.BasicSyntax)
	}
}

func dropFirstOperand(c *command) {
	if len(c.Positional) > 0 {
		c.Positional = c.Positional[1:]
	}
	if c.Dashes > 0 {
		c.Dashes--
	}
}

// gitAdd covers --force, which takes in ignored files, so that a later diff or push shows them.
func gitAdd(c *command) {
	if !c.Has("--force") || gitHas(c, "--dry-run") {
		return
	}
	if len(c.Positional) > 0 || c.Has("--all --no-ignore-removal") {
		readBelowPathspecs(c, effects.MayRead, effects.NamedFile{Path: effects.Word{Text: "."}, FromTop: true})
	}
	if c.Tags.Has(tag.Names) {
		c.Apply(effects.AnyWords, tag.Read)
	}
}

func isExclusion(pathspec effects.Word) bool {
	return wordlist.HasPrefix(pathspec.Text, ":! :^ :(exclude)")
}

// pathspecPlace returns the place that a pathspec names. For a pattern, that is a tree.
func pathspecPlace(word effects.Word) effects.NamedFile {
	word = asPathspec(word)
	wildcard := strings.IndexAny(word.Text, gitWildcards)
	if strings.HasPrefix(word.Text, ":") {
		fromTop, ok := strings.CutPrefix(word.Text, ":/")
		if !ok || fromTop == "" || wildcard >= 0 {
			fromTop = "."
		}
		return effects.NamedFile{Path: effects.Word{Text: fromTop}, FromTop: true}
	}
	if wildcard < 0 || !word.Known() {
		return effects.NamedFile{Path: word}
	}
	// A star also crosses slashes, so only the text after the last wildcard says anything of a file's name.
	f := effects.NamedFile{Path: effects.Word{Text: path.Dir(word.Text[:wildcard] + "x")}, Tree: true}
	suffix := word.Text[strings.LastIndexAny(word.Text, `*?]\`)+1:]
	if suffix != "" && !strings.ContainsAny(suffix, "/[{") {
		f.Include = []string{"*" + suffix}
	}
	return f
}

// readPathspec records a read of tracked files. It is judged on the place named, and on the names that it picks.
func readPathspec(c *command, word effects.Word) {
	if isExclusion(word) {
		return
	}
	f := pathspecPlace(word)
	f.Access, f.Tree = effects.Read, f.Include != nil
	if f.Tree {
		f.Access = effects.MayRead
	}
	c.Add(f)
}

// readBelowPathspecs records a read of all that is below the operands, tracked or not, or else below a default place.
func readBelowPathspecs(c *command, access effects.Access, otherwise effects.NamedFile) {
	var places []effects.NamedFile
	for _, word := range c.Positional {
		if !isExclusion(word) {
			places = append(places, pathspecPlace(word))
		}
	}
	if places == nil {
		places = []effects.NamedFile{otherwise}
	}
	for _, f := range places {
		f.Access, f.Tree = access, true
		c.Add(f)
	}
}

// editPathspec records a change to all that a pathspec names.
func editPathspec(c *command, word effects.Word, purpose effects.Purpose) {
	f := pathspecPlace(word)
	if isExclusion(word) {
		isPath := func(w effects.Word) bool { return !strings.HasPrefix(w.Text, ":") }
		if slices.ContainsFunc(c.Positional[max(0, c.Dashes):], isPath) {
			return
		}
		f = effects.NamedFile{Path: effects.Word{Text: "."}} // exclusions alone leave everything else
	}
	f.Access, f.Purpose, f.Tree, f.Entry = effects.Edit, purpose, true, true
	c.Add(f)
}

// editPathspecs covers a subcommand that rewrites or removes the paths that it is given.
func editPathspecs(c *command, purpose effects.Purpose) {
	if c.Dry() {
		return
	}
	for _, word := range c.Positional {
		editPathspec(c, word, purpose)
	}
	if c.Tags.Has(tag.Names) || c.Spilled {
		c.Apply(effects.AnyWords, tag.Edit)
	}
}

// gitStashPush covers --all too, which takes ignored files into the stash.
func gitStashPush(c *command) {
	editPathspecs(c, effects.Plain)
	if c.Has("--all") {
		c.Facts &^= effects.SparesIgnored
		readBelowPathspecs(c, effects.MayRead, effects.NamedFile{Path: effects.Word{Text: "."}, FromTop: true})
	}
}

// gitBareStash covers git stash with no subcommand, where a word before "--" is one that the table lacks.
func gitBareStash(c *command) {
	switch {
	case len(c.Path) > 2:
	case len(c.Positional) > 0 && c.Dashes != 0:
		c.WithdrawPresets()
	default:
		gitStashPush(c)
	}
}

// gitPatch covers a subcommand that changes the files that a patch names.
func gitPatch(c *command) {
	if c.Has("--unsafe-paths") {
		c.Apply(effects.AnyWord, tag.Edit)
	} else {
		c.Apply(effects.Word{Text: "."}, tag.Edit|tag.Below)
	}
}

// gitWritesHere covers a subcommand that makes files in the current directory, unless it is told of another place.
func gitWritesHere(c *command) {
	if !c.Has("--stdout --output --output-directory") {
		c.Apply(effects.Word{Text: "."}, tag.Edit|tag.Below)
	}
}

func gitTrack(c *command) {
	if len(c.Positional) > 0 {
		c.Apply(effects.Word{Text: ".gitattributes"}, tag.Edit)
		c.WithdrawPresets()
	}
}
