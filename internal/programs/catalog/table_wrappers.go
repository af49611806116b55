package catalog

import (
	"permhook/internal/effects"
	"permhook/internal/programs"
	"permhook/internal/programs/trait"
	"permhook/internal/risk"
)

// asOtherUser holds the traits of sudo and similar programs.
const asOtherUser = trait.InOrder | trait.Resets | trait.Interpreter

// wrapperPrograms run another command.
var wrapperPrograms = []program{
	{Names: "sh bash dash zsh", Traits: trait.OwnGrammar | trait.Wrapper | trait.Interpreter, Hook: shell, More: &more{
		Forms: []programs.Form{
			{Preset: effects.ReadOnly, Arguments: "-n *"},
			{Preset: effects.ReadOnly, Arguments: "--version"},
		},
	}},
	{Names: "ash ksh mksh rbash fish csh tcsh", Traits: trait.OwnGrammar | trait.Interpreter, Hook: shell},
	{
		Names: "timeout gtimeout", Operands: "text command", Traits: trait.InOrder | trait.Wrapper,
		Options: "-s,--signal= -k,--kill-after= -p,--preserve-status -f,--foreground -v,--verbose",
	},
	{
		Names: "time", Operands: "command", Traits: trait.InOrder | trait.Wrapper,
		Options: "-p,--portability -v,--verbose -q,--quiet -f,--format= -o,--output=:edit -a,--append -l -h",
	},
	{Names: "nice", Options: "-NUM -n,--adjustment=", Operands: "command", Traits: trait.InOrder | trait.Wrapper},
	{Names: "nohup", Operands: "command", Traits: trait.InOrder | trait.Wrapper},
	{
		Names: "stdbuf", Options: "-i,--input= -o,--output= -e,--error=", Operands: "command",
		Traits: trait.InOrder | trait.Wrapper,
	},
	{
		Names: "command", Options: "-p -v,-V:read-only", Operands: "command", Traits: trait.InOrder | trait.Wrapper,
		Hook: commandBuiltin,
	},
	{Names: "builtin", Operands: "command", Preset: effects.ReadOnly, Traits: trait.InOrder},
	{
		Names: "exec", Options: "-a=:no-preset -c:reset -l:no-preset", Operands: "command", Preset: effects.ReadOnly,
		Traits: trait.InOrder,
	},
	{
		Names: "env", Operands: "text...", Traits: trait.InOrder | trait.Wrapper, Hook: env,
		Options: `-i,--ignore-environment:reset -0,--null -u,--unset= -C,--chdir=:dir -S,--split-string= -v,--debug
			--block-signal=? --default-signal=? --ignore-signal=? --list-signal-handling -P=:no-preset -a,--argv0=:no-preset`,
		Facts: effects.TakesAssignments,
	},
	{
		Names: "xargs", Operands: "command", Preset: effects.ReadOnly, Hook: xargs,
		Options: `-0,--null -a,--arg-file=:read -d,--delimiter= -E= -e,--eof=? -I= -i,--replace=? -J= -L= -l,--max-lines=?
			-n,--max-args= -o,--open-tty -P,--max-procs= -p,--interactive --process-slot-var=:no-preset -r,--no-run-if-empty
			-R= -S= -s,--max-chars= --show-limits -t,--verbose -x,--exit`,
		Traits: trait.InOrder | trait.JoinsLines,
	},
	{
		Names: "sudo sudo-rs", Operands: "text...", Traits: asOtherUser, Risks: risk.SystemPrivilege, Hook: sudo,
		Options: `-A,--askpass -b,--background -B,--bell -C,--close-from= -D,--chdir=:dir -E --preserve-env=? -e,--edit
			-g,--group= -H,--set-home --host= -i,--login -K,--remove-timestamp -k,--reset-timestamp -l,--list -N,--no-update
			-n,--non-interactive -P,--preserve-groups -p,--prompt= -R,--chroot= -r,--role= -S,--stdin -s,--shell -t,--type=
			-T,--command-timeout= -U,--other-user= -u,--user= -v,--validate -V,--version`,
	},
	{Names: "sudoedit", Options: "-u,--user= -g,--group=", Operands: "read:edit...", Risks: risk.SystemPrivilege},
	{
		Names: "doas", Options: "-a= -C=:read -L -n -s -u=", Operands: "text...", Traits: asOtherUser,
		Risks: risk.SystemPrivilege, Hook: sudo,
	},
	{
		Names: "pkexec", Options: "-u,--user= --disable-internal-agent --keep-cwd", Operands: "command",
		Traits: asOtherUser, Risks: risk.SystemPrivilege,
	},
	{
		Names: "run0", Options: "-u,--user= -g,--group= -D,--chdir=:dir --setenv=:env --no-ask-password",
		Operands: "command", Traits: asOtherUser, Risks: risk.SystemPrivilege,
	},
	{Names: "gosu su-exec", Operands: "text command", Traits: asOtherUser, Risks: risk.SystemPrivilege},
	{
		Names: "su runuser",
		Options: `-c,--command,--session-command=:shell -l,--login -m,-p,--preserve-environment -s,--shell= -g,--group=
			-G,--supp-group= -f,--fast -P,--pty -w,--whitelist-environment= -u,--user=`,
		Operands: "text...", Traits: trait.Resets | trait.Interpreter, Risks: risk.SystemPrivilege, Hook: su,
	},
	{
		Names: "watch", Operands: "command", Preset: effects.ReadOnly, Traits: trait.InOrder, Hook: watch,
		Options: `-n,--interval= -d,--differences=? -b,--beep -c,--color -C,--no-color -e,--errexit -g,--chgexit
			-p,--precise -q,--equexit= -r,--no-rerun -t,--no-title -w,--no-wrap -x,--exec`,
	},
	{
		Names: "flock", Operands: "edit command", Traits: trait.InOrder, Hook: flock,
		Options: `-s,--shared -x,-e,--exclusive -u,--unlock -n,--nb,--nonblock -w,--wait,--timeout= -E,--conflict-exit-code=
			-o,--close -F,--no-fork --verbose -c,--command=:shell`,
	},
	{
		Names: "permhook", Options: "-c=:shell", Traits: trait.OneDash,
		Subs: []program{
			{Names: "run", Options: "-config=:read -policy=:read", Operands: "command", Traits: trait.InOrder | trait.Wrapper},
			{Names: "check", Options: "-config=:read", Operands: "text..."},
		},
		Hook: permhook,
	},
	{Names: "setsid", Options: "-c,--ctty -f,--fork -w,--wait", Operands: "command", Traits: trait.InOrder},
	{Names: "busybox toybox chronic unbuffer noglob nocorrect", Operands: "command", Traits: trait.InOrder},
	{Names: "ionice", Options: "-c,--class= -n,--classdata= -t,--ignore", Operands: "command", Traits: trait.InOrder},
	{Names: "taskset", Options: "-a,--all-tasks -c,--cpu-list", Operands: "text command", Traits: trait.InOrder},
	{
		Names: "chrt", Options: "-b,--batch -f,--fifo -i,--idle -o,--other -r,--rr", Operands: "text command",
		Traits: trait.InOrder,
	},
	{
		Names: "arch", Options: "-arm64 -arm64e -x86_64 -i386 -arch=", Operands: "command",
		Traits: trait.InOrder | trait.OneDash | trait.ListsIfBare,
	},
	{Names: "caffeinate", Options: "-d -i -m -s -u -t= -w=", Operands: "command", Traits: trait.InOrder},
	{
		Names: "chroot", Options: "--userspec= --groups= --skip-chdir", Operands: "list command",
		Traits: trait.InOrder | trait.Interpreter,
		Hook:   runInUnknownDir,
	},
	{
		Names: "unshare", Operands: "command", Traits: trait.InOrder | trait.Interpreter,
		Options: `-m -u -i -n -p -U -C -T --mount=? --uts=? --ipc=? --net=? --pid=? --user=? --cgroup=? --time=? -f,--fork
			-r,--map-root-user -c,--map-current-user --mount-proc=? --kill-child=? -w,--wd=:dir`,
	},
	{
		Names: "strace ltrace", Operands: "command", Traits: trait.InOrder | trait.Interpreter,
		Options: "-f -c -C -t -T -r -q -v -x -y -e= -s= -p= -P= -u= -E=:env -o,--output=:edit --trace=",
	},
	{
		Names: "xvfb-run", Options: "-a,--auto-servernum -n,--server-num= -s,--server-args= -e,--error-file=:edit",
		Operands: "command", Traits: trait.InOrder,
	},
	{
		Names: "script", Operands: "edit command", Traits: trait.Interpreter, Hook: typescript,
		Options: `-c,--command=:shell -a,--append -e,--return -f,--flush -F -q,--quiet
			-O,--log-out,-I,--log-in,-B,--log-io=:edit`,
	},
	{
		Names: "parallel", Operands: "text...", Traits: trait.InOrder | trait.Interpreter, Hook: parallel,
		Options: `-j,--jobs,-P= -k,--keep-order -n,--max-args= -N= -0,--null -a,--arg-file=:read -X -m --bar --eta --tag
			--halt= --will-cite -q,--quote
			--results=:edit:below --joblog=:edit --timeout= --delay= --retries= --colsep=`,
	},
	{
		Names: "hyperfine", Operands: "shell...", Traits: trait.WholeNames | trait.Interpreter,
		Options: `-w,--warmup= -m,--min-runs= -M,--max-runs= -r,--runs= -s,--setup=:shell -p,--prepare=:shell
			-c,--cleanup=:shell -n,--command-name= -u,--time-unit= --export-json=:edit --export-csv=:edit
			--export-markdown=:edit --style=`,
	},
}
