package catalog

import (
	"slices"
	"strings"

	"permhook/internal/ascii"
	"permhook/internal/effects"
	"permhook/internal/wordlist"
)

// systemPrograms are the shell's builtins, and the programs that report on the system which agents use most.
var systemPrograms = []program{
	{names: "echo", preset: effects.ReadOnly, traits: ownGrammar | anyOption, hook: onlyText},
	{names: "printf", options: "-v=:no", operands: "text...", preset: effects.ReadOnly, traits: inOrder, hook: printfFormat},
	{
		names: "pwd true false : test [ type whereis basename dirname seq expr factor numfmt yes cal uuidgen " +
			"whoami id groups logname users who w uname tty uptime free locale getconf sw_vers vm_stat " +
			"pidof lscpu",
		operands: "text...", preset: effects.ReadOnly, traits: anyOption,
	},
	{
		names: "cd pushd popd dirs local readonly unset shopt read mapfile readarray getopts let " +
			"shift exit return break continue alias unalias trap eval hash ulimit umask jobs fg bg disown times",
		traits: ownGrammar, hook: onlyText,
	},
	{names: "export", traits: ownGrammar | argumentsMatter, hook: listVariables},
	{names: "declare typeset", traits: ownGrammar, hook: listVariables},
	{names: "set", traits: ownGrammar, hook: setOptions},
	{names: "source .", preset: effects.Dev, traits: ownGrammar | interpreter | argumentsMatter, hook: sourceScript},
	{names: "sleep", operands: "text...", preset: effects.ReadOnly, traits: anyOption | waits},
	{names: "wait", options: "-n -f -p=:no", operands: "text...", preset: effects.ReadOnly, traits: waits},
	{names: "nproc", options: "--all --ignore=", preset: effects.ReadOnly, traits: anyOption, hook: countProcessors},
	{names: "which", options: "-a,--all -s", operands: "text...", preset: effects.ReadOnly, traits: anyOption},
	{
		names: "hostname", preset: effects.ReadOnly,
		options: "-s,--short -f,--fqdn -d,--domain -i,--ip-address -I,--all-ip-addresses",
	},
	{names: "printenv", options: "-0,--null", operands: "text...", preset: effects.ReadOnly, hook: printVariables},
	{
		names: "date", operands: "text...", preset: effects.ReadOnly, hook: showDate,
		options: `-d,--date= --debug -f,--file=:list:may -I,--iso-8601=? -R,--rfc-email --rfc-3339= -r,--reference=
			-s,--set=:no -u,--utc,--universal -j -v= --help --version`,
	},
	{names: "ps", preset: effects.ReadOnly, traits: ownGrammar | anyOption, hook: listProcesses},
	{names: "pgrep", options: processOptions + "-d=", operands: "text...", preset: effects.ReadOnly, traits: anyOption},
	{
		names: "lsof", operands: "text...", preset: effects.ReadOnly, hook: listOpenFiles,
		options: "-a -b -i=? -n -P -R -t -l -w -p= -c= -u= -d= -g=? -s=? -U -F=?",
	},
	{
		names: "kill", options: signalOptions + "-s,-n,--signal= -l,-L,--list", operands: "text...",
		traits: destructive | noHelp, hook: kill,
	},
	{
		names: "pkill", options: signalOptions + processOptions + "--signal= -e,--echo", operands: "text...",
		traits: destructive | noHelp, hook: killByName,
	},
	{
		names: "killall", operands: "text...", traits: destructive | noHelp, hook: killByName,
		options: signalOptions + `-s,--signal= -u,--user= -y,--younger-than= -o,--older-than= -n,--ns= -Z,--context=
			-e,--exact -I,--ignore-case -g,--process-group -i,--interactive -q,--quiet -r,--regexp -m -v,--verbose
			-w,--wait -l,--list`,
	},
}

