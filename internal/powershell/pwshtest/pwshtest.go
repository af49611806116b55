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
// The script has a new home directory, and no environment variables but those that PowerShell needs and env.
func Batch(tb testing.TB, script string, inputs []string, env ...string) []string {
	tb.Helper()
	script, err := filepath.Abs(script)
	if err != nil {
		tb.Fatal(err)
	}
	var stdin, stderr bytes.Buffer
	for _, input := range inputs {
		stdin.WriteString(base64.StdEncoding.EncodeToString([]byte(input)) + "\n")
	}
	cmd := exec.CommandContext(tb.Context(), need.Program(tb, "pwsh"), "-NoProfile", "-NonInteractive", "-File", script)
	cmd.Dir, cmd.Stdin, cmd.Stderr = tb.TempDir(), &stdin, &stderr
	cmd.Env = append([]string{
		"HOME=" + cmd.Dir, "PATH=/usr/bin:/bin", "POWERSHELL_TELEMETRY_OPTOUT=1", "POWERSHELL_UPDATECHECK=Off",
	}, env...)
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
