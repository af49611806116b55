package engine

import (
	"slices"
	"strings"
	"unicode/utf8"

	"permhook/internal/credential"
	"permhook/internal/effects"
	"permhook/internal/envfile"
	"permhook/internal/filter"
	"permhook/internal/programs/catalog"
	"permhook/internal/programs/trait"
)

// A command that reads an env file is tried on the file, and on a copy whose values are scrambled. If the same comes
// out of both, no value does.

// A trial holds the lines that have come of an env file so far, and those that have come of its scrambled copy.
type trial struct{ real, scrambled []string }

func newTrial(text string) trial {
	scrambled := envfile.Scramble(text)
	for _, comment := range envfile.Comments(text) {
		if len(credential.Find(comment)) > 0 {
			scrambled = strings.ReplaceAll(scrambled, comment, "#")
		}
	}
	split := func(text string) []string { return strings.Split(strings.TrimSuffix(text, "\n"), "\n") }
	return trial{split(text), split(scrambled)}
}

// hidesValues reports whether a command that reads the file, and those after it in a pipeline, show no value.
func (f *fileResource) hidesValues(c *effects.Command) bool {
	const maxSize = 64 << 10
	if onlyCounts(c) {
		return true
	}
	text, err := f.judge.Disk.ReadFile(f.Real)
	// In a UTF-8 locale, no pattern matches an invalid byte. With a NUL, the file may be UTF-16.
	if err != nil || len(text) > maxSize || !utf8.ValidString(text) || !effects.Known(text) || f.mayBeRewritten() {
		return false
	}
	// Some programs leave out a byte order mark, and the carriage return that ends a line.
	cleaned := strings.ReplaceAll(strings.TrimPrefix(text, "\ufeff"), "\r\n", "\n")
	return f.passesTrial(c, newTrial(text)) && (cleaned == text || f.passesTrial(c, newTrial(cleaned)))
}

// onlyCounts reports whether a command prints a count or a verdict, or a file's name that is not handed on.
func onlyCounts(c *effects.Command) bool {
	handsOn := c.Outlet != nil && c.Outlet.Kind != effects.Dropped
	return filter.IsPlain(c) && (c.Use.OnlyMeasures() || filter.Counts(&c.Use) || c.Use.OnlyListsMatches() && !handsOn)
}

func (f *fileResource) passesTrial(c *effects.Command, t trial) bool {
	if c.LoopShows != nil {
		return f.passesLoop(c, t)
	}
	const maxStages = 8
	for range maxStages {
		if each := filter.Of(c, f.touch.Path); each != nil {
			t = trial{each.Apply(t.real), each.Apply(t.scrambled)}
		} else if !joinsLines(c) || c.Outlet == nil || c.Outlet.Kind != effects.Captured {
			return onlyCounts(c)
		}
		switch {
		case c.Outlet == nil && catalog.HasTrait(&c.Use, trait.ShowsFiles): // it is there to show the file
			return false
		case slices.Equal(t.real, t.scrambled):
			return true
		case c.Outlet == nil:
			return false
		case c.Outlet.Kind == effects.Dropped:
			return true
		case c.Outlet.Kind == effects.Captured:
			return f.staysHidden() && (t.isOneValue() || c.BecomesVariables && t.onlyAssigns() && !f.judge.line.Env.Sent)
		}
		next := outermost(c.Outlet.Readers)
		if len(next) != 1 {
			return false
		}
		c = next[0]
	}
	return false
}

// passesLoop reports whether a loop over the lines that a command reads shows no value, and nothing later does.
func (f *fileResource) passesLoop(c *effects.Command, t trial) bool {
	shows := filter.Filter(c.LoopShows)
	return filter.Of(c, f.touch.Path) != nil && slices.Equal(shows.Apply(t.real), shows.Apply(t.scrambled)) &&
		f.staysHidden() && !f.judge.line.Env.Sent
}

func (t trial) isOneValue() bool { return len(t.real) <= 1 }

// onlyAssigns reports whether each line with a value is an assignment or a comment. A shell's error would show another.
func (t trial) onlyAssigns() bool {
	return !slices.ContainsFunc(t.real, func(line string) bool {
		isComment := strings.HasPrefix(strings.TrimSpace(line), "#")
		_, assigns := assignedValue(line)
		return !assigns && !isComment && !slices.Contains(t.scrambled, line)
	})
}

// joinsLines reports whether a command is xargs with no program of its own, which prints its input as words.
func joinsLines(c *effects.Command) bool {
	return filter.IsPlain(c) && catalog.HasTrait(&c.Use, trait.JoinsLines) && len(c.Use.Operands) == 0 &&
		c.Use.IsWhollyKnown() && !c.Use.HasOption("-t -p")
}

// outermost leaves out each command that another of them runs.
func outermost(commands []*effects.Command) []*effects.Command {
	const maxCommands = 8 // more are no simple pipeline
	if len(commands) > maxCommands {
		return nil
	}
	isRun := func(c *effects.Command) bool { return slices.Contains(commands, c.Parent) }
	return slices.DeleteFunc(slices.Clone(commands), isRun)
}
