package catalog

import (
	"strings"

	"permhook/internal/ascii"
	"permhook/internal/effects"
	"permhook/internal/programs/tag"
	"permhook/internal/programs/trait"
)

// readerPrograms print files, or facts about files.
var readerPrograms = []program{
	{
		Names: "cat", Operands: "read...", Preset: effects.ReadOnly, Facts: effects.Copies,
		Prints: effects.Relayed,
		Traits: trait.AnyOption | trait.ShowsFiles,
	},
	{
		Names: "head", Options: "-NUM -n,--lines= -c,--bytes=", Operands: "read...", Preset: effects.ReadOnly,
		Facts: effects.TakesPartOfInput, Prints: effects.Relayed,
		Traits: trait.AnyOption | trait.ShowsFiles,
	},
	{
		Names: "tail", Prints: effects.Relayed, Operands: "read...", Preset: effects.ReadOnly,
		Options: "-NUM -n,--lines= -c,--bytes= -b= -f,--follow -s,--sleep-interval= --pid= --max-unchanged-stats=",
		Traits:  trait.AnyOption | trait.ShowsFiles,
	},
	{
		Names: "ls dir vdir", Operands: "list...", Preset: effects.ReadOnly, Traits: trait.AnyOption | trait.HereIfBare,
		Options: `-a,--all -R,--recursive --ignore= --hide= --sort= --time= --time-style= --format= --width= --tabsize=
			--block-size= --quoting-style= --indicator-style=`,
	},
	{
		Names: "wc", Options: "-l,--lines -c,--bytes -w,--words -m,--chars --files0-from=:names", Operands: "read...",
		Preset: effects.ReadOnly, Traits: trait.AnyOption, Hook: countsInput,
		Facts: effects.Measures,
	},
	{
		Names: "sort", Prints: effects.Relayed, Operands: "read...", Preset: effects.ReadOnly,
		Options: `-b,--ignore-leading-blanks -d,--dictionary-order -f,--ignore-case -g,--general-numeric-sort
			-i,--ignore-nonprinting -M,--month-sort -h,--human-numeric-sort -n,--numeric-sort -R,--random-sort
			--random-source=:read -r,--reverse --sort= -V,--version-sort --batch-size= -c --check=? -C
			--compress-program=:program --debug --files0-from=:names -k,--key= -m,--merge -o,--output=:edit -s,--stable
			-S,--buffer-size= -t,--field-separator= -T,--temporary-directory=:list:no-preset --parallel= -u,--unique
			-z,--zero-terminated --help --version`,
	},
	{
		Names: "uniq", Prints: effects.Relayed, Operands: "read out", Preset: effects.ReadOnly,
		Options: `-c,--count -d,--repeated -D --all-repeated=? -f,--skip-fields= --group=? -i,--ignore-case
			-s,--skip-chars= -u,--unique -z,--zero-terminated -w,--check-chars= --help --version`,
	},
	{
		Names: "cut", Options: "-b,--bytes= -c,--characters= -d,--delimiter= -f,--fields= --output-delimiter=",
		Operands: "read...", Preset: effects.ReadOnly, Traits: trait.AnyOption, Prints: effects.Relayed, Hook: cut,
	},
	{Names: "tr", Prints: effects.Relayed, Operands: "text...", Preset: effects.ReadOnly, Traits: trait.AnyOption},
	{
		Names: "tac", Prints: effects.Relayed, Options: "-s,--separator=", Operands: "read...", Preset: effects.ReadOnly,
		Traits: trait.AnyOption,
	},
	{
		Names: "nl", Prints: effects.Relayed, Operands: "read...", Preset: effects.ReadOnly, Traits: trait.AnyOption,
		Options: `-b,--body-numbering= -d,--section-delimiter= -f,--footer-numbering= -h,--header-numbering=
			-i,--line-increment= -l,--join-blank-lines= -n,--number-format= -s,--number-separator=
			-v,--starting-line-number= -w,--number-width=`,
	},
	{
		Names: "paste", Prints: effects.Relayed, Options: "-d,--delimiters=", Operands: "read...", Preset: effects.ReadOnly,
		Traits: trait.AnyOption,
	},
	{
		Names: "join", Prints: effects.Relayed, Options: "-a=:may -e= -j= -o= -t= -v= -1= -2=", Operands: "read...",
		Preset: effects.ReadOnly, Traits: trait.AnyOption,
	},
	{
		Names: "comm", Prints: effects.Relayed, Options: "--output-delimiter=", Operands: "read...", Preset: effects.ReadOnly,
		Traits: trait.AnyOption,
	},
	{
		Names: "fold", Options: "-w,--width=", Operands: "read...", Preset: effects.ReadOnly, Traits: trait.AnyOption,
		Prints: effects.Relayed,
	},
	{
		Names: "fmt", Options: "-w,--width= -g,--goal=", Operands: "read...", Preset: effects.ReadOnly,
		Traits: trait.AnyOption, Prints: effects.Relayed,
	},
	{
		Names: "expand unexpand", Options: "-t,--tabs=", Operands: "read...", Preset: effects.ReadOnly,
		Traits: trait.AnyOption, Prints: effects.Relayed,
	},
	{
		Names: "column", Prints: effects.Relayed, Operands: "read...", Preset: effects.ReadOnly, Traits: trait.AnyOption,
		Options: "-t,--table -s,--separator= -o,--output-separator= -c,--output-width= -N,--table-columns=",
	},
	{Names: "rev pr sum", Prints: effects.Relayed, Operands: "read...", Preset: effects.ReadOnly, Traits: trait.AnyOption},
	{
		Names:    "zcat gzcat bzcat xzcat",
		Options:  "-r,--recursive:recursive:follow -f,--force -S,--suffix= --files=?:names --files0=?:names",
		Operands: "read...", Preset: effects.ReadOnly, Traits: trait.AnyOption, Prints: effects.Relayed,
	},
	{Names: "ptx", Options: "-G,--traditional", Operands: "read read:edit..."},
	{Names: "tsort", Operands: "read", Preset: effects.ReadOnly},
	{
		Names: "od", Prints: effects.Relayed, Operands: "read...", Preset: effects.ReadOnly, Traits: trait.AnyOption,
		Options: "-A,--address-radix= -j,--skip-bytes= -N,--read-bytes= -t,--format= --endian=",
	},
	{
		Names: "hexdump hd", Prints: effects.Relayed, Operands: "read...", Preset: effects.ReadOnly, Traits: trait.AnyOption,
		Options: "-e,--format= -f,--format-file=:read -n,--length= -s,--skip=",
	},
	{
		Names: "xxd", Options: "-a -b -C -d -E -e -i -p,-ps,-plain -r,-revert -u -c,-cols= -g= -l,-len= -o= -s,-seek=",
		Operands: "read out", Preset: effects.ReadOnly, Traits: trait.InOrder | trait.OneDash, Prints: effects.Relayed,
	},
	{
		Names: "strings", Prints: effects.Relayed, Options: "-n,--bytes= -t,--radix= -e,--encoding=", Operands: "read...",
		Preset: effects.ReadOnly, Traits: trait.AnyOption, Hook: readAtFiles,
	},
	{
		// -i is a flag in GNU and names the input in BSD: either way the file is read.
		Names: "base64 base32 basenc", Prints: effects.Relayed, Operands: "read...", Preset: effects.ReadOnly,
		Options: `-d,-D,--decode -i=?:read --ignore-garbage -w,--wrap= -b,--break= --input=:read -o,--output=:out
			--base64 --base64url --base32 --base32hex --base16 --z85`,
	},
	{
		Names: "md5sum sha1sum sha224sum sha256sum sha384sum sha512sum b2sum cksum shasum", Operands: "read...",
		Options: "-a,--algorithm= -l,--length=", Preset: effects.ReadOnly, Traits: trait.AnyOption,
		Facts: effects.Measures,
	},
	{
		Names: "md5 sha1 sha224 sha256 sha384 sha512", Options: "-s=", Operands: "read...", Preset: effects.ReadOnly,
		Traits: trait.AnyOption,
		Facts:  effects.Measures,
	},
	{
		Names: "shuf", Prints: effects.Relayed, Operands: "read...", Preset: effects.ReadOnly,
		Options: `-e,--echo -i,--input-range= -n,--head-count= -o,--output=:edit --random-source=:read -r,--repeat
			-z,--zero-terminated`,
	},
	{
		Names: "iconv", Prints: effects.Relayed, Operands: "read...", Preset: effects.ReadOnly,
		Options: "-f,--from-code= -t,--to-code= -l,--list -c -s,--silent --verbose -o,--output=:out",
	},
	{
		Names: "cmp", Options: "-i,--ignore-initial= -n,--bytes=", Operands: "read read text...", Preset: effects.ReadOnly,
		Traits: trait.AnyOption,
	},
	{
		Names: "diff", Prints: effects.Relayed, Operands: "read...", Preset: effects.ReadOnly,
		Options: `-NUM --normal -q,--brief -s,--report-identical-files -c -C= --context=? -u -U= --unified=? -e,--ed
			-n,--rcs -y,--side-by-side -W,--width= --left-column --suppress-common-lines -p,--show-c-function
			-F,--show-function-line= -L,--label= -t,--expand-tabs -T,--initial-tab --tabsize= --suppress-blank-empty
			-l,--paginate:no-preset -r,--recursive:recursive:follow --no-dereference -N,--new-file --unidirectional-new-file
			--ignore-file-name-case --no-ignore-file-name-case -x,--exclude=:exclude:prune -X,--exclude-from=:read
			-S,--starting-file= --from-file=:read:tree --to-file=:read:tree -i,--ignore-case -E,--ignore-tab-expansion
			-Z,--ignore-trailing-space -b,--ignore-space-change -w,--ignore-all-space -B,--ignore-blank-lines
			-I,--ignore-matching-lines= -a,--text --strip-trailing-cr -D,--ifdef= --line-format= --old-line-format=
			--new-line-format= --unchanged-line-format= --old-group-format= --new-group-format= --changed-group-format=
			--unchanged-group-format= -d,--minimal --horizon-lines= --speed-large-files --color=? --palette= --help
			-A,--algorithm= -P -v,--version`,
		Hook: diff,
	},
	{
		Names: "diff3", Options: "--diff-program=:program -L,--label= -m,--merge -A -e -E -3 -x -X -a -T",
		Operands: "read...", Preset: effects.ReadOnly,
	},
	{Names: "sdiff", Options: "--diff-program=:program -o,--output=:edit -w,--width= -I=", Operands: "read..."},
	{
		// The pagers and bat have no preset: they run what their environment and their own settings name.
		Names: "less more most", Prints: effects.Relayed, Options: "-o,-O,--log-file,--LOG-FILE=:edit -p,--pattern= -P= -x=",
		Operands: "read...",
	},
	{
		Names: "bat batcat", Prints: effects.Relayed, Operands: "read...", Traits: trait.WholeNames,
		Options: `-l,--language= -r,--line-range= -H,--highlight-line= --style= --theme= --paging= --color=
			--pager=:shell`,
	},
	{
		Names: "file", Operands: "list:may...", Preset: effects.ReadOnly,
		Options: `-b,--brief -i,--mime -I --mime-type --mime-encoding --extension -L,--dereference -h,--no-dereference
			-k,--keep-going -N,--no-pad -0,--print0 -s,--special-files -F,--separator= -e,--exclude= -E -r,--raw
			-f,--files-from=:names -m,--magic-file=:read -C,--compile:no-preset -v,--version`,
		Facts: effects.Measures,
	},
	{
		Names: "stat", Options: "-c,--format= --printf=", Operands: "list...", Preset: effects.ReadOnly,
		Traits: trait.AnyOption,
	},
	{
		Names: "du", Operands: "list...", Preset: effects.ReadOnly, Traits: trait.AnyOption | trait.HereIfBare,
		Options: `-d,--max-depth= -B,--block-size= -t,--threshold= --exclude= -X,--exclude-from=:read
			--files0-from=:names -I=`,
	},
	{
		Names: "df", Options: "-B,--block-size= -x,--exclude-type= --type=", Operands: "text...", Preset: effects.ReadOnly,
		Traits: trait.AnyOption,
	},
	{
		Names: "readlink realpath", Options: "--relative-to= --relative-base=", Operands: "list...", Preset: effects.ReadOnly,
		Traits: trait.AnyOption,
	},
	{
		Names: "tree", Operands: "list...", Preset: effects.ReadOnly, Traits: trait.HereIfBare | trait.WholeNames,
		Options: `-a -d -l -f -x -i -q -N -Q -p -u -g -s -h -D -F -v -t -c -U -r -n -C -A -S -J -X -L= -P= -I= -o=:edit
			--gitignore --ignore-case --matchdirs --prune --noreport --charset= --filelimit= --si --du --timefmt=
			--inodes --device --dirsfirst --filesfirst --sort= --version -R -H=:no-preset`,
		Hook: tree,
	},
}

// diff compares the files in two directories even without -r.
func diff(c *command) {
	if c.Has("--brief") {
		c.Facts |= effects.Measures
	}
	for i := range c.Files {
		c.Files[i].Tree = true
	}
}

func tree(c *command) {
	for _, g := range c.Given {
		attached := g.Valued && g.To == g.From+1 && !strings.HasPrefix(g.Names, "--")
		if attached && !ascii.IsNumber(g.Value.Text) {
			c.WithdrawPresets() // it takes a value from the next word even within a cluster, so -Lo 1 FILE writes
		}
	}
	if c.Has("-R") { // it leaves 00Tree.html in each directory at the last level
		c.WithdrawPresets()
		for _, f := range c.Files {
			if f.Access == effects.List {
				c.Apply(f.Path, tag.Edit|tag.Below)
			}
		}
	}
}

// readAtFiles records the files of further arguments that GNU binutils read for @FILE.
func readAtFiles(c *command) {
	for _, word := range c.Positional {
		c.Apply(word, tag.Data)
	}
}
