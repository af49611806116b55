package catalog

import (
	"slices"
	"strings"

	"permhook/internal/ascii"
	"permhook/internal/effects"
	"permhook/internal/wordlist"
)

// ugrepSelectors are the options by which ugrep takes in files that --include and --exclude would leave out.
const ugrepSelectors = "--glob --iglob --file-extension --file-type --file-magic --include-from --exclude-from --config"

// grep covers GNU grep, BSD grep and ugrep at once.
func grep(c *command) {
	if c.unlisted || c.has(ugrepSelectors) || slices.ContainsFunc(c.given, negatesPattern) {
		c.tags &^= tagInclude | tagExclude | tagPrune
	}
	recurses := c.grepRecurses() // asked first, since any operand is now made a tree
	c.tags |= tagRecursive
	c.reapply()
	switch {
	case !c.searchesPaths() && recurses:
		c.applyOperand(effects.Word{Text: "."}, tagRead|tagTree)
	case !recurses && !c.doubtful():
		for i := range c.Files {
			c.Files[i].ExcludeDirs = []string{"*"} // ugrep still searches the files in a directory that is named
		}
	}
	c.ugrepActions()
	c.searchOutput()
	switch c.name {
	case "ug", "ug+", "ugrep+": // its settings may change what is printed
	case "egrep", "ugrep":
		c.search(effects.ExtendedSyntax)
	case "fgrep":
		c.search(effects.FixedSyntax)
	default:
		c.search(effects.BasicSyntax)
	}
}

// negatesPattern reports whether an option is like --exclude='!NAME', which to ugrep brings a file back.
func negatesPattern(g given) bool {
	return g.tags.has(tagInclude|tagExclude|tagPrune) && wordlist.HasPrefix(g.value.Text, "! ^")
}

// grepRecurses reports whether grep may search a whole tree. To ugrep, a number such as -3 is a depth, and an
// option that selects files asks for a tree to select them from.
func (c *command) grepRecurses() bool {
	if c.has(ugrepSelectors + " --include --exclude --include-dir --exclude-dir --depth") {
		return true
	}
	return c.tags.has(tagRecursive) || slices.ContainsFunc(c.given, func(g given) bool {
		if g.is("--directories") {
			return !wordlist.Among(g.value.Text, "read skip")
		}
		return isNumberOption(g)
	})
}

func isNumberOption(g given) bool { return ascii.IsNumber(strings.TrimLeft(g.names, "-")) }

// ugrepActions covers the options with which ugrep runs or writes something.
func (c *command) ugrepActions() {
	for _, g := range c.given {
		if g.is("--filter --pager --view --save-config --config -Q --query") || strings.HasPrefix(g.names, "---") {
			c.veto()
		}
	}
	for _, filters := range c.values("--filter") {
		for filter := range strings.SplitSeq(filters.Text, ",") {
			_, script, _ := strings.Cut(filter, ":")
			c.apply(effects.Word{Text: script}, tagShell)
		}
	}
	if c.has("--save-config") {
		c.apply(c.lastValue("--save-config", ".ugrep"), tagEdit)
	}
}

// searchesPaths reports whether a program like grep has an operand besides its pattern.
func (c *command) searchesPaths() bool {
	return len(c.operands) > 1 || len(c.operands) == 1 && c.tags.has(tagScript)
}

// searchWholeTrees has a program that skips hidden and ignored files read them too.
func (c *command) searchWholeTrees() {
	c.tags |= tagRecursive
	c.reapply()
	if !c.searchesPaths() {
		c.applyOperand(effects.Word{Text: "."}, tagRead|tagTree)
	}
}

// silverSearcher covers ag, which skips hidden and ignored files, and ack, which does not.
func silverSearcher(c *command) {
	if c.name == "ack" || c.has("--hidden --unrestricted --skip-vcs-ignores --all-types --all-text") {
		c.searchWholeTrees()
	}
}

// ripgrep is judged on the place that it names, as long as it skips hidden and ignored files.
func ripgrep(c *command) {
	lists := c.has("--files --type-list")
	if !lists && slices.ContainsFunc(c.given, reachesSkippedFiles) {
		c.searchWholeTrees()
		for i := range c.Files {
			c.narrowByGlobs(&c.Files[i])
		}
	} else if !c.searchesPaths() {
		c.apply(effects.Word{Text: "."}, tagList)
	}
	if !lists {
		c.search(effects.RipgrepSyntax)
		c.searchOutput()
		return
	}
	c.Prints = effects.AnyOutput
	for i := range c.Files {
		if !c.isOptionsFile(c.Files[i].Path) {
			c.Files[i].Access = effects.List
		}
	}
}

// reachesSkippedFiles reports whether an option of ripgrep takes in hidden or ignored files.
func reachesSkippedFiles(g given) bool {
	switch {
	case g.is("--glob --iglob"):
		return !strings.HasPrefix(g.value.Text, "!")
	case g.is("--type"):
		return wordlist.Among(g.value.Text, "all sh zsh") || !g.value.Known() // these types have names such as .bashrc
	case g.is("--no-ignore-messages"):
		return false
	}
	return g.is("--hidden --unrestricted --ignore-file --type-add") || strings.HasPrefix(g.names, "--no-ignore")
}

// narrowByGlobs applies ripgrep's globs. The last that matches wins, and if any includes, the other files are skipped.
func (c *command) narrowByGlobs(f *effects.NamedFile) {
	if c.doubtful() {
		return
	}
	for _, g := range c.given {
		if !g.is("--glob --iglob") {
			continue
		}
		if glob, negated := strings.CutPrefix(g.value.Text, "!"); negated {
			excludeGlob(f, glob)
			continue
		}
		f.Include = append(f.Include, GlobNames(g.value.Text, g.is("--iglob") || c.has("--glob-case-insensitive"))...)
		f.Exclude, f.ExcludeDirs = nil, nil
	}
	if slices.Contains(f.Include, "*") {
		f.Include = nil
	}
}

// excludeGlob leaves out what a glob names, if it does so at every depth.
func excludeGlob(f *effects.NamedFile, glob string) {
	name, anywhere := strings.CutPrefix(glob, "**/")
	dir := strings.TrimSuffix(name, "/")
	if anywhere {
		dir = strings.TrimSuffix(dir, "/**")
	}
	if isPlainPattern(name) {
		f.Exclude = append(f.Exclude, name)
	}
	if isPlainPattern(dir) {
		f.ExcludeDirs = append(f.ExcludeDirs, dir)
	}
}

// GlobNames returns patterns, one of which matches the name of each file that a glob of ripgrep matches.
// "src/**/*.{js,ts}" gives *.js and *.ts. A glob that is not understood gives "*".
func GlobNames(glob string, ignoreCase bool) []string {
	anyName := []string{"*"}
	before, braced, _ := strings.Cut(glob, "{")
	choices, after, _ := strings.Cut(braced, "}")
	if strings.Contains(glob, effects.Hole) || strings.Contains(choices+after, "{") {
		return anyName
	}
	var names []string
	for choice := range strings.SplitSeq(choices, ",") {
		whole := before + choice + after
		name := strings.TrimRight(whole[strings.LastIndexByte(whole, '/')+1:], whiteSpace)
		if name == "" || name == "**" || !isPlainPattern(name) || strings.ContainsAny(glob, `[\`) {
			return anyName
		}
		if ignoreCase {
			name = anyCase(name)
		}
		names = append(names, name)
	}
	return names
}
