// Package recipe holds what the readers of Makefiles and justfiles share. A reader says which commands a call may
// run. It runs nothing, so the output of a command is [Unknown], and both branches of a test on it are read.
package recipe

import (
	"cmp"
	"errors"
	"io/fs"
	"slices"
	"strings"
)

// A System is the machine that a reader looks at. Paths are absolute.
type System interface {
	// Read returns a file. With an error other than [fs.ErrNotExist], it may still return some of the text.
	Read(path string) (File, error)
	Exists(path string) bool
	// Stays reports whether a path exists, and is sure to when the call starts.
	Stays(path string) bool
	// List returns the sorted names in a directory, and reports whether there can be no others.
	List(dir string) (names []string, complete bool)
	// Getenv returns a variable of the environment. It may hold [Unknown].
	Getenv(name string) string
}

// A File is the text of a file.
type File struct {
	Text string
	// Private is set if none of the text may get into a plan.
	Private bool
}

// A Position is a line of a file. It is zero for what is built into the program or given in its arguments.
type Position struct {
	File string
	Line int
}

// A Step is a command that may run.
type Step struct {
	Position
	// Text is the command. It may hold [Unknown].
	Text string
	// Dir is where it runs.
	Dir string
	// Shell holds the program that is given Text as its last argument, and its options. It is nil for sh -c, and if
	// Script is set.
	Shell []string
	// Script is set if Text is run as a file. Its first line names the interpreter.
	Script bool
	// Env holds NAME=VALUE for the exported variables, and Args holds $1, $2 and so on.
	Env, Args []string
}

// A Plan holds every step that a call may run, and possibly more.
type Plan struct {
	Steps []Step
	// Incomplete says why there may be other steps. It is empty if there are none.
	Incomplete string
	// Work is roughly how many bytes the reader has handled.
	Work int
}

// The limits of [Explore].
const (
	maxPasses = 64
	maxSteps  = 2000
	maxWork   = 16 << 20 // bytes of text that are read or made
	maxDepth  = 200
)

// A Pass is one reading of the files, with one answer to each test whose outcome is unknown.
type Pass struct {
	System
	*exploration
	// answers holds those given so far, and those that the pass must still give. asked counts the first kind.
	answers []bool
	asked   int
	depth   int
}

// A stepKey tells a step from others.
type stepKey struct {
	at   Position
	text string
}

// An exploration is what the passes share.
type exploration struct {
	plan  Plan
	added map[stepKey]bool
}

// Explore calls read once for each way in which the unknown tests can come out, and gathers the steps.
func Explore(system System, read func(*Pass)) Plan {
	all := &exploration{added: map[stepKey]bool{}}
	queue := [][]bool{nil}
	for i := 0; i < len(queue) && all.plan.Work <= maxWork; i++ {
		pass := &Pass{System: system, exploration: all, answers: queue[i]}
		read(pass)
		for next := len(queue[i]); next < len(pass.answers); next++ {
			if len(queue) == maxPasses {
				pass.Miss("too many of its conditions depend on what commands print")
				break
			}
			queue = append(queue, append(slices.Clone(pass.answers[:next]), true))
		}
	}
	return all.plan
}

// Choose answers a test whose outcome is unknown. Another pass gives the other answer.
func (p *Pass) Choose() bool {
	if p.asked == len(p.answers) {
		p.answers = append(p.answers, false)
	}
	p.asked++
	return p.answers[p.asked-1]
}

// Add notes a step, unless it is empty or has been noted before.
func (p *Pass) Add(step Step) {
	parts := slices.Concat([]string{step.Dir, step.Text}, step.Shell, step.Env, step.Args)
	key := stepKey{step.Position, strings.Join(parts, "\n")}
	switch {
	case strings.TrimSpace(step.Text) == "" || !p.Spend(len(key.text)) || p.added[key]:
	case len(p.plan.Steps) == maxSteps:
		p.Miss("its commands are past the limit of 2,000")
	default:
		p.added[key] = true
		p.plan.Steps = append(p.plan.Steps, step)
	}
}

// Miss marks the plan as incomplete.
func (p *Pass) Miss(why string) { p.plan.Incomplete = cmp.Or(p.plan.Incomplete, why) }

// Spend counts the work on a text of some size, and reports whether the reader may go on.
func (p *Pass) Spend(size int) bool {
	const overhead = 16
	if p.plan.Work += size + overhead; p.plan.Work > maxWork {
		p.Miss("its recipes are past the limit on work")
	}
	return p.plan.Work <= maxWork
}

// Enter goes one level deeper, and reports whether the reader may. If so, the reader calls [Pass.Leave] afterwards.
func (p *Pass) Enter() bool {
	if p.depth == maxDepth {
		p.Miss("its recipes are nested deeper than the limit of 200 levels")
		return false
	}
	if !p.Spend(0) {
		return false
	}
	p.depth++
	return true
}

// Leave undoes [Pass.Enter].
func (p *Pass) Leave() { p.depth-- }

// Open reads a file, without a byte order mark and with plain line ends. It reports false if the file is missing.
func (p *Pass) Open(path string) (File, bool) {
	if !Known(path) {
		p.Miss("the name of a file of recipes is not known")
		return File{}, true
	}
	file, err := p.Read(path)
	if errors.Is(err, fs.ErrNotExist) {
		return File{}, false
	}
	if err != nil {
		p.Miss(path + " was not read in full: " + err.Error())
	}
	if !p.Spend(len(file.Text)) {
		return File{}, true
	}
	file.Text = strings.ReplaceAll(strings.TrimPrefix(file.Text, "\ufeff"), "\r\n", "\n")
	return file, true
}
