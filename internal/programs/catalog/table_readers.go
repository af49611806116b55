package catalog

import (
	"strings"

	"permhook/internal/ascii"
	"permhook/internal/effects"
)

// readerPrograms print files, or facts about files.
var readerPrograms = []program{
	{names: "cat", prints: effects.Relayed, operands: "read...", preset: effects.ReadOnly, traits: anyOption, facts: effects.Copies},
	{
		names: "head", prints: effects.Relayed, options: "-NUM -n,--lines= -c,--bytes=", operands: "read...", preset: effects.ReadOnly,
		traits: anyOption,
		facts:  effects.TakesPartOfInput,
	},
	{
		names: "tail", prints: effects.Relayed, operands: "read...", preset: effects.ReadOnly, traits: anyOption,
		options: "-NUM -n,--lines= -c,--bytes= -b= -f,--follow -s,--sleep-interval= --pid= --max-unchanged-stats=",
	},
	{
		names: "ls dir vdir", operands: "list...", preset: effects.ReadOnly, traits: anyOption | hereIfBare,
		options: `-a,--all -R,--recursive --ignore= --hide= --sort= --time= --time-style= --format= --width= --tabsize=
			--block-size= --quoting-style= --indicator-style=`,
	},
	{
		names: "wc", options: "-l,--lines -c,--bytes -w,--words -m,--chars --files0-from=:names", operands: "read...",
		preset: effects.ReadOnly, traits: anyOption, hook: countsInput,
		facts: effects.Measures,
	},
	{
		names: "sort", prints: effects.Relayed, operands: "read...", preset: effects.ReadOnly,
		options: `-b,--ignore-leading-blanks -d,--dictionary-order -f,--ignore-case -g,--general-numeric-sort
			-i,--ignore-nonprinting -M,--month-sort -h,--human-numeric-sort -n,--numeric-sort -R,--random-sort
			--random-source=:read -r,--reverse --sort= -V,--version-sort --batch-size= -c --check=? -C
			--compress-program=:program --debug --files0-from=:names -k,--key= -m,--merge -o,--output=:edit -s,--stable
			-S,--buffer-size= -t,--field-separator= -T,--temporary-directory=:list:no --parallel= -u,--unique
			-z,--zero-terminated --help --version`,
	},
	{
		names: "uniq", prints: effects.Relayed, operands: "read out", preset: effects.ReadOnly,
		options: `-c,--count -d,--repeated -D --all-repeated=? -f,--skip-fields= --group=? -i,--ignore-case
			-s,--skip-chars= -u,--unique -z,--zero-terminated -w,--check-chars= --help --version`,
	},
	{
		names: "cut", hook: cut, prints: effects.Relayed, operands: "read...", preset: effects.ReadOnly, traits: anyOption,
		options: "-b,--bytes= -c,--characters= -d,--delimiter= -f,--fields= --output-delimiter=",
	},
	{names: "tr", prints: effects.Relayed, operands: "text...", preset: effects.ReadOnly, traits: anyOption},
	{
		names: "tac", prints: effects.Relayed, options: "-s,--separator=", operands: "read...", preset: effects.ReadOnly,
		traits: anyOption,
	},
	{
		names: "nl", prints: effects.Relayed, operands: "read...", preset: effects.ReadOnly, traits: anyOption,
		options: `-b,--body-numbering= -d,--section-delimiter= -f,--footer-numbering= -h,--header-numbering=
			-i,--line-increment= -l,--join-blank-lines= -n,--number-format= -s,--number-separator=
			-v,--starting-line-number= -w,--number-width=`,
	},
	{
		names: "paste", prints: effects.Relayed, options: "-d,--delimiters=", operands: "read...", preset: effects.ReadOnly,
		traits: anyOption,
	},
	{
		names: "join", prints: effects.Relayed, options: "-a=:may -e= -j= -o= -t= -v= -1= -2=", operands: "read...",
		preset: effects.ReadOnly, traits: anyOption,
	},
	{
		names: "comm", prints: effects.Relayed, options: "--output-delimiter=", operands: "read...", preset: effects.ReadOnly,
		traits: anyOption,
	},
	{names: "fold", prints: effects.Relayed, options: "-w,--width=", operands: "read...", preset: effects.ReadOnly, traits: anyOption},
	{
		names: "fmt", prints: effects.Relayed, options: "-w,--width= -g,--goal=", operands: "read...", preset: effects.ReadOnly,
		traits: anyOption,
	},
	{
		names: "expand unexpand", prints: effects.Relayed, options: "-t,--tabs=", operands: "read...", preset: effects.ReadOnly,
		traits: anyOption,
	},
	{
		names: "column", prints: effects.Relayed, operands: "read...", preset: effects.ReadOnly, traits: anyOption,
		options: "-t,--table -s,--separator= -o,--output-separator= -c,--output-width= -N,--table-columns=",
	},
	{names: "rev pr sum", prints: effects.Relayed, operands: "read...", preset: effects.ReadOnly, traits: anyOption},
	{
		names: "zcat gzcat bzcat xzcat", prints: effects.Relayed, operands: "read...", preset: effects.ReadOnly, traits: anyOption,
		options: "-r,--recursive:recursive:follow -f,--force -S,--suffix= --files=?:names --files0=?:names",
	},
	{names: "ptx", options: "-G,--traditional", operands: "read read:edit..."},
	{names: "tsort", operands: "read", preset: effects.ReadOnly},
	{
		names: "od", prints: effects.Relayed, operands: "read...", preset: effects.ReadOnly, traits: anyOption,
		options: "-A,--address-radix= -j,--skip-bytes= -N,--read-bytes= -t,--format= --endian=",
	},
	{
		names: "hexdump hd", prints: effects.Relayed, operands: "read...", preset: effects.ReadOnly, traits: anyOption,
		options: "-e,--format= -f,--format-file=:read -n,--length= -s,--skip=",
	},
	{
		names: "xxd", prints: effects.Relayed, operands: "read out", preset: effects.ReadOnly, traits: inOrder | oneDash,
		options: "-a -b -C -d -E -e -i -p,-ps,-plain -r,-revert -u -c,-cols= -g= -l,-len= -o= -s,-seek=",
	},
	{
		names: "strings", prints: effects.Relayed, options: "-n,--bytes= -t,--radix= -e,--encoding=", operands: "read...",
		preset: effects.ReadOnly, traits: anyOption, hook: readAtFiles,
	},
	{
		// -i is a flag in GNU and names the input in BSD: either way the file is read.
		names: "base64 base32 basenc", prints: effects.Relayed, operands: "read...", preset: effects.ReadOnly,
		options: `-d,-D,--decode -i=?:read --ignore-garbage -w,--wrap= -b,--break= --input=:read -o,--output=:out
			--base64 --base64url --base32 --base32hex --base16 --z85`,
	},
	{
		names: "md5sum sha1sum sha224sum sha256sum sha384sum sha512sum b2sum cksum shasum", operands: "read...",
		options: "-a,--algorithm= -l,--length=", preset: effects.ReadOnly, traits: anyOption,
		facts: effects.Measures,
	},
	{
		names: "md5 sha1 sha224 sha256 sha384 sha512", options: "-s=", operands: "read...", preset: effects.ReadOnly,
		traits: anyOption,
		facts:  effects.Measures,
	},
	{
		names: "shuf", prints: effects.Relayed, operands: "read...", preset: effects.ReadOnly,
		options: `-e,--echo -i,--input-range= -n,--head-count= -o,--output=:edit --random-source=:read -r,--repeat
			-z,--zero-terminated`,
	},
	{
		names: "iconv", prints: effects.Relayed, operands: "read...", preset: effects.ReadOnly,
		options: "-f,--from-code= -t,--to-code= -l,--list -c -s,--silent --verbose -o,--output=:out",
	},
	{
		names: "cmp", options: "-i,--ignore-initial= -n,--bytes=", operands: "read read text...", preset: effects.ReadOnly,
		traits: anyOption,
	},
	{
		names: "diff", prints: effects.Relayed, operands: "read...", preset: effects.ReadOnly,
		options: `-NUM --normal -q,--brief -s,--report-identical-files -c -C= --context=? -u -U= --unified=? -e,--ed
			-n,--rcs -y,--side-by-side -W,--width= --left-column --suppress-common-lines -p,--show-c-function
			-F,--show-function-line= -L,--label= -t,--expand-tabs -T,--initial-tab --tabsize= --suppress-blank-empty
			-l,--paginate:no -r,--recursive:recursive:follow --no-dereference -N,--new-file --unidirectional-new-file
			--ignore-file-name-case --no-ignore-file-name-case -x,--exclude=:exclude:prune -X,--exclude-from=:read
			-S,--starting-file= --from-file=:read:tree --to-file=:read:tree -i,--ignore-case -E,--ignore-tab-expansion
			-Z,--ignore-trailing-space -b,--ignore-space-change -w,--ignore-all-space -B,--ignore-blank-lines
			-I,--ignore-matching-lines= -a,--text --strip-trailing-cr -D,--ifdef= --line-format= --old-line-format=
			--new-line-format= --unchanged-line-format= --old-group-format= --new-group-format= --changed-group-format=
			--unchanged-group-format= -d,--minimal --horizon-lines= --speed-large-files --color=? --palette= --help
			-A,--algorithm= -P -v,--version`,
		hook: diff,
	},
	{
		names: "diff3", options: "--diff-program=:program -L,--label= -m,--merge -A -e -E -3 -x -X -a -T",
		operands: "read...", preset: effects.ReadOnly,
	},
	{names: "sdiff", options: "--diff-program=:program -o,--output=:edit -w,--width= -I=", operands: "read..."},
	{
		// The pagers and bat are not vouched for: they run what their environment and their own settings name.
		names: "less more most", prints: effects.Relayed, options: "-o,-O,--log-file,--LOG-FILE=:edit -p,--pattern= -P= -x=",
		operands: "read...",
	},
	{
		names: "bat batcat", prints: effects.Relayed, operands: "read...", traits: wholeNames,
		options: `-l,--language= -r,--line-range= -H,--highlight-line= --style= --theme= --paging= --color=
			--pager=:shell`,
	},
	{
		names: "file", operands: "list:may...", preset: effects.ReadOnly,
		options: `-b,--brief -i,--mime -I --mime-type --mime-encoding --extension -L,--dereference -h,--no-dereference
			-k,--keep-going -N,--no-pad -0,--print0 -s,--special-files -F,--separator= -e,--exclude= -E -r,--raw
			-f,--files-from=:names -m,--magic-file=:read -C,--compile:no -v,--version`,
		facts: effects.Measures,
	},
	{names: "stat", options: "-c,--format= --printf=", operands: "list...", preset: effects.ReadOnly, traits: anyOption},
	{
		names: "du", operands: "list...", preset: effects.ReadOnly, traits: anyOption | hereIfBare,
		options: `-d,--max-depth= -B,--block-size= -t,--threshold= --exclude= -X,--exclude-from=:read
			--files0-from=:names -I=`,
	},
	{
		names: "df", options: "-B,--block-size= -x,--exclude-type= --type=", operands: "text...", preset: effects.ReadOnly,
		traits: anyOption,
	},
	{
		names: "readlink realpath", options: "--relative-to= --relative-base=", operands: "list...", preset: effects.ReadOnly,
		traits: anyOption,
	},
	{
		names: "tree", operands: "list...", preset: effects.ReadOnly, traits: hereIfBare | wholeNames,
		options: `-a -d -l -f -x -i -q -N -Q -p -u -g -s -h -D -F -v -t -c -U -r -n -C -A -S -J -X -L= -P= -I= -o=:edit
			--gitignore --ignore-case --matchdirs --prune --noreport --charset= --filelimit= --si --du --timefmt=
			--inodes --device --dirsfirst --filesfirst --sort= --version -R -H=:no`,
		hook: tree,
	},
}

// diff compares the files in two directories even without -r.
func diff(c *command) {
	for i := range c.Files {
		c.Files[i].Tree = true
	}
}

func tree(c *command) {
	for _, g := range c.given {
		attached := g.valued && g.to == g.from+1 && !strings.HasPrefix(g.names, "--")
		if attached && !ascii.IsNumber(g.value.Text) {
			c.veto() // it takes a value from the next word even within a cluster, so -Lo 1 FILE writes
		}
	}
	if c.has("-R") { // it leaves 00Tree.html in each directory at the last level
		c.veto()
		for _, f := range c.Files {
			if f.Access == effects.List {
				c.apply(f.Path, tagEdit|tagBelow)
			}
		}
	}
}

// readAtFiles records the files of further arguments that GNU binutils read for @FILE.
func readAtFiles(c *command) {
	for _, word := range c.operands {
		c.apply(word, tagData)
	}
}
