package catalog

import (
	"slices"
	"strings"

	"permhook/internal/ascii"
	"permhook/internal/effects"
	"permhook/internal/programs/trait"
	"permhook/internal/risk"
	"permhook/internal/wordlist"
)

// systemPrograms are the shell's builtins, and the programs that report on the system which agents use most.
var systemPrograms = []program{
	{
		Names: "echo", Preset: effects.ReadOnly, Traits: trait.OwnGrammar | trait.AnyOption,
		Hook: (*command).ParseAsText, More: &more{Output: echoOutput},
	},
	{
		Names: "printf", Options: "-v=:no-preset", Operands: "text...", Preset: effects.ReadOnly, Traits: trait.InOrder,
		Hook: printfFormat, More: &more{Output: printfOutput},
	},
	{
		Names:    "pwd",
		Operands: "text...", Preset: effects.ReadOnly, Traits: trait.AnyOption,
		More: &more{Output: pwdOutput},
	},
	{
		Names:    "basename",
		Operands: "text...", Preset: effects.ReadOnly,
		More:   &more{Output: basenameOutput},
		Traits: trait.AnyOption | trait.EchoesArguments,
	},
	{
		Names:    "dirname",
		Operands: "text...", Preset: effects.ReadOnly,
		More:   &more{Output: dirnameOutput},
		Traits: trait.AnyOption | trait.EchoesArguments,
	},
	{
		Names:    "seq",
		Operands: "text...", Preset: effects.ReadOnly, Traits: trait.AnyOption,
		More: &more{Output: seqOutput},
	},
	{Names: "expr yes", Operands: "text...", Preset: effects.ReadOnly, Traits: trait.AnyOption | trait.EchoesArguments},
	{
		Names: "true false : test [ type whereis factor numfmt cal uuidgen " +
			"whoami id groups logname users who w uname tty uptime free locale getconf sw_vers vm_stat lscpu",
		Operands: "text...", Preset: effects.ReadOnly, Traits: trait.AnyOption,
	},
	{
		Names: "cd pushd popd dirs local readonly unset shopt read mapfile readarray getopts let " +
			"shift exit return break continue alias unalias trap eval hash ulimit umask jobs fg bg disown times",
		Traits: trait.OwnGrammar, Hook: (*command).ParseAsText,
	},
	{Names: "export", Traits: trait.OwnGrammar | trait.ArgumentsMatter, Hook: listVariables},
	{Names: "declare typeset", Traits: trait.OwnGrammar, Hook: listVariables},
	{Names: "set", Traits: trait.OwnGrammar, Hook: setOptions},
	{
		Names: "source .", Preset: effects.Dev, Traits: trait.OwnGrammar | trait.Interpreter | trait.ArgumentsMatter,
		Hook: sourceScript,
	},
	{Names: "sleep", Operands: "text...", Preset: effects.ReadOnly, Traits: trait.AnyOption | trait.Waits},
	{Names: "wait", Options: "-n -f -p=:no-preset", Operands: "text...", Preset: effects.ReadOnly, Traits: trait.Waits},
	{Names: "nproc", Options: "--all --ignore=", Preset: effects.ReadOnly, Traits: trait.AnyOption, Hook: countProcessors},
	{Names: "which", Options: "-a,--all -s", Operands: "text...", Preset: effects.ReadOnly, Traits: trait.AnyOption},
	{
		Names: "hostname", Preset: effects.ReadOnly,
		Options: "-s,--short -f,--fqdn -d,--domain -i,--ip-address -I,--all-ip-addresses",
	},
	{
		Names: "printenv", Options: "-0,--null", Operands: "text...", Preset: effects.ReadOnly, Hook: printVariables,
		Traits: trait.PrintsVariables,
	},
	{
		Names: "date", Operands: "text...", Preset: effects.ReadOnly, Hook: showDate,
		Options: `-d,--date= --debug -f,--file=:list:may -I,--iso-8601=? -R,--rfc-email --rfc-3339= -r,--reference=
			-s,--set=:no-preset -u,--utc,--universal -j -v= --help --version`,
	},
	{
		Names: "ps", Preset: effects.ReadOnly, Traits: trait.OwnGrammar | trait.AnyOption | trait.ListsProcesses,
		Hook: listProcesses,
	},
	{
		Names: "pgrep", Options: processOptions + "-d=", Operands: "text...", Preset: effects.ReadOnly,
		Traits: trait.AnyOption | trait.FindsByName,
	},
	{Names: "pidof", Operands: "text...", Preset: effects.ReadOnly, Traits: trait.AnyOption | trait.FindsByName},
	{
		Names: "lsof", Operands: "text...", Preset: effects.ReadOnly, Traits: trait.FindsByFile, Hook: listOpenFiles,
		Options: "-a -b -i=? -n -P -R -t -l -w -p= -c= -u= -d= -g=? -s=? -U -F=?",
	},
	{
		Names: "kill", Options: signalOptions + "-s,-n,--signal= -l,-L,--list", Operands: "text...",
		Traits: trait.Destructive | trait.NoHelp | trait.KillsByID, Hook: kill, HookRisks: risk.SystemKill,
	},
	{
		Names: "pkill", Options: signalOptions + processOptions + "--signal= -e,--echo", Operands: "text...",
		Traits: trait.Destructive | trait.NoHelp, Hook: killByName, HookRisks: risk.SystemKill,
	},
	{
		Names: "killall",
		Options: signalOptions + `-s,--signal= -u,--user= -y,--younger-than= -o,--older-than= -n,--ns= -Z,--context=
			-e,--exact -I,--ignore-case -g,--process-group -i,--interactive -q,--quiet -r,--regexp -m -v,--verbose
			-w,--wait -l,--list`,
		Operands: "text...", Traits: trait.Destructive | trait.NoHelp, Hook: killByName, HookRisks: risk.SystemKill,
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

// printfFormat allows no format that may have %n, which assigns to a variable.
func printfFormat(c *command) {
	if len(c.Positional) == 0 {
		return
	}
	format := c.Positional[0]
	if !format.Known() && len(c.Positional) > 1 {
		c.WithdrawPresets()
	}
	for _, conversion := range strings.Split(strings.ReplaceAll(format.Text, "%%", ""), "%")[1:] {
		if strings.HasPrefix(strings.TrimLeft(conversion, "#'-+ .*0123456789hjlLtz"), "n") {
			c.WithdrawPresets()
		}
	}
}

// sourceScript allows only the script that enters the project's Python environment.
func sourceScript(c *command) {
	const activators = ".venv/bin/activate venv/bin/activate"
	c.ParseAsText()
	if len(c.Args) != 1 || !wordlist.Among(strings.TrimPrefix(c.Args[0].Text, "./"), activators) {
		c.WithdrawPresets()
	}
}

// printVariables covers printenv. The whole environment often holds credentials.
func printVariables(c *command) {
	printsNamedSecrets(c)
	if len(c.Positional) == 0 {
		c.Prints = effects.Environment
	}
	if len(c.Positional) == 0 || slices.ContainsFunc(c.Positional, func(w effects.Word) bool { return !w.Known() }) {
		c.WithdrawPresets()
	}
}

// listVariables covers export, declare and typeset, which print all variables if they are given none.
func listVariables(c *command) {
	c.ParseAsText()
	switch {
	case c.Has("-f -F"): // functions
	case len(c.Positional) == 0:
		c.Prints = effects.Environment
	case c.Has("-p"):
		printsNamedSecrets(c)
	}
}

// setOptions covers set, which prints all variables if it has no argument.
func setOptions(c *command) {
	c.ParseAsText()
	if len(c.Args) == 0 {
		c.Prints = effects.Environment
	}
}

func countProcessors(c *command) {
	if !c.Doubtful() && len(c.Positional) == 0 {
		c.Prints = effects.Number
	}
}

func showDate(c *command) {
	if len(c.Args) == 1 && wordlist.Among(c.Args[0].Text, "+%s +%s%N") {
		c.Prints = effects.Number
	}
	// Any operand but a format sets the clock, unless BSD's -j is given.
	for _, word := range c.Positional {
		if !strings.HasPrefix(word.Text, "+") && !c.Has("-j") {
			c.WithdrawPresets()
		}
	}
	if c.BSD && ascii.IsNumber(c.LastValue("-d", "").Text) {
		c.WithdrawPresets() // it sets the kernel's flag for summer time
	}
}

// listOpenFiles covers lsof, which has options that start with a plus, and looks up the host in -i @HOST.
func listOpenFiles(c *command) {
	for _, word := range c.Args {
		unlisted := strings.HasPrefix(word.Text, "+") && !wordlist.Among(word.Text, "+d +D +L +L1")
		_, host, _ := strings.Cut(word.Text, "@")
		if unlisted || !isLocalAddress(host) {
			c.WithdrawPresets()
		}
	}
}

// kill allows -0, which sends no signal and only tells whether the process is there.
func kill(c *command) {
	killByID(c)
	if len(c.Given) == 1 && c.Args[0].Text == "-0" && !c.Doubtful() && c.Risks.Set == 0 {
		c.Offer(effects.ReadOnly)
		c.Destructive = false
	}
}
