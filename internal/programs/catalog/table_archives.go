package catalog

import "permhook/internal/effects"

// archivePrograms pack, unpack and compress files.
var archivePrograms = []program{
	{
		names: "tar gtar bsdtar", traits: ownGrammar, hook: tar,
		options: `-c,--create -x,--extract,--get -t,--list:looks -r,--append -u,--update -A,--catenate,--concatenate
			-d,--diff,--compare --delete -f,--file= -C,--directory= -v,--verbose -z,--gzip,--gunzip -j,--bzip2 -J,--xz
			-Z --zstd --lzma --lzip -a,--auto-compress -I,--use-compress-program=:shell --to-command=:shell
			-F,--info-script,--new-volume-script=:shell --rsh-command=:program --rmt-command=:program --checkpoint=?
			--checkpoint-action=:no --index-file=:edit --volno-file=:edit -g,--listed-incremental=:edit
			-T,--files-from=:names -X,--exclude-from=:read --exclude=:exclude:prune --exclude-vcs --exclude-vcs-ignores
			--add-file=:read:tree:no -h,--dereference:follow -O,--to-stdout -P,--absolute-names
			-p,--preserve-permissions -k,--keep-old-files -m,--touch -o,--no-same-owner --same-owner
			--no-same-permissions --numeric-owner --owner= --group= --mode= --mtime= --sort= -H,--format=
			-b,--blocking-factor= -N,--newer= -K,--starting-file= -V,--label= --strip-components= --transform,--xform=
			--wildcards --no-wildcards --suffix= --newer-mtime= --anchored --no-anchored --null --no-recursion
			--overwrite --skip-old-files --one-top-level=? --remove-files --warning= --totals=? --no-xattrs
			--force-local -y -q --include=`,
	},
	{
		names: "zip", operands: "edit read...", hook: zip,
		options: `-NUM -r,--recurse-paths:recursive:follow -R,--recurse-patterns -m,--move -d,--delete -u,--update
			-f,--freshen -j,--junk-paths -q,--quiet -v,--verbose -y,--symlinks -e,--encrypt -P,--password= -x,--exclude
			-i,--include -X -D -@ -b,--temp-path= -n,--suffixes= -t= -Z= -s= -O,--out,--output-file= -T,--test
			-TT,--unzip-command=:shell -lf,--logfile-path= -FS,--filesync`,
	},
	{
		names: "unzip", operands: "read text...", hook: unzip,
		options: "-l:looks -t:looks -p:looks -c:looks -v -z -Z -d= -o -n -q -j -a -C -u -f -x -P= -T:no",
	},
	{names: "zipinfo", operands: "read text...", preset: effects.ReadOnly, traits: anyOption},
	{names: "gzip pigz bzip2 xz lzma", options: compressOptions, operands: "read...", hook: compress},
	{names: "gunzip unpigz bunzip2 unxz", options: compressOptions, operands: "read...", hook: compress},
	{
		names: "zstd unzstd", options: "-o=:edit --rm:no -D=:read " + compressOptions, operands: "read...",
		hook: compress,
	},
}

const compressOptions = `-NUM -c,--stdout,--to-stdout:looks -l,--list:looks -t,--test:looks -d,--decompress,--uncompress
	-z,--compress -k,--keep -f,--force -r,--recursive:recursive:follow -q,--quiet -v,--verbose -n,--no-name -N,--name
	-S,--suffix= -T,--threads= --files=?:names --files0=?:names --fast --best`
