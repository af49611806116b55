package filter

import (
	"slices"

	"permhook/internal/effects"
	"permhook/internal/search"
)

// plainSelectString holds the parameters with which Select-String prints no more than the lines that match.
const plainSelectString = "-SimpleMatch -CaseSensitive -List -Raw -NoEmphasis -AllMatches -ErrorAction"

// cmdlet knows the PowerShell commands that hand on lines one by one.
func cmdlet(u *effects.Use) Filter {
	switch u.Program {
	case "Get-Content":
		return copier(u, "-TotalCount -Tail -Force -ErrorAction", true)
	case "Select-Object", "Sort-Object":
		return copier(u, "-First -Last -Skip -Unique -Descending", len(u.Operands) == 0)
	case "Select-String":
		return selectString(u)
	}
	return nil
}

// selectString is taken to ignore case, which can only add lines.
func selectString(u *effects.Use) Filter {
	if u.LineSearch == nil || !hasOnly(u, plainSelectString) || slices.Contains(u.LineSearch.Patterns, "") {
		return nil
	}
	expression := search.Compile(u.LineSearch.Patterns, u.LineSearch.Syntaxes[0], true)
	if expression == nil {
		return nil
	}
	return func(line string) []string { return matchesIn(line, expression, false, false) }
}
