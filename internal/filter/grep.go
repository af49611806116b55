package filter

import (
	"regexp"
	"slices"
	"strings"

	"permhook/internal/effects"
	"permhook/internal/search"
	"permhook/internal/wordlist"
)

func grep(u *effects.Use, file string) Filter {
	options := "-e -E -F -i -o -v -n -h -s -m"
	if u.Program == "rg" {
		options = "-e -F -i -o -v -n -N -I -m"
	}
	patterns, files := scriptsOf(u)
	only, inverts := u.HasOption("-o"), u.HasOption("-v")
	if !hasOnly(u, options) || only && inverts || u.HasOption("-E") && u.HasOption("-F") {
		return nil
	}
	expression := search.Compile(patterns, grepSyntax(u), u.HasOption("-i"))
	if expression == nil {
		return nil
	}
	prefix := ""
	if files > 1 && !u.HasOption("-h -I") {
		prefix = file + ":"
	}
	if u.HasOption("-n") && !u.HasOption("-N") {
		prefix += "1:"
	}
	return func(line string) []string {
		found := matchesIn(line, expression, only, inverts)
		for i := range found {
			found[i] = prefix + found[i]
		}
		return found
	}
}

// Counts reports whether a command is a search that prints a count of lines, or nothing.
func Counts(u *effects.Use) bool {
	if u.Cmdlet {
		return u.Program == "Select-String" && u.HasOption("-Quiet") && hasOnly(u, "-Quiet "+plainSelectString)
	}
	return wordlist.Among(u.Program, "grep egrep fgrep ggrep rg") && u.HasOption("-c -q") &&
		hasOnly(u, "-c -q -e -E -F -P -i -v -w -x -s -h -H -n -m")
}

func grepSyntax(u *effects.Use) effects.SearchSyntax {
	switch {
	case u.HasOption("-F"), strings.HasPrefix(u.Program, "f"):
		return effects.FixedSyntax
	case u.Program == "rg":
		return effects.RipgrepSyntax
	case u.HasOption("-E"), u.Program == "egrep":
		return effects.ExtendedSyntax
	}
	return effects.BasicSyntax
}

func matchesIn(line string, expression *regexp.Regexp, only, inverts bool) []string {
	switch {
	case only:
		return slices.DeleteFunc(expression.FindAllString(line, -1), func(match string) bool { return match == "" })
	case expression.MatchString(line) != inverts:
		return []string{line}
	}
	return nil
}
