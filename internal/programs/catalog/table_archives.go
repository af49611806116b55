package catalog

import (
	"permhook/internal/effects"
	"permhook/internal/programs/trait"
)

// archivePrograms pack, unpack and compress files.
var archivePrograms = []program{
	{
		Names: "tar gtar bsdtar", Traits: trait.OwnGrammar, Hook: tar,
		Options: `-c,--create -x,--extract,--get -t,--list:read-only -r,--append -u,--update -A,--catenate,--concatenate
			-d,--diff,--compare --delete -f,--file= -C,--directory= -v,--verbose -z,--gzip,--gunzip -j,--bzip2 -J,--xz
			-Z --zstd --lzma --lzip -a,--auto-compress -I,--use-compress-program=:shell --to-command=:shell
			-F,--info-script,--new-volume-script=:shell --rsh-command=:program --rmt-command=:program --checkpoint=?
			--checkpoint-action=:no-preset --index-file=:edit --volno-file=:edit -g,--listed-incremental=:edit
			-T,--files-from=:names -X,--exclude-from=:read --exclude=:exclude:prune --exclude-vcs --exclude-vcs-ignores
			--add-file=:read:tree:no-preset -h,--dereference:follow -O,--to-stdout -P,--absolute-names
			-p,--preserve-permissions -k,--keep-old-files -m,--touch -o,--no-same-owner --same-owner
			--no-same-permissions --numeric-owner --owner= --group= --mode= --mtime= --sort= -H,--format=
			-b,--blocking-factor= -N,--newer= -K,--starting-file= -V,--label= --strip-components= --transform,--xform=
			--wildcards --no-wildcards --suffix= --newer-mtime= --anchored --no-anchored --null --no-recursion
			--overwrite --skip-old-files --one-top-level=? --remove-files:destroys --warning= --totals=? --no-xattrs
			--force-local -y -q --include=`,
	},
	{
		Names: "zip", Operands: "edit read...", Hook: zip,
		Options: `-NUM -r,--recurse-paths:recursive:follow -R,--recurse-patterns -m,--move -d,--delete -u,--update
			-f,--freshen -j,--junk-paths -q,--quiet -v,--verbose -y,--symlinks -e,--encrypt
			-P,--password=:credential -x,--exclude
			-i,--include -X -D -@ -b,--temp-path= -n,--suffixes= -t= -Z= -s= -O,--out,--output-file= -T,--test
			-TT,--unzip-command=:shell -lf,--logfile-path= -FS,--filesync`,
	},
	{
		Names: "unzip",
		Options: `-l:read-only -t:read-only -p:read-only -c:read-only -v -z -Z -d= -o -n -q -j -a -C -u
			-f -x -P=:credential
			-T:no-preset`,
		Operands: "read text...", Hook: unzip,
	},
	{Names: "zipinfo", Operands: "read text...", Preset: effects.ReadOnly, Traits: trait.AnyOption},
	{Names: "gzip pigz bzip2 xz lzma", Options: compressOptions, Operands: "read...", Hook: compress},
	{Names: "gunzip unpigz bunzip2 unxz", Options: compressOptions, Operands: "read...", Hook: compress},
	{
		Names: "zstd unzstd", Options: "-o=:edit --rm:no-preset -D=:read " + compressOptions, Operands: "read...",
		Hook: compress,
	},
}

const compressOptions = `-NUM -c,--stdout,--to-stdout:read-only -l,--list:read-only -t,--test:read-only
	-d,--decompress,--uncompress -z,--compress -k,--keep -f,--force -r,--recursive:recursive:follow -q,--quiet
	-v,--verbose -n,--no-name -N,--name -S,--suffix= -T,--threads= --files=?:names --files0=?:names --fast --best`
