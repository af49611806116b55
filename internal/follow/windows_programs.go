package follow

import (
	"slices"
	"strings"

	"permhook/internal/effects"
	"permhook/internal/programs"
	"permhook/internal/programs/catalog"
)

// describeProgram returns what the catalog says of a command's words. On Windows it first gives a program that has no
// directory its usual name, so that a rule for git holds for Git.exe.
func (w *Walk) describeProgram(c *Command) effects.Use {
	name, args := c.baseName(), c.Words[1:]
	if !w.OnWindowsHost() {
		return catalog.Describe(w.withExtension(name), args)
	}
	usual := catalog.NameOnWindows(name, args)
	if usual != name && c.Words[0].Text == name {
		c.Words = slices.Concat([]effects.Word{{Text: usual}}, args)
	}
	use := catalog.Describe(w.withExtension(usual), args)
	if usual != name && c.Words[0].Text != usual { // it has a directory
		use.Equivalents = append(use.Equivalents, programs.Prepend(usual, args))
	}
	if w.OnWindows {
		catalog.AddBatchRun(&use, c.Words)
	}
	return use
}

// withExtension returns the name under which the catalog has a program. To a Windows program, find is find.exe.
func (w *Walk) withExtension(name string) string {
	if !w.OnWindows {
		return name
	}
	for _, extension := range [...]string{".exe", ".com"} {
		if !catalog.Table.Lookup(strings.ToLower(name) + extension).IsUnlisted() {
			return name + extension
		}
	}
	return name
}
