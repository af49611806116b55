package catalog

import (
	"permhook/internal/effects"
	"permhook/internal/risk"
)

// asOtherUser holds the traits of sudo and its kin.
const asOtherUser = inOrder | resets | interpreter

// wrapperPrograms run another command.
var wrapperPrograms = []program{
	{names: "sh bash dash zsh", traits: ownGrammar | wrapper | interpreter, hook: shell},
	{names: "ash ksh mksh rbash fish csh tcsh", traits: ownGrammar | interpreter, hook: shell},
	{
		names: "timeout gtimeout", operands: "text command", traits: inOrder | wrapper,
		options: "-s,--signal= -k,--kill-after= -p,--preserve-status -f,--foreground -v,--verbose",
	},
	{
		names: "time", operands: "command", traits: inOrder | wrapper,
		options: "-p,--portability -v,--verbose -q,--quiet -f,--format= -o,--output=:edit -a,--append -l -h",
	},
	{names: "nice", options: "-NUM -n,--adjustment=", operands: "command", traits: inOrder | wrapper},
	{names: "nohup", operands: "command", traits: inOrder | wrapper},
	{names: "stdbuf", options: "-i,--input= -o,--output= -e,--error=", operands: "command", traits: inOrder | wrapper},
	{
		names: "command", options: "-p -v,-V:looks", operands: "command", traits: inOrder | wrapper,
		hook: commandBuiltin,
	},
	{names: "builtin", operands: "command", preset: effects.ReadOnly, traits: inOrder},
	{names: "exec", options: "-a=:no -c:reset -l:no", operands: "command", preset: effects.ReadOnly, traits: inOrder},
	{
		names: "env", operands: "text...", traits: inOrder | wrapper, hook: env,
		options: `-i,--ignore-environment:reset -0,--null -u,--unset= -C,--chdir=:dir -S,--split-string= -v,--debug
			--block-signal=? --default-signal=? --ignore-signal=? --list-signal-handling -P=:no -a,--argv0=:no`,
		facts: effects.TakesAssignments,
	},
	{
		names: "xargs", operands: "command", preset: effects.ReadOnly, traits: inOrder, hook: xargs,
		options: `-0,--null -a,--arg-file=:read -d,--delimiter= -E= -e,--eof=? -I= -i,--replace=? -J= -L= -l,--max-lines=?
			-n,--max-args= -o,--open-tty -P,--max-procs= -p,--interactive --process-slot-var=:no -r,--no-run-if-empty
			-R= -S= -s,--max-chars= --show-limits -t,--verbose -x,--exit`,
	},
	{
		names: "sudo sudo-rs", operands: "text...", traits: asOtherUser, risks: risk.SystemPrivilege, hook: sudo,
		options: `-A,--askpass -b,--background -B,--bell -C,--close-from= -D,--chdir=:dir -E --preserve-env=? -e,--edit
			-g,--group= -H,--set-home --host= -i,--login -K,--remove-timestamp -k,--reset-timestamp -l,--list -N,--no-update
			-n,--non-interactive -P,--preserve-groups -p,--prompt= -R,--chroot= -r,--role= -S,--stdin -s,--shell -t,--type=
			-T,--command-timeout= -U,--other-user= -u,--user= -v,--validate -V,--version`,
	},
	{names: "sudoedit", options: "-u,--user= -g,--group=", operands: "read:edit...", risks: risk.SystemPrivilege},
	{
		names: "doas", options: "-a= -C=:read -L -n -s -u=", operands: "text...", traits: asOtherUser,
		risks: risk.SystemPrivilege, hook: sudo,
	},
	{
		names: "pkexec", options: "-u,--user= --disable-internal-agent --keep-cwd", operands: "command",
		traits: asOtherUser, risks: risk.SystemPrivilege,
	},
	{
		names: "run0", options: "-u,--user= -g,--group= -D,--chdir=:dir --setenv=:env --no-ask-password",
		operands: "command", traits: asOtherUser, risks: risk.SystemPrivilege,
	},
	{names: "gosu su-exec", operands: "text command", traits: asOtherUser, risks: risk.SystemPrivilege},
	{
		names: "su runuser", operands: "text...", traits: resets | interpreter, risks: risk.SystemPrivilege, hook: su,
		options: `-c,--command,--session-command=:shell -l,--login -m,-p,--preserve-environment -s,--shell= -g,--group=
			-G,--supp-group= -f,--fast -P,--pty -w,--whitelist-environment= -u,--user=`,
	},
	{
		names: "watch", operands: "command", preset: effects.ReadOnly, traits: inOrder, hook: watch,
		options: `-n,--interval= -d,--differences=? -b,--beep -c,--color -C,--no-color -e,--errexit -g,--chgexit
			-p,--precise -q,--equexit= -r,--no-rerun -t,--no-title -w,--no-wrap -x,--exec`,
	},
	{
		names: "flock", operands: "edit command", traits: inOrder, hook: flock,
		options: `-s,--shared -x,-e,--exclusive -u,--unlock -n,--nb,--nonblock -w,--wait,--timeout= -E,--conflict-exit-code=
			-o,--close -F,--no-fork --verbose -c,--command=:shell`,
	},
	{
		names: "permhook", options: "-c=:shell", traits: oneDash,
		subs: []program{
			{names: "run", options: "-config=:read -policy=:read", operands: "command", traits: inOrder | wrapper},
			{names: "check", options: "-config=:read", operands: "text..."},
		},
		hook: permhook,
	},
	{names: "setsid", options: "-c,--ctty -f,--fork -w,--wait", operands: "command", traits: inOrder},
	{names: "busybox toybox chronic unbuffer noglob nocorrect", operands: "command", traits: inOrder},
	{names: "ionice", options: "-c,--class= -n,--classdata= -t,--ignore", operands: "command", traits: inOrder},
	{names: "taskset", options: "-a,--all-tasks -c,--cpu-list", operands: "text command", traits: inOrder},
	{
		names: "chrt", options: "-b,--batch -f,--fifo -i,--idle -o,--other -r,--rr", operands: "text command",
		traits: inOrder,
	},
	{
		names: "arch", options: "-arm64 -arm64e -x86_64 -i386 -arch=", operands: "command",
		traits: inOrder | oneDash | listsIfBare,
	},
	{names: "caffeinate", options: "-d -i -m -s -u -t= -w=", operands: "command", traits: inOrder},
	{
		names: "chroot", options: "--userspec= --groups= --skip-chdir", operands: "list command",
		traits: inOrder | interpreter,
		hook:   (*command).runInUnknownDir,
	},
	{
		names: "unshare", operands: "command", traits: inOrder | interpreter,
		options: `-m -u -i -n -p -U -C -T --mount=? --uts=? --ipc=? --net=? --pid=? --user=? --cgroup=? --time=? -f,--fork
			-r,--map-root-user -c,--map-current-user --mount-proc=? --kill-child=? -w,--wd=:dir`,
	},
	{
		names: "strace ltrace", operands: "command", traits: inOrder | interpreter,
		options: "-f -c -C -t -T -r -q -v -x -y -e= -s= -p= -P= -u= -E=:env -o,--output=:edit --trace=",
	},
	{
		names: "xvfb-run", options: "-a,--auto-servernum -n,--server-num= -s,--server-args= -e,--error-file=:edit",
		operands: "command", traits: inOrder,
	},
	{
		names: "script", operands: "edit command", traits: interpreter, hook: typescript,
		options: `-c,--command=:shell -a,--append -e,--return -f,--flush -F -q,--quiet
			-O,--log-out,-I,--log-in,-B,--log-io=:edit`,
	},
	{
		names: "parallel", operands: "text...", traits: inOrder | interpreter, hook: parallel,
		options: `-j,--jobs,-P= -k,--keep-order -n,--max-args= -N= -0,--null -a,--arg-file=:read -X -m --bar --eta --tag
			--halt= --will-cite -q,--quote
			--results=:edit:below --joblog=:edit --timeout= --delay= --retries= --colsep=`,
	},
	{
		names: "hyperfine", operands: "shell...", traits: wholeNames | interpreter,
		options: `-w,--warmup= -m,--min-runs= -M,--max-runs= -r,--runs= -s,--setup=:shell -p,--prepare=:shell
			-c,--cleanup=:shell -n,--command-name= -u,--time-unit= --export-json=:edit --export-csv=:edit
			--export-markdown=:edit --style=`,
	},
}
