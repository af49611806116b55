package main

import "strings"

// printPowerShellCompletion also works in Windows PowerShell 5.1. PowerShell itself offers paths when no word fits.
func printPowerShellCompletion(all []completion) {
	printf(`Register-ArgumentCompleter -Native -CommandName permhook, permhook.exe -ScriptBlock {
    param($word, $line, $cursor)
    $choices = @{
`)
	var names []string
	for _, c := range all {
		names = append(names, c.name)
		var flags []string
		for _, f := range c.flags {
			flags = append(flags, "--"+f.name)
			if f.placeholder != "" {
				printf("        '%s --%s' = '%s'\n", c.name, f.name, f.values.words)
			}
		}
		printf("        '%s -' = '%s'\n", c.name, strings.Join(flags, " "))
		printf("        '%s' = '%s'\n", c.name, c.operands.words)
	}
	printf(`        '' = '%s'
        ' -' = '--help --version'
    }
    $before = @($line.CommandElements | Where-Object { $_.Extent.EndOffset -lt $cursor } | ForEach-Object { "$_" })
    $key = [string] $before[1]
    if ($choices.ContainsKey("$key $($before[-1])")) { $key += " $($before[-1])" }
    elseif ($word.StartsWith('-')) { $key += ' -' }
    -split $choices[$key] | Where-Object { $_ -and $_.StartsWith($word, 'OrdinalIgnoreCase') }
}
`, strings.Join(names, " "))
}
