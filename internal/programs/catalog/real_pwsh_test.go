package catalog

import (
	"encoding/json"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"permhook/internal/effects"
	"permhook/internal/need"
)

// parseArguments has PowerShell's own parser for its command line read each list of arguments on standard input, and
// prints the script that it would run. It runs none of them.
const parseArguments = `
$type = [AppDomain]::CurrentDomain.GetAssemblies() |
	ForEach-Object { $_.GetType('Microsoft.PowerShell.CommandLineParameterParser') } | Where-Object { $_ }
$flags = [Reflection.BindingFlags]'Instance,NonPublic,Public'
$scripts = foreach ($list in [Console]::In.ReadToEnd() | ConvertFrom-Json) {
	$parser = [Activator]::CreateInstance($type, $true)
	$null = $type.GetMethod('Parse', $flags).Invoke($parser, @(, [string[]]$list))
	if ($type.GetProperty('AbortStartup', $flags).GetValue($parser)) { '' }
	else { [string]$type.GetProperty('InitialCommand', $flags).GetValue($parser) }
}
ConvertTo-Json -Compress $scripts`

// pwshArguments returns each prefix of each option, with and without a value, before a script.
func pwshArguments() (lists [][]string) {
	lists = [][]string{{"-File", "-", "-c", "b"}, {"/ServerMode", "-c", "b"}, {" -c ", "b"}}
	for _, option := range pwshOptions {
		keys := []string{option.alias}
		for end := 2; end <= len(option.name); end++ {
			keys = append(keys, option.name[1:end])
		}
		for i, key := range keys {
			word := [...]string{"-", "--", "/", "\u2013"}[i%4] + key
			lists = append(lists, []string{word, "-c", "b"}, []string{word, "Text", "-c", "b"}, []string{word, "YQA="})
		}
	}
	return lists
}

func TestPwshOptionsAgainstRealPowerShell(t *testing.T) {
	if testing.Short() {
		t.Skip("PowerShell is slow to start")
	}
	lists := pwshArguments()
	input, _ := json.Marshal(lists)
	run := exec.CommandContext(t.Context(), need.Program(t, "pwsh"), "-NoProfile", "-Command", parseArguments)
	run.Dir, run.Stdin = t.TempDir(), strings.NewReader(string(input))
	run.Env = []string{"HOME=" + run.Dir, "POWERSHELL_TELEMETRY_OPTOUT=1", "POWERSHELL_UPDATECHECK=Off"}
	output, err := run.Output()
	var scripts []string
	if err != nil || json.Unmarshal(output, &scripts) != nil || len(scripts) != len(lists) {
		t.Fatalf("%v: %s", err, output)
	}
	if !slices.Contains(scripts, "a") || !slices.Contains(scripts, "b") {
		t.Fatalf("PowerShell would run too little: %q", scripts)
	}
	for i, list := range lists {
		var args []effects.Word
		for _, text := range list {
			args = append(args, effects.Word{Text: text})
		}
		isReal := func(r effects.Run) bool {
			return r.Script != nil && (r.Script.Text == scripts[i] || strings.HasSuffix(r.Script.Text, "\n"+scripts[i]))
		}
		if use := Describe("pwsh", args); scripts[i] != "" && !slices.ContainsFunc(use.Runs, isReal) {
			t.Errorf("pwsh %q runs %q, and not: %s", list, scripts[i], showEffects(use))
		}
	}
}
