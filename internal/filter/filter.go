// Package filter works out what the simple forms of cut, grep, sed, awk and a few more would print of a text, without
// running them. It gives up on every form that it does not know.
package filter

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"permhook/internal/effects"
	"permhook/internal/wordlist"
)

// A Filter returns the lines that a program prints for one line of its input.
type Filter func(line string) []string

// Apply returns what the filter prints for some lines.
func (f Filter) Apply(lines []string) (printed []string) {
	for _, line := range lines {
		printed = append(printed, f(line)...)
	}
	return printed
}

// Of returns the filter that a command is for one of its files, or nil if that is not known. A program that only drops
// or reorders lines, as head does, is taken to print them all.
func Of(c *effects.Command, file string) Filter {
	if !IsPlain(c) || c.Use.Is(effects.TakesAssignments) {
		return nil
	}
	if c.Use.Cmdlet {
		return cmdlet(&c.Use)
	}
	switch u := &c.Use; path.Base(c.Words[0].Text) {
	case "cat":
		return copier(u, "", len(u.Operands) < 2) // the last line of one file may run into the first of the next
	case "head", "tail":
		return copier(u, "-n -1", true)
	case "sort", "uniq":
		return copier(u, "-u -r -f", len(u.Operands) == 0 || u.Program == "sort")
	case "cut":
		return cut(u)
	case "tr":
		return tr(u)
	case "grep", "egrep", "fgrep", "ggrep", "rg":
		return grep(u, file)
	case "sed", "gsed":
		return sed(u)
	case "awk", "gawk", "mawk", "nawk":
		return awk(u)
	}
	return nil
}

// IsPlain reports whether a command runs the program that the catalog knows, with words that are all known.
func IsPlain(c *effects.Command) bool {
	isUnknown := func(w effects.Word) bool { return !w.Known() }
	return len(c.Words) > 0 && c.Use.Known && effects.IsSystemProgram(c.Words[0].Text) &&
		!c.Tainted() && !c.MayBeFunction && !slices.ContainsFunc(c.Words, isUnknown)
}

// hasOnly reports whether each option of a command is among some space-separated ones.
func hasOnly(u *effects.Use, names string) bool {
	isListed := func(name string) bool { return wordlist.Among(name, names) }
	return !slices.ContainsFunc(u.Options, func(o effects.Option) bool { return !slices.ContainsFunc(o.Names, isListed) })
}

// valuesOf returns each value that an option is given.
func valuesOf(u *effects.Use, name string) (values []string) {
	for _, option := range u.Options {
		if slices.Contains(option.Names, name) {
			values = append(values, option.Value)
		}
	}
	return values
}

// scriptsOf returns the values of -e, or else the first operand, and the count of the other operands.
func scriptsOf(u *effects.Use) (scripts []string, files int) {
	if scripts = valuesOf(u, "-e"); scripts != nil || len(u.Operands) == 0 {
		return scripts, len(u.Operands)
	}
	return []string{u.Operands[0].Text}, len(u.Operands) - 1
}

func copier(u *effects.Use, options string, operandsFit bool) Filter {
	if !operandsFit || !hasOnly(u, options) {
		return nil
	}
	return func(line string) []string { return []string{line} }
}

// tr knows only the deletion of quotes, spaces and carriage returns.
func tr(u *effects.Use) Filter {
	if len(u.Options) != 1 || !hasOnly(u, "-d") || len(u.Operands) != 1 {
		return nil
	}
	deleted := strings.ReplaceAll(u.Operands[0].Text, `\r`, "\r")
	if strings.Trim(deleted, "\"' \r") != "" {
		return nil
	}
	isDeleted := func(r rune) bool { return strings.ContainsRune(deleted, r) }
	return func(line string) []string { return []string{strings.Join(strings.FieldsFunc(line, isDeleted), "")} }
}

// cut knows one field or one range of fields.
func cut(u *effects.Use) Filter {
	delimiters, lists := valuesOf(u, "-d"), valuesOf(u, "-f")
	if !hasOnly(u, "-d -f -s") || len(delimiters) != 1 || len(delimiters[0]) != 1 || len(lists) != 1 {
		return nil
	}
	from, to, isRange := strings.Cut(lists[0], "-")
	first, err := strconv.Atoi(from)
	last, badEnd := strconv.Atoi(to)
	if err != nil || first < 1 || to != "" && (badEnd != nil || last < first) || delimiters[0] == "\n" {
		return nil
	}
	if !isRange {
		last = first
	}
	return cutFields(delimiters[0], first, last, u.HasOption("-s"))
}

// cutFields counts fields from 1. A last of 0 stands for the end of the line.
func cutFields(delimiter string, first, last int, onlyDelimited bool) Filter {
	return func(line string) []string {
		fields := strings.Split(line, delimiter)
		switch {
		case len(fields) == 1 && onlyDelimited:
			return nil
		case len(fields) == 1:
			return fields
		case last > 0:
			fields = fields[:min(last, len(fields))]
		}
		return []string{strings.Join(fields[min(first-1, len(fields)):], delimiter)}
	}
}
