package catalog

import (
	"slices"
	"strings"

	"permhook/internal/effects"
	"permhook/internal/programs"
	"permhook/internal/programs/tag"
	"permhook/internal/search"
	"permhook/internal/wordlist"
)

func sed(c *command) {
	suffixes := append(c.Values("-i -I"), takeDetachedSuffix(c)...)
	scripts, files := c.Values("--expression"), c.Positional
	if !c.Tags.Has(tag.Script) && len(files) > 0 {
		scripts, files = files[:1], files[1:]
	}
	for _, file := range files {
		backUp(c, file, suffixes)
	}
	if len(scripts) == 1 && masksValues(scripts[0].Text) {
		c.Prints = effects.AnyOutput
	}
	if c.Has("--file") {
		c.RunUnknown("a sed script in a file")
	}
	// In GNU's "sed -i SCRIPT FILE", BSD takes the file's name for the script, and stops where that makes no sense.
	misplaced := c.BSD && slices.ContainsFunc(suffixes, func(w effects.Word) bool { return strings.Contains(w.Text, "/") })
	s := sedScript{Command: c, rest: strings.Join(effects.Texts(scripts), "\n")}
	if strings.Contains(s.rest, effects.Hole) {
		c.RunUnknown("a sed script that is not known")
	} else if !s.read() && !misplaced {
		c.RunUnknown("a sed script that may run or write something")
	}
}

// takeDetachedSuffix covers BSD's -i, which takes its suffix from the next word. It takes that word out of the operands
// and returns it. Nobody means a script by an empty word or by ".bak".
func takeDetachedSuffix(c *command) []effects.Word {
	i := slices.IndexFunc(c.Given, func(g given) bool { return g.Is("-i -I") && !g.Valued })
	if i < 0 || c.Given[i].To >= len(c.Args) || c.Given[i].After >= len(c.Positional) {
		return nil
	}
	at, next := c.Given[i].After, c.Args[c.Given[i].To]
	if next != c.Positional[at] || at > 0 && !programs.BSDSystem {
		return nil
	}
	scriptGiven := c.Tags.Has(tag.Script) // the word is then a file to GNU
	dotted := strings.HasPrefix(next.Text, ".") && !strings.Contains(next.Text, "/") &&
		(programs.BSDSystem || !scriptGiven)
	if next.Text != "" && !dotted {
		return nil
	}
	c.Positional = programs.Concat(c.Positional[:at], c.Positional[at+1:]...)
	if !scriptGiven {
		c.Reapply()
	}
	return []effects.Word{next}
}

// A sedScript reads a script as GNU sed does, or BSD sed where they differ.
type sedScript struct {
	*programs.Command
	rest string
	// acts is set by a command that runs or writes something.
	acts bool
}

// read records the files that the script names. It reports whether the script is understood and only prints.
func (s *sedScript) read() bool {
	const bsdLineLimit = 2047 // what follows is taken for a line of its own
	if s.BSD {
		for line := range strings.Lines(s.rest) {
			if len(line) >= bsdLineLimit {
				return false
			}
		}
	}
	for s.skip(" \t\n;"); s.rest != ""; s.skip(" \t\n;") {
		if !s.readAddresses() || s.rest == "" || !s.readCommand() {
			return false
		}
	}
	return !s.acts
}

func (s *sedScript) skip(set string) { s.rest = strings.TrimLeft(s.rest, set) }

// until returns the text before the first of some bytes, and leaves that byte.
func (s *sedScript) until(set string) string {
	end := strings.IndexAny(s.rest, set)
	if end < 0 {
		end = len(s.rest)
	}
	text := s.rest[:end]
	s.rest = s.rest[end:]
	return text
}

func (s *sedScript) readAddresses() bool {
	for {
		s.skip("0123456789$,~+! \t")
		if !wordlist.HasPrefix(s.rest, `/ \`) {
			return true
		}
		s.rest = strings.TrimPrefix(s.rest, `\`)
		if !s.readDelimited(1, true) {
			return false
		}
		s.skip("IM \t")
	}
}

func (s *sedScript) readCommand() bool {
	letter := s.rest[0]
	s.rest = s.rest[1:]
	switch letter {
	case '{', '}', '=', 'd', 'D', 'g', 'G', 'h', 'H', 'n', 'N', 'p', 'P', 'x', 'z', 'F':
	case 'l', 'q', 'Q':
		s.skip("0123456789 \t")
	case '#':
		s.until("\n")
	case ':', 'b', 't', 'T':
		if s.BSD {
			s.until("\n")
			break
		}
		s.skip(" \t")
		// Versions differ on whether "#" and "}" end a label.
		return !strings.ContainsAny(strings.TrimRight(s.until("; \t\n"), "}"), "#}")
	case 'a', 'i', 'c':
		s.readText()
	case 'r', 'R':
		s.readFile(tag.Read)
	case 'w', 'W':
		s.readFile(tag.Edit)
	case 'e':
		s.acts = true
		if script := strings.TrimSpace(s.until("\n")); script != "" {
			s.RunScript(effects.Word{Text: script})
		}
	case 'y':
		whole := s.rest // some BSD versions read brackets here as in a regular expression
		return s.readDelimited(2, false) && (!s.BSD || !strings.Contains(whole[:len(whole)-len(s.rest)], "["))
	case 's':
		return s.readDelimited(2, true) && s.readFlags()
	default:
		return false
	}
	return true
}

// readText reads the text of a, i or c, which goes on after each line that ends with a backslash.
func (s *sedScript) readText() {
	for {
		line := s.until("\n")
		backslashes := len(line) - len(strings.TrimRight(line, `\`))
		if s.rest == "" || backslashes%2 == 0 {
			return
		}
		s.rest = s.rest[1:]
	}
}

// readFlags reads the flags of s. A flag e or w is left to be read as the command of that name.
func (s *sedScript) readFlags() bool {
	for s.skip("gpiImM0123456789 \t"); strings.HasPrefix(s.rest, "e"); s.skip("gpiImM0123456789 \t") {
		s.acts, s.rest = true, s.rest[1:]
	}
	return s.rest == "" || strings.ContainsRune("w;}#\n", rune(s.rest[0]))
}

func (s *sedScript) readFile(role tag.Set) {
	s.skip(" \t")
	name := s.until("\n")
	if role == tag.Edit && wordlist.Among(name, "/dev/stdout /dev/stderr") {
		return
	}
	s.acts = s.acts || role == tag.Edit
	s.Apply(effects.Word{Text: name}, role)
}

// readDelimited reads a delimiter and some parts that each end with it. The first may be a regular expression, in
// whose brackets the delimiter is ordinary.
func (s *sedScript) readDelimited(parts int, regexp bool) bool {
	if s.rest == "" || s.rest[0] >= 0x80 || strings.ContainsRune("\\\n[]", rune(s.rest[0])) {
		return false
	}
	delimiter := s.rest[0]
	for i := 1; i < len(s.rest); i++ {
		switch b := s.rest[i]; {
		case b == '\\':
			i++
		case b == delimiter:
			parts, regexp = parts-1, false
			if parts == 0 {
				s.rest = s.rest[i+1:]
				return true
			}
		case b == '[' && regexp:
			length := search.BracketLength(s.rest[i:])
			if length == 0 {
				return false
			}
			i += length - 1
		}
	}
	return false
}
