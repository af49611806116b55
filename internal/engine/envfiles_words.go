package engine

import (
	"slices"
	"strings"

	"permhook/internal/ascii"
	"permhook/internal/effects"
	"permhook/internal/filter"
	"permhook/internal/risk"
)

// In env $(cat .env | xargs) COMMAND, any word of the file could be the program. The file says whether one is.

// excuseAssignments takes back the risk of hidden code where the unknown words only assign an env file's variables.
func (j *judge) excuseAssignments(line *effects.Line, text string) {
	if len(line.Env.Files) == 0 || strings.Contains(text, "IFS") {
		return
	}
	for _, c := range line.Commands {
		isCode := mayRun
		if evaluatesOneSubstitution(c) {
			isCode = mayBeShellCode
		} else if !followsOneSubstitution(c) {
			continue
		}
		if printed, ok := j.printedOfEnvFile(line, loadersOf(line, c.Parent)); ok && !slices.ContainsFunc(printed, isCode) {
			c.Risks.Remove(risk.CodeHidden)
		}
	}
}

// followsOneSubstitution reports whether a command is what env runs after $(PIPELINE), and is otherwise known.
func followsOneSubstitution(c *effects.Command) bool {
	env := c.Parent
	if env == nil || !env.Use.Is(effects.TakesAssignments) || len(env.Written) < 3 || len(env.Words) < 3 {
		return false
	}
	isUnknown := func(w effects.Word) bool { return !w.Known() }
	if len(env.Use.Runs) != 2 { // the second is the command after the substitution, which is followed too
		return false
	}
	if len(c.Words) == 0 || c.Words[0].Known() || slices.ContainsFunc(env.Words[2:], isUnknown) {
		return false
	}
	return isOnePipeline(env.Written[1], "$(")
}

// evaluatesOneSubstitution reports whether a command is what eval "$(PIPELINE)" or source <(PIPELINE) runs.
func evaluatesOneSubstitution(c *effects.Command) bool {
	if c.Parent == nil || len(c.Parent.Written) != 2 {
		return false
	}
	switch name, word := c.Parent.Written[0], c.Parent.Written[1]; name {
	case "eval":
		return isOnePipeline(strings.TrimSuffix(strings.TrimPrefix(word, `"`), `"`), "$(")
	case "source", ".":
		return isOnePipeline(word, "<(")
	}
	return false
}

// isOnePipeline reports whether a word is a substitution with some opening that holds a single pipeline.
func isOnePipeline(word, opening string) bool {
	inner, opens := strings.CutPrefix(word, opening)
	return opens && strings.HasSuffix(inner, ")") && !strings.ContainsAny(inner, ";&`\n") &&
		!strings.Contains(inner, "$(") && !strings.Contains(inner, "<(") && !strings.Contains(inner, "||")
}

// loadersOf returns the commands whose output becomes the variables of a command. They come just before it.
func loadersOf(line *effects.Line, env *effects.Command) []*effects.Command {
	end := max(slices.Index(line.Commands, env), 0)
	start := end
	for start > 0 && (line.Commands[start-1].BecomesVariables || isRunByLoader(line.Commands[start-1])) {
		start--
	}
	return outermost(line.Commands[start:end])
}

func isRunByLoader(c *effects.Command) bool { return c.Parent != nil && c.Parent.BecomesVariables }

// printedOfEnvFile returns the lines that the stages of a pipeline print, if all that they read is one env file.
func (j *judge) printedOfEnvFile(line *effects.Line, stages []*effects.Command) (lines []string, ok bool) {
	file := onlyFileOf(line, stages)
	if file == nil {
		return nil, false
	}
	name := j.envFileAt(file.Dir, file.Path)
	text, err := j.Disk.ReadFile(name)
	if err != nil || slices.ContainsFunc(line.Files, func(f effects.File) bool { return j.mayChange(&f, name) }) {
		return nil, false
	}
	lines = strings.Split(text, "\n")
	for i, c := range stages {
		if each := filter.Of(c, file.Path); each != nil {
			lines = each.Apply(lines)
		} else if !joinsLines(c) || len(c.Use.Options) > 0 || i < len(stages)-1 {
			return nil, false
		}
	}
	return lines, true
}

// onlyFileOf returns the file that the first of some commands reads, or nil if they touch any other.
func onlyFileOf(line *effects.Line, stages []*effects.Command) *effects.File {
	var named []effects.File
	for i, c := range stages {
		for _, f := range line.Files {
			if f.By == c {
				named = append(named, f)
			}
		}
		for _, r := range c.Redirects {
			named = append(named, effects.File{Dir: r.Dir, Path: r.Path})
		}
		if i == 0 && len(named) == 0 {
			return nil
		}
	}
	if len(named) != 1 || !named[0].Known() {
		return nil
	}
	return &named[0]
}

// mayRun reports whether env may take a word of a line for a program that exists.
func mayRun(line string) bool {
	for word := range strings.FieldsSeq(line) {
		name := ascii.LeadingIdentifier(word)
		if name == "" || !strings.HasPrefix(word[len(name):], "=") {
			return word != "export" && (word[0] != '#' || strings.Contains(word, "/"))
		}
	}
	return false
}

// assignedValue returns the value of a line NAME=VALUE, which may start with export.
func assignedValue(line string) (value string, assigns bool) {
	line = strings.TrimPrefix(strings.TrimSpace(line), "export ")
	name := ascii.LeadingIdentifier(line)
	value, assigns = strings.CutPrefix(line[len(name):], "=")
	return value, assigns && name != ""
}

// mayBeShellCode reports whether a shell may do more with a line than assign a variable, even if xargs has taken its
// quotes away.
func mayBeShellCode(line string) bool {
	if line = strings.TrimSpace(line); line == "" || line[0] == '#' {
		return false
	}
	value, assigns := assignedValue(line)
	if len(value) > 1 && ascii.IsOneOf(value[0], `"'`) && value[len(value)-1] == value[0] {
		value = value[1 : len(value)-1]
	}
	return !assigns || strings.ContainsAny(value, " \t$`\\;&|<>()\"'")
}
