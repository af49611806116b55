package catalog

import (
	"slices"
	"strings"
	"testing"

	"permhook/internal/effects"
	"permhook/internal/programs"
	"permhook/internal/programs/tag"
	"permhook/internal/risk"
)

func allCmdlets() []cmdlet { return slices.Concat(Table.Cmdlets...) }

func parametersOf(c *cmdlet) []programs.OptionSpec {
	return (&program{Options: c.Parameters + " " + c.Dynamic}).OptionSpecs()
}

func TestCmdletsAreWellFormed(t *testing.T) {
	var names []string
	for _, c := range allCmdlets() {
		for name := range strings.FieldsSeq(strings.ToLower(c.Names + " " + c.WindowsAliases + " " + c.LegacyAliases)) {
			if slices.Contains(names, name) {
				t.Errorf("%s is listed twice", name)
			}
			names = append(names, name)
		}
		checkParameters(t, &c)
		checkTemplates(t, &c)
	}
}

func checkParameters(t *testing.T, c *cmdlet) {
	for _, spec := range parametersOf(c) {
		if spec.Tags.Has(tag.Invalid) || strings.Count(spec.Names, "-") != strings.Count(spec.Names, ",")+1 {
			t.Errorf("%s: cannot read %s", c.Name(), spec.Names)
		}
		if spec.Tags.Has(tag.Paths) && !spec.Tags.Has(tag.Wildcard|tag.Literal) {
			t.Errorf("%s: %s is a path, but is not turned into one", c.Name(), spec.Names)
		}
	}
}

// checkTemplates checks that each program and parameter that an entry names exists.
func checkTemplates(t *testing.T, c *cmdlet) {
	named := strings.Fields(strings.ReplaceAll(c.Positions+" "+c.Targets, "...", ""))
	for item := range strings.FieldsSeq(strings.ReplaceAll(c.Twin+" "+c.Like, ",", " ")) {
		if at := strings.IndexAny(item, "?$"); at >= 0 {
			named = append(named, "-"+item[at+1:])
		}
	}
	for _, name := range named {
		if !slices.ContainsFunc(parametersOf(c), func(spec programs.OptionSpec) bool { return spec.Name() == name }) {
			t.Errorf("%s has no parameter %s", c.Name(), name)
		}
	}
	twin, _, _ := strings.Cut(strings.Replace(c.Twin, "?", " ", 1), " ")
	if twin != "" && Table.Lookup(twin).IsUnlisted() {
		t.Errorf("%s: its twin %s has no entry", c.Name(), twin)
	}
}

func TestFindCmdlet(t *testing.T) {
	for _, c := range []struct {
		name          string
		windows, sure bool
		want          string
	}{
		{"REMOVE-item", false, true, "Remove-Item"},
		{"Del", false, true, "Remove-Item"},
		{"%", false, true, "ForEach-Object"},
		{"rm", false, false, ""},
		{"rm", true, true, "Remove-Item"},
		{"curl", false, false, ""},
		{"curl", true, false, "Invoke-WebRequest"},
		{"content", false, false, "Get-Content"},
		{"date", false, false, ""},
		{`Microsoft.PowerShell.Management\remove-item`, false, true, "Remove-Item"},
		{`Mine\Get-Content`, false, false, "Get-Content"},
		{`.\Get-Content`, false, false, ""},
		{"", false, false, ""},
	} {
		found, sure := Table.FindCmdlet(c.name, c.windows)
		got := ""
		if found != nil {
			got = found.Name()
		}
		if got != c.want || sure != c.sure {
			t.Errorf("FindCmdlet(%q, %v) = %q, %v; want %q, %v", c.name, c.windows, got, sure, c.want, c.sure)
		}
	}
	if Describe("Remove-Item", nil).Known {
		t.Error("a Bash command finds a cmdlet")
	}
}

func describeCmdletLine(line string) effects.Use {
	var words []effects.Word
	for text := range strings.FieldsSeq(line) {
		words = append(words, effects.Word{Text: text})
	}
	return DescribeCmdlet(words[0].Text, words[1:])
}

