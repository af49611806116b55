package catalog

import "permhook/internal/effects"

var gitPrograms = []program{
	{names: "git", options: gitGlobalOptions, subs: gitCommands, hook: gitCommand, traits: dashesOperations},
	{names: "hub git-lfs git-filter-repo", traits: ownGrammar, hook: gitByOtherName},
	{names: "bfg", operands: "may...", hook: gitRewriteHistory},
}

var gitCommands = []program{
	// Those that only look.
	{
		names: "status", operands: "list...", preset: effects.ReadOnly, traits: anyOption,
		options: "-s,--short -b,--branch --porcelain=? -u,--untracked-files=? --ignored=? -v,--verbose",
	},
	{
		names: "diff", operands: "text...", preset: effects.ReadOnly, hook: gitShow,
		options: "--cached,--staged --merge-base --no-index --base --ours --theirs --oneline -NUM" + gitDiffOptions,
	},
	{names: "log", options: "-L= -q" + gitLogOptions, operands: "text...", preset: effects.ReadOnly, hook: gitLog},
	{names: "show", options: "-q" + gitLogOptions, operands: "text...", preset: effects.ReadOnly, hook: gitShow},
	{names: "whatchanged", options: gitLogOptions, operands: "text...", preset: effects.ReadOnly, hook: gitLog},
	{
		names: "rev-list", operands: "text...", preset: effects.ReadOnly,
		options: gitRevisionOptions + "--quiet --timestamp --no-commit-header --disk-usage=? --output=:edit",
	},
	{
		names: "shortlog", operands: "text...", preset: effects.ReadOnly,
		options: "-n,--numbered -s,--summary -e,--email -c,--committer --group= -w=? --output=:edit" + gitRevisionOptions,
	},
	{
		names: "diff-tree", operands: "text...", preset: effects.ReadOnly, hook: gitLog,
		options: "--no-commit-id --pretty=? --format=? --stdin" + gitDiffOptions,
	},
	{
		names: "diff-index", operands: "text...", preset: effects.ReadOnly, hook: gitLog,
		options: "--cached --merge-base" + gitDiffOptions,
	},
	{names: "diff-files", options: "-q" + gitDiffOptions, operands: "text...", preset: effects.ReadOnly, hook: gitLog},
	{
		names: "range-diff", operands: "text...", preset: effects.ReadOnly,
		options: "--creation-factor= --no-dual-color" + gitDiffOptions,
	},
	{names: "blame", options: gitBlameOptions, operands: "text...", preset: effects.ReadOnly, hook: gitShow},
	{names: "annotate", options: gitBlameOptions, operands: "text...", preset: effects.ReadOnly, hook: gitShow},
	{
		names: "grep", operands: "text...", preset: effects.ReadOnly, hook: gitGrep,
		options: `-NUM -e,--regexp=:script -f,--file=:read:script -O,--open-files-in-pager=?:shell --textconv:no
			--no-textconv --cached --no-index --untracked --exclude-standard --no-exclude-standard --recurse-submodules
			-v,--invert-match -i,--ignore-case -w,--word-regexp -a,--text -I -r,--recursive --max-depth=
			-E,--extended-regexp -G,--basic-regexp -F,--fixed-strings -P,--perl-regexp -n,--line-number --column -h -H
			--full-name -l,--files-with-matches,--name-only -L,--files-without-match -z,--null -o,--only-matching
			-c,--count --color=? --no-color --break --heading -C,--context= -B,--before-context= -A,--after-context=
			--threads= -p,--show-function -W,--function-context --and --or --not -q,--quiet --all-match -m,--max-count=`,
	},
	{
		names: "cat-file", operands: "text...", preset: effects.ReadOnly, hook: gitShow,
		options: `-t -s -e -p --batch=? --batch-check=? --batch-all-objects --buffer --unordered --follow-symlinks -z
			--textconv:no --filters:no`,
	},
	{
		names: "ls-files", operands: "list...", preset: effects.ReadOnly, traits: anyOption,
		options: "-x,--exclude= -X,--exclude-from=:read --format=",
	},
	{names: "ls-tree", operands: "text...", preset: effects.ReadOnly, traits: anyOption},
	{names: "rev-parse", operands: "text...", preset: effects.ReadOnly, traits: anyOption},
	{names: "merge-base", operands: "text...", preset: effects.ReadOnly, traits: anyOption},
	{names: "describe", operands: "text...", preset: effects.ReadOnly, traits: anyOption},
	{names: "name-rev", operands: "text...", preset: effects.ReadOnly, traits: anyOption},
	{names: "show-ref", operands: "text...", preset: effects.ReadOnly, traits: anyOption},
	{names: "show-branch", operands: "text...", preset: effects.ReadOnly, traits: anyOption},
	{names: "for-each-ref", operands: "text...", preset: effects.ReadOnly, traits: anyOption},
	{names: "cherry", operands: "text...", preset: effects.ReadOnly, traits: anyOption},
	{names: "check-ignore", operands: "text...", preset: effects.ReadOnly, traits: anyOption},
	{names: "check-attr", operands: "text...", preset: effects.ReadOnly, traits: anyOption},
	{names: "check-ref-format", operands: "text...", preset: effects.ReadOnly, traits: anyOption},
	{names: "check-mailmap", options: "--stdin", operands: "text...", preset: effects.ReadOnly},
	{names: "verify-pack", options: "-v,--verbose -s,--stat-only", operands: "list...", preset: effects.ReadOnly},
	{names: "patch-id", options: "--stable --unstable --verbatim", preset: effects.ReadOnly},
	{names: "stripspace", options: "-s,--strip-comments -c,--comment-lines", preset: effects.ReadOnly},
	{names: "count-objects", preset: effects.ReadOnly, traits: anyOption},
	{names: "var", options: "-l", operands: "text", preset: effects.ReadOnly},
	{names: "version", options: "--build-options", preset: effects.ReadOnly},
	{names: "help", options: "-a,--all -g,--guides -c,--config", preset: effects.ReadOnly},
	{
		names: "fsck", operands: "text...", preset: effects.ReadOnly,
		options: `--unreachable --dangling --no-dangling --root --tags --cache --no-reflogs --full --connectivity-only
			--strict -v,--verbose --name-objects --progress --no-progress --lost-found:no`,
	},
	{
		names: "ls-remote", operands: "text...", preset: effects.ReadOnly, hook: gitNamedRemote,
		options: `-h,--heads,--branches -t,--tags --refs -q,--quiet --exit-code --get-url --symref --sort=
			--upload-pack,--exec=:shell`,
	},

	// Those that look or change, by their form.
	{
		names: "branch", operands: "text...", preset: effects.GitLocal, traits: listsIfBare, hook: gitBranch,
		options: gitRefOptions + `-l,--list:looks --show-current:looks -a,--all -r,--remotes -v,--verbose -q,--quiet
			--abbrev=? --no-abbrev -t,--track=? --no-track -u,--set-upstream-to=:local --unset-upstream:local
			-m,--move:local -c,--copy:local -d,--delete:local -D:destroys -M:destroys -C:destroys -f,--force:destroys
			--edit-description:no`,
	},
	{
		names: "tag", operands: "text...", preset: effects.GitLocal, traits: listsIfBare,
		options: gitRefOptions + gitMessageOptions + `-l,--list:looks -n=?:looks -a,--annotate:local -s,--sign:no
			-u,--local-user=:no -v,--verify:no -d,--delete:destroys -f,--force:destroys`,
	},
	{
		names: "config", operands: "text...", traits: argumentsMatter | noHelp, hook: gitConfig,
		options: `--get:looks --get-all:looks --get-regexp:looks --get-urlmatch:looks -l,--list:looks --global --system
			--local --worktree -f,--file=:read --blob= --show-origin --show-scope --name-only -z,--null -t,--type= --bool
			--int --path --default= --includes --no-includes --all --regexp --value= --comment=:no --append:no --add:no
			--replace-all:no --unset:no --unset-all:no --rename-section:no --remove-section:no -e,--edit:no`,
	},
	{names: "remote", options: "-v,--verbose", preset: effects.ReadOnly, subs: gitRemoteCommands},
	{
		names: "stash", options: gitStashOptions, operands: "text...", preset: effects.GitLocal, hook: gitBareStash,
		subs: gitStashCommands,
	},
	{names: "reflog", options: gitLogOptions, operands: "text...", preset: effects.ReadOnly, subs: gitReflogCommands},
	{names: "worktree", subs: gitWorktreeCommands},
	{names: "submodule", options: "-q,--quiet --cached", preset: effects.ReadOnly, subs: gitSubmoduleCommands},
	{names: "notes", options: "--ref=", preset: effects.ReadOnly, subs: gitNotesCommands},
	{names: "bisect", subs: gitBisectCommands},
	{names: "bundle", subs: gitBundleCommands},
	{names: "rerere", subs: gitRerereCommands},
	{names: "sparse-checkout", subs: []program{{names: "list", preset: effects.ReadOnly}}},
	{names: "lfs", subs: gitLFSCommands},
	{names: "replace", options: "-l,--list:looks --format= -d,--delete:no -f,--force:no", operands: "text..."},
	{names: "hash-object", options: "-t= -w:no --stdin --no-filters", operands: "read...", preset: effects.ReadOnly},
	{
		names: "symbolic-ref", options: "-q,--quiet --short -d,--delete:no -m=:no", operands: "text", preset: effects.ReadOnly,
		hook: gitSymbolicRef,
	},
	{
		names: "interpret-trailers", operands: "read...",
		options: `--in-place:inplace --trim-empty --where= --if-exists= --if-missing= --only-trailers --only-input
			--unfold --parse --no-divider --trailer=`,
	},

	// Those that keep work in the local repository.
	{
		names: "add stage", operands: "list:may...", preset: effects.GitLocal, hook: gitAdd,
		options: gitPathOptions + `-A,--all,--no-ignore-removal -u,--update -N,--intent-to-add -n,--dry-run -v,--verbose
			-f,--force --no-all --ignore-removal --refresh --ignore-errors --ignore-missing --renormalize --sparse
			--chmod= -p,--patch -i,--interactive:no -e,--edit:no`,
	},
	{
		names: "commit", operands: "list:may...", preset: effects.GitLocal, hook: gitCommit,
		options: gitMessageOptions + gitPathOptions + `-a,--all -s,--signoff --no-signoff -v,--verbose --amend --no-edit
			-e,--edit -n,--no-verify:no --verify --allow-empty --allow-empty-message --author= --date= --reset-author
			-C,--reuse-message= -c,--reedit-message= --fixup= --squash= --trailer= -t,--template=:read -i,--include
			-o,--only -S,--gpg-sign=? --no-gpg-sign --dry-run --short --porcelain --status --no-status
			-u,--untracked-files=?`,
	},
	{
		names: "switch", operands: "text...", preset: effects.GitLocal, hook: gitSwitch,
		options: gitSwitchOptions + `-c,--create= -C,--force-create=:destroys -d,--detach -q,--quiet
			-f,--force,--discard-changes:destroys`,
	},
	{
		names: "checkout", operands: "text...", hook: gitCheckout,
		options: gitPathOptions + gitSwitchOptions + `-b=:local -d,--detach:local -B=:destroys -f,--force:destroys
			-2,--ours:destroys -3,--theirs:destroys -p,--patch:destroys -U,--unified=:no --inter-hunk-context=:no`,
	},
	{
		names: "fetch", operands: "text...", preset: effects.GitLocal, hook: gitFetch,
		options: gitFetchOptions + "-P,--prune-tags:no -m,--multiple --atomic -u,--update-head-ok:no",
	},
	{
		names: "pull", operands: "text...", preset: effects.GitLocal, hook: gitPull,
		options: "-j,--jobs=?:no" + gitFetchOptions + `-r,--rebase=?:no --no-rebase --ff --ff-only --no-ff --no-edit
			--stat --no-stat --autostash --no-verify -s,--strategy=:no -X,--strategy-option=:no`,
	},
	{
		names: "merge", operands: "text...", preset: effects.GitLocal, hook: gitMerge,
		options: gitMessageOptions + gitMergeOptions + `-s,--strategy=:no --ff --ff-only --no-ff --squash --no-commit
			--no-edit -n,--no-stat --stat --signoff --no-verify --commit --log=? --no-log --autostash --no-gpg-sign`,
	},
	{
		names: "cherry-pick", operands: "text...", preset: effects.GitLocal, hook: gitSequence,
		options: gitPickOptions + "-x --ff --allow-empty",
	},
	{names: "revert", options: gitPickOptions, operands: "text...", preset: effects.GitLocal, hook: gitSequence},
	{
		names: "mv", operands: "text...", preset: effects.GitLocal, hook: gitMove,
		options: "-f,--force:no -k -n,--dry-run -v,--verbose --sparse",
	},

	{
		names: "merge-tree", operands: "text...", preset: effects.GitLocal,
		options: "--write-tree --trivial-merge --name-only --messages --no-messages --merge-base= --quiet -z",
	},

	// Those that change the working tree.
	{
		names: "rm", operands: "text...", traits: destructive, hook: gitRemove,
		options: gitPathOptions + "-r -f,--force -n,--dry-run:dry --cached:dry --ignore-unmatch --sparse",
	},
	{
		names: "restore", operands: "text...", hook: gitRestore,
		options: gitPathOptions + `-s,--source=:no -S,--staged:dry:local -W,--worktree:inplace -p,--patch -2,--ours
			-3,--theirs -m,--merge --conflict= --ignore-unmerged --overlay --no-overlay`,
	},
	{
		names: "clean", operands: "text...", traits: destructive, hook: gitClean,
		options: "-f,--force -d -x -X -n,--dry-run:dry:looks -i,--interactive:no -q,--quiet -e,--exclude=",
	},
	{
		names: "reset", operands: "text...", preset: effects.GitLocal, hook: gitReset,
		options: gitPathOptions + `--soft --mixed --hard:destroys --merge:destroys --keep:no -p,--patch
			-N,--intent-to-add`,
	},
	{
		names: "apply", operands: "read...", hook: gitApply,
		options: `--check:dry:looks --stat:dry:looks --numstat:dry:looks --summary:dry:looks --apply:no --cached:dry:no
			--index -3,--3way:no -R,--reverse --reject -v,--verbose -q,--quiet -p= -C= --directory= --include= --exclude=
			--whitespace= --ignore-whitespace --ignore-space-change --recount --unidiff-zero --allow-empty --unsafe-paths
			--build-fake-ancestor=:edit`,
	},
	{
		names: "am", operands: "read...", hook: gitMailbox,
		options: "-3,--3way -s,--signoff --abort --continue --skip -p= --directory= -n,--no-verify",
	},
	{
		names: "rebase", operands: "text...", hook: gitRebase,
		options: gitMergeOptions + `-s,--strategy= -x,--exec=:shell --onto= -i,--interactive -f,--force-rebase --skip
			--root --no-verify --autostash --autosquash --update-refs --keep-base -r,--rebase-merges=?`,
	},
	{
		names: "read-tree", operands: "text...", hook: gitReadTree,
		options: "-u -m -i --reset --empty --prefix= -n,--dry-run -v,--verbose -q,--quiet --index-output=:edit",
	},
	{
		names: "checkout-index", operands: "text...", hook: gitCheckoutIndex,
		options: "-a,--all -f,--force -q,--quiet -n,--no-create -u,--index -z --stdin --temp --prefix= --stage=",
	},
	{
		names: "merge-file", operands: "read:edit read...",
		options: "-p,--stdout:dry -L= -q,--quiet --ours --theirs --union --diff3",
	},

	// Those that write other files.
	{
		names: "init", operands: "edit", hook: gitInit,
		options: `-q,--quiet --bare -b,--initial-branch= --template=:list --separate-git-dir=:edit --object-format=
			--shared=?`,
	},
	{
		names: "clone", operands: "text...", hook: gitClone,
		options: "-u,--upload-pack=:shell" + gitRemoteOptions + `-b,--branch= -o,--origin= -c,--config= --template=:list
			--reference=:list --separate-git-dir=:edit --bare --mirror --single-branch --recurse-submodules,--recursive=?`,
	},
	{
		names: "archive", operands: "text may...",
		options: "-o,--output=:edit --format= --prefix= --add-file=:read --remote= --exec=:shell",
	},
	{
		names: "format-patch", operands: "text...", hook: gitWritesHere,
		options: `-NUM -o,--output-directory=:edit:below --output=:edit --stdout -v,--reroll-count= --subject-prefix=
			--base=`,
	},
	{names: "bugreport", options: "-o,--output-directory=:edit:below -s,--suffix=", hook: gitWritesHere},
	{names: "diagnose", options: "-o,--output-directory=:edit:below -s,--suffix= --mode=", hook: gitWritesHere},
	{names: "unpack-file", operands: "text", hook: gitWritesHere},
	{names: "mailinfo", operands: "edit edit"},
	{names: "mailsplit", options: "-o=:edit:below", operands: "read..."},
	{names: "index-pack", options: "-o=:edit --stdin", operands: "read:edit"},
	{
		names: "fast-export", operands: "text...",
		options: "--export-marks=:edit --import-marks=:read --import-marks-if-exists=:read --output=:edit --all",
	},
	{
		names: "fast-import",
		options: `--export-marks=:edit --export-pack-edges=:edit --import-marks=:read --import-marks-if-exists=:read
			--force:git.discard`,
	},

	// Those that send work, print a credential or run other commands.
	{names: "push", options: gitPushOptions, operands: "text...", hook: gitPush},
	{names: "send-pack", options: gitPushOptions, operands: "text...", hook: gitPush},
	{names: "http-push", options: gitPushOptions, operands: "text...", hook: gitPush},
	{names: "subtree", options: "-P,--prefix= -m,--message= --squash", traits: sharesOptions, subs: gitSubtreeCommands},
	{names: "svn", subs: gitBridgeCommands},
	{names: "p4", subs: gitBridgeCommands},
	{names: "credential", operands: "text", hook: gitCredential},
	{names: "credential-store", options: "--file=:read", operands: "text", hook: gitCredential},
	{
		names: "difftool", operands: "text...", hook: gitShow,
		options: "-x,--extcmd=:shell -t,--tool= -y,--no-prompt -d,--dir-diff",
	},
	{
		names: "for-each-repo", options: "--config= --keep-going", operands: "text...", traits: inOrder | interpreter,
		hook: gitForEachRepo,
	},
	{names: "maintenance", subs: gitMaintenanceCommands},

	// Those that are here only so that they are not taken for aliases.
	{names: "update-index", operands: "may..."},
	{names: "commit-tree", options: "-m= -F=:read -p=", operands: "text..."},
	{names: "write-tree"},
	{names: "pack-refs"},
	{names: "verify-commit", operands: "text..."},
	{names: "verify-tag", operands: "text..."},

	// Those that rewrite refs and history.
	{
		names: "filter-branch", operands: "text...", traits: destructive, hook: gitRewriteHistory,
		options: `--setup=:shell --env-filter=:shell --tree-filter=:shell --index-filter=:shell --parent-filter=:shell
			--msg-filter=:shell --commit-filter=:shell --tag-name-filter=:shell --subdirectory-filter= -d=:edit:tree
			-f,--force`,
	},
	{
		names: "filter-repo", operands: "text...", traits: destructive, hook: gitRewriteHistory,
		options: "--analyze:rehearses --dry-run:rehearses --version:rehearses --path= --invert-paths -f,--force",
	},
	{
		names: "update-ref", options: "-d -m= --no-deref --stdin -z", operands: "text...", traits: destructive,
		hook: gitUpdateRef,
	},
	{names: "refs", subs: gitRefsCommands},
	{names: "history", subs: []program{{names: "drop", options: "--dry-run:rehearses", hook: gitRewriteHistory}}},
	{
		names: "gc", hook: gitCollect,
		options: "--prune=?:destroys --aggressive --auto -q,--quiet --force --expire-to=:edit:below",
	},
	{
		names: "repack", hook: gitRepack,
		options: `-a -A -d -f -F -l,--local -q,--quiet -k,--keep-unreachable --cruft --cruft-expiration=
			--unpack-unreachable= --window= --depth= --expire-to=:edit:below --filter-to=:edit:below`,
	},
	{
		names: "prune", options: "-n,--dry-run -v,--verbose --expire=", operands: "text...", traits: destructive,
		hook: gitPrune,
	},
}
