package filter

import (
	"regexp"
	"strings"

	"permhook/internal/effects"
	"permhook/internal/search"
)

// An address picks lines by a pattern. The zero value picks all.
type address struct {
	pattern *regexp.Regexp
	negated bool
}

func (a address) picks(line string) bool {
	return a.pattern == nil || a.pattern.MatchString(line) != a.negated
}

// A sedCommand is d, p or s.
type sedCommand struct {
	address
	deletes, prints, global bool
	// replaced is set for s. template is its replacement, in the syntax of package regexp.
	replaced *regexp.Regexp
	template string
}

// A script is what is still to be read of a program for sed or awk.
type script struct {
	rest   string
	syntax effects.SearchSyntax
	failed bool
}

// skip reads some text if it comes next, after any spaces.
func (s *script) skip(text string) (found bool) {
	s.rest, found = strings.CutPrefix(strings.TrimLeft(s.rest, " "), text)
	return found
}

// until reads up to a delimiter that no backslash escapes, and past it.
func (s *script) until(delimiter byte) string {
	for i := 0; i < len(s.rest); i++ {
		switch s.rest[i] {
		case delimiter:
			text := s.rest[:i]
			s.rest = s.rest[i+1:]
			s.failed = s.failed || delimiter != '/' && strings.Contains(text, `\`+string(delimiter))
			return text
		case '\\':
			i++
		}
	}
	s.failed = true
	return ""
}

func (s *script) pattern(delimiter byte) *regexp.Regexp {
	expression := search.Compile([]string{s.until(delimiter)}, s.syntax, false)
	s.failed = s.failed || expression == nil
	return expression
}

func sed(u *effects.Use) Filter {
	texts, _ := scriptsOf(u)
	s := script{rest: strings.Join(texts, ";")}
	if u.HasOption("-E") {
		s.syntax = effects.ExtendedSyntax
	}
	var commands []sedCommand
	for more := true; more && !s.failed; more = s.skip(";") && s.rest != "" {
		commands = append(commands, s.sedCommand())
	}
	if s.failed || s.rest != "" || !hasOnly(u, "-n -e -E") {
		return nil
	}
	quiet := u.HasOption("-n")
	return func(line string) []string { return runSed(commands, line, quiet) }
}

func (s *script) sedCommand() (c sedCommand) {
	if s.skip("/") {
		c.pattern = s.pattern('/')
		c.negated = s.skip("!")
	}
	switch {
	case s.skip("d"):
		c.deletes = true
	case s.skip("p"):
		c.prints = true
	case s.skip("s") && strings.IndexAny(s.rest, "/|#,:@") == 0:
		delimiter := s.rest[0]
		s.rest = s.rest[1:]
		c.replaced = s.pattern(delimiter)
		c.template = s.template(s.until(delimiter))
		c.global = s.skip("g")
		c.prints = s.skip("p")
	default:
		s.failed = true
	}
	return c
}

// template translates the replacement of an s command.
func (s *script) template(text string) string {
	pairs := []string{"$", "$$", "&", "${0}", `\&`, "&", `\/`, "/"}
	for _, digit := range "123456789" {
		pairs = append(pairs, `\`+string(digit), "${"+string(digit)+"}")
	}
	template := strings.NewReplacer(pairs...).Replace(text)
	s.failed = s.failed || strings.ContainsAny(template, "\\\n")
	return template
}

func runSed(commands []sedCommand, line string, quiet bool) (printed []string) {
	const maxGrowth = 1 << 20
	for _, c := range commands {
		switch {
		case !c.picks(line), c.replaced != nil && !c.replaced.MatchString(line):
			continue
		case c.deletes:
			return printed
		case c.replaced != nil && len(line)*len(c.template) > maxGrowth:
			return append(printed, line) // taken to be shown
		case c.replaced != nil:
			line = c.substitute(line)
		}
		if c.prints {
			printed = append(printed, line)
		}
	}
	if quiet {
		return printed
	}
	return append(printed, line)
}

// substitute changes a line that the command's pattern matches.
func (c *sedCommand) substitute(line string) string {
	if c.global {
		return c.replaced.ReplaceAllString(line, c.template)
	}
	match := c.replaced.FindStringSubmatchIndex(line)
	return string(c.replaced.ExpandString([]byte(line[:match[0]]), c.template, line, match)) + line[match[1]:]
}
