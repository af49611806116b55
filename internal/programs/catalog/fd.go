package catalog

import (
	"slices"
	"strings"

	"permhook/internal/effects"
	"permhook/internal/wordlist"
)

func fd(c *command) {
	commands := c.parseFd(c.args)
	if c.has("--exec") && len(commands) == 0 {
		c.runUnknown("the command of fd --exec")
	}
	c.applyOptions()
	roots := c.values("--search-path")
	if len(c.operands) > 1 {
		roots = append(roots, c.operands[1:]...)
	}
	if len(roots) == 0 {
		roots = []effects.Word{{Text: "."}}
	}
	for _, root := range roots {
		c.apply(root, tagList)
	}
	if len(commands) == 0 && !c.has("--list-details --format") {
		c.Finds = c.fdResult(roots).Found
	}
	for _, words := range commands {
		c.runOnFound(words, c.fdResult(roots))
	}
}

// parseFd reads the arguments of fd, and returns the commands that -x and -X give.
func (c *command) parseFd(args []effects.Word) (commands [][]effects.Word) {
	for {
		end := 1 + slices.IndexFunc(args, startsFdCommand)
		if end == 0 || slices.Contains(args[:end], effects.Word{Text: "--"}) {
			c.parse(args)
			return commands
		}
		before := len(c.given)
		c.parse(args[:end])
		args = args[end:]
		if len(c.given) == before || !c.given[len(c.given)-1].is("--exec") {
			c.veto() // the word was another option's value
			continue
		}
		var words []effects.Word
		words, args = cutFdCommand(c.given[len(c.given)-1], args)
		if slices.ContainsFunc(words, effects.Word.MayBeOption) {
			c.hidden = true // it may be the semicolon
		}
		commands = append(commands, words)
	}
}

// cutFdCommand splits the words after -x at the semicolon. An attached program takes none of them.
func cutFdCommand(option given, args []effects.Word) (words, rest []effects.Word) {
	if option.valued {
		return []effects.Word{option.value}, args
	}
	if end := slices.Index(args, effects.Word{Text: ";"}); end >= 0 {
		return args[:end], args[end+1:]
	}
	return args, nil
}

func startsFdCommand(word effects.Word) bool {
	if strings.HasPrefix(word.Text, "--") {
		return strings.HasPrefix(word.Text, "--exec")
	}
	return isOption(word) && wordlist.HasPrefix(strings.TrimLeft(word.Text[1:], "HIusigFalLp01q"), "x X")
}

// fdResult returns the word that stands for a path found. Hidden and ignored files are taken to be among them.
func (c *command) fdResult(roots []effects.Word) effects.Word {
	found := effects.Found{Roots: texts(roots)}
	for _, extension := range c.values("--extension") {
		found.Names = append(found.Names, "*."+anyCase(strings.TrimPrefix(extension.Text, ".")))
	}
	unknown := strings.Contains(strings.Join(slices.Concat(found.Roots, found.Names), ""), effects.Hole)
	if unknown || c.doubtful() || c.has("--follow --path-separator") {
		return anyWord
	}
	return effects.Word{Text: effects.Hole, Found: &found}
}

// runOnFound records a command of fd, which gets each path in place of a placeholder or else at its end.
func (c *command) runOnFound(words []effects.Word, found effects.Word) {
	if len(words) == 0 {
		return
	}
	filled := replaced(words, "{}", found)
	for _, placeholder := range [...]string{"{/}", "{//}", "{.}", "{/.}"} {
		filled = replaced(filled, placeholder, anyWord)
	}
	if slices.Equal(filled, words) {
		filled = append(filled, found)
	}
	// With -X the word is many paths, but each is one that was found.
	if i := slices.Index(filled, found); i >= 0 && slices.ContainsFunc(c.args, isBatch) {
		filled = concat(filled[:i+1], filled[i:]...)
	}
	c.runOnResults(effects.Run{Words: filled}, found)
}

func isBatch(word effects.Word) bool {
	return startsFdCommand(word) && (strings.HasPrefix(word.Text, "--exec-batch") || strings.Contains(word.Text, "X"))
}

// anyCase returns a pattern that matches text in either case.
func anyCase(text string) string {
	var pattern strings.Builder
	for _, r := range text {
		switch lower, upper := strings.ToLower(string(r)), strings.ToUpper(string(r)); {
		case lower != upper:
			pattern.WriteString("[" + lower + upper + "]")
		case strings.ContainsRune(`[]{}\`, r):
			pattern.WriteByte('?')
		default:
			pattern.WriteRune(r)
		}
	}
	return pattern.String()
}