const (
	// signalOptions names the signals, so that -STOP is not read as four options.
	signalOptions = `-NUM -HUP,-SIGHUP -INT,-SIGINT -QUIT,-SIGQUIT -ABRT,-SIGABRT -KILL,-SIGKILL,-kill -TERM,-SIGTERM,-term
		-USR1,-SIGUSR1 -USR2,-SIGUSR2 -STOP,-SIGSTOP,-stop -TSTP,-SIGTSTP -CONT,-SIGCONT -ALRM,-SIGALRM -PIPE,-SIGPIPE
		-SEGV,-SIGSEGV -WINCH,-SIGWINCH `

	// processOptions are those by which pgrep and pkill pick processes.
	processOptions = `-f,--full -x,--exact -i,--ignore-case -n,--newest -o,--oldest -v,--inverse -c,--count -l -a
		-O,--older= -P,--parent= -g,--pgroup= -G,--group= -s,--session= -t,--terminal= -u,--euid= -U,--uid=
		-F,--pidfile=:read `
)

// onlyText is the grammar of a builtin whose arguments name no file.
func onlyText(c *command) {
	c.parse(c.args)
	c.unlisted, c.vetoed = false, false
}

// printfFormat allows no format that may have %n, which assigns to a variable.
func printfFormat(c *command) {
	if len(c.operands) == 0 {
		return
	}
	format := c.operands[0]
	if !format.Known() && len(c.operands) > 1 {
		c.veto()
	}
	for _, conversion := range strings.Split(strings.ReplaceAll(format.Text, "%%", ""), "%")[1:] {
		if strings.HasPrefix(strings.TrimLeft(conversion, "#'-+ .*0123456789hjlLtz"), "n") {
			c.veto()
		}
	}
}

// sourceScript allows only the script that enters the project's Python environment.
func sourceScript(c *command) {
	const activators = ".venv/bin/activate venv/bin/activate"
	onlyText(c)
	if len(c.args) != 1 || !wordlist.Among(strings.TrimPrefix(c.args[0].Text, "./"), activators) {
		c.veto()
	}
}

// printVariables covers printenv. The whole environment often holds credentials.
func printVariables(c *command) {
	printsNamedSecrets(c)
	if len(c.operands) == 0 {
		c.Prints = effects.Environment
	}
	if len(c.operands) == 0 || slices.ContainsFunc(c.operands, func(w effects.Word) bool { return !w.Known() }) {
		c.veto()
	}
}

// listVariables covers export, declare and typeset, which print all variables if they are given none.
func listVariables(c *command) {
	onlyText(c)
	switch {
	case c.has("-f -F"): // functions
	case len(c.operands) == 0:
		c.Prints = effects.Environment
	case c.has("-p"):
		printsNamedSecrets(c)
	}
}

// setOptions covers set, which prints all variables if it has no argument.
func setOptions(c *command) {
	onlyText(c)
	if len(c.args) == 0 {
		c.Prints = effects.Environment
	}
}

func countProcessors(c *command) {
	if !c.doubtful() && len(c.operands) == 0 {
		c.Prints = effects.Number
	}
}

func showDate(c *command) {
	if len(c.args) == 1 && wordlist.Among(c.args[0].Text, "+%s +%s%N") {
		c.Prints = effects.Number
	}
	// Any operand but a format sets the clock, unless BSD's -j is given.
	for _, word := range c.operands {
		if !strings.HasPrefix(word.Text, "+") && !c.has("-j") {
			c.veto()
		}
	}
	if c.bsd != nil && ascii.IsNumber(c.lastValue("-d", "").Text) {
		c.veto() // it sets the kernel's flag for summer time
	}
}

// listOpenFiles covers lsof, which has options that start with a plus, and looks up the host in -i @HOST.
func listOpenFiles(c *command) {
	for _, word := range c.args {
		unlisted := strings.HasPrefix(word.Text, "+") && !wordlist.Among(word.Text, "+d +D +L +L1")
		_, host, _ := strings.Cut(word.Text, "@")
		if unlisted || !isLocalAddress(host) {
			c.veto()
		}
	}
}

// kill allows -0, which sends no signal and only tells whether the process is there.
func kill(c *command) {
	killByID(c)
	if len(c.given) == 1 && c.args[0].Text == "-0" && !c.doubtful() && c.Risks.Set == 0 {
		c.preset, c.Destructive = effects.ReadOnly, false
	}
}