func TestCmdletUses(t *testing.T) {
	for _, c := range []struct {
		line, equivalent string
		presets          effects.Presets
		risks            risk.Set
	}{
		{"gc a -Head 3", "cat a", effects.ReadOnly, 0},
		{"gc -LP:-a", "cat ./-a", effects.ReadOnly, 0},
		{"gc a -Nope", "cat a", 0, 0},
		{"gc a b", "cat a", 0, 0},
		{"gc Env:HOME", "printenv HOME", effects.ReadOnly, 0},
		{"gci Env:", "printenv", 0, 0},
		{"ri a", "rm a", effects.FileEdits, 0},
		{"ri -r -fo a", "rm -rf a", 0, risk.FilesDelete},
		{"ri -r -f a", "rm -r a", 0, risk.FilesDelete},
		{"ri -Recurse:$false a", "rm a", effects.FileEdits, 0},
		{"ri -r a -WhatIf", "", 0, 0},
		{"ri -r a -WhatIf:$false", "rm -r a", 0, risk.FilesDelete},
		{"ri -r a -WhatIf:\x00", "rm -r a", 0, risk.FilesDelete},
		{"ri -r HKCU:/Software/X", "", 0, risk.DataDestroy},
		{"sp HKCU:/Software/Microsoft/Windows/CurrentVersion/Run a b", "", 0, risk.SystemPersist},
		{"copy -Dest b a", "cp a b", effects.FileEdits, 0},
		{"copy -LP a b", "cp a b", effects.FileEdits, 0},
		{"move d/a", "mv d/a .", effects.FileEdits, 0},
		{"ren d/a b", "mv -T d/a d/b", effects.FileEdits, 0},
		{"Set-Content -NoNewline a b", "tee b", effects.FileEdits, 0},
		{"ni d -Name a -Type dir", "mkdir -p d/a", effects.FileEdits, 0},
		{"ni a -Type s -Target b", "ln -sT b a", 0, 0},
		{"spps -Name no*", "pkill no*", 0, risk.SystemKill},
		{"spps -Name shop", "pkill shop", 0, 0},
		{"irm https://example.com/a -Method Del", "curl -L -g -X DELETE https://example.com/a", 0, risk.GuessDestroy},
		{"iwr https://example.com -InFile a", "curl -L -g -T a https://example.com", 0, risk.Publish},
		{"Set-ExecutionPolicy Bypass", "", 0, risk.SystemPersist},
		{"Set-ExecutionPolicy Bypass Process", "", 0, 0},
		{"Register-ScheduledTask a", "crontab -", 0, risk.SystemPersist},
		{"New-Service a b", "systemctl enable a", 0, risk.SystemPersist},
		{"Format-Volume D", "mkfs", 0, risk.SystemDisk},
		{"Clear-Disk 1", "wipefs -a", 0, risk.SystemDisk},
		{"Stop-Computer", "poweroff", 0, risk.SystemKill},
		{"saps a -Verb RunAs", "sudo a", 0, risk.SystemPrivilege},
	} {
		use := describeCmdletLine(c.line)
		equivalent := ""
		if len(use.Equivalents) > 0 {
			equivalent = effects.Join(use.Equivalents[0])
		}
		if equivalent != c.equivalent || use.Presets != c.presets || use.Risks.Set != c.risks {
			t.Errorf("%s: got %q, %q, %q; want %q, %q, %q",
				c.line, equivalent, use.Presets, use.Risks.Set, c.equivalent, c.presets, c.risks)
		}
	}
}

func TestWhatCmdletsMayDo(t *testing.T) {
	if !Table.PossibleRisks("Remove-Item", []effects.Word{effects.AnyWord}).Has(risk.FilesDelete) {
		t.Error("Remove-Item of an unknown path cannot delete a tree")
	}
	for name, harms := range map[string]bool{"Remove-Item": true, "Stop-Process": true, "Get-Content": false} {
		if Table.MayHarm(name) != harms {
			t.Errorf("MayHarm(%s) is not %v", name, harms)
		}
	}
	if !Table.RunsAnyCode("Invoke-Expression") || Table.RunsAnyCode("Get-Date") {
		t.Error("RunsAnyCode is wrong for a cmdlet")
	}
}

func TestGuessOfCmdlet(t *testing.T) {
	for line, destroys := range map[string]bool{
		"Remove-AzResourceGroup -Name a": true, "remove-s3bucket": true, `Az\Remove-AzVM`: true, "Reset-Database": true,
		"Clear-Database": true, "Remove-AzVM -WhatIf": false, "Remove-Job 1": false, "Remove-Module a": false,
		"Clear-DnsClientCache": false, "Get-DeletedItem": false, "docker-compose": false, "./remove-all": false,
	} {
		if got := GuessOfCmdlet(splitLine(line)) != 0; got != destroys {
			t.Errorf("%s: got %v", line, got)
		}
	}
}
