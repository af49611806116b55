package catalog

import (
	"path"
	"strings"

	"permhook/internal/effects"
	"permhook/internal/programs"
	"permhook/internal/programs/tag"
	"permhook/internal/wordlist"
)

// A pwshOption is an option of the pwsh and powershell programs.
type pwshOption struct {
	name string
	// shortest is the shortest prefix that selects it, and alias is another spelling. Both are in lower case.
	shortest, alias string
	valued          bool
	// harmless is set if it leaves what runs alone.
	harmless bool
}

// pwshOptions is searched in order, as PowerShell does. Those that take a script are at the end.
var pwshOptions = [...]pwshOption{
	{name: "-Version", shortest: "v"},
	{name: "-Help", shortest: "h", alias: "?"},
	{name: "-Login", shortest: "l"},
	{name: "-NoExit", shortest: "noe"},
	{name: "-NoProfile", shortest: "nop", harmless: true},
	{name: "-NoProfileLoadTime", shortest: "noprofileloadtime", harmless: true},
	{name: "-NoLogo", shortest: "nol", harmless: true},
	{name: "-NonInteractive", shortest: "noni", harmless: true},
	{name: "-Interactive", shortest: "i"},
	{name: "-Sta", shortest: "sta", harmless: true},
	{name: "-Mta", shortest: "mta", harmless: true},
	{name: "-ConfigurationFile", shortest: "configurationfile", valued: true},
	{name: "-ConfigurationName", shortest: "config", valued: true},
	{name: "-CustomPipeName", shortest: "cus", valued: true},
	{name: "-SettingsFile", shortest: "settings", valued: true},
	{name: "-PSConsoleFile", shortest: "psc", valued: true},
	{name: "-WindowStyle", shortest: "w", valued: true, harmless: true},
	{name: "-WorkingDirectory", shortest: "wo", alias: "wd", valued: true},
	{name: "-OutputFormat", shortest: "o", alias: "of", valued: true, harmless: true},
	{name: "-InputFormat", shortest: "inp", alias: "if", valued: true, harmless: true},
	{name: "-ExecutionPolicy", shortest: "ex", alias: "ep", valued: true, harmless: true},
	{name: "-EncodedCommand", shortest: "e", alias: "ec", valued: true, harmless: true},
	{name: "-EncodedArguments", shortest: "encodeda", alias: "ea", valued: true},
	{name: "-Command", shortest: "c", harmless: true},
	{name: "-CommandWithArgs", shortest: "commandwithargs", alias: "cwa", harmless: true},
	{name: "-File", shortest: "f"},
}

// pwshKey returns the name in an option, in lower case, or "" for an operand. An option starts with a slash, or with
// one or two dashes of any length.
func pwshKey(word effects.Word) string {
	text := strings.ToLower(strings.TrimSpace(word.Text))
	for _, start := range [...]string{"-", "\u2013", "\u2014", "\u2015"} {
		if key, ok := strings.CutPrefix(text, start); ok {
			return strings.TrimPrefix(key, start)
		}
	}
	if key := strings.TrimLeft(text, "/"); key != text && !strings.ContainsAny(key, "/."+effects.Hole) {
		return key
	}
	return ""
}

func findPwshOption(key string) *pwshOption {
	for i := range pwshOptions {
		o := &pwshOptions[i]
		isPrefix := strings.HasPrefix(key, o.shortest) && strings.HasPrefix(strings.ToLower(o.name[1:]), key)
		if isPrefix || key != "" && key == o.alias {
			return o
		}
	}
	return nil
}

// pwsh covers PowerShell's own programs. It is a harmless wrapper only with -NoProfile.
func pwsh(c *command) {
	rest := readPwshOptions(c)
	for _, word := range rest {
		c.Operands = append(c.Operands, effects.Operand{Word: word})
	}
	if len(c.Args) == 1 && c.Has("-Version -Help") {
		c.Offer(effects.ReadOnly)
		return
	}
	c.Wrapper = c.Wrapper && c.Has("-NoProfile")
	for _, file := range c.Values("-ConfigurationFile -SettingsFile -PSConsoleFile") {
		c.Apply(file, tag.Read|tag.Load)
	}
	for _, encoded := range c.Values("-EncodedCommand") {
		script, isWhole := effects.DecodeCommand(encoded.Text)
		if !isWhole {
			script += effects.Hole
		}
		runPowerShell(c, effects.Run{Script: &effects.Word{Text: script}})
	}
	runPwshOperands(c, rest)
}

