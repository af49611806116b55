package catalog

import (
	"path"
	"slices"
	"strings"

	"permhook/internal/effects"
	"permhook/internal/programs"
	"permhook/internal/programs/tag"
	"permhook/internal/programs/trait"
	"permhook/internal/risk"
	"permhook/internal/wordlist"
)

// runFirstOperand records the script of an interpreter that is given no code by an option: a file, or else its input.
func runFirstOperand(c *command, language effects.Language, operands []effects.Word) {
	switch {
	case c.Has("--version --help"):
	case len(operands) == 0:
		c.RunCodeFile(language, effects.Word{Text: "-"})
	default:
		c.RunCodeFile(language, operands[0])
		startFramework(c, operands)
		allowCheckScript(c, operands)
	}
}

// allowCheckScript puts an interpreter under dev if it runs a check of the project's, and no option loads other code.
func allowCheckScript(c *command, words []effects.Word) {
	hasPlainOptions := len(c.Given) == 0 || strings.HasPrefix(c.Name, "python") && c.HasOnly("-u -B")
	if hasPlainOptions && (isCheckScript(words) || isDjangoCheck(words)) {
		c.Offer(effects.Dev)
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
		return !word.Known() || programs.IsOption(word) && !wordlist.Among(name, options)
	})
}

// startFramework covers a script that is a framework's own command, so that "python manage.py flush" is also judged
// as "manage.py flush".
func startFramework(c *command, words []effects.Word) {
	if wordlist.Among(path.Base(words[0].Text), "manage.py artisan console rails rake") {
		c.Start(renamed(words, path.Base), effects.Launched)
	}
}

// otherInterpreter covers a language that has no constant of its own.
func otherInterpreter(c *command) {
	for _, g := range c.Given {
		if g.Valued && g.Tags.Has(tag.Script) && g.Value.Text != "-" {
			c.Code = append(c.Code, effects.Code{Text: &g.Value})
		}
	}
	if len(c.Code) == 0 && !c.Has("--syntax-check -S -m -i") {
		runFirstOperand(c, 0, append(c.Values("--file"), c.Positional...))
	}
}

// applyPatch covers the editing command of Codex, which takes a patch as its argument or else on its input.
func applyPatch(c *command) {
	if len(c.Args) == 0 {
		c.RunCodeFile(effects.Patch, effects.Word{Text: "-"})
	} else {
		c.Code = append(c.Code, effects.Code{Language: effects.Patch, Text: &c.Args[0]})
	}
}

// perl covers perl and ruby. With -n, -p or -i their operands are the files that the script works on.
func perl(c *command) {
	language := effects.Perl
	if strings.HasPrefix(c.Name, "ruby") {
		language = effects.Ruby
	}
	files := c.Positional
	if c.Tags.Has(tag.Script) {
		script := effects.Word{Text: strings.Join(effects.Texts(c.Values("-e")), "\n")}
		c.Code = append(c.Code, effects.Code{Language: language, Text: &script})
	} else {
		runFirstOperand(c, language, files)
		if len(files) > 0 {
			c.Apply(files[0], tag.List|tag.May)
			files = files[1:]
		}
	}
	role := tag.May
	if c.Has("-n -p -a -i") {
		role = c.Adjust(tag.Read)
	}
	if c.Has("-n -p") && !c.Has("-i") {
		c.Prints = effects.Relayed
	}
	for _, file := range files {
		c.Apply(file, role)
		backUp(c, file, c.Values("-i"))
	}
}

// backUp records the copy that an in-place edit keeps. A star in the suffix stands for the file's name.
func backUp(c *command, file effects.Word, suffixes []effects.Word) {
	for _, suffix := range suffixes {
		switch {
		case strings.ContainsAny(suffix.Text, "*/"):
			c.Apply(effects.AnyWord, tag.Edit)
		case file.Found != nil:
			for _, root := range file.Found.Roots {
				c.Apply(effects.Word{Text: root}, tag.Edit|tag.Below)
			}
		case suffix.Text != "":
			c.Apply(file.Plus(suffix.Text), tag.Edit)
		}
	}
}

// python reads options up to -c, -m or the script, after which the words are the script's own.
func python(c *command) {
	i := 0
	for i < len(c.Args) && programs.IsOption(c.Args[i]) && c.Args[i].Text != "--" && !c.Has("-c -m") {
		i = c.ReadOption(c.Args, i)
	}
	rest := c.Args[i:]
	for _, word := range rest {
		c.Operands = append(c.Operands, effects.Operand{Word: word})
	}
	if modules := c.Values("-m"); len(modules) > 0 {
		pythonModule(c, programs.Concat(modules[:1], rest...))
		return
	}
	for _, word := range rest {
		c.Apply(word, tag.May)
	}
	switch {
	case c.Has("-c"):
		c.Apply(c.LastValue("-c", ""), tag.Python)
	case len(c.Args) == 1 && len(c.Given) == 1 && c.Has("--version"):
		c.Offer(effects.ReadOnly | effects.Dev) // dev covers the project's own copy
	default:
		runFirstOperand(c, effects.Python, programs.WithoutDashes(rest))
	}
}

// pythonModule covers python -m, which runs a tool by the name of its module.
func pythonModule(c *command, words []effects.Word) {
	if !c.Has("-i") {
		c.Offer(effects.Dev)
		c.Launched, c.LaunchedTraits = words, trait.PythonTool
	}
	c.Start(renamed(words, moduleProgram), effects.Launched)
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
	if c.Has("--print") {
		c.Facts |= effects.PrintsResult
	}
	switch {
	case c.Has("--test"):
		if loadsOnlyUsualModules(c) {
			c.Offer(effects.Dev)
		}
	case c.Has("--check") && len(c.Given) == 1:
		c.Offer(effects.Dev)
	case !c.Has("--eval --print --check --run"):
		runFirstOperand(c, effects.JavaScript, c.Positional)
	case c.Has("--print") && !c.Has("--eval") && len(c.Positional) > 0:
		c.Apply(c.Positional[0], tag.JavaScript)
	}
	for _, script := range c.Values("--run") {
		c.Start([]effects.Word{{Text: "npm"}, {Text: "run"}, script}, effects.Launched)
		call := effects.ScriptCall{Manager: "npm", Alone: true, Restated: true}
		runScripts(c, call, scriptsNamed(c.Positional, script.Text)...)
	}
}

// loadsOnlyUsualModules reports whether node's options name no code but its own reporters and a TypeScript loader.
func loadsOnlyUsualModules(c *command) bool {
	for _, module := range c.Values("--require --import --loader --test-reporter") {
		if !wordlist.Among(module.Text, "spec tap dot junit lcov tsx tsx/esm ts-node/register ts-node/esm") {
			return false
		}
	}
	return !c.Has("--eval --print --run --env-file")
}

// runsURL covers a program that fetches its script if that is an address, as deno run does.
func runsURL(c *command) {
	if len(c.Positional) > 0 && wordlist.HasPrefix(c.Positional[0].Text, "http:// https://") {
		c.URLs = append(c.URLs, c.Positional[0])
		c.Risks.Add(risk.CodeDownload)
	}
}
