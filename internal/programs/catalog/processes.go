package catalog

import (
	"path"
	"slices"
	"strings"

	"permhook/internal/effects"
	"permhook/internal/programs"
	"permhook/internal/programs/trait"
	"permhook/internal/risk"
	"permhook/internal/wordlist"
)

// generalProcesses are the names that many unrelated processes have, or that the agent or the user's session runs
// under. They are in lower case, with no version.
const generalProcesses = `node nodejs deno bun npm npx pnpm yarn python pythonw uv ruby perl php java dotnet go cargo
	sh bash zsh dash fish ssh sshd tmux screen login claude codex gemini opencode copilot cursor code electron
	terminal iterm chrome chromium firefox safari docker dockerd containerd systemd init launchd loginwindow
	windowserver xorg gnome-shell pwsh powershell cmd conhost windowsterminal explorer svchost msedge`

// isGeneralProcess reports whether a name, or a pattern as pgrep takes it, picks processes of other work too.
func isGeneralProcess(pattern string) bool {
	plain := strings.NewReplacer(`\b`, "", ".*", "", ".+", "", `\`, "", "^", "", "$", "", "(", "", ")", "", "[", "",
		"]", "", "?", "", "*", "").Replace(strings.ToLower(pattern))
	for name := range strings.SplitSeq(plain, "|") {
		name = strings.TrimSpace(name)
		if strings.Trim(name, "./") == "" {
			return true // it matches every process
		}
		if strings.HasPrefix(name, "/") && strings.HasSuffix(path.Dir(name), "bin") {
			name = path.Base(name)
		}
		name = strings.TrimPrefix(strings.TrimSuffix(name, ".exe"), "google ")
		if wordlist.Among(strings.TrimRight(name, "0123456789."), generalProcesses) {
			return true
		}
	}
	return false
}

func killsByName(name string) risk.Words {
	return risk.Words{
		Does:    "kills every process that matches " + name + ", which may take other work or this session with it",
		Instead: "A process id, or `pkill -f` with more of the command line, would stop only that one",
	}
}

// KillsAgent returns the words for a kill of the shell's parent.
func KillsAgent() risk.Words {
	return risk.Words{Does: "kills the program that runs this session"}
}

func killsAll() risk.Words {
	return risk.Words{
		Does:    "kills a whole group of processes, which may take other work or this session with it",
		Instead: "A process id would stop only that one",
	}
}

// generalOperand returns the first operand that is a general name.
func generalOperand(c *command) (name string, found bool) {
	at := slices.IndexFunc(c.Positional, func(w effects.Word) bool { return isGeneralProcess(w.Text) })
	if at < 0 {
		return "", false
	}
	return c.Positional[at].Text, true
}

// picksFew reports whether an option of pgrep or pkill ties the search to one job.
func picksFew(c *command) bool {
	return c.Has("--parent --pidfile --pgroup --session --terminal") && !c.Has("--inverse")
}

// killByName covers pkill and killall.
func killByName(c *command) {
	if picksFew(c) || sendsNoSignal(c.Args) {
		return
	}
	byOwner := len(c.Positional) == 0 && c.Has("--euid --uid --group --user")
	if name, general := generalOperand(c); general {
		c.Risks.AddWorded(risk.SystemKill, killsByName(name))
	} else if byOwner || c.Has("--inverse") {
		c.Risks.AddWorded(risk.SystemKill, killsAll())
	}
}

// sendsNoSignal reports whether the arguments ask for signal 0, which only tests that a process is there.
func sendsNoSignal(args []effects.Word) bool {
	start := strings.Join(effects.Texts(args[:min(2, len(args))]), " ") + " "
	return strings.HasPrefix(start, "-0 ") || start == "-s 0 " || start == "--signal 0 "
}

// killByID covers kill, where -1 stands for every process, 0 for the shell's own group, and 1 is init.
func killByID(c *command) {
	targets := c.Args
	switch {
	case len(targets) > 1 && wordlist.Among(targets[0].Text, "-s -n --signal"):
		targets = targets[2:]
	case len(targets) > 0 && programs.IsOption(targets[0]): // the first is the signal
		targets = targets[1:]
	}
	broad := slices.ContainsFunc(targets, func(w effects.Word) bool { return wordlist.Among(w.Text, "-1 0 1") })
	listsSignals := c.Index("--list") == 0 && c.Given[0].From == 0
	if broad && !listsSignals && !sendsNoSignal(c.Args) {
		c.Risks.AddWorded(risk.SystemKill, killsAll())
	}
}

// KillsUnknownProcesses reports whether some words are a kill of process ids that are not known.
func KillsUnknownProcesses(words []effects.Word) bool {
	return Table.Lookup(path.Base(words[0].Text)).Traits&trait.KillsByID != 0 && !sendsNoSignal(words[1:]) &&
		slices.ContainsFunc(words, func(w effects.Word) bool { return !w.Known() })
}

// RisksOfKillingFound returns the risks of killing the processes that the last search among some commands finds. A
// search is pgrep, pidof, lsof, or ps with the greps that follow it.
func RisksOfKillingFound(commands [][]effects.Word) risk.Found {
	var found risk.Found
	if slices.ContainsFunc(commands[max(0, len(commands)-3):], findsParent) {
		found.AddWorded(risk.SystemKill, risk.Words{Does: "kills a parent process, which may be what runs this session"})
	} else if name, general := lastGeneralSearch(commands); general {
		found.AddWorded(risk.SystemKill, killsByName(name))
	}
	return found
}

// findsParent reports whether a command is like ps -o ppid= -p $$.
func findsParent(words []effects.Word) bool {
	isColumn := func(w effects.Word) bool { return wordlist.Among(strings.TrimSuffix(w.Text, "="), "ppid -oppid") }
	listsProcesses := Table.Lookup(path.Base(words[0].Text)).Traits&trait.ListsProcesses != 0
	return listsProcesses && slices.ContainsFunc(words, isColumn)
}

func lastGeneralSearch(commands [][]effects.Word) (name string, general bool) {
	const searches = trait.ListsProcesses | trait.FindsByName | trait.FindsByFile | trait.FiltersLines
	for _, words := range slices.Backward(commands) {
		program := path.Base(words[0].Text)
		if Table.Lookup(program).Traits&searches == 0 {
			continue
		}
		c := Table.Read(program, words[1:])
		own, isGeneral := generalOperand(c)
		switch {
		case c.HasTrait(trait.FindsByFile):
			return "", false
		case c.HasTrait(trait.ListsProcesses):
			return name, general
		case c.HasTrait(trait.FindsByName):
			return own, isGeneral && !picksFew(c)
		case c.Has("--invert-match"):
		case !isGeneral:
			return "", false // it narrows the list
		default:
			name, general = own, true
		}
	}
	return "", false
}

// shutDown covers the commands that stop the machine.
func shutDown(c *command) {
	c.Risks.AddWorded(risk.SystemKill, risk.Words{Does: "shuts down or restarts this machine, and everything on it"})
}

// changeRunLevel covers init and telinit, whose levels 0, 1 and 6 end all work.
func changeRunLevel(c *command) {
	if len(c.Positional) == 1 && wordlist.Among(c.Positional[0].Text, "0 1 6 s S") {
		shutDown(c)
	}
}

// listProcesses covers ps, which shows each process's environment for an e among its BSD flags. On macOS the flag
// is -E.
func listProcesses(c *command) {
	c.ParseAsText()
	takesValue := false
	for _, word := range c.Args {
		if !takesValue && showsEnvironment(word.Text) {
			c.Prints = effects.Secret
		}
		if !takesValue && !word.Known() || word.Split {
			c.WithdrawPresets() // it may be such a flag
		}
		takesValue = !takesValue && psOptionTakesValue(word.Text)
	}
}

func showsEnvironment(arg string) bool {
	if strings.Contains(arg, "environ") {
		return true
	}
	flags, dashed := strings.CutPrefix(arg, "-")
	if !dashed {
		flags, _, _ = strings.Cut(strings.ReplaceAll(flags, "O", "o"), "o")
		return strings.Contains(flags, "e")
	}
	if strings.HasPrefix(flags, "-") {
		return false
	}
	flags, _, _ = strings.Cut(strings.ReplaceAll(flags, "O", "o"), "o")
	// Linux reads the whole word as BSD flags if it has an x, as in ps -auxe.
	return strings.Contains(flags, "E") || strings.Contains(flags, "e") && strings.Contains(flags, "x")
}

func psOptionTakesValue(arg string) bool {
	if strings.HasPrefix(arg, "--") {
		return wordlist.Among(arg, "--sort --format --pid --ppid --user --User --group --Group --sid --tty --cols --width")
	}
	if strings.HasPrefix(arg, "-") {
		at := strings.IndexAny(arg, "CGgpqtUuOo")
		return at == len(arg)-1
	}
	return arg != "" && strings.IndexAny(arg, "pqUOok") == len(arg)-1
}
