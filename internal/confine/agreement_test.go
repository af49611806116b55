//go:build linux && (amd64 || arm64)

package confine_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/diff"
	"golang.org/x/sys/unix"
)

var operations = flag.Int("operations", 4000, "how many generated operations to hold to check")

// Each seed gives rules and a tree, made twice. A confined child performs every operation on one tree. A free child
// performs on the other only those that `check` permits. They must get the same answers and leave the same trees.
func TestAgreesWithCheck(t *testing.T) {
	t.Parallel()
	const perSeed = 250
	var total tally
	for seed := range *operations / perSeed {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) { agree(t, uint64(seed), perSeed, &total) })
	}
	t.Logf("%d operations: %d succeeded, %d were refused", total.all, total.succeeded, total.refused)
	if total.succeeded < total.all/5 || total.refused < total.all/10 {
		t.Error("the generator has become lopsided")
	}
}

type tally struct{ all, succeeded, refused int }

func agree(t *testing.T, seed uint64, count int, total *tally) {
	held, model := newWorld(t, ""), newWorld(t, "")
	g := generator{rand.New(rand.NewPCG(seed, 0)), model}
	config := g.config()
	for _, w := range []*world{held, model} {
		w.write("~/.config/permhook/config.jsonc", w.fill(config))
		w.mkdir("~/other", w.top+"/tmp/area")
	}
	for range 60 {
		g.plant(held, model)
	}
	held.leaveRoot()
	model.leaveRoot()
	confined := held.performer(held.confined(actor, "act", "operations"))
	free := model.performer(model.command(actor, "act", "operations"))
	oracle := newOracle(model)

	for done := 0; done < count; {
		op := g.operation()
		if !oracle.canJudge(model.fillOperation(op)) {
			continue
		}
		done++
		permitted := oracle.permits(model.fillOperation(op))
		got := confined(op)
		total.count(got, permitted)
		if !permitted && got.Errno == 0 {
			t.Fatalf("check restricts %+v, and it succeeded, under\n%s", op, config)
		}
		if !permitted {
			continue
		}
		if want := free(op); !sameOutcome(op, got, want) {
			t.Fatalf("%+v gave %+v, and %+v when free, under\n%s", op, got, want, config)
		}
	}
	if difference := diff.Diff("confined", held.snapshot(), "free", model.snapshot()); difference != nil {
		t.Fatalf("the trees differ under\n%s\n%s", config, difference)
	}
}

// sameOutcome lets a call on "file/", or one with no free descriptor, fail with another error, since several apply and
// the kernel's order is its own.
func sameOutcome(op operation, got, want outcome) bool {
	bothFailed := got.Errno != 0 && want.Errno != 0 && got.Errno != unix.EACCES
	severalApply := strings.HasSuffix(op.Path, "/") || strings.HasSuffix(op.Path2, "/") || want.Errno == unix.EMFILE
	return got == want || bothFailed && severalApply
}

func (t *tally) count(got outcome, permitted bool) {
	t.all++
	if got.Errno == 0 {
		t.succeeded++
	} else if got.Errno == unix.EACCES && !permitted {
		t.refused++
	}
}

func (w *world) fillOperation(op operation) operation {
	op.Dir, op.Path, op.Dir2, op.Path2 = w.fill(op.Dir), w.fill(op.Path), w.fill(op.Dir2), w.fill(op.Path2)
	op.Text = w.fill(op.Text)
	return op
}

// performer starts a child, and returns the function that has it perform an operation.
func (w *world) performer(cmd *exec.Cmd) func(operation) outcome {
	input, err := cmd.StdinPipe()
	w.check(err)
	output, err := cmd.StdoutPipe()
	w.check(err)
	w.check(cmd.Start())
	w.Cleanup(func() { _ = cmd.Wait() })
	encoder, decoder := json.NewEncoder(input), json.NewDecoder(output)
	return func(op operation) (result outcome) {
		w.check(encoder.Encode(w.fillOperation(op)))
		w.check(decoder.Decode(&result))
		return result
	}
}

// snapshot describes all that is in the areas.
func (w *world) snapshot() []byte {
	var text strings.Builder
	for _, area := range areas() {
		w.check(filepath.WalkDir(w.top+area, func(path string, _ fs.DirEntry, err error) error {
			text.WriteString(describe(path))
			return err
		}))
	}
	return []byte(strings.ReplaceAll(text.String(), w.top, topMark))
}

func describe(path string) string {
	var stat unix.Stat_t
	_ = unix.Lstat(path, &stat)
	content, err := os.Readlink(path)
	if err != nil {
		data, _ := os.ReadFile(path)
		content = string(data)
	}
	value := make([]byte, 16)
	n, _ := unix.Lgetxattr(path, attribute, value)
	return fmt.Sprintf("%s mode %o, %d names, changed %d, attribute %q: %q\n",
		path, stat.Mode, stat.Nlink, min(stat.Mtim.Sec, latestSetTime), value[:max(n, 0)], content)
}
