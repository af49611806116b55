package pattern

import (
	"path"
	"slices"
	"strings"

	"permhook/internal/disk"
	"permhook/internal/effects"
	"permhook/internal/programs/catalog"
	"permhook/pathnorm"
	"permhook/rules"
)

// spell works out the command's exact spellings.
func (c *Invocation) spell() {
	switch {
	case len(c.Words) == 0:
		c.exact = []string{""}
	case c.Unknown != "":
		c.exact = []string{rules.Unknown}
		if c.startsWithVariable() {
			c.exact = append(c.exact, strings.Join(c.Written, " "), strings.Join(c.Unquoted, " "))
		}
	default:
		c.programs = c.programSpellings(c.Words[0].Text)
		for _, program := range c.programs {
			c.spellWith(program)
		}
		c.spellAsWritten()
	}
}

func (c *Invocation) spellWith(program string) {
	c.addExact(effects.WithArgs(program, joinWords(c.Words[1:])))
	if c.Use.Plain != nil {
		c.addExact(effects.WithArgs(program, joinWords(c.Use.Plain)))
	}
	if c.namesProgramOutright() && !c.takesPipedWords() {
		c.addExact(effects.WithArgs(program, strings.Join(c.Written[1:], " ")))
		c.addExact(effects.WithArgs(program, strings.Join(c.Unquoted[1:], " ")))
	}
}

func (c *Invocation) spellAsWritten() {
	name := c.Words[0].Text
	if c.Written == nil || strings.Contains(name, "..") || c.takesPipedWords() {
		return
	}
	if !effects.Known(name) && !c.startsWithVariable() {
		return
	}
	c.addExact(strings.Join(c.Written, " "))
	if !strings.ContainsAny(name, " \t\n") {
		c.addExact(strings.Join(c.Unquoted, " "))
	}
}

func (c *Invocation) startsWithVariable() bool {
	return c.Written != nil && strings.HasPrefix(c.Unquoted[0], "$")
}

// namesProgramOutright is false if the first word is expanded. It may then stand for more words than one, or for a
// path that has yet to be cleaned.
func (c *Invocation) namesProgramOutright() bool {
	return c.Written != nil && c.Unquoted[0] == c.Words[0].Text
}

func (c *Invocation) addExact(text string) {
	if !slices.Contains(c.exact, text) {
		c.exact = append(c.exact, text)
	}
}

// joinWords is [effects.Join], but a word that a search yields starts as its root does, and so is no option.
func joinWords(words []effects.Word) string {
	if !slices.ContainsFunc(words, func(word effects.Word) bool { return word.Found != nil }) {
		return effects.Join(words)
	}
	words = slices.Clone(words)
	for i, word := range words {
		if word.Found != nil && len(word.Found.Roots) == 1 && word.Text == rules.Unknown {
			words[i].Text = word.Found.Roots[0] + rules.Unknown
		}
	}
	return effects.Join(words)
}

func (c *Invocation) programSpellings(name string) []string {
	if !strings.Contains(name, "/") || !effects.Known(name) {
		return []string{effects.CleanProgram(name)}
	}
	if strings.Contains(name, "..") && effects.Known(c.Dir) { // ".." after a link does not undo it
		asText, _ := c.line.Project.Disk.Resolve(c.Dir, path.Dir(name))
		if dir, err := c.realDirOf(name); err == nil && dir != asText {
			name = path.Join(dir, path.Base(name))
		}
	}
	all := []string{effects.CleanProgram(name)}
	if rel := c.fromTop(name); rel != "" {
		all = append(all, effects.CleanProgram("./"+rel))
		if strings.Contains(rel, "/") {
			all = append(all, effects.CleanProgram(rel))
		}
	}
	if rel, inside := pathnorm.Within(c.line.Project.NamedHome, path.Clean(name)); inside {
		all = append(all, effects.AsOneWord("~/"+rel))
	}
	return all
}

func (c *Invocation) realDirOf(program string) (string, error) {
	dir, _ := path.Split(program)
	return c.line.Project.Disk.Resolve(c.Dir, dir)
}

// RunsFromProject reports whether the program is named by a path that leads into the project.
func (c *Invocation) RunsFromProject() bool { return c.fromTop(c.Words[0].Text) != "" }

// fromTop returns the path of a program from the project's top, or "" if it is not in the project.
func (c *Invocation) fromTop(program string) string {
	if !effects.KnownPath(c.Dir, program) {
		return ""
	}
	dir, err := c.realDirOf(program)
	if err != nil || !c.line.Project.Holds(dir) {
		return ""
	}
	return c.line.Project.FromTop(path.Join(dir, path.Base(program)))
}

// looseSpellings returns the spellings that only an ask or a deny sees.
func (c *Invocation) looseSpellings() []string {
	if c.loose != nil || len(c.programs) == 0 {
		return c.loose
	}
	c.loose = []string{}
	arguments := c.looseArguments()
	for _, program := range c.loosePrograms() {
		for _, rest := range arguments {
			text := effects.WithArgs(program, rest)
			if !slices.Contains(c.exact, text) && !slices.Contains(c.loose, text) {
				c.loose = append(c.loose, text)
			}
		}
	}
	return c.loose
}

func (c *Invocation) loosePrograms() []string {
	name := c.Words[0].Text
	base := path.Base(name)
	all := append([]string{base, strings.ToLower(base)}, c.programs...)
	if program, operation, dashed := catalog.Table.DashedOperation(base); dashed {
		all = append(all, program+" "+operation)
	}
	if strings.Contains(name, "/") && effects.KnownPath(c.Dir, name) {
		all = append(all, path.Clean(disk.Absolute(c.Dir, name)))
	}
	return all
}

func (c *Invocation) looseArguments() []string {
	all := []string{joinWords(c.Words[1:])}
	if c.Use.Bare != nil {
		all = append(all, joinWords(c.Use.Bare))
	}
	if c.namesProgramOutright() {
		all = append(all, strings.Join(c.Unquoted[1:], " "))
	}
	if !strings.Contains(all[0], "=") {
		return all
	}
	apart := slices.Clone(c.Words[1:])
	for i, word := range apart {
		if strings.HasPrefix(word.Text, "--") {
			apart[i].Text = strings.Replace(word.Text, "=", " ", 1)
		}
	}
	return append(all, joinWords(apart))
}
