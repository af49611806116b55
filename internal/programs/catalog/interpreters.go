package catalog

import (
	"path"
	"slices"
	"strings"

	"permhook/internal/effects"
	"permhook/internal/risk"
	"permhook/internal/wordlist"
)

// runFirstOperand records the script of an interpreter that is given no code by an option: a file, or else its input.
func (c *command) runFirstOperand(language effects.Language, operands []effects.Word) {
	switch {
	case c.has("--version --help"):
	case len(operands) == 0:
		c.runCodeFile(language, effects.Word{Text: "-"})
	default:
		c.runCodeFile(language, operands[0])
		c.startFramework(operands)
		c.allowCheckScript(operands)
	}
}

// allowCheckScript puts an interpreter under dev if it runs a check of the project's, and no option loads other code.
func (c *command) allowCheckScript(words []effects.Word) {
	hasPlainOptions := len(c.given) == 0 || strings.HasPrefix(c.name, "python") && c.hasOnly("-u -B")
	if hasPlainOptions && (isCheckScript(words) || isDjangoCheck(words)) {
		c.preset = effects.Dev
	}
}

// isDjangoCheck reports whether some words run Django's tests or checks, with the project's usual settings.
func isDjangoCheck(words []effects.Word) bool {
	if len(words) < 2 || path.Clean(words[0].Text) != "manage.py" || !wordlist.Among(words[1].Text, "test check") {
		return false
	}
	const options = "-v --verbosity -k --tag --exclude-tag --keepdb --parallel --failfast --noinput --no-input --deploy"
	return !slices.ContainsFunc(words[2:], func(word effects.Word) bool {
		name, _, _ := strings.Cut(word.Text, "=")
		return !word.Known() || isOption(word) && !wordlist.Among(name, options)
	})
}

// startFramework covers a script that is a framework's own command, so that "python manage.py flush" is also judged
// as "manage.py flush".
func (c *command) startFramework(words []effects.Word) {
	if wordlist.Among(path.Base(words[0].Text), "manage.py artisan console rails rake") {
		c.start(renamed(words, path.Base), effects.Launched)
	}
}

// otherInterpreter covers a language that has no constant of its own.
func otherInterpreter(c *command) {
	for _, g := range c.given {
		if g.valued && g.tags.has(tagScript) && g.value.Text != "-" {
			c.Code = append(c.Code, effects.Code{Text: &g.value})
		}
	}
	if len(c.Code) == 0 && !c.has("--syntax-check -S -m -i") {
		c.runFirstOperand(0, append(c.values("--file"), c.operands...))
	}
}

// applyPatch covers the editing command of Codex, which takes a patch as its argument or else on its input.
func applyPatch(c *command) {
	if len(c.args) == 0 {
		c.runCodeFile(effects.Patch, effects.Word{Text: "-"})
	} else {
		c.Code = append(c.Code, effects.Code{Language: effects.Patch, Text: &c.args[0]})
	}
}

// perl covers perl and ruby. With -n, -p or -i their operands are the files that the script works on.
func perl(c *command) {
	language := effects.Perl
	if strings.HasPrefix(c.name, "ruby") {
		language = effects.Ruby
	}
	files := c.operands
	if c.tags.has(tagScript) {
		script := effects.Word{Text: strings.Join(texts(c.values("-e")), "\n")}
		c.Code = append(c.Code, effects.Code{Language: language, Text: &script})
	} else {
		c.runFirstOperand(language, files)
		if len(files) > 0 {
			c.apply(files[0], tagList|tagMay)
			files = files[1:]
		}
	}
	role := tagMay
	if c.has("-n -p -a -i") {
		role = c.adjust(tagRead)
	}
	for _, file := range files {
		c.apply(file, role)
		c.backUp(file, c.values("-i"))
	}
}

// backUp records the copy that an in-place edit keeps. A star in the suffix stands for the file's name.
func (c *command) backUp(file effects.Word, suffixes []effects.Word) {
	for _, suffix := range suffixes {
		switch {
		case strings.ContainsAny(suffix.Text, "*/"):
			c.apply(anyWord, tagEdit)
		case file.Found != nil:
			for _, root := range file.Found.Roots {
				c.apply(effects.Word{Text: root}, tagEdit|tagBelow)
			}
		case suffix.Text != "":
			c.apply(file.Plus(suffix.Text), tagEdit)
		}
	}
}

// python reads options up to -c, -m or the script, after which the words are the script's own.
func python(c *command) {
	i := 0
	for i < len(c.args) && isOption(c.args[i]) && c.args[i].Text != "--" && !c.has("-c -m") {
		i = c.readOption(c.args, i)
	}
	rest := c.args[i:]
	for _, word := range rest {
		c.Operands = append(c.Operands, effects.Operand{Word: word})
	}
	if modules := c.values("-m"); len(modules) > 0 {
		c.pythonModule(concat(modules[:1], rest...))
		return
	}
	for _, word := range rest {
		c.apply(word, tagMay)
	}
	switch {
	case c.has("-c"):
		c.apply(c.lastValue("-c", ""), tagPython)
	case len(c.args) == 1 && len(c.given) == 1 && c.has("--version"):
		c.preset, c.alsoPreset = effects.ReadOnly, effects.Dev // dev covers the project's own copy
	default:
		c.runFirstOperand(effects.Python, withoutDashes(rest))
	}
}

// pythonModule covers python -m, which runs a tool by the name of its module.
func (c *command) pythonModule(words []effects.Word) {
	if !c.has("-i") {
		c.preset = effects.Dev
		c.launched, c.launchedTrait = words, pythonTool
	}
	c.start(renamed(words, moduleProgram), effects.Launched)
}

// moduleProgram returns the name of the program that does what a Python module does.
func moduleProgram(module string) string {
	module = strings.TrimSuffix(strings.TrimSuffix(module, ".__main__"), ".cli")
	switch module {
	case "awscli":
		return "aws"
	case "pre_commit":
		return "pre-commit"
	}
	return module
}

func node(c *command) {
	switch {
	case c.has("--test"):
		if c.loadsOnlyUsualModules() {
			c.preset = effects.Dev
		}
	case c.has("--check") && len(c.given) == 1:
		c.preset = effects.Dev
	case !c.has("--eval --print --check --run"):
		c.runFirstOperand(effects.JavaScript, c.operands)
	case c.has("--print") && !c.has("--eval") && len(c.operands) > 0:
		c.apply(c.operands[0], tagJavaScript)
	}
	for _, script := range c.values("--run") {
		c.start([]effects.Word{{Text: "npm"}, {Text: "run"}, script}, effects.Launched)
	}
}

// loadsOnlyUsualModules reports whether node's options name no code but its own reporters and a TypeScript loader.
func (c *command) loadsOnlyUsualModules() bool {
	for _, module := range c.values("--require --import --loader --test-reporter") {
		if !wordlist.Among(module.Text, "spec tap dot junit lcov tsx tsx/esm ts-node/register ts-node/esm") {
			return false
		}
	}
	return !c.has("--eval --print --run --env-file")
}

// runsURL covers a program that fetches its script if that is an address, as deno run does.
func runsURL(c *command) {
	if len(c.operands) > 0 && wordlist.HasPrefix(c.operands[0].Text, "http:// https://") {
		c.URLs = append(c.URLs, c.operands[0])
		c.Risks.Add(risk.CodeDownload)
	}
}
