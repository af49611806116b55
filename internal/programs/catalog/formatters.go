package catalog

import (
	"path"
	"slices"
	"strings"

	"permhook/internal/effects"
	"permhook/internal/wordlist"
)

// formatted is the operands of a formatter or a linter that rewrites files only if an option says so.
const formatted = "read:tree:format..."

// only narrows the trees that a tool works on to the files with some names, which spaces separate.
func worksOnlyOn(c *command, names string) {
	for i := range c.Files {
		if c.Files[i].Tree {
			c.Files[i].Include = strings.Fields(names)
		}
	}
	formatsOnly(c, names)
}

// formatsOnly covers a formatter that rewrites any file that is named to it. If that is not of its own kinds, it may
// break the file, as black does to JSON, so it is an edit like any other.
func formatsOnly(c *command, kinds string) {
	for i := range c.Files {
		f := &c.Files[i]
		name := path.Base(f.Path.Text)
		mayBeDirectory := wordlist.Among(name, ". ..") || path.Ext(name) == ""
		if f.Purpose == effects.Format && !mayBeDirectory && !wordlist.Among("*"+path.Ext(name), kinds) {
			f.Purpose = effects.Plain
		}
	}
}

// webFormatter covers a tool that expands patterns itself, and knows a file's kind by its name.
func webFormatter(c *command) {
	for i := range c.Files {
		f := &c.Files[i]
		if f.Tree {
			f.ExcludeDirs = []string{".git", "node_modules"}
			splitPattern(f)
		}
		if c.Has("--parser --plugin") {
			f.Purpose = effects.Plain // it may then take any file for one of its own
		}
	}
	sourcesOnly(c)
}

// splitPattern turns a path such as src/**/*.ts into the tree that holds what it matches.
func splitPattern(f *effects.NamedFile) {
	pattern := f.Path.Text
	wild := strings.IndexAny(pattern, "*?{")
	if wild < 0 || !f.Path.Known() {
		return
	}
	f.Path.Text = pattern[:strings.LastIndexByte(pattern[:wild], '/')+1] + "."
	if names := GlobNames(pattern, false); !strings.ContainsAny(pattern, "()!") && !slices.Contains(names, "*") {
		f.Include = names
	}
}

// sourcesOnly judges a read of a tree on the place named: a linter opens source files, not all that is there.
func sourcesOnly(c *command) {
	for i := range c.Files {
		if c.Files[i].Access != effects.Edit {
			c.Files[i].Tree = false
		}
	}
}

func markdownFormatter(c *command) {
	formatsOnly(c, "*.md *.markdown *.mdx")
	webFormatter(c)
}

func shellFormatter(c *command) {
	formatsOnly(c, "*.sh *.bash *.mksh *.bats *.zsh")
	sourcesOnly(c)
}

func rubyFormatter(c *command) {
	formatsOnly(c, "*.rb *.rake *.gemspec *.ru")
	sourcesOnly(c)
}

func cFormatter(c *command) {
	formatsOnly(c, "*.c *.h *.cc *.cpp *.cxx *.hh *.hpp *.m *.mm *.java *.proto *.cu")
}

func rustFormatter(c *command) { formatsOnly(c, "*.rs") }

func pythonFiles(c *command) { worksOnlyOn(c, "*.py *.pyi *.ipynb") }

func goFiles(c *command) { worksOnlyOn(c, "*.go") }
