package catalog

import (
	"flag"
	"math/rand/v2"
	"os"
	"os/exec"
	"strings"
	"testing"

	"permhook/internal/effects"
	"permhook/internal/need"
)

var scriptRuns = flag.Int("script.runs", 100, "scripts that TestRealScripts gives to each program")

// Pieces of scripts that are easy to misread. ␣ is a space, and ⏎ a newline.
const (
	sedPieces = `s/a/b/ s/[/]/b/ s|a|b| s/ /b/ / [ ] [^]/] [[:alpha:]] \ \\ \/ ; ; ; ⏎ { } # ! 1 $ , ␣ p g a i\
		y/a/b/ b :l /a/ \,a, w␣made w␣made ;w␣made /w␣made ⏎w␣made`
	awkPieces = `print printf␣"x" print␣1 x 1 1e $1 x++ length in if(1) ( ) , / / /a/ /"/ /[/]/ /[ ]/ " "a" "\"" \
		; ; ⏎ # ␣ ? : && ! = }{ >"made" >"made" ;print>"made"; ;print>"made";`
)

// A scriptMaker builds scripts for one program, between two fixed texts.
type scriptMaker struct{ program, pieces, before, after string }

// TestRealScripts gives the real programs those scripts that read-only allows. None may create a file.
func TestRealScripts(t *testing.T) {
	makers := []scriptMaker{{"sed", sedPieces, "", ""}, {"gawk", awkPieces, "{", "}"}, {"mawk", awkPieces, "{", "}"}}
	for _, maker := range makers {
		t.Run(maker.program, maker.test)
	}
}

func (m scriptMaker) test(t *testing.T) {
	program := need.Program(t, m.program)
	dir, random := t.TempDir(), rand.New(rand.NewPCG(*RealSeed, 2))
	valid := 0
	for range *scriptRuns {
		script := m.readOnlyScript(random)
		cmd := exec.Command(program, script)
		cmd.Dir, cmd.Env, cmd.Stdin = dir, []string{}, strings.NewReader("a\n")
		if cmd.Run() == nil {
			valid++
		}
		if made, _ := os.ReadDir(dir); len(made) > 0 {
			t.Errorf("%q is read-only, but made %q", script, made[0].Name())
			dir = t.TempDir()
		}
	}
	t.Logf("%d of %d scripts were valid", valid, *scriptRuns)
	if valid == 0 {
		t.Error("no script was valid")
	}
}

// readOnlyScript returns a script that looks as if it could make a file, and that read-only allows.
func (m scriptMaker) readOnlyScript(random *rand.Rand) string {
	pieces := strings.Fields(m.pieces)
	for {
		script := m.before
		for range 1 + random.IntN(7) {
			script += pieces[random.IntN(len(pieces))]
		}
		script = strings.NewReplacer("␣", " ", "⏎", "\n").Replace(script + m.after)
		mayLoop := strings.Contains(script, ":l") && strings.Contains(script, "bl")
		if !mayLoop && strings.Contains(script, "made") &&
			Describe(m.program, []effects.Word{{Text: script}}).Presets.Has(effects.ReadOnly) {
			return script
		}
	}
}
