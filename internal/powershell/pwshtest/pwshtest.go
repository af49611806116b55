// Package pwshtest generates lines and runs the real PowerShell, for tests that compare permhook with it.
package pwshtest

import (
	"bytes"
	"encoding/base64"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"permhook/internal/need"
)

// Batch runs a script once for many inputs, because PowerShell is slow to start. The script reads one input per line
// of stdin and prints one answer per line, both as UTF-8 in base64. Batch returns the answers.
// The script has a new home directory, and no environment variables but those that PowerShell needs.
func Batch(tb testing.TB, script string, inputs []string) []string {
	tb.Helper()
	return batch(tb, exec.CommandContext(tb.Context(), need.Program(tb, "pwsh")), tb.TempDir(), script, inputs)
}

// BatchWithin is [Batch] for a script that runs its inputs, and has some more variables. The kernel lets it change
// only what is in one directory. No grammar can promise that: in a new runspace even "cd -" leaves the directory.
func BatchWithin(tb testing.TB, dir, script string, inputs []string, env ...string) []string {
	tb.Helper()
	bwrap, home := need.Program(tb, "bwrap"), tb.TempDir()
	sandbox := []string{"--unshare-all", "--die-with-parent", "--ro-bind", "/", "/", "--dev", "/dev", "--proc", "/proc"}
	if out, err := exec.CommandContext(tb.Context(), bwrap, append(sandbox, "true")...).CombinedOutput(); err != nil {
		need.Lacks(tb, "bwrap cannot make a sandbox: "+string(out))
	}
	sandbox = append(sandbox, "--bind", dir, dir, "--bind", home, home, need.Program(tb, "pwsh"))
	cmd := exec.CommandContext(tb.Context(), bwrap, sandbox...)
	cmd.Env = env
	return batch(tb, cmd, home, script, inputs)
}

// batch completes a command that starts PowerShell, and runs it.
func batch(tb testing.TB, cmd *exec.Cmd, home, script string, inputs []string) []string {
	tb.Helper()
	script, err := filepath.Abs(script)
	if err != nil {
		tb.Fatal(err)
	}
	var stdin, stderr bytes.Buffer
	for _, input := range inputs {
		stdin.WriteString(base64.StdEncoding.EncodeToString([]byte(input)) + "\n")
	}
	cmd.Args = append(cmd.Args, "-NoProfile", "-NonInteractive", "-File", script)
	cmd.Dir, cmd.Stdin, cmd.Stderr = home, &stdin, &stderr
	cmd.Env = append(cmd.Env,
		"HOME="+home, "TMPDIR="+home, "PATH=/usr/bin:/bin", "POWERSHELL_TELEMETRY_OPTOUT=1", "POWERSHELL_UPDATECHECK=Off")
	out, err := cmd.Output()
	if err != nil {
		tb.Fatalf("pwsh: %v\n%s", err, &stderr)
	}
	var answers []string
	for line := range strings.Lines(string(out)) {
		answer, err := base64.StdEncoding.DecodeString(line)
		if err != nil {
			tb.Fatalf("pwsh printed %q", line)
		}
		answers = append(answers, string(answer))
	}
	if len(answers) != len(inputs) {
		tb.Fatalf("pwsh gave %d answers to %d inputs\n%s", len(answers), len(inputs), &stderr)
	}
	return answers
}
