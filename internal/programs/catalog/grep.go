package catalog

import (
	"slices"
	"strings"

	"permhook/internal/ascii"
	"permhook/internal/effects"
	"permhook/internal/names"
	"permhook/internal/programs"
	"permhook/internal/programs/tag"
	"permhook/internal/wordlist"
)

// ugrepSelectors are the options by which ugrep takes in files that --include and --exclude would leave out.
const ugrepSelectors = "--glob --iglob --file-extension --file-type --file-magic --include-from --exclude-from --config"

// grep covers GNU grep, BSD grep and ugrep at once.
func grep(c *command) {
	if c.Unlisted || c.Has(ugrepSelectors) || slices.ContainsFunc(c.Given, negatesPattern) {
		c.Tags &^= tag.Include | tag.Exclude | tag.Prune
	}
	recurses := grepRecurses(c) // asked first, since any operand is now made a tree
	c.Tags |= tag.Recursive
	c.Reapply()
	switch {
	case !searchesPaths(c) && recurses:
		c.ApplyOperand(effects.Word{Text: "."}, tag.Read|tag.Tree)
	case !recurses && !c.Doubtful():
		for i := range c.Files {
			c.Files[i].ExcludeDirs = []string{"*"} // ugrep still searches the files in a directory that is named
		}
	}
	applyUgrepActions(c)
	searchOutput(c)
	switch c.Name {
	case "ug", "ug+", "ugrep+": // its settings may change what is printed
	case "egrep", "ugrep":
		markSearched(c, effects.ExtendedSyntax)
	case "fgrep":
		markSearched(c, effects.FixedSyntax)
	default:
		markSearched(c, effects.BasicSyntax)
	}
}

// negatesPattern reports whether an option is like --exclude='!NAME', which to ugrep brings a file back.
func negatesPattern(g given) bool {
	return g.Tags.Has(tag.Include|tag.Exclude|tag.Prune) && wordlist.HasPrefix(g.Value.Text, "! ^")
}

// grepRecurses reports whether grep may search a whole tree. To ugrep, a number such as -3 is a depth, and an
// option that selects files asks for a tree to select them from.
func grepRecurses(c *command) bool {
	if c.Has(ugrepSelectors + " --include --exclude --include-dir --exclude-dir --depth") {
		return true
	}
	return c.Tags.Has(tag.Recursive) || slices.ContainsFunc(c.Given, func(g given) bool {
		if g.Is("--directories") {
			return !wordlist.Among(g.Value.Text, "read skip")
		}
		return isNumberOption(g)
	})
}

func isNumberOption(g given) bool { return ascii.IsNumber(strings.TrimLeft(g.Names, "-")) }

// ugrepActions covers the options with which ugrep runs or writes something.
func applyUgrepActions(c *command) {
	for _, g := range c.Given {
		if g.Is("--filter --pager --view --save-config --config -Q --query") || strings.HasPrefix(g.Names, "---") {
			c.WithdrawPresets()
		}
	}
	for _, filters := range c.Values("--filter") {
		for filter := range strings.SplitSeq(filters.Text, ",") {
			_, script, _ := strings.Cut(filter, ":")
			c.Apply(effects.Word{Text: script}, tag.Shell)
		}
	}
	if c.Has("--save-config") {
		c.Apply(c.LastValue("--save-config", ".ugrep"), tag.Edit)
	}
}

// searchesPaths reports whether a program like grep has an operand besides its pattern.
func searchesPaths(c *command) bool {
	return len(c.Positional) > 1 || len(c.Positional) == 1 && c.Tags.Has(tag.Script)
}

// searchWholeTrees has a program that skips hidden and ignored files read them too.
func searchWholeTrees(c *command) {
	c.Tags |= tag.Recursive
	c.Reapply()
	if !searchesPaths(c) {
		c.ApplyOperand(effects.Word{Text: "."}, tag.Read|tag.Tree)
	}
}

