package catalog

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"permhook/internal/need"
	"permhook/internal/powershell/pwshtest"
	"permhook/internal/programs"
	"permhook/internal/wordlist"
)

// askPowerShell runs some statements for each $line, and returns the string that they write for each.
func askPowerShell(t *testing.T, statements string, lines []string) []string {
	t.Helper()
	script := `foreach ($encoded in $input) {
		$line = [Text.Encoding]::UTF8.GetString([Convert]::FromBase64String($encoded))
		$answer = . {` + statements + `}
		[Convert]::ToBase64String([Text.Encoding]::UTF8.GetBytes("$answer"))
	}`
	file := filepath.Join(t.TempDir(), "ask.ps1")
	if err := os.WriteFile(file, []byte(script), 0o600); err != nil {
		t.Fatal(err)
	}
	return pwshtest.Batch(t, file, lines)
}

// describeCommand prints a command's aliases, whether it has -WhatIf, and its other parameters, or nothing.
const describeCommand = `
	$c = Get-Command $line -ErrorAction Ignore
	if (-not $c) { return }
	$null = $c.Parameters
	$c = Get-Command $line
	$common = [Management.Automation.Cmdlet]::CommonParameters + 'WhatIf', 'Confirm'
	$parameters = foreach ($p in $c.Parameters.Values | Where-Object Name -NotIn $common) {
		'-' + ((@($p.Name) + $p.Aliases) -join ',-') + $(if (-not $p.SwitchParameter) { '=' }) + $(if ($p.IsDynamic) { '~' })
	}
	"$((Get-Alias -Definition $line -ErrorAction Ignore).Name)|$($c.Parameters.ContainsKey('WhatIf'))|$parameters"`

// onlyOnWindows holds the cmdlets that PowerShell lacks elsewhere, and those of modules that it does not come with.
const onlyOnWindows = `*-Service *-Scheduled* *-Disk *-Volume *-Partition *-RecycleBin *-Acl *-Net* *-Sqlcmd
	*-Local* *-MpPreference *-ComputerRestore *-EventLog *-BitLocker *-StoredCredential *-PfxCertificate`

func TestCmdletsAgreeWithPowerShell(t *testing.T) {
	need.Unix(t, "the table is compared with the newer PowerShell of Linux")
	cmdlets := slices.DeleteFunc(allCmdlets(), func(c cmdlet) bool { return wordlist.Matches(c.Name(), onlyOnWindows) })
	var names []string
	for _, c := range cmdlets {
		names = append(names, c.Name())
	}
	for i, answer := range askPowerShell(t, describeCommand, names) {
		c := &cmdlets[i]
		var parameters []string
		for j, spec := range parametersOf(c) {
			if spec.Takes == programs.OneValue {
				spec.Names += "="
			}
			if j >= len(strings.Fields(c.Parameters)) {
				spec.Names += "~"
			}
			parameters = append(parameters, spec.Names)
		}
		parameters = slices.DeleteFunc(parameters, func(name string) bool { return name == "-Stream=~" }) // Windows only
		ours := fmt.Sprint(strings.Join(strings.Fields(c.Names)[1:], " "), " ", c.WhatIf, " ", strings.Join(parameters, " "))
		if got, want := sortedWords(ours), sortedWords(strings.ReplaceAll(answer, "|", " ")); got != want {
			t.Errorf("%s:\n have %s\n want %s", c.Name(), got, want)
		}
	}
}

func sortedWords(text string) string {
	return strings.Join(slices.Sorted(strings.FieldsSeq(strings.ToLower(text))), " ")
}

// bindCall prints what PowerShell binds for a call, or nothing if it refuses the call. A proxy with the cmdlet's
// parameters and no body stands in for the cmdlet, so that nothing is done.
const bindCall = `
	$name, $rest = $line -split ' ', 2
	if ($name -ne $last) {
		$last, $c = $name, (Get-Command $name)
		$meta = [Management.Automation.CommandMetadata]$c
		$proxy, $dynamic = [Management.Automation.ProxyCommand], ''
		if ($c.Parameters.Values.IsDynamic -contains $true) {
			$dynamic = "dynamicparam { $($proxy::GetDynamicParam($meta)) }"
		}
		$body = "$($proxy::GetCmdletBindingAttribute($meta)) param($($proxy::GetParamBlock($meta))) $dynamic"
		$function:Probe = $body + 'end { foreach ($p in $PSBoundParameters.GetEnumerator()) { "-$($p.Key)=$($p.Value)" } }'
	}
	try { "$(Invoke-Expression "Probe $rest" 2>$null)" } catch { '' }`

func TestBindingAgreesWithPowerShell(t *testing.T) {
	const withTextValues = `Get-Content Get-ChildItem Select-String Get-Item Test-Path Remove-Item Copy-Item Move-Item
		Rename-Item New-Item Set-Content Add-Content Clear-Content Out-File Tee-Object Export-Csv Expand-Archive
		Compress-Archive Get-FileHash Import-Csv Set-Item Set-ItemProperty Set-Location Set-Alias Set-Variable
		Start-Process Invoke-WebRequest Select-Object Get-Process`
	random := rand.New(rand.NewPCG(1, 2))
	var calls []string
	for name := range strings.FieldsSeq(withTextValues) {
		found, _ := Table.FindCmdlet(name, false)
		for range 40 {
			calls = append(calls, randomCall(random, found))
		}
	}
	accepted := 0
	for i, answer := range askPowerShell(t, bindCall, calls) {
		if answer == "" {
			continue
		}
		accepted++
		if got, want := sortedWords(boundBy(calls[i])), sortedWords(answer); got != want {
			t.Errorf("%s:\n have %s\n want %s", calls[i], got, want)
		}
	}
	if accepted < len(calls)/10 {
		t.Errorf("PowerShell took only %d of %d calls", accepted, len(calls))
	}
}

// randomCall mixes values without a name with abbreviations of parameters.
func randomCall(random *rand.Rand, c *cmdlet) string {
	const takeText = "-Path -LiteralPath -Destination -Filter -Include -Exclude -Value -Name -Pattern -NewName -OutFile"
	var args []string
	for i := range 1 + random.IntN(len(strings.Fields(c.Positions))) {
		args = append(args, fmt.Sprint("p", i))
	}
	specs := slices.DeleteFunc(parametersOf(c), func(spec programs.OptionSpec) bool {
		return spec.Takes == programs.OneValue && !wordlist.Among(spec.Name(), takeText)
	})
	for i := range random.IntN(3) {
		spec := specs[random.IntN(len(specs))]
		spellings := strings.Split(spec.Names, ",")
		arg := spellings[random.IntN(len(spellings))]
		arg = arg[:2+random.IntN(len(arg)-1)]
		if spec.Takes == programs.OneValue {
			arg += fmt.Sprint([]string{" ", ":"}[random.IntN(2)], "v", i)
		}
		args = slices.Insert(args, random.IntN(len(args)+1), arg)
	}
	return c.Name() + " " + strings.Join(args, " ")
}

// boundBy returns our binding of a call, in the form that [bindCall] prints.
func boundBy(call string) string {
	words := splitLine(call)
	found, _ := Table.FindCmdlet(words[0].Text, false)
	text := ""
	for _, p := range found.BindWords(words[1:]) {
		value := "true"
		if len(p.Values) > 0 {
			value = p.Values[0].Text
		}
		text += " " + p.Name() + "=" + value
	}
	return text
}
