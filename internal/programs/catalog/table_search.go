package catalog

import (
	"permhook/internal/effects"
	"permhook/internal/programs/trait"
	"permhook/internal/risk"
)

// searchPrograms look for files, or for text in them.
var searchPrograms = []program{
	{
		// In Claude Code's shell this is ugrep, so each option means the most that it does to either. That shell keeps
		// the options that run or write something from ugrep, so an unknown word is no reason to stop.
		Names: "grep egrep fgrep ggrep", Prints: effects.Relayed,
		Options:  grepOptions + "--filter= --pager=? --view=? --save-config=?",
		Operands: "text read...", Preset: effects.ReadOnly, Traits: trait.AnyOption | trait.FiltersLines, Hook: grep,
	},
	{
		Names: "ugrep", Options: ugrepOptions, Operands: "text read...", Preset: effects.ReadOnly,
		Prints: effects.Relayed, Hook: grep,
	},
	{
		// It loads the options in .ugrep, which may name a command.
		Names: "ug ug+ ugrep+", Prints: effects.Relayed, Options: ugrepOptions, Operands: "text read...", Hook: grep,
	},
	{
		Names: "zgrep zegrep zfgrep bzgrep xzgrep zstdgrep", Prints: effects.Relayed, Operands: "text read...",
		Options: "-e=:script -f=:read:script -A= -B= -C= -m= -r,-R:recursive", Traits: trait.SparesTarget,
	},
	{
		Names: "rg",
		Options: `-e,--regexp=:script -f,--file=:read:script --files:script --type-list:script --pre=:program --pre-glob=
			--hostname-bin=:program -z,--search-zip:no-preset -A,--after-context= -B,--before-context= -C,--context= --color=
			--colors= --context-separator= --no-context-separator -E,--encoding= --engine= --field-context-separator=
			--field-match-separator= -g,--glob= --iglob= --glob-case-insensitive --ignore-file=:read -M,--max-columns=
			--max-columns-preview -m,--max-count= -d,--max-depth,--maxdepth= --max-filesize= --path-separator=
			-r,--replace= --sort= --sortr= --sort-files -j,--threads= -t,--type= -T,--type-not= --type-add= --type-clear=
			-a,--text -b,--byte-offset -c,--count --count-matches -s,--case-sensitive -i,--ignore-case -S,--smart-case
			--column --no-column --crlf -F,--fixed-strings -l,--files-with-matches --files-without-match -L,--follow:follow
			--heading --no-heading -.,--hidden --no-hidden --include-zero -v,--invert-match --json --line-buffered
			-n,--line-number -N,--no-line-number -x,--line-regexp --mmap --no-mmap -U,--multiline --multiline-dotall
			--no-config --no-ignore --no-ignore-dot --no-ignore-exclude --no-ignore-files --no-ignore-global
			--no-ignore-parent --no-ignore-vcs --no-messages --no-require-git --no-unicode -0,--null --null-data
			--one-file-system -o,--only-matching --passthru,--passthrough -P,--pcre2 -p,--pretty -q,--quiet --stats --trim
			-u,--unrestricted --vimgrep -H,--with-filename -I,--no-filename -w,--word-regexp --binary --debug -h,--help
			--auto-hybrid-regex --block-buffered --dfa-size-limit= --regex-size-limit= --ignore-file-case-insensitive
			--no-ignore-messages --stop-on-nonmatch -V,--version`,
		Operands: "text read...", Preset: effects.ReadOnly, Traits: trait.WholeNames | trait.FiltersLines,
		Prints: effects.Relayed, Hook: ripgrep,
	},
	{
		Names: "ag", Prints: effects.Relayed, Operands: "text read...", Hook: silverSearcher,
		Options: `-A,--after,--after-context= -B,--before,--before-context= -C,--context=? -G,--file-search-regex=
			-m,--max-count= --ignore= --ignore-dir= -i,--ignore-case -w,--word-regexp -Q,--literal,--fixed-strings
			-l,--files-with-matches -c,--count -s,--case-sensitive -S,--smart-case --nocolor --nogroup
			--pager=:shell --hidden -u,--unrestricted -U,--skip-vcs-ignores -a,--all-types -t,--all-text`,
	},
	{
		Names: "ack", Prints: effects.Relayed, Operands: "text read...", Hook: ack,
		Options: `-A,--after-context= -B,--before-context= -C,--context= -m,--max-count= -t,--type= -T= --ignore-dir=
			--ignore-file= -i,--ignore-case -w,--word-regexp -Q,--literal,--fixed-strings -l,--files-with-matches -c,--count
			-S,--smart-case -H,--with-filename -h,--no-filename --nocolor --nogroup --pager=:shell`,
	},
	{
		Names: "find gfind bfs", Preset: effects.ReadOnly, Traits: trait.OwnGrammar, Hook: findFiles,
		HookRisks: risk.FilesDelete,
	},
	{
		Names: "fd fdfind", Options: fdOptions, Preset: effects.ReadOnly, Traits: trait.OwnGrammar | trait.WholeNames,
		Hook: fd, HookRisks: risk.FilesDelete,
	},
	{
		Names: "locate", Options: "-d,--database=:read -l,-n,--limit=", Operands: "text...", Preset: effects.ReadOnly,
		Traits: trait.AnyOption,
	},
}