// silverSearcher covers ag, which skips hidden and ignored files.
func silverSearcher(c *command) {
	if c.Has("--hidden --unrestricted --skip-vcs-ignores --all-types --all-text") {
		searchWholeTrees(c)
	} else {
		c.PlainSearch = new(effects.PlainSearch)
	}
	markSearched(c, effects.RipgrepSyntax)
	searchOutput(c)
}

// ack reads hidden and ignored files too. The number after a context option may be left out, and then it is not known
// which operand is the pattern.
func ack(c *command) {
	searchWholeTrees(c)
	if !c.Has(contextOptions) {
		markSearched(c, effects.RipgrepSyntax)
		searchOutput(c)
	}
}

// plainRipgrep describes a search that no option takes into ignored files.
func plainRipgrep(c *command) *effects.PlainSearch {
	var narrowed effects.NamedFile
	narrowByGlobs(c, &narrowed)
	tree := effects.Tree{Exclude: narrowed.Exclude, ExcludeDirs: narrowed.ExcludeDirs, FollowLinks: c.Has("--follow")}
	for _, name := range c.Values("--type") {
		tree.Include = append(tree.Include, names.OfRipgrepType(name.Text)...)
	}
	return &effects.PlainSearch{Tree: tree, Hidden: tree.Include != nil} // a type takes in its hidden files
}

// ripgrep is a plain search, as long as it skips hidden and ignored files.
func ripgrep(c *command) {
	lists := c.Has("--files --type-list")
	if !lists && slices.ContainsFunc(c.Given, reachesSkippedFiles) {
		searchWholeTrees(c)
		for i := range c.Files {
			narrowByGlobs(c, &c.Files[i])
		}
	} else {
		c.PlainSearch = plainRipgrep(c)
		if !searchesPaths(c) {
			c.Apply(effects.Word{Text: "."}, tag.List)
		}
	}
	if !lists {
		markSearched(c, effects.RipgrepSyntax)
		searchOutput(c)
		return
	}
	c.Prints, c.PlainSearch = effects.AnyOutput, nil
	for i := range c.Files {
		if !isOptionsFile(c, c.Files[i].Path) {
			c.Files[i].Access = effects.List
		}
	}
}

// reachesSkippedFiles reports whether an option of ripgrep takes in hidden or ignored files.
func reachesSkippedFiles(g given) bool {
	switch {
	case g.Is("--glob --iglob"):
		return !strings.HasPrefix(g.Value.Text, "!")
	case g.Is("--type"):
		return wordlist.Among(g.Value.Text, "all sh zsh") || !g.Value.Known() // these types have names such as .bashrc
	case g.Is("--no-ignore-messages"):
		return false
	}
	return g.Is("--hidden --unrestricted --ignore-file --type-add") || strings.HasPrefix(g.Names, "--no-ignore")
}

// narrowByGlobs applies ripgrep's globs. The last that matches wins, and if any includes, the other files are skipped.
func narrowByGlobs(c *command, f *effects.NamedFile) {
	if c.Doubtful() {
		return
	}
	for _, g := range c.Given {
		if !g.Is("--glob --iglob") {
			continue
		}
		if glob, negated := strings.CutPrefix(g.Value.Text, "!"); negated {
			excludeGlob(f, glob)
			continue
		}
		f.Include = append(f.Include, GlobNames(g.Value.Text, g.Is("--iglob") || c.Has("--glob-case-insensitive"))...)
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
	if programs.IsPlainPattern(name) {
		f.Exclude = append(f.Exclude, name)
	}
	if programs.IsPlainPattern(dir) {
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
	var found []string
	for choice := range strings.SplitSeq(choices, ",") {
		whole := before + choice + after
		name := strings.TrimRight(whole[strings.LastIndexByte(whole, '/')+1:], wordlist.Space)
		if name == "" || name == "**" || !programs.IsPlainPattern(name) || strings.ContainsAny(glob, `[\`) {
			return anyName
		}
		if ignoreCase {
			name = anyCase(name)
		}
		found = append(found, name)
	}
	return found
}