// isWindowsPowerShell reports whether the program is PowerShell 5.1.
func isWindowsPowerShell(c *command) bool { return c.Name == "powershell" }

// readPwshOptions reads the options, and returns the words after them.
func readPwshOptions(c *command) []effects.Word {
	args := c.Args
	for len(args) > 0 && !c.Has("-Command -CommandWithArgs -File") {
		key, mayBeOption := pwshKey(args[0]), args[0].MayBeOption() && (args[0].Split || len(args) > 1)
		option := findPwshOption(key)
		switch {
		case args[0].Text == "-" && len(args) > 1: // it reads standard input, and further options too
			args = readPwshOption(c, findPwshOption("noexit"), args[1:])
		case key == "" && !mayBeOption:
			return args
		case option == nil:
			c.Record(given{OptionSpec: programs.OptionSpec{Names: args[0].Text}}, false)
			runUnknownScript(c)
			args = args[1:]
		default:
			args = readPwshOption(c, option, args[1:])
		}
	}
	return args
}

// readPwshOption records one option, and returns the words after its value.
func readPwshOption(c *command, option *pwshOption, args []effects.Word) []effects.Word {
	isBlock := option.name == "-Command" && len(args) > 1 && args[0] == effects.EncodedCommand("")[0]
	if isBlock || option.name == "-File" && len(args) > 1 && args[0].Text == "-" {
		return args // the next word means the same without it
	}
	g := given{OptionSpec: programs.OptionSpec{Names: option.name}}
	// To PowerShell 5.1, -Version takes a number and -i is -InputFormat.
	hasOldValue := isWindowsPowerShell(c) && g.Is("-Version -Interactive") && len(args) > 0 && pwshKey(args[0]) == ""
	if len(args) > 0 && (option.valued || hasOldValue) {
		g.Value, g.Valued, args = args[0], true, args[1:]
	}
	c.Record(g, true)
	c.Wrapper = c.Wrapper && option.harmless
	if g.Value.Split {
		runUnknownScript(c)
	}
	return args
}

// runPwshOperands records what runs, given the words after the options.
func runPwshOperands(c *command, rest []effects.Word) {
	isStdin := len(rest) == 1 && rest[0].Text == "-" || len(c.Runs)+len(rest) == 0
	isText := c.Has("-Command") || isWindowsPowerShell(c) && !c.Has("-File")
	switch {
	case isStdin, len(rest) == 0:
	case c.Has("-CommandWithArgs"):
		runPowerShell(c, effects.Run{Script: &rest[0], Params: programs.Prepend(c.Name, rest[1:])})
	case isText:
		runPowerShell(c, effects.Run{Script: programs.Joined(rest)})
		if !c.Has("-Command") && IsPowerShellScript(rest[0].Text) { // some packages of pwsh have this name
			runPowerShellFile(c, rest)
		}
	default:
		runPowerShellFile(c, rest)
	}
	if isStdin || c.Has("-NoExit") {
		c.Wrapper = false
		runPowerShell(c, effects.Run{Stdin: true})
	}
}

func runPowerShellFile(c *command, words []effects.Word) {
	file := words[0]
	file.Text = strings.ReplaceAll(file.Text, `\`, "/")
	c.Wrapper = false
	runPowerShell(c, effects.Run{ScriptFile: &file, Params: words})
	for _, word := range words[1:] {
		c.Apply(word, tag.May)
	}
}

// runPowerShell records a run. If -WorkingDirectory does not exist, PowerShell goes on where it is.
func runPowerShell(c *command, r effects.Run) {
	r.Dialect, r.Windows = effects.PowerShell, isWindowsPowerShell(c)
	dir := c.LastValue("-WorkingDirectory", "").Text
	switch {
	case dir == "":
	case r.Script != nil && !strings.ContainsAny(dir, "'\u2018\u2019\u201a\u201b"):
		r.Script = &effects.Word{Text: "Set-Location -LiteralPath '" + dir + "'\n" + r.Script.Text}
	case strings.HasPrefix(dir, "~"):
		r.Dir = effects.Hole
	default:
		c.Run(r)
		r.Dir = strings.ReplaceAll(dir, `\`, "/")
	}
	c.Run(r)
}

// IsPowerShellScript reports whether PowerShell runs the file of some name.
func IsPowerShellScript(name string) bool {
	return wordlist.Among(strings.ToLower(path.Ext(name)), ".ps1 .psm1")
}
