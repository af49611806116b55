//go:build e2e && linux

package e2e

import (
	"strings"
	"testing"

	"github.com/tidwall/gjson"
)

const codexRules = `
READS = ["status", "log"]
prefix_rule(pattern = ["git", READS], match = ["git log -1"], not_match = ["git push"])
prefix_rule(["git", "log", "--all"], "prompt")
prefix_rule(pattern = ["git", "push"], decision = "prompt", justification = "It publishes.")
prefix_rule(pattern = ["git", "push", ["-f", "--force"]], decision = "forbidden")
prefix_rule(pattern = [["npm", "pnpm"]] + ['test'], decision = "allow")
prefix_rule(pattern = ["\x72m", """-rf"""], decision = "forbidden")
prefix_rule(pattern = ["rm"])
prefix_rule(pattern = ["find", "*"])
prefix_rule(pattern = ["make", "a b"])
`

// Codex says what its rules decide for each command, and permhook what its import of them does.
func TestImportAgreesWithCodex(t *testing.T) {
	const file = "~/.codex/rules/mine.rules"
	w := newWorld(t)
	w.write(file, codexRules)
	w.write("~/.config/permhook/config.jsonc", w.importOf(file))
	w.must(w.path(binary), "test")

	// Each case is a command's words, with why permhook is stricter if it is.
	for command, stricter := range map[string]string{
		"git,status": "", "git,log,-1": "", "git,logs": "", "git": "", "git,log,--all": "", "git,push": "",
		"git,push,-f,origin": "", "git,push,--force": "", "npm,test,-u": "", "pnpm,test": "", "yarn,test": "",
		"rm,a": "", "rm,-rf,a": "", "find,*": "", "find,a": "", "make,a,b": "",
		"git,push,origin,-f": "a deny sees options in any order",
		"git,-C,.,push":      "an ask sees past git's global options",
		"make,a b":           "a word with a space is left out",
	} {
		words := strings.Split(command, ",")
		check := []string{"node", program("codex", "@openai/codex/bin/codex.js"), "execpolicy", "check"}
		native := lastLine(w.must(append(append(check, "--rules", w.path(file), "--"), words...)...))
		if !gjson.Get(native, "matchedRules").Exists() {
			t.Fatalf("Codex answered: %s", native)
		}
		imported, _ := w.run(w.path(binary), "check", "--json", "shell", "'"+strings.Join(words, "' '")+"'")
		want := strictness(t, gjson.Get(native, "decision").Str)
		got := strictness(t, gjson.Get(imported, "decision").Str)
		if got < want || (got > want) != (stricter != "") {
			t.Errorf("%q:\nCodex: %s\npermhook: %s", words, native, imported)
		}
	}
}

// importOf returns the config that permhook makes of a file.
func (w *world) importOf(name string) string {
	return w.must("sh", "-c", `"$0" import "$1" 2>/dev/null`, w.path(binary), w.path(name))
}

func lastLine(text string) string {
	text = strings.TrimSpace(text)
	return text[strings.LastIndexByte(text, '\n')+1:]
}

// strictness ranks a decision of Codex's or permhook's.
func strictness(t *testing.T, decision string) int {
	rank, known := map[string]int{"allow": 0, "": 1, "pass": 1, "prompt": 2, "ask": 2, "forbidden": 3, "deny": 3}[decision]
	if !known {
		t.Fatalf("unknown decision %q", decision)
	}
	return rank
}
