package engine

import (
	"path"
	"slices"
	"strings"

	"permhook/hook"
	"permhook/internal/effects"
	"permhook/internal/mask"
	"permhook/internal/names"
	"permhook/pathnorm"
	"permhook/rules"
)

// checkWrittenMasks denies a call that would write a mask into a file, in the place of the value that it stands for.
func (j *judge) checkWrittenMasks() {
	inLine := func(r hook.Request) bool { return strings.Contains(r.Resource, mask.Start) }
	if !strings.Contains(j.call.Arguments, mask.Start) && !slices.ContainsFunc(j.call.Requests, inLine) ||
		!j.protectsSecrets() {
		return
	}
	inNewTexts := mask.NamesIn(strings.Join(j.call.NewTexts(), "\n"))
	for _, c := range j.decision.Checks {
		if !j.writesContent(&c) {
			continue
		}
		written := inNewTexts
		if c.line != nil {
			written = masksWrittenBy(&c)
		}
		if name := j.harmfulMask(written, c.Path); name != "" {
			j.fail(rules.Deny, rules.Edit, "", "this would write "+mask.For(name)+" into "+c.file+
				". That text only hides a secret in a tool's output, and would replace the real value. "+
				"Edit around that line, or refer to the variable instead")
			return
		}
	}
}

// masksWrittenBy returns the names of a line's masks that may reach the file of one of its checks.
func masksWrittenBy(c *Check) []string {
	by := c.Command
	takesText := by == nil || by.Use.Is(effects.SavesInput) || by.Pipeline != nil || strings.Contains(c.lineText, "<<")
	takesText = takesText || by.Use.Cmdlet && slices.ContainsFunc(by.Words, isUnknownWord)
	if !takesText && by.Use.Presets&effects.FileEdits != 0 { // as mkdir, cp and sed -i: only its own words count
		return mask.NamesIn(effects.Join(by.Words))
	}
	written := mask.NamesIn(c.lineText)
	for _, search := range c.line.Commands {
		for _, sought := range mask.NamesIn(strings.Join(search.Use.Selects, "\n")) {
			if i := slices.Index(written, sought); i >= 0 {
				written = slices.Delete(written, i, i+1)
			}
		}
	}
	return written
}

// writesContent reports whether a check is of a file that is given new content.
func (j *judge) writesContent(c *Check) bool {
	return c.access == effects.Edit && c.purpose == effects.Plain && !pathnorm.IsDevice(c.Path) && !j.Disk.IsDir(c.Path)
}

// harmfulMask returns the first of some masks' names that may not be written into a file. The file's path is empty if
// it is not known. A file may keep a mask that it has, and a test or a manual may have one that stands for nothing.
func (j *judge) harmfulMask(written []string, file string) string {
	if len(written) == 0 {
		return ""
	}
	text, _, _ := j.Disk.ReadStart(file)
	present := mask.NamesIn(text)
	masker := mask.New(func() mask.Sources {
		return mask.Sources{Disk: &j.Disk, Root: j.Config.Root, Home: j.Config.Home, Dirs: []string{path.Dir(file)}}
	})
	for _, name := range written {
		if slices.Contains(present, name) {
			continue
		}
		if file == "" || !names.IsTestOrProse(j.FromTop(file)) || masker.Knows(name) || j.Machine.Getenv(name) != "" {
			return name
		}
		if _, hidden := masker.Mask(text); slices.Contains(hidden, name) {
			return name
		}
	}
	return ""
}