const fdOptions = `-H,--hidden -I,--no-ignore --no-ignore-vcs --no-ignore-parent -u,--unrestricted -s,--case-sensitive
	-i,--ignore-case -g,--glob --regex -F,--fixed-strings --and= -a,--absolute-path -l,--list-details -L,--follow
	-p,--full-path -0,--print0 -d,--max-depth,--maxdepth= --min-depth= --exact-depth= -E,--exclude= --prune -t,--type=
	-e,--extension= -S,--size= --changed-within,--newer= --changed-before,--older= -o,--owner= --format= --batch-size=
	--ignore-file=:read -c,--color= -j,--threads= --max-results= -1 -q,--quiet --show-errors -C,--base-directory=:dir
	--path-separator= --search-path= --strip-cwd-prefix=? --one-file-system --no-require-git -h,--help -V,--version
	-x,--exec,-X,--exec-batch=?`

// To GNU grep, ugrep's --dereference is short for --dereference-recursive.
const grepOptions = `-NUM -e,--regexp=:script -f,--file=:read:script -r,--recursive:recursive -S:follow
	-R,--dereference-recursive,--dereference:recursive:follow -p,--no-dereference
	-d,--directories= -D,--devices= --depth=
	-E,--extended-regexp -F,--fixed-strings -G,--basic-regexp -P,--perl-regexp -i,--ignore-case --no-ignore-case
	-j,--smart-case -v,--invert-match -w,--word-regexp -x,--line-regexp -y,--any-line,--passthru -N,--neg-regexp=:script
	-n,--line-number -c,--count -l,--files-with-matches -L,--files-without-match -o,--only-matching -b,--byte-offset
	-q,--quiet,--silent -s,--no-messages -H,--with-filename -h,--no-filename -T,--initial-tab --line-buffered --label=
	-A,--after-context= -B,--before-context= -C,--context= -m,--max-count= --color,--colour=? --group-separator=
	--no-group-separator -a,--text -I -U,--binary --binary-files= -z,--null-data -Z --null -J,--jobs= -K,--range=
	--include=:include --exclude=:exclude --exclude-dir=:prune --exclude-from=:read --include-from=:read --include-dir=
	-g,--glob= --iglob= -O,--file-extension= -t,--file-type= -M,--file-magic= -.,--hidden --ignore-files=?:read
	--no-ignore-files --config=?:read --from=:names --match:script -V,--version --help `

const ugrepOptions = `--filter=:no-preset --pager=?:shell:no-preset --view=?:shell:no-preset
	--save-config=?:edit:no-preset ` + grepOptions
