package engine_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"math/rand/v2"
	"os/exec"
	"strings"
	"testing"

	"permhook/hook"
	"permhook/internal/need"
	"permhook/internal/scene"
)

var envRuns = flag.Int("envfiles", 150, "how many generated lines to try on generated env files")

// valueMarks holds the characters of which the secret part of every generated value is made. No name, comment or
// command has two of them in a row.
const valueMarks = "QZJqzj789"

func madeUpValue(random *rand.Rand) string {
	value := make([]byte, 8)
	for i := range value {
		value[i] = valueMarks[random.IntN(len(valueMarks))]
	}
	return string(value)
}

func madeUpEnvFile(random *rand.Rand) string {
	text := oneOf(random, "", "", "", "\ufeff")
	for range 1 + random.IntN(4) {
		value := oneOf(random, "@", "@", "@", `"@"`, `'@'`, `"@ @" # note`, "@=@", "@==", "a://b:@/@?c=@", "@#@", "é@", "",
			`"@\n@"`, "\"@\n@\"", "'@\n@=@\n'", "\"@\\\"\n@=\"", "`@\n# @`", "@\\\n@", "\xe9@", "\"\n@\n\"")
		text += oneOf(random, "", "", "", "", "export ", "  ", "# ", "# a note\n", "\n")
		text += oneOf(random, "API_KEY", "DB_URL", "S3_KEY", "token") + oneOf(random, "=", "=", "=", " = ") + value + "\n"
	}
	for strings.Contains(text, "@") {
		text = strings.Replace(text, "@", madeUpValue(random), 1)
	}
	text = strings.TrimSuffix(text, oneOf(random, "", "", "\n"))
	return strings.ReplaceAll(text, "\n", oneOf(random, "\n", "\n", "\r\n"))
}

func madeUpFilter(random *rand.Rand) string {
	pattern := oneOf(random, "=.*", "=.*", "=.*$", "^[A-Z_]*", "^[^=]*", "^[^=]*=", "^#", "^$", "KEY", "^API_KEY=", ".*=",
		"^[A-Z_]+=", `^\w+`, "=[^ ]*", "=.+", `=.\+`, `^\([^=]*\)=.*`, "^([A-Z_]+)=.*", "=....", `=".*"`, "=|=.*", "[^=]*$")
	switch random.IntN(6) {
	case 0:
		return "cut " + oneOf(random, "-d= -f1", "-d= -f1", "-s -d= -f1", "-d= -f2", "-d= -f1-2", "-d= -f3-", "-d' ' -f1")
	case 1, 2:
		return fmt.Sprintf("sed %s '%ss/%s/%s/%s'", oneOf(random, "", "", "-E", "-n", "-nE"),
			oneOf(random, "", "", "/^#/d;", "/=/!d; ", "/KEY/"), pattern, oneOf(random, "", "=***", `\1`, "&"),
			oneOf(random, "", "", "g", "p"))
	case 3:
		return fmt.Sprintf("awk -F= '%s{print %s}'", oneOf(random, "", "NF>1 ", "/^[A-Z]/ ", "!/^#/ && NF "),
			oneOf(random, "$1", "$1", `$1 "=set"`, "$1, length($2)", "$2", "$3", "$0"))
	case 4:
		return fmt.Sprintf("grep %s '%s'", oneOf(random, "", "-o", "-o", "-oE", "-oi", "-v", "-c", "-n", "-on"), pattern)
	}
	return fmt.Sprintf("rg %s '%s'", oneOf(random, "", "-o", "-o", "-oi", "-v", "-c", "-on"), pattern)
}

func showsValue(output string) bool {
	isOther := func(r rune) bool { return !strings.ContainsRune(valueMarks, r) }
	for run := range strings.FieldsFuncSeq(output, isOther) {
		if len(run) > 1 {
			return true
		}
	}
	return false
}

func TestWhatSecretsLetsThroughPrintsNoValue(t *testing.T) {
	path := "PATH="
	for _, name := range []string{"cut", "sed", "awk", "grep", "rg"} {
		path += strings.TrimSuffix(need.Program(t, name), "/"+name) + ":"
	}
	s := scene.New(t)
	s.Config("~/.config/permhook/config.jsonc", json.RawMessage(`{"permissions": [{"preset": "secrets"}]}`))
	random, passed := rand.New(rand.NewPCG(2, 3)), 0
	for range *envRuns {
		text, line := madeUpEnvFile(random), madeUpFilter(random)+" .env"
		if random.IntN(3) == 0 {
			line += " | " + madeUpFilter(random)
		}
		s.Write(".env", text)
		if s.Judge(hook.Request{Action: "shell", Resource: line}).Effect.Restricts() {
			continue
		}
		passed++
		shell := exec.CommandContext(t.Context(), need.Program(t, "sh"), "-c", line)
		shell.Dir, shell.Env = s.Project, []string{strings.TrimSuffix(path, ":"), oneOf(random, "LANG=C", "LANG=C.UTF-8")}
		if output, _ := shell.CombinedOutput(); showsValue(string(output)) { // grep fails if it finds nothing
			t.Errorf("%s prints %q of %q", line, output, text)
		}
	}
	t.Logf("%d of %d lines passed", passed, *envRuns)
	if passed < *envRuns/10 {
		t.Error("too few lines passed")
	}
}
