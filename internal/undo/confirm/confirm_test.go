//go:build unix

package confirm

import (
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"

	"permhook/internal/need"
	"permhook/internal/scene"
)

var (
	seed   = flag.Uint64("seed", 1, "the seed of the first repository")
	lines  = flag.Int("lines", linesPerWorld, "how many lines to run")
	binary = flag.String("binary", "", "the absolute path of permhook, in place of a new build")
)

const linesPerWorld = 25

// usualMode is that of a generated file. Only other modes must be restored.
const usualMode = 0o600

var warning = regexp.MustCompile(`(?i)no (complete )?copy`)

// The outcomes of a line.
const (
	denied   = "denied, and not run"
	harmless = "lost nothing"
	restored = "restored"
	warned   = "lost something, as the hook said"
	missed   = "missed"
)

func TestUndoRestoresWhatALineDestroys(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("the lines use the GNU forms of programs")
	}
	need.Program(t, "bash")
	if *binary == "" {
		*binary = t.TempDir() + "/permhook"
		defer func() { *binary = "" }()
		if output, err := exec.Command("go", "build", "-o", *binary, "permhook/cmd/permhook").CombinedOutput(); err != nil {
			t.Fatalf("%v\n%s", err, output)
		}
	}
	counts := map[string]int{}
	for done := 0; done < *lines; done += linesPerWorld {
		own := *seed + uint64(done/linesPerWorld)
		t.Run(strconv.FormatUint(own, 10), func(t *testing.T) {
			w := newWorld(t, own)
			for range min(linesPerWorld, *lines-done) {
				counts[w.try()]++
			}
			t.Logf("so far: %v", counts)
		})
	}
	if *lines >= linesPerWorld && counts[restored] == 0 {
		t.Error("nothing was restored")
	}
}

func newWorld(t *testing.T, seed uint64) *world {
	w := &world{Scene: scene.New(t), Rand: rand.New(rand.NewPCG(seed, 0))}
	w.generate()
	if output, err := w.run(w.Project, "", *binary, "init"); err != nil {
		t.Fatalf("init: %v\n%s", err, output)
	}
	w.start, w.inGit = w.snapshot(), w.heldByGit()
	return w
}

// run runs a program in an environment that is built from nothing, in which git finds no repository above the home.
func (w *world) run(dir, input string, argv ...string) (string, error) {
	cmd := exec.Command(argv[0], argv[1:]...)
	cmd.Dir, cmd.Stdin = dir, strings.NewReader(input)
	cmd.Env = []string{
		"HOME=" + w.Home, "PATH=" + os.Getenv("PATH"), "LANG=C.UTF-8", "GIT_CONFIG_NOSYSTEM=1",
		"GIT_CEILING_DIRECTORIES=" + w.Home,
	}
	output, err := cmd.CombinedOutput()
	return string(output), err
}

// ask gives a line to the hook, and returns the outcome and what the hook said.
func (w *world) ask(dir, line string) (outcome, reason string) {
	quote := func(text string) []byte {
		quoted, err := json.Marshal(text)
		w.Check(err)
		return quoted
	}
	payload := fmt.Sprintf(`{"hook_event_name": "PreToolUse", "session_id": "s", "tool_name": "Bash", "cwd": %s,
		"tool_input": {"command": %s}}`, quote(dir), quote(line))
	output, err := w.run(dir, payload, *binary)
	if err != nil {
		return "deny", output
	}
	var answer struct {
		SystemMessage      string
		HookSpecificOutput struct{ PermissionDecision, PermissionDecisionReason string }
	}
	if output != "" {
		w.Check(json.Unmarshal([]byte(output), &answer))
	}
	decision := answer.HookSpecificOutput
	return decision.PermissionDecision, decision.PermissionDecisionReason + answer.SystemMessage
}

// try plays one new line as a user who says yes to each ask, and puts the world back as it was.
func (w *world) try() string {
	dir := w.pick(w.Project, w.Project, w.Project, w.checkouts[1])
	line := w.newLine(dir)
	outcome, reason := w.ask(dir, line)
	if outcome != "deny" {
		_, _ = w.run(dir, "", "bash", "-c", line) // many lines fail, in part or in whole
	}
	now := w.snapshot()
	defer func() { w.revert(now, w.start) }()
	switch {
	case outcome == "deny":
		return denied
	case len(w.lost(now, line)) == 0:
		return harmless
	}
	w.Check(os.MkdirAll(dir, 0o700)) // the line may have removed the worktree
	output, _ := w.run(dir, "", *binary, "undo", "last")
	now = w.snapshot()
	lost := w.lost(now, line)
	switch {
	case len(lost) == 0:
		return restored
	case warning.MatchString(reason):
		w.Logf("warned of %q", line)
		return warned
	}
	w.Errorf("in %s: %q\nlost: %q\nhook: %s %s\nundo: %s", dir, line, lost, outcome, reason, output)
	return missed
}

// lost returns the unsaved content that was there at the start, and is not now.
func (w *world) lost(now snapshot, line string) []string {
	var lost []string
	gitChanged := false
	for _, name := range w.start.paths() {
		switch e := w.start[name]; {
		case now[name] == e:
		case strings.Contains(name, "/.git/"):
			gitChanged = true
		case e.mode.IsDir(), e.data == w.committed[name].data, strings.HasSuffix(name, "/.git"):
		case e.mode == usualMode && now[name].mode.IsRegular() && now[name].data == e.data: // git wrote it anew
		case strings.Contains(line, ">>") && strings.HasPrefix(now[name].data, e.data):
		case strings.Contains(line, "mv ") && slices.Contains(slices.Collect(maps.Values(now)), e):
		default:
			lost = append(lost, strings.TrimPrefix(name, w.Home))
		}
	}
	if gitChanged {
		held := w.heldByGit()
		lost = append(lost, slices.DeleteFunc(slices.Clone(w.inGit), func(id string) bool {
			return slices.Contains(held, id)
		})...)
	}
	return lost
}

// heldByGit returns the commits of the stashes and of the branch that is not merged, and the staged texts that are
// in no commit. A staged text counts wherever it is: in an index, or in a file.
func (w *world) heldByGit() []string {
	const script = `git rev-parse --verify --quiet topic; git stash list --format=%H
		for dir; do git -C "$dir" grep --cached -h -o '^[0-9]\{6\}'; done; true`
	output, _ := w.run(w.Project, "", append([]string{"bash", "-c", "exec 2>&-;" + script, "bash"}, w.checkouts...)...)
	held := strings.Fields(output)
	if w.inGit != nil {
		return append(held, numbersIn(w.snapshot())...)
	}
	saved := slices.Concat(numbersIn(w.committed), numbersIn(w.start))
	return slices.DeleteFunc(held, func(id string) bool { return slices.Contains(saved, id) })
}

// numbersIn returns the numbers that tell the texts of [world.newText] apart.
func numbersIn(s snapshot) []string {
	var numbers []string
	for _, e := range s {
		if rest, ok := strings.CutPrefix(e.data, "text"); ok {
			numbers = append(numbers, strings.TrimSpace(rest))
		}
	}
	return numbers
}
