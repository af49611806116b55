package catalog

import (
	"permhook/internal/effects"
	"permhook/internal/programs/trait"
	"permhook/internal/risk"
)

// The subcommands of those of git's subcommands that have their own.

var gitRemoteCommands = []program{
	{Names: "show", Options: "-n", Operands: "text", Preset: effects.ReadOnly, Hook: gitNamedRemote},
	{Names: "get-url", Options: "--push --all", Operands: "text", Preset: effects.ReadOnly},
	{Names: "remove rm", Operands: "text..."},
	{Names: "add", Options: "-t= -m= -f --mirror=? --tags --no-tags", Operands: "text...", Hook: gitAddRemote},
	{Names: "rename", Operands: "text...", Hook: gitReroutes},
	{Names: "set-head", Options: "-a,--auto -d,--delete", Operands: "text...", Hook: gitReroutes},
}

var gitStashCommands = []program{
	{Names: "list", Options: gitLogOptions, Preset: effects.ReadOnly},
	{
		Names: "show", Operands: "text", Preset: effects.ReadOnly,
		Options: "--include-untracked --only-untracked" + gitDiffOptions,
	},
	{Names: "push", Options: gitStashOptions, Operands: "text...", Preset: effects.GitLocal, Hook: gitStashPush},
	{Names: "save", Options: gitStashOptions, Operands: "text...", Preset: effects.GitLocal},
	{Names: "pop", Options: "--index -q,--quiet", Operands: "text", Preset: effects.GitLocal},
	{Names: "apply", Options: "--index -q,--quiet", Operands: "text", Preset: effects.GitLocal},
	{Names: "branch", Operands: "text text", Preset: effects.GitLocal, Hook: gitStashBranch},
	{
		Names: "drop", Options: "-q,--quiet", Operands: "text", Traits: trait.Destructive, Hook: gitStashDrop,
		HookRisks: risk.GitDiscard,
	},
	{Names: "clear", Traits: trait.Destructive, Hook: gitStashDrop, HookRisks: risk.GitDiscard},
}

var gitReflogCommands = []program{
	{Names: "show", Options: gitLogOptions, Operands: "text...", Preset: effects.ReadOnly, Hook: gitLog},
	{Names: "list", Preset: effects.ReadOnly},
	{Names: "exists", Operands: "text", Preset: effects.ReadOnly},
	{
		Names: "expire", Options: gitExpireOptions, Operands: "text...", Traits: trait.Destructive,
		Hook: gitExpireReflog, HookRisks: risk.GitHistory,
	},
	{
		Names: "delete", Options: gitExpireOptions, Operands: "text...", Traits: trait.Destructive,
		Hook: gitExpireReflog, HookRisks: risk.GitHistory,
	},
	{
		Names: "drop", Options: "--all --single-worktree", Operands: "text...", Traits: trait.Destructive,
		Hook: gitExpireReflog, HookRisks: risk.GitHistory,
	},
	{Names: "write", Operands: "text..."},
}

const gitExpireOptions = `-n,--dry-run --rewrite --updateref --verbose --expire= --expire-unreachable= --stale-fix
	--all --single-worktree`

var gitWorktreeCommands = []program{
	{Names: "list", Options: "--porcelain -v,--verbose -z", Preset: effects.ReadOnly},
	{
		Names: "add",
		Options: `-b= -B= --reason= -f,--force:no-preset -d,--detach -q,--quiet --track --no-track --lock --checkout
			--no-checkout`,
		Operands: "edit text", Preset: effects.GitLocal, Hook: gitAddWorktree,
		HookRisks: risk.GitDiscard,
	},
	{Names: "prune", Options: "-n,--dry-run:read-only -v,--verbose --expire="},
	{Names: "move", Options: "-f,--force", Operands: "edit:tree:relocate edit:relocate"},
	{
		Names: "remove", Options: "-f,--force", Operands: "edit:tree:remove", Traits: trait.Destructive,
		Hook: gitForcedRemoval, HookRisks: risk.GitDiscard,
		Facts: effects.DeletesWorktree,
	},
}

