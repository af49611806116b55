package catalog

import (
	"slices"
	"strings"

	"permhook/internal/effects"
	"permhook/internal/programs"
	"permhook/internal/programs/tag"
	"permhook/internal/wordlist"
)

func fd(c *command) {
	commands := parseFd(c, c.Args)
	if c.Has("--exec") && len(commands) == 0 {
		c.RunUnknown("the command of fd --exec")
	}
	c.ApplyOptions()
	roots := c.Values("--search-path")
	if len(c.Positional) > 1 {
		roots = append(roots, c.Positional[1:]...)
	}
	if len(roots) == 0 {
		roots = []effects.Word{{Text: "."}}
	}
	for _, root := range roots {
		c.Apply(root, tag.List)
	}
	if len(commands) == 0 && !c.Has("--list-details --format") {
		c.Finds = fdResult(c, roots).Found
	}
	for _, words := range commands {
		runOnFound(c, words, fdResult(c, roots))
	}
}

// parseFd reads the arguments of fd, and returns the commands that -x and -X give.
func parseFd(c *command, args []effects.Word) (commands [][]effects.Word) {
	for {
		end := 1 + slices.IndexFunc(args, startsFdCommand)
		if end == 0 || slices.Contains(args[:end], effects.Word{Text: "--"}) {
			c.Parse(args)
			return commands
		}
		before := len(c.Given)
		c.Parse(args[:end])
		args = args[end:]
		if len(c.Given) == before || !c.Given[len(c.Given)-1].Is("--exec") {
			c.WithdrawPresets() // the word was another option's value
			continue
		}
		var words []effects.Word
		words, args = cutFdCommand(c.Given[len(c.Given)-1], args)
		if slices.ContainsFunc(words, effects.Word.MayBeOption) {
			c.Hidden = true // it may be the semicolon
		}
		commands = append(commands, words)
	}
}

// cutFdCommand splits the words after -x at the semicolon. An attached program takes none of them.
func cutFdCommand(option given, args []effects.Word) (words, rest []effects.Word) {
	if option.Valued {
		return []effects.Word{option.Value}, args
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
	return programs.IsOption(word) && wordlist.HasPrefix(strings.TrimLeft(word.Text[1:], "HIusigFalLp01q"), "x X")
}

// fdResult returns the word that stands for a path found. Hidden and ignored files are taken to be among them.
func fdResult(c *command, roots []effects.Word) effects.Word {
	found := effects.Found{Roots: effects.Texts(roots)}
	for _, extension := range c.Values("--extension") {
		found.Names = append(found.Names, "*."+anyCase(strings.TrimPrefix(extension.Text, ".")))
	}
	unknown := strings.Contains(strings.Join(slices.Concat(found.Roots, found.Names), ""), effects.Hole)
	if unknown || c.Doubtful() || c.Has("--follow --path-separator") {
		return effects.AnyWord
	}
	return effects.Word{Text: effects.Hole, Found: &found}
}

// runOnFound records a command of fd, which gets each path in place of a placeholder or else at its end.
func runOnFound(c *command, words []effects.Word, found effects.Word) {
	if len(words) == 0 {
		return
	}
	filled := programs.Replaced(words, "{}", found)
	for _, placeholder := range [...]string{"{/}", "{//}", "{.}", "{/.}"} {
		filled = programs.Replaced(filled, placeholder, effects.AnyWord)
	}
	if slices.Equal(filled, words) {
		filled = append(filled, found)
	}
	// With -X the word is many paths, but each is one that was found.
	if i := slices.Index(filled, found); i >= 0 && slices.ContainsFunc(c.Args, isBatch) {
		filled = programs.Concat(filled[:i+1], filled[i:]...)
	}
	runOnResults(c, effects.Run{Words: filled}, found)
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
