package powershell_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"permhook/internal/disk"
	"permhook/internal/effects"
	"permhook/internal/effects/effectstest"
	"permhook/internal/follow"
	"permhook/internal/need"
	"permhook/internal/powershell/pwshtest"
	"permhook/internal/shells"
)

var (
	lines     = flag.Uint64("lines", 150, "how many generated lines TestConfirm gives to PowerShell")
	firstSeed = flag.Uint64("seed", 0, "the seed of the first of them")
)

// TestConfirm runs generated lines in the real PowerShell. Every program that ran, every file that changed and every
// file whose text was printed must have been predicted, unless the line is marked unknown.
func TestConfirm(t *testing.T) {
	const batch = 500
	need.Program(t, "pwsh")
	c := confirmation{stubs: installStubs(t)}
	for first, end := *firstSeed, *firstSeed+*lines; first < end; first += batch {
		t.Run(fmt.Sprint(first), func(t *testing.T) { c.confirm(t, first, min(first+batch, end)) })
	}
	t.Logf("lines marked unknown: %v; predicted only with a hole: programs %v, changes %v, reads %v",
		c.unknownLines, c.processes, c.changes, c.reads)
	vague := c.unknownLines.Share() > 0.2 || c.processes.Share() > 0.5 || c.changes.Share() > 0.4
	if vague && *lines >= 150 {
		t.Error("the walker gives up too often")
	}
}

// A confirmation compares what lines do with what was predicted.
type confirmation struct {
	stubs string

	unknownLines, processes, changes, reads effectstest.Tally
}

// A trial is one line in a folder of its own.
type trial struct {
	seed uint64
	text string
	// folder holds the project and the home. It is far enough below root that the line cannot leave root.
	root, folder string
	reports      string

	line           *effects.Line
	edits, touched []effects.File
	before         effectstest.Snapshot
}

func (c *confirmation) confirm(t *testing.T, first, end uint64) {
	top, err := filepath.EvalSymlinks(t.TempDir())
	must(t, err)
	var trials []*trial
	var inputs []string
	for seed := first; seed < end; seed++ {
		tr := newTrial(t, top, seed)
		unknown := slices.ContainsFunc(tr.line.Commands, func(c *effects.Command) bool { return c.Unknown != "" })
		if c.unknownLines.Count(unknown); !unknown {
			trials = append(trials, tr)
			inputs = append(inputs, tr.folder+"\x00"+tr.reports+"\x00"+tr.text)
		}
	}
	for i, output := range pwshtest.BatchWithin(t, top, "testdata/run.ps1", inputs, "STUBS="+c.stubs) {
		tr := trials[i]
		if missed := slices.Concat(c.missedPrograms(t, tr), c.missedFiles(t, tr, output)); len(missed) > 0 {
			summary := strings.ReplaceAll(strings.Join(missed, ", "), tr.folder, "")
			t.Errorf("seed %d: %s in:\n%s", tr.seed, summary, tr.text)
			for _, c := range tr.line.Commands {
				t.Logf("predicted %+v", c.Words)
			}
		}
	}
}

// scratchFiles are the files that each line finds.
var scratchFiles = []string{
	"project/a", "project/b", "project/a.t", "project/b.t", "project/.h", "project/s p", "project/[a]",
	"project/d/c", "project/d/c.t", "project/d/e/c", "home/a",
}

// textOf returns the text of the scratch file with an index, by which a read of it is recognised.
func textOf(file int) string { return fmt.Sprintf("text%02d", file) }

func newTrial(t *testing.T, top string, seed uint64) *trial {
	tr := &trial{seed: seed, text: generate(seed), root: fmt.Sprint(top, "/", seed)}
	tr.folder, tr.reports = tr.root+strings.Repeat("/u", maxUps), tr.root+".reports"
	for i, name := range scratchFiles {
		name = filepath.Join(tr.folder, name)
		must(t, os.MkdirAll(filepath.Dir(name), 0o755))
		must(t, os.WriteFile(name, []byte(textOf(i)+"\n"), 0o644))
		must(t, os.Chtimes(name, time.Time{}, time.Unix(1e9, 0)))
	}
	must(t, os.Symlink("d/e", tr.folder+"/project/l"))
	must(t, os.WriteFile(tr.reports, nil, 0o644))

	home := tr.folder + "/home"
	getenv := func(name string) string { return map[string]string{"HOME": home}[name] }
	var err error
	tr.line, err = shells.Walk(tr.text, effects.PowerShell, shells.Options{Options: follow.Options{
		Dir: tr.folder + "/project", Home: home, Getenv: getenv, Disk: new(disk.View),
	}})
	if err != nil || tr.line.Unparsed != "" {
		t.Fatalf("seed %d: %v %+v in:\n%s", seed, err, tr.line, tr.text)
	}
	tr.edits, tr.touched = effectstest.Files(tr.line, effects.Edit), effectstest.Files(tr.line, effects.Edit, effects.Read)
	tr.before = effectstest.Take(t, tr.root)
	return tr
}

// installStubs fills the only directory on the lines' PATH. Each program in it first reports itself.
func installStubs(t *testing.T) (dir string) {
	dir = t.TempDir()
	bodies := map[string]string{"p": "", "q": "", "no": "exit 1", "say": "echo a; echo d/c"}
	for name := range strings.FieldsSeq("cat cp mkdir mv rm touch") {
		bodies[name] = "exec '" + need.Program(t, name) + `' "$@"`
	}
	for name, body := range bodies {
		script := fmt.Sprintf("#!/bin/sh\n"+effectstest.Report+" >>\"$REPORTS\"\n%s\n", name, body)
		must(t, os.WriteFile(filepath.Join(dir, name), []byte(script), 0o755))
	}
	return dir
}

func (c *confirmation) missedPrograms(t *testing.T, tr *trial) (missed []string) {
	reports, err := os.ReadFile(tr.reports)
	must(t, err)
	for _, p := range effectstest.Processes(t, string(reports)) {
		if !foreseen(&c.processes, p.PredictedBy(tr.line)) {
			missed = append(missed, fmt.Sprintf("ran %q with V=%s", p.Words, p.V))
		}
	}
	return slices.Compact(missed)
}

func (c *confirmation) missedFiles(t *testing.T, tr *trial, output string) (missed []string) {
	after := effectstest.Take(t, tr.root)
	for _, name := range effectstest.Changed(tr.before, after) {
		if !foreseen(&c.changes, effectstest.Covers(tr.edits, name, after.IsDir(name))) {
			missed = append(missed, "changed "+name)
		}
	}
	for i, name := range scratchFiles {
		// An edit counts, since the file may have been moved and then read under its new name.
		name = filepath.Join(tr.folder, name)
		if strings.Contains(output, textOf(i)) && !foreseen(&c.reads, effectstest.Covers(tr.touched, name, false)) {
			missed = append(missed, "read "+name)
		}
	}
	return missed
}

func foreseen(withHole *effectstest.Tally, prediction effectstest.Prediction) bool {
	withHole.Count(prediction == effectstest.WithHole)
	return prediction != effectstest.Unforeseen
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