var gitSubmoduleCommands = []program{
	{Names: "status", Options: "--cached --recursive", Operands: "list...", Preset: effects.ReadOnly},
	{Names: "summary", Options: "--cached --files -n,--summary-limit=", Operands: "text...", Preset: effects.ReadOnly},
	{Names: "add", Options: "-b,--branch= -f,--force --name= --reference=:list --depth=", Operands: "text edit:below"},
	{
		Names: "update", Operands: "list...", Hook: gitForcedRemoval, HookRisks: risk.GitDiscard,
		Options: `--init --remote -N,--no-fetch -f,--force --checkout --merge --rebase --recursive --reference=:list
			--depth= -j,--jobs= --filter= -q,--quiet`,
	},
	{
		Names: "foreach", Options: "--recursive -q,--quiet", Operands: "text...", Traits: trait.InOrder | trait.Interpreter,
		Hook: gitForeach,
	},
	{
		Names: "deinit", Options: "-f,--force --all", Operands: "edit:tree:remove...", Traits: trait.Destructive,
		Hook: gitForcedRemoval, HookRisks: risk.GitDiscard,
	},
}

var gitNotesCommands = []program{
	{Names: "list", Operands: "text", Preset: effects.ReadOnly},
	{Names: "show", Operands: "text", Preset: effects.ReadOnly},
}

var gitBisectCommands = []program{
	{Names: "log", Preset: effects.ReadOnly},
	{Names: "run", Operands: "command", Traits: trait.InOrder | trait.Interpreter},
	{Names: "reset", Operands: "text", Hook: gitMaySwitch},
	{Names: "start", Operands: "text...", Hook: gitMaySwitch},
}

var gitBundleCommands = []program{
	{Names: "create", Options: "-q,--quiet --all", Operands: "out text..."},
	{Names: "verify", Options: "-q,--quiet", Operands: "read", Preset: effects.ReadOnly},
	{Names: "list-heads", Operands: "read text...", Preset: effects.ReadOnly},
}

var gitRerereCommands = []program{
	{Names: "status", Preset: effects.ReadOnly},
	{Names: "remaining", Preset: effects.ReadOnly},
	{Names: "diff", Preset: effects.ReadOnly},
}

var gitRefsCommands = []program{
	{
		Names: "delete", Options: "--message= --no-deref", Operands: "text...", Hook: gitUpdateRef,
		HookRisks: risk.GitDiscard,
	},
	{
		Names: "update", Options: "--message= --no-deref --create-reflog", Operands: "text...", Hook: gitUpdateRef,
		HookRisks: risk.GitDiscard,
	},
}

var gitMaintenanceCommands = []program{
	{Names: "start", Options: "--scheduler=", Risks: risk.SystemPersist},
}

var gitSubtreeCommands = []program{
	{
		Names: "push", Operands: "text...", Hook: gitPush,
		HookRisks: risk.GitSkipHooks | risk.GitPush | risk.GitPushMain | risk.GitPushForce | risk.Publish,
	},
	{Names: "add", Options: "-P,--prefix=:edit:below", Operands: "text..."},
	{Names: "pull", Options: "-P,--prefix=:edit:below", Operands: "text..."},
	{Names: "merge", Options: "-P,--prefix=:edit:below", Operands: "text..."},
}

// Git LFS writes its hooks into the repository whenever it runs, so read-only has none of its forms.
var gitLFSCommands = []program{
	{Names: "status", Options: "-p,--porcelain -j,--json", Preset: effects.GitLocal},
	{
		Names: "ls-files", Operands: "text...", Preset: effects.GitLocal,
		Options: "-l,--long -s,--size -a,--all -n,--name-only -j,--json --deleted -I,--include= -X,--exclude=",
	},
	{Names: "track", Operands: "text...", Preset: effects.GitLocal, Hook: gitTrack},
	{Names: "untrack", Operands: "text...", Hook: gitTrack},
	{Names: "push", Options: "-d,--dry-run:rehearses -a,--all", Operands: "text...", Risks: risk.GitPush},
	{
		Names: "migrate",
		Subs: []program{
			{
				Names: "import", Options: "--no-rewrite:rehearses", Operands: "text...", Hook: gitRewriteHistory,
				HookRisks: risk.GitHistory,
			},
			{Names: "export", Operands: "text...", Hook: gitRewriteHistory, HookRisks: risk.GitHistory},
		},
	},
}

// Subversion and Perforce have no branches of their own to push to.
var gitBridgeCommands = []program{
	{Names: "dcommit", Options: "-n,--dry-run:rehearses", Risks: risk.GitPush | risk.GitPushMain},
	{Names: "submit", Options: "-n,--dry-run:rehearses", Risks: risk.GitPush | risk.GitPushMain},
}
