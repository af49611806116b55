package catalog

import (
	"path"
	"slices"
	"strings"

	"permhook/internal/effects"
	"permhook/internal/wordlist"
)

// gitWildcards are the characters that make a pathspec a pattern.
const gitWildcards = `*?[\`

// gitShow covers a subcommand that prints what is in its operands, which are revisions or paths.
func gitShow(c *command) {
	for i, word := range c.operands {
		file, inRevision := fileInRevision(word.Text)
		switch {
		case c.has("--no-index") || wordlist.HasPrefix(word.Text, "/ ../"):
			c.apply(word, tagRead|tagTree)
		case c.afterDashes(i):
			c.readPathspec(word)
		case inRevision:
			c.add(effects.NamedFile{Path: effects.Word{Text: file}, Access: effects.Read, FromTop: !wordlist.HasPrefix(file, "./ ../")})
		case word.Known():
			c.add(effects.NamedFile{Path: word, Access: effects.Read, IfExists: true})
		default:
			c.add(effects.NamedFile{Path: word, Access: effects.MayRead})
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
	for _, lines := range c.values("-L") {
		c.apply(effects.Word{Text: lines.Text[strings.LastIndexByte(lines.Text, ':')+1:]}, tagRead)
	}
	if c.has(patches) {
		gitShow(c)
	}
}

// gitGrep judges a search of tracked files on the place that it names, and any other as grep -r is judged.
func gitGrep(c *command) {
	operands, dashes := c.operands, c.dashes
	if !c.tags.has(tagScript) {
		c.dropFirstOperand() // the pattern
	}
	for len(c.operands) > 0 && !c.afterDashes(0) && wordlist.Among(c.operands[0].Text, "( )") {
		c.dropFirstOperand() // these group patterns
	}
	if c.has("--no-index --untracked") {
		c.sweepPathspecs(effects.Read, effects.NamedFile{Path: effects.Word{Text: "."}})
	} else {
		gitShow(c)
	}
	c.operands, c.dashes = operands, dashes
	if !slices.Contains(operands, effects.Word{Text: "("}) {
		c.search(effects.BasicSyntax)
	}
}

func (c *command) dropFirstOperand() {
	if len(c.operands) > 0 {
		c.operands = c.operands[1:]
	}
	if c.dashes > 0 {
		c.dashes--
	}
}

// gitAdd covers --force, which takes in ignored files, so that a later diff or push shows them.
func gitAdd(c *command) {
	if !c.has("--force") || c.gitHas("--dry-run") {
		return
	}
	if len(c.operands) > 0 || c.has("--all --no-ignore-removal") {
		c.sweepPathspecs(effects.MayRead, effects.NamedFile{Path: effects.Word{Text: "."}, FromTop: true})
	}
	if c.tags.has(tagNames) {
		c.apply(anyWords, tagRead)
	}
}

func (c *command) afterDashes(operand int) bool { return c.dashes >= 0 && operand >= c.dashes }

func isExclusion(pathspec effects.Word) bool {
	return wordlist.HasPrefix(pathspec.Text, ":! :^ :(exclude)")
}

// pathspecPlace returns the place that a pathspec names. For a pattern, that is a tree.
func pathspecPlace(word effects.Word) effects.NamedFile {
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
func (c *command) readPathspec(word effects.Word) {
	if isExclusion(word) {
		return
	}
	f := pathspecPlace(word)
	f.Access, f.Tree = effects.Read, f.Include != nil
	if f.Tree {
		f.Access = effects.MayRead
	}
	c.add(f)
}

// sweepPathspecs records a read of all that is below the operands, tracked or not, or else below a default place.
func (c *command) sweepPathspecs(access effects.Access, otherwise effects.NamedFile) {
	var places []effects.NamedFile
	for _, word := range c.operands {
		if !isExclusion(word) {
			places = append(places, pathspecPlace(word))
		}
	}
	if places == nil {
		places = []effects.NamedFile{otherwise}
	}
	for _, f := range places {
		f.Access, f.Tree = access, true
		c.add(f)
	}
}

// editPathspec records a change to all that a pathspec names.
func (c *command) editPathspec(word effects.Word, purpose effects.Purpose) {
	f := pathspecPlace(word)
	if isExclusion(word) {
		isPath := func(w effects.Word) bool { return !strings.HasPrefix(w.Text, ":") }
		if slices.ContainsFunc(c.operands[max(0, c.dashes):], isPath) {
			return
		}
		f = effects.NamedFile{Path: effects.Word{Text: "."}} // exclusions alone leave everything else
	}
	f.Access, f.Purpose, f.Tree, f.Entry = effects.Edit, purpose, true, true
	c.add(f)
}

// editPathspecs covers a subcommand that rewrites or removes the paths that it is given.
func (c *command) editPathspecs(purpose effects.Purpose) {
	if c.dry() {
		return
	}
	for _, word := range c.operands {
		c.editPathspec(word, purpose)
	}
	if c.tags.has(tagNames) || c.spilled {
		c.apply(anyWords, tagEdit)
	}
}

// gitStashPush covers --all too, which takes ignored files into the stash.
func gitStashPush(c *command) {
	c.editPathspecs(effects.Plain)
	if c.has("--all") {
		c.sweepPathspecs(effects.MayRead, effects.NamedFile{Path: effects.Word{Text: "."}, FromTop: true})
	}
}

// gitBareStash covers git stash with no subcommand, where a word before "--" is one that the table lacks.
func gitBareStash(c *command) {
	switch {
	case len(c.path) > 2:
	case len(c.operands) > 0 && c.dashes != 0:
		c.veto()
	default:
		gitStashPush(c)
	}
}

// gitPatch covers a subcommand that changes the files that a patch names.
func gitPatch(c *command) {
	if c.has("--unsafe-paths") {
		c.apply(anyWord, tagEdit)
	} else {
		c.apply(effects.Word{Text: "."}, tagEdit|tagBelow)
	}
}

// gitWritesHere covers a subcommand that makes files in the current directory, unless it is told of another place.
func gitWritesHere(c *command) {
	if !c.has("--stdout --output --output-directory") {
		c.apply(effects.Word{Text: "."}, tagEdit|tagBelow)
	}
}

func gitTrack(c *command) {
	if len(c.operands) > 0 {
		c.apply(effects.Word{Text: ".gitattributes"}, tagEdit)
		c.veto()
	}
}
