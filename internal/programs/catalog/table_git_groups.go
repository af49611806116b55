package catalog

import (
	"permhook/internal/effects"
	"permhook/internal/risk"
)

// The subcommands of those of git's subcommands that have their own.

var gitRemoteCommands = []program{
	{names: "show", options: "-n", operands: "text", preset: effects.ReadOnly, hook: gitNamedRemote},
	{names: "get-url", options: "--push --all", operands: "text", preset: effects.ReadOnly},
	{names: "remove rm", operands: "text..."},
	{names: "add", options: "-t= -m= -f --mirror=? --tags --no-tags", operands: "text...", hook: gitAddRemote},
	{names: "rename", operands: "text...", hook: gitReroutes},
	{names: "set-head", options: "-a,--auto -d,--delete", operands: "text...", hook: gitReroutes},
}

var gitStashCommands = []program{
	{names: "list", options: gitLogOptions, preset: effects.ReadOnly},
	{
		names: "show", operands: "text", preset: effects.ReadOnly,
		options: "--include-untracked --only-untracked" + gitDiffOptions,
	},
	{names: "push", options: gitStashOptions, operands: "text...", preset: effects.GitLocal, hook: gitStashPush},
	{names: "save", options: gitStashOptions, operands: "text...", preset: effects.GitLocal},
	{names: "pop", options: "--index -q,--quiet", operands: "text", preset: effects.GitLocal},
	{names: "apply", options: "--index -q,--quiet", operands: "text", preset: effects.GitLocal},
	{names: "branch", operands: "text text", preset: effects.GitLocal, hook: gitStashBranch},
	{names: "drop", options: "-q,--quiet", operands: "text", traits: destructive, hook: gitStashDrop},
	{names: "clear", traits: destructive, hook: gitStashDrop},
}

var gitReflogCommands = []program{
	{names: "show", options: gitLogOptions, operands: "text...", preset: effects.ReadOnly, hook: gitLog},
	{names: "list", preset: effects.ReadOnly},
	{names: "exists", operands: "text", preset: effects.ReadOnly},
	{names: "expire", options: gitExpireOptions, operands: "text...", traits: destructive, hook: gitExpireReflog},
	{names: "delete", options: gitExpireOptions, operands: "text...", traits: destructive, hook: gitExpireReflog},
	{names: "drop", options: "--all --single-worktree", operands: "text...", traits: destructive, hook: gitExpireReflog},
	{names: "write", operands: "text..."},
}

const gitExpireOptions = `-n,--dry-run --rewrite --updateref --verbose --expire= --expire-unreachable= --stale-fix
	--all --single-worktree`

var gitWorktreeCommands = []program{
	{names: "list", options: "--porcelain -v,--verbose -z", preset: effects.ReadOnly},
	{
		names: "add", operands: "edit text", preset: effects.GitLocal, hook: gitAddWorktree,
		options: `-b= -B= --reason= -f,--force:no -d,--detach -q,--quiet --track --no-track --lock --checkout
			--no-checkout`,
	},
	{names: "prune", options: "-n,--dry-run:looks -v,--verbose --expire="},
	{names: "move", options: "-f,--force", operands: "edit:tree:relocate edit:relocate"},
	{
		names: "remove", options: "-f,--force", operands: "edit:tree:remove", traits: destructive,
		hook: gitForcedRemoval,
	},
}

var gitSubmoduleCommands = []program{
	{names: "status", options: "--cached --recursive", operands: "list...", preset: effects.ReadOnly},
	{names: "summary", options: "--cached --files -n,--summary-limit=", operands: "text...", preset: effects.ReadOnly},
	{names: "add", options: "-b,--branch= -f,--force --name= --reference=:list --depth=", operands: "text edit:below"},
	{
		names: "update", operands: "list...", hook: gitForcedRemoval,
		options: `--init --remote -N,--no-fetch -f,--force --checkout --merge --rebase --recursive --reference=:list
			--depth= -j,--jobs= --filter= -q,--quiet`,
	},
	{
		names: "foreach", options: "--recursive -q,--quiet", operands: "text...", traits: inOrder | interpreter,
		hook: gitForeach,
	},
	{
		names: "deinit", options: "-f,--force --all", operands: "edit:tree:remove...", traits: destructive,
		hook: gitForcedRemoval,
	},
}

var gitNotesCommands = []program{
	{names: "list", operands: "text", preset: effects.ReadOnly},
	{names: "show", operands: "text", preset: effects.ReadOnly},
}

var gitBisectCommands = []program{
	{names: "log", preset: effects.ReadOnly},
	{names: "run", operands: "command", traits: inOrder | interpreter},
	{names: "reset", operands: "text", hook: gitMaySwitch},
	{names: "start", operands: "text...", hook: gitMaySwitch},
}

var gitBundleCommands = []program{
	{names: "create", options: "-q,--quiet --all", operands: "out text..."},
	{names: "verify", options: "-q,--quiet", operands: "read", preset: effects.ReadOnly},
	{names: "list-heads", operands: "read text...", preset: effects.ReadOnly},
}

var gitRerereCommands = []program{
	{names: "status", preset: effects.ReadOnly},
	{names: "remaining", preset: effects.ReadOnly},
	{names: "diff", preset: effects.ReadOnly},
}

var gitRefsCommands = []program{
	{names: "delete", options: "--message= --no-deref", operands: "text...", hook: gitUpdateRef},
	{names: "update", options: "--message= --no-deref --create-reflog", operands: "text...", hook: gitUpdateRef},
}

var gitMaintenanceCommands = []program{
	{names: "start", options: "--scheduler=", risks: risk.SystemPersist},
}

var gitSubtreeCommands = []program{
	{names: "push", operands: "text...", hook: gitPush},
	{names: "add", options: "-P,--prefix=:edit:below", operands: "text..."},
	{names: "pull", options: "-P,--prefix=:edit:below", operands: "text..."},
	{names: "merge", options: "-P,--prefix=:edit:below", operands: "text..."},
}

// Git LFS writes its hooks into the repository whenever it runs, so read-only has none of its forms.
var gitLFSCommands = []program{
	{names: "status", options: "-p,--porcelain -j,--json", preset: effects.GitLocal},
	{
		names: "ls-files", operands: "text...", preset: effects.GitLocal,
		options: "-l,--long -s,--size -a,--all -n,--name-only -j,--json --deleted -I,--include= -X,--exclude=",
	},
	{names: "track", operands: "text...", preset: effects.GitLocal, hook: gitTrack},
	{names: "untrack", operands: "text...", hook: gitTrack},
	{names: "push", options: "-d,--dry-run:rehearses -a,--all", operands: "text...", risks: risk.GitPush},
	{
		names: "migrate",
		subs: []program{
			{names: "import", options: "--no-rewrite:rehearses", operands: "text...", hook: gitRewriteHistory},
			{names: "export", operands: "text...", hook: gitRewriteHistory},
		},
	},
}

// Subversion and Perforce have no branches of their own to push to.
var gitBridgeCommands = []program{
	{names: "dcommit", options: "-n,--dry-run:rehearses", risks: risk.GitPush | risk.GitPushMain},
	{names: "submit", options: "-n,--dry-run:rehearses", risks: risk.GitPush | risk.GitPushMain},
}
