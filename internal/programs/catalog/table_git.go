package catalog

import (
	"permhook/internal/effects"
	"permhook/internal/programs"
	"permhook/internal/programs/trait"
	"permhook/internal/risk"
)

var gitPrograms = []program{
	{
		Names: "git", Options: gitGlobalOptions, Traits: trait.WritesGitConfig | trait.DashesOperations,
		Hook: gitCommand, HookRisks: risk.GitSkipHooks | risk.GitPushForce | risk.GitHistory,
		More: &more{
			Forms: []programs.Form{
				{Preset: effects.ReadOnly, Arguments: "config get *"},
				{Preset: effects.ReadOnly, Arguments: "config list *"},
				{Preset: effects.GitLocal, Arguments: "checkout *"},
			},
			Login: &gitLogin, Needs: gitNeeds,
		},
		Subs: gitCommands,
	},
	{
		Names: "hub git-lfs git-filter-repo", Traits: trait.WritesGitConfig | trait.OwnGrammar, Hook: gitByOtherName,
		More: &more{Login: &gitLogin},
	},
	{Names: "bfg", Operands: "may...", Hook: gitRewriteHistory, HookRisks: risk.GitHistory},
}

var gitCommands = []program{
	// Those that only look.
	{
		Names: "status", Operands: "list...", Preset: effects.ReadOnly,
		Options: "-s,--short -b,--branch --porcelain=? -u,--untracked-files=? --ignored=? -v,--verbose",
		Traits:  trait.AnyOption | trait.ShowsRepository,
	},
	{
		Names: "diff", Operands: "text...", Preset: effects.ReadOnly, Hook: gitShow,
		Options: "--cached,--staged --merge-base --no-index --base --ours --theirs --oneline -NUM" + gitDiffOptions,
		Traits:  trait.ShowsRepository,
	},
	{
		Names: "log", Options: "-L= -q" + gitLogOptions, Operands: "text...", Preset: effects.ReadOnly, Hook: gitLog,
		Traits: trait.ShowsRepository,
	},
	{
		Names: "show", Options: "-q" + gitLogOptions, Operands: "text...", Preset: effects.ReadOnly, Hook: gitShow,
		Traits: trait.ShowsRepository,
	},
	{Names: "whatchanged", Options: gitLogOptions, Operands: "text...", Preset: effects.ReadOnly, Hook: gitLog},
	{
		Names: "rev-list", Operands: "text...", Preset: effects.ReadOnly,
		Options: gitRevisionOptions + "--quiet --timestamp --no-commit-header --disk-usage=? --output=:edit",
	},
	{
		Names: "shortlog", Operands: "text...", Preset: effects.ReadOnly,
		Options: "-n,--numbered -s,--summary -e,--email -c,--committer --group= -w=? --output=:edit" + gitRevisionOptions,
	},
	{
		Names: "diff-tree", Operands: "text...", Preset: effects.ReadOnly, Hook: gitLog,
		Options: "--no-commit-id --pretty=? --format=? --stdin" + gitDiffOptions,
	},
	{
		Names: "diff-index", Operands: "text...", Preset: effects.ReadOnly, Hook: gitLog,
		Options: "--cached --merge-base" + gitDiffOptions,
	},
	{Names: "diff-files", Options: "-q" + gitDiffOptions, Operands: "text...", Preset: effects.ReadOnly, Hook: gitLog},
	{
		Names: "range-diff", Operands: "text...", Preset: effects.ReadOnly,
		Options: "--creation-factor= --no-dual-color" + gitDiffOptions,
	},
	{
		Names: "blame", Options: gitBlameOptions, Operands: "text...", Preset: effects.ReadOnly, Hook: gitShow,
		Traits: trait.ShowsRepository,
	},
	{Names: "annotate", Options: gitBlameOptions, Operands: "text...", Preset: effects.ReadOnly, Hook: gitShow},
	{
		Names: "grep", Operands: "text...", Preset: effects.ReadOnly, Hook: gitGrep,
		Options: `-NUM -e,--regexp=:script -f,--file=:read:script -O,--open-files-in-pager=?:shell --textconv:no-preset
			--no-textconv --cached --no-index --untracked --exclude-standard --no-exclude-standard --recurse-submodules
			-v,--invert-match -i,--ignore-case -w,--word-regexp -a,--text -I -r,--recursive --max-depth=
			-E,--extended-regexp -G,--basic-regexp -F,--fixed-strings -P,--perl-regexp -n,--line-number --column -h -H
			--full-name -l,--files-with-matches,--name-only -L,--files-without-match -z,--null -o,--only-matching
			-c,--count --color=? --no-color --break --heading -C,--context= -B,--before-context= -A,--after-context=
			--threads= -p,--show-function -W,--function-context --and --or --not -q,--quiet --all-match -m,--max-count=`,
		Traits: trait.ShowsRepository,
	},
	{
		Names: "cat-file", Operands: "text...", Preset: effects.ReadOnly, Hook: gitShow,
		Options: `-t -s -e -p --batch=? --batch-check=? --batch-all-objects --buffer --unordered --follow-symlinks -z
			--textconv:no-preset --filters:no-preset`,
	},
	{
		Names: "ls-files", Operands: "list...", Preset: effects.ReadOnly,
		Options: "-x,--exclude= -X,--exclude-from=:read --format=",
		Traits:  trait.AnyOption | trait.ShowsRepository,
	},
	{Names: "ls-tree", Operands: "text...", Preset: effects.ReadOnly, Traits: trait.AnyOption},
	{Names: "rev-parse", Operands: "text...", Preset: effects.ReadOnly, Traits: trait.AnyOption},
	{Names: "merge-base", Operands: "text...", Preset: effects.ReadOnly, Traits: trait.AnyOption},
	{Names: "describe", Operands: "text...", Preset: effects.ReadOnly, Traits: trait.AnyOption},
	{Names: "name-rev", Operands: "text...", Preset: effects.ReadOnly, Traits: trait.AnyOption},
	{Names: "show-ref", Operands: "text...", Preset: effects.ReadOnly, Traits: trait.AnyOption},
	{Names: "show-branch", Operands: "text...", Preset: effects.ReadOnly, Traits: trait.AnyOption},
	{Names: "for-each-ref", Operands: "text...", Preset: effects.ReadOnly, Traits: trait.AnyOption},
	{Names: "cherry", Operands: "text...", Preset: effects.ReadOnly, Traits: trait.AnyOption},
	{Names: "check-ignore", Operands: "text...", Preset: effects.ReadOnly, Traits: trait.AnyOption},
	{Names: "check-attr", Operands: "text...", Preset: effects.ReadOnly, Traits: trait.AnyOption},
	{Names: "check-ref-format", Operands: "text...", Preset: effects.ReadOnly, Traits: trait.AnyOption},
	{Names: "check-mailmap", Options: "--stdin", Operands: "text...", Preset: effects.ReadOnly},
	{Names: "verify-pack", Options: "-v,--verbose -s,--stat-only", Operands: "list...", Preset: effects.ReadOnly},
	{Names: "patch-id", Options: "--stable --unstable --verbatim", Preset: effects.ReadOnly},
	{Names: "stripspace", Options: "-s,--strip-comments -c,--comment-lines", Preset: effects.ReadOnly},
	{Names: "count-objects", Preset: effects.ReadOnly, Traits: trait.AnyOption},
	{Names: "var", Options: "-l", Operands: "text", Preset: effects.ReadOnly, Hook: gitVar},
	{Names: "version", Options: "--build-options", Preset: effects.ReadOnly},
	{Names: "help", Options: "-a,--all -g,--guides -c,--config", Preset: effects.ReadOnly},
	{
		Names: "fsck", Operands: "text...", Preset: effects.ReadOnly,
		Options: `--unreachable --dangling --no-dangling --root --tags --cache --no-reflogs --full --connectivity-only
			--strict -v,--verbose --name-objects --progress --no-progress --lost-found:no-preset`,
	},
	{
		Names: "ls-remote", Operands: "text...", Preset: effects.ReadOnly, Hook: gitListRemote,
		Options: `-h,--heads,--branches -t,--tags --refs -q,--quiet --exit-code --get-url --symref --sort=
			--upload-pack,--exec=:shell`,
	},

	// Those that look or change, by their form.
	{
		Names: "branch",
		Options: gitRefOptions + `-l,--list:read-only --show-current:read-only -a,--all -r,--remotes -v,--verbose -q,--quiet
			--abbrev=? --no-abbrev -t,--track=? --no-track -u,--set-upstream-to=:git-local --unset-upstream:git-local
			-m,--move:git-local -c,--copy:git-local -d,--delete:git-local -D:destroys -M:destroys -C:destroys -f,--force:destroys
			--edit-description:no-preset`,
		Operands: "text...", Preset: effects.GitLocal, Traits: trait.ListsIfBare, Hook: gitBranch,
		HookRisks: risk.GitDiscard,
	},
	{
		Names: "tag",
		Options: gitRefOptions + gitMessageOptions + `-l,--list:read-only -n=?:read-only -a,--annotate:git-local
			-s,--sign:no-preset -u,--local-user=:no-preset -v,--verify:no-preset -d,--delete:destroys
			-f,--force:destroys`,
		Operands: "text...", Preset: effects.GitLocal, Traits: trait.ListsIfBare, Hook: gitTag,
	},
	{
		Names: "config",
		Options: `--get:read-only --get-all:read-only --get-regexp:read-only --get-urlmatch:read-only
			-l,--list:read-only --global --system --local --worktree -f,--file=:read --blob= --show-origin
			--show-scope --name-only -z,--null -t,--type= --bool --int --path --default= --includes --no-includes
			--all --regexp --value= --comment=:no-preset --append:no-preset --add:no-preset --replace-all:no-preset
			--unset:no-preset --unset-all:no-preset --rename-section:no-preset --remove-section:no-preset
			-e,--edit:no-preset`,
		Operands: "text...", Traits: trait.ArgumentsMatter | trait.NoHelp, Hook: gitConfig,
		HookRisks: risk.GitSkipHooks | risk.SystemPersist,
	},
	{Names: "remote", Options: "-v,--verbose", Preset: effects.ReadOnly, Subs: gitRemoteCommands, Hook: gitRemote},
	{
		Names: "stash", Options: gitStashOptions, Operands: "text...", Preset: effects.GitLocal, Hook: gitBareStash,
		Subs:  gitStashCommands,
		Facts: effects.SparesIgnored,
	},
	{Names: "reflog", Options: gitLogOptions, Operands: "text...", Preset: effects.ReadOnly, Subs: gitReflogCommands},
	{Names: "worktree", Subs: gitWorktreeCommands},
	{Names: "submodule", Options: "-q,--quiet --cached", Preset: effects.ReadOnly, Subs: gitSubmoduleCommands},
	{Names: "notes", Options: "--ref=", Preset: effects.ReadOnly, Subs: gitNotesCommands},
	{Names: "bisect", Subs: gitBisectCommands},
	{Names: "bundle", Subs: gitBundleCommands},
	{Names: "rerere", Subs: gitRerereCommands},
	{Names: "sparse-checkout", Subs: []program{{Names: "list", Preset: effects.ReadOnly}}},
	{Names: "lfs", Subs: gitLFSCommands},
	{
		Names: "replace", Options: "-l,--list:read-only --format= -d,--delete:no-preset -f,--force:no-preset",
		Operands: "text...",
	},
	{
		Names: "hash-object", Options: "-t= -w:no-preset --stdin --no-filters", Operands: "read...",
		Preset: effects.ReadOnly,
	},
	{
		Names: "symbolic-ref", Options: "-q,--quiet --short -d,--delete:no-preset -m=:no-preset", Operands: "text",
		Preset: effects.ReadOnly, Hook: gitSymbolicRef,
	},
	{
		Names: "interpret-trailers", Operands: "read...",
		Options: `--in-place:inplace --trim-empty --where= --if-exists= --if-missing= --only-trailers --only-input
			--unfold --parse --no-divider --trailer=`,
	},

	// Those that keep work in the local repository.
	{
		Names: "add stage", Operands: "list:may...", Preset: effects.GitLocal, Traits: trait.RecordsWork, Hook: gitAdd,
		Options: gitPathOptions + `-A,--all,--no-ignore-removal -u,--update -N,--intent-to-add -n,--dry-run -v,--verbose
			-f,--force --no-all --ignore-removal --refresh --ignore-errors --ignore-missing --renormalize --sparse
			--chmod= -p,--patch -i,--interactive:no-preset -e,--edit:no-preset`,
	},
	{
		Names: "commit",
		Options: gitMessageOptions + gitPathOptions + `-a,--all -s,--signoff --no-signoff -v,--verbose --amend --no-edit
			-e,--edit -n,--no-verify:no-preset --verify --allow-empty --allow-empty-message --author= --date= --reset-author
			-C,--reuse-message= -c,--reedit-message= --fixup= --squash= --trailer= -t,--template=:read -i,--include
			-o,--only -S,--gpg-sign=? --no-gpg-sign --dry-run --short --porcelain --status --no-status
			-u,--untracked-files=?`,
		Operands: "list:may...", Preset: effects.GitLocal, Traits: trait.RecordsWork, Hook: gitCommit,
		HookRisks: risk.GitSkipHooks,
	},
	{
		Names: "switch", Operands: "text...", Preset: effects.GitLocal, Hook: gitSwitch, HookRisks: risk.GitDiscard,
		Options: gitSwitchOptions + `-c,--create= -C,--force-create=:destroys -d,--detach -q,--quiet
			-f,--force,--discard-changes:destroys`,
	},
	{
		Names: "checkout", Operands: "text...", Hook: gitCheckout, HookRisks: risk.GitDiscard,
		Options: gitPathOptions + gitSwitchOptions + `-b=:git-local -d,--detach:git-local -B=:destroys -f,--force:destroys
			-2,--ours:destroys -3,--theirs:destroys -p,--patch:destroys -U,--unified=:no-preset --inter-hunk-context=:no-preset`,
		Facts: effects.SparesIgnored,
	},
	{
		Names: "fetch", Operands: "text...", Preset: effects.GitLocal, Hook: gitFetch, HookRisks: risk.GitDiscard,
		Options: gitFetchOptions + "-P,--prune-tags:no-preset -m,--multiple --atomic -u,--update-head-ok:no-preset",
	},
	{
		Names: "pull",
		Options: "-j,--jobs=?:no-preset" + gitFetchOptions + `-r,--rebase=?:no-preset --no-rebase --ff --ff-only
			--no-ff --no-edit --stat --no-stat --autostash --no-verify -s,--strategy=:no-preset
			-X,--strategy-option=:no-preset`,
		Operands: "text...", Preset: effects.GitLocal, Hook: gitPull, HookRisks: risk.GitSkipHooks | risk.GitDiscard,
	},
	{
		Names: "merge",
		Options: gitMessageOptions + gitMergeOptions + `-s,--strategy=:no-preset --ff --ff-only --no-ff --squash --no-commit
			--no-edit -n,--no-stat --stat --signoff --no-verify --commit --log=? --no-log --autostash --no-gpg-sign`,
		Operands: "text...", Preset: effects.GitLocal, Hook: gitMerge, HookRisks: risk.GitSkipHooks | risk.GitDiscard,
	},
	{
		Names: "cherry-pick", Operands: "text...", Preset: effects.GitLocal, Hook: gitSequence, HookRisks: risk.GitDiscard,
		Options: gitPickOptions + "-x --ff --allow-empty",
	},
	{
		Names: "revert", Options: gitPickOptions, Operands: "text...", Preset: effects.GitLocal, Hook: gitSequence,
		HookRisks: risk.GitDiscard,
	},
	{
		Names: "mv", Operands: "text...", Preset: effects.GitLocal, Hook: gitMove, HookRisks: risk.GitDiscard,
		Options: "-f,--force:no-preset -k -n,--dry-run -v,--verbose --sparse",
	},

	{
		Names: "merge-tree", Operands: "text...", Preset: effects.GitLocal,
		Options: "--write-tree --trivial-merge --name-only --messages --no-messages --merge-base= --quiet -z",
	},

	// Those that change the working tree.
	{
		Names: "rm", Operands: "text...", Traits: trait.Destructive, Hook: gitRemove, HookRisks: risk.GitDiscard,
		Options: gitPathOptions + "-r -f,--force -n,--dry-run:dry --cached:dry --ignore-unmatch --sparse",
		Facts:   effects.SparesIgnored,
	},
	{
		Names: "restore", Operands: "text...", Hook: gitRestore, HookRisks: risk.GitDiscard,
		Options: gitPathOptions + `-s,--source=:no-preset -S,--staged:dry:git-local -W,--worktree:inplace -p,--patch -2,--ours
			-3,--theirs -m,--merge --conflict= --ignore-unmerged --overlay --no-overlay`,
		Facts: effects.SparesIgnored,
	},
	{
		Names: "clean", Operands: "text...", Traits: trait.Destructive, Hook: gitClean, HookRisks: risk.GitDiscard,
		Options: "-f,--force -d -x -X -n,--dry-run:dry:read-only -i,--interactive:no-preset -q,--quiet -e,--exclude=",
	},
	{
		Names: "reset", Operands: "text...", Preset: effects.GitLocal, Hook: gitReset, HookRisks: risk.GitDiscard,
		Options: gitPathOptions + `--soft --mixed --hard:destroys --merge:destroys --keep:no-preset -p,--patch
			-N,--intent-to-add`,
	},
	{
		Names: "apply",
		Options: `--check:dry:read-only --stat:dry:read-only --numstat:dry:read-only --summary:dry:read-only
			--apply:no-preset --cached:dry:no-preset --index -3,--3way:no-preset -R,--reverse --reject -v,--verbose
			-q,--quiet -p= -C= --directory= --include= --exclude= --whitespace= --ignore-whitespace
			--ignore-space-change --recount --unidiff-zero --allow-empty --unsafe-paths --build-fake-ancestor=:edit`,
		Operands: "read...", Hook: gitApply, HookRisks: risk.GitDiscard,
	},
	{
		Names: "am", Operands: "read...", Hook: gitMailbox, HookRisks: risk.GitSkipHooks | risk.GitDiscard,
		Options: "-3,--3way -s,--signoff --abort --continue --skip -p= --directory= -n,--no-verify",
	},
	{
		Names: "rebase", Operands: "text...", Hook: gitRebase, HookRisks: risk.GitSkipHooks | risk.GitDiscard,
		Options: gitMergeOptions + `-s,--strategy= -x,--exec=:shell --onto= -i,--interactive -f,--force-rebase --skip
			--root --no-verify --autostash --autosquash --update-refs --keep-base -r,--rebase-merges=?`,
	},
	{
		Names: "read-tree", Operands: "text...", Hook: gitReadTree, HookRisks: risk.GitDiscard,
		Options: "-u -m -i --reset --empty --prefix= -n,--dry-run -v,--verbose -q,--quiet --index-output=:edit",
	},
	{
		Names: "checkout-index", Operands: "text...", Hook: gitCheckoutIndex, HookRisks: risk.GitDiscard,
		Options: "-a,--all -f,--force -q,--quiet -n,--no-create -u,--index -z --stdin --temp --prefix= --stage=",
	},
	{
		Names: "merge-file", Operands: "read:edit read...",
		Options: "-p,--stdout:dry -L= -q,--quiet --ours --theirs --union --diff3",
	},

	// Those that write other files.
	{
		Names: "init", Operands: "edit", Hook: gitInit,
		Options: `-q,--quiet --bare -b,--initial-branch= --template=:list --separate-git-dir=:edit --object-format=
			--shared=?`,
	},
	{
		Names: "clone",
		Options: "-u,--upload-pack=:shell" + gitRemoteOptions + `-b,--branch= -o,--origin= -c,--config= --template=:list
			--reference=:list --separate-git-dir=:edit --bare --mirror --single-branch --recurse-submodules,--recursive=?`,
		Operands: "text...", Hook: gitClone, HookRisks: risk.GitSkipHooks | risk.GitPushForce | risk.GitHistory,
	},
	{
		Names: "archive", Operands: "text may...",
		Options: "-o,--output=:edit --format= --prefix= --add-file=:read --remote= --exec=:shell",
	},
	{
		Names: "format-patch", Operands: "text...", Hook: gitWritesHere,
		Options: `-NUM -o,--output-directory=:edit:below --output=:edit --stdout -v,--reroll-count= --subject-prefix=
			--base=`,
	},
	{Names: "bugreport", Options: "-o,--output-directory=:edit:below -s,--suffix=", Hook: gitWritesHere},
	{Names: "diagnose", Options: "-o,--output-directory=:edit:below -s,--suffix= --mode=", Hook: gitWritesHere},
	{Names: "unpack-file", Operands: "text", Hook: gitWritesHere},
	{Names: "mailinfo", Operands: "edit edit"},
	{Names: "mailsplit", Options: "-o=:edit:below", Operands: "read..."},
	{Names: "index-pack", Options: "-o=:edit --stdin", Operands: "read:edit"},
	{
		Names: "fast-export", Operands: "text...",
		Options: "--export-marks=:edit --import-marks=:read --import-marks-if-exists=:read --output=:edit --all",
	},
	{
		Names: "fast-import",
		Options: `--export-marks=:edit --export-pack-edges=:edit --import-marks=:read --import-marks-if-exists=:read
			--force:git.discard`,
	},

	// Those that send work, print a credential or run other commands.
	{
		Names: "push", Options: gitPushOptions, Operands: "text...", Hook: gitPush,
		HookRisks: risk.GitSkipHooks | risk.GitPush | risk.GitPushMain | risk.GitPushForce | risk.Publish,
	},
	{
		Names: "send-pack", Options: gitPushOptions, Operands: "text...", Hook: gitPush,
		HookRisks: risk.GitSkipHooks | risk.GitPush | risk.GitPushMain | risk.GitPushForce | risk.Publish,
	},
	{
		Names: "http-push", Options: gitPushOptions, Operands: "text...", Hook: gitPush,
		HookRisks: risk.GitSkipHooks | risk.GitPush | risk.GitPushMain | risk.GitPushForce | risk.Publish,
	},
	{
		Names: "subtree", Options: "-P,--prefix= -m,--message= --squash", Traits: trait.SharesOptions,
		Subs: gitSubtreeCommands,
	},
	{Names: "svn", Subs: gitBridgeCommands},
	{Names: "p4", Subs: gitBridgeCommands},
	{Names: "credential", Operands: "text", Hook: gitCredential},
	{Names: "credential-store", Options: "--file=:read", Operands: "text", Hook: gitCredential},
	{
		Names: "difftool", Operands: "text...", Hook: gitShow,
		Options: "-x,--extcmd=:shell -t,--tool= -y,--no-prompt -d,--dir-diff",
	},
	{
		Names: "for-each-repo", Options: "--config= --keep-going", Operands: "text...",
		Traits: trait.InOrder | trait.Interpreter, Hook: gitForEachRepo,
	},
	{Names: "maintenance", Subs: gitMaintenanceCommands},

	// Those that are here only so that they are not taken for aliases.
	{Names: "update-index", Operands: "may..."},
	{Names: "commit-tree", Options: "-m= -F=:read -p=", Operands: "text..."},
	{Names: "write-tree"},
	{Names: "pack-refs"},
	{Names: "verify-commit", Operands: "text..."},
	{Names: "verify-tag", Operands: "text..."},

	// Those that rewrite refs and history.
	{
		Names: "filter-branch",
		Options: `--setup=:shell --env-filter=:shell --tree-filter=:shell --index-filter=:shell --parent-filter=:shell
			--msg-filter=:shell --commit-filter=:shell --tag-name-filter=:shell --subdirectory-filter= -d=:edit:tree
			-f,--force`,
		Operands: "text...", Traits: trait.Destructive, Hook: gitRewriteHistory, HookRisks: risk.GitHistory,
	},
	{
		Names:    "filter-repo",
		Options:  "--analyze:rehearses --dry-run:rehearses --version:rehearses --path= --invert-paths -f,--force",
		Operands: "text...", Traits: trait.Destructive, Hook: gitRewriteHistory, HookRisks: risk.GitHistory,
	},
	{
		Names: "update-ref", Options: "-d -m= --no-deref --stdin -z", Operands: "text...", Traits: trait.Destructive,
		Hook: gitUpdateRef, HookRisks: risk.GitDiscard,
	},
	{Names: "refs", Subs: gitRefsCommands},
	{
		Names: "history",
		Subs: []program{{Names: "drop", Options: "--dry-run:rehearses", Hook: gitRewriteHistory,
			HookRisks: risk.GitHistory}},
	},
	{
		Names: "gc", Hook: gitCollect, HookRisks: risk.GitHistory,
		Options: "--prune=?:destroys --aggressive --auto -q,--quiet --force --expire-to=:edit:below",
	},
	{
		Names: "repack", Hook: gitRepack, HookRisks: risk.GitHistory,
		Options: `-a -A -d -f -F -l,--local -q,--quiet -k,--keep-unreachable --cruft --cruft-expiration=
			--unpack-unreachable= --window= --depth= --expire-to=:edit:below --filter-to=:edit:below`,
	},
	{
		Names: "prune", Options: "-n,--dry-run -v,--verbose --expire=", Operands: "text...", Traits: trait.Destructive,
		Hook: gitPrune, HookRisks: risk.GitHistory,
	},
}
