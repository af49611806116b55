package catalog

// The options that several of git's subcommands share.
const (
	gitGlobalOptions = `-C=:dir:harmless -P,--no-pager:harmless --no-optional-locks:harmless
		--no-replace-objects:harmless --literal-pathspecs:harmless --no-advice:harmless --no-lazy-fetch:harmless -c=
		--config-env= -p,--paginate:no-preset --git-dir=:list:no-preset --work-tree=:list:no-preset
		--namespace=:no-preset --exec-path=?:no-preset --bare:no-preset --glob-pathspecs --noglob-pathspecs
		--icase-pathspecs:no-preset --attr-source=:no-preset -v,--version:alone -h,--help:alone:no-preset`

	gitDiffOptions = ` -p,-u,--patch -s,--no-patch -U,--unified=? --output=:edit --ext-diff:no-preset --no-ext-diff
		--textconv:no-preset --no-textconv --raw --patch-with-raw --patch-with-stat --indent-heuristic --no-indent-heuristic
		--minimal --patience --histogram --anchored= --diff-algorithm= --stat=? --stat-width= --stat-name-width=
		--stat-graph-width= --stat-count= --compact-summary --numstat --shortstat --dirstat=? --cumulative
		--dirstat-by-file=? --summary -z --name-only --name-status --submodule=? --color=? --no-color --color-moved=?
		--no-color-moved --color-moved-ws= --word-diff=? --word-diff-regex= --color-words=? --no-renames --check
		--ws-error-highlight= --full-index --binary --abbrev=? --no-abbrev -B,--break-rewrites=? -M,--find-renames=?
		-C,--find-copies=? --find-copies-harder -D,--irreversible-delete --diff-filter= -S= -G= --find-object=
		--pickaxe-all --pickaxe-regex -O=:read -R --relative=? --no-relative -a,--text --ignore-cr-at-eol
		--ignore-space-at-eol -b,--ignore-space-change -w,--ignore-all-space --ignore-blank-lines
		-I,--ignore-matching-lines= --inter-hunk-context= -W,--function-context --exit-code --quiet
		--ignore-submodules=? --src-prefix= --dst-prefix= --no-prefix --default-prefix --line-prefix= -r -t -m -c --cc
		--root --remerge-diff --combined-all-paths --no-color-moved-ws --rotate-to= --skip-to= --output-indicator-new=
		--output-indicator-old= --output-indicator-context= --ita-visible-in-index --ita-invisible-in-index `

	gitRevisionOptions = ` -NUM -n,--max-count= --skip= --since,--after= --until,--before= --author= --committer=
		--grep= --grep-reflog= --all-match --invert-grep -i,--regexp-ignore-case --basic-regexp -E,--extended-regexp
		-F,--fixed-strings -P,--perl-regexp --remove-empty --merges --no-merges --min-parents=? --max-parents=?
		--first-parent --not --all --branches=? --tags=? --remotes=? --glob= --exclude= --reflog --ignore-missing
		--cherry-mark --cherry-pick --left-only --right-only --cherry -g,--walk-reflogs --merge --boundary
		--simplify-by-decoration --show-pulls --full-history --dense --sparse --simplify-merges --ancestry-path=?
		--date-order --author-date-order --topo-order --reverse --no-walk=? --do-walk --pretty=? --format=?
		--abbrev-commit --no-abbrev-commit --oneline --encoding= --expand-tabs=? --notes=? --no-notes --relative-date
		--date= --parents --children --left-right --graph --show-linear-break=? --follow --decorate=? --no-decorate
		--decorate-refs= --decorate-refs-exclude= --source --mailmap,--use-mailmap --no-mailmap --full-diff --log-size
		--diff-merges= --no-diff-merges --no-show-signature --show-signature:no-preset --stdin --count --objects
		--since-as-filter= --exclude-first-parent-only --no-min-parents --no-max-parents --single-worktree --bisect
		--clear-decorations --no-expand-tabs --show-notes=? --no-graph `

	gitLogOptions = gitRevisionOptions + gitDiffOptions

	gitRefOptions = ` --contains=:read-only --no-contains=:read-only --merged=:read-only --no-merged=:read-only
		--points-at=:read-only --sort= --format= --color=? --no-color --column=? --no-column -i,--ignore-case
		--omit-empty `

	gitMessageOptions = ` -m,--message= -F,--file=:read --cleanup= `

	gitMergeOptions = ` -X,--strategy-option=:no-preset -S,--gpg-sign=? -q,--quiet -v,--verbose --abort:destroys --continue
		--quit `

	gitPickOptions = gitMergeOptions + `-s,--signoff --strategy=:no-preset -m,--mainline= -n,--no-commit --no-edit
		--skip:destroys `

	gitRemoteOptions = ` --upload-pack=:shell --depth= --shallow-since= --shallow-exclude= -q,--quiet -v,--verbose
		--progress --no-progress -4,--ipv4 -6,--ipv6 -j,--jobs= --filter= --no-tags `

	gitFetchOptions = gitRemoteOptions + `--all -p,--prune -t,--tags -n --dry-run --unshallow --deepen= -a,--append
		--recurse-submodules=? --no-recurse-submodules --no-prune --porcelain -f,--force:no-preset --refmap=:no-preset `

	gitPushOptions = `-f,--force:destroys --force-with-lease=?:destroys --force-if-includes -d,--delete:destroys
		--mirror:destroys --prune:destroys --all,--branches --tags --follow-tags --no-follow-tags -u,--set-upstream
		-n,--dry-run --no-verify --verify --atomic --porcelain -q,--quiet -v,--verbose --progress --no-progress
		-o,--push-option= --repo= --receive-pack,--exec=:shell --signed=? --no-signed --recurse-submodules=
		--no-recurse-submodules --thin --no-thin -4,--ipv4 -6,--ipv6`

	gitPathOptions = ` --pathspec-from-file=:names --pathspec-file-nul -q,--quiet `

	gitSwitchOptions = ` -t,--track=? --no-track --guess --no-guess --progress --no-progress -m,--merge:no-preset
		--conflict=:no-preset --orphan=:no-preset --recurse-submodules=?:no-preset --no-recurse-submodules
		--no-overwrite-ignore --ignore-other-worktrees:no-preset `

	gitBlameOptions = `-L= -l -t -s -e,--show-email -w -b -c -f,--show-name -n,--show-number -p,--porcelain
		--line-porcelain --incremental --root -M=? -C=? --date= --abbrev=? --since= --reverse --first-parent
		--ignore-rev= --ignore-revs-file=:read --contents=:read -S=:read --color-lines --color-by-age --output=:edit
		--no-progress --show-stats --encoding=`

	gitStashOptions = gitPathOptions + `-m,--message= -u,--include-untracked -k,--keep-index --no-keep-index
		-S,--staged -a,--all:no-preset -p,--patch`
)
