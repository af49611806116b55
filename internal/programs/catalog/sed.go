package catalog

import (
	"slices"
	"strings"

	"permhook/internal/effects"
	"permhook/internal/search"
	"permhook/internal/wordlist"
)

func sed(c *command) {
	suffixes := append(c.values("-i -I"), c.takeDetachedSuffix()...)
	scripts, files := c.values("--expression"), c.operands
	if !c.tags.has(tagScript) && len(files) > 0 {
		scripts, files = files[:1], files[1:]
	}
	for _, file := range files {
		c.backUp(file, suffixes)
	}
	if len(scripts) == 1 && masksValues(scripts[0].Text) {
		c.Prints = effects.AnyOutput
	}
	if c.has("--file") {
		c.runUnknown("a sed script in a file")
	}
	// In GNU's "sed -i SCRIPT FILE", BSD takes the file's name for the script, and stops where that makes no sense.
	misplaced := c.bsd != nil && slices.ContainsFunc(suffixes, func(w effects.Word) bool { return strings.Contains(w.Text, "/") })
	s := sedScript{command: c, rest: strings.Join(texts(scripts), "\n")}
	if strings.Contains(s.rest, effects.Hole) {
		c.runUnknown("a sed script that is not known")
	} else if !s.read() && !misplaced {
		c.runUnknown("a sed script that may run or write something")
	}
}

// takeDetachedSuffix covers BSD's -i, which takes its suffix from the next word. It takes that word out of the operands
// and returns it. Nobody means a script by an empty word or by ".bak".
func (c *command) takeDetachedSuffix() []effects.Word {
	i := slices.IndexFunc(c.given, func(g given) bool { return g.is("-i -I") && !g.valued })
	if i < 0 || c.given[i].to >= len(c.args) || c.given[i].after >= len(c.operands) {
		return nil
	}
	at, next := c.given[i].after, c.args[c.given[i].to]
	if next != c.operands[at] || at > 0 && !BSDSystem {
		return nil
	}
	scriptGiven := c.tags.has(tagScript) // the word is then a file to GNU
	dotted := strings.HasPrefix(next.Text, ".") && !strings.Contains(next.Text, "/") && (BSDSystem || !scriptGiven)
	if next.Text != "" && !dotted {
		return nil
	}
	c.operands = concat(c.operands[:at], c.operands[at+1:]...)
	if !scriptGiven {
		c.reapply()
	}
	return []effects.Word{next}
}

// A sedScript reads a script as GNU sed does, or BSD sed where they differ.
type sedScript struct {
	*command
	rest string
	// acts is set by a command that runs or writes something.
	acts bool
}

// read records the files that the script names. It reports whether the script is understood and only prints.
func (s *sedScript) read() bool {
	const bsdLineLimit = 2047 // what follows is taken for a line of its own
	if s.bsd != nil {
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
		if s.bsd != nil {
			s.until("\n")
			break
		}
		s.skip(" \t")
		// Versions differ on whether "#" and "}" end a label.
		return !strings.ContainsAny(strings.TrimRight(s.until("; \t\n"), "}"), "#}")
	case 'a', 'i', 'c':
		s.readText()
	case 'r', 'R':
		s.readFile(tagRead)
	case 'w', 'W':
		s.readFile(tagEdit)
	case 'e':
		s.acts = true
		if script := strings.TrimSpace(s.until("\n")); script != "" {
			s.runScript(effects.Word{Text: script})
		}
	case 'y':
		whole := s.rest // some BSD versions read brackets here as in a regular expression
		return s.readDelimited(2, false) && (s.bsd == nil || !strings.Contains(whole[:len(whole)-len(s.rest)], "["))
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

func (s *sedScript) readFile(role tag) {
	s.skip(" \t")
	name := s.until("\n")
	if role == tagEdit && wordlist.Among(name, "/dev/stdout /dev/stderr") {
		return
	}
	s.acts = s.acts || role == tagEdit
	s.apply(effects.Word{Text: name}, role)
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
