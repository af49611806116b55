package catalog

import (
	"permhook/internal/effects"
	"permhook/internal/programs/trait"
)

const (
	pdfOptions = "-f= -l= -opw= -upw= -q -v:alone "
	csvOptions = `-d,--delimiter= -t,--tabs -q,--quotechar= -u,--quoting= -b,--no-doublequote -p,--escapechar=
		-z,--maxfieldsize= -e,--encoding= -S,--skipinitialspace -H,--no-header-row -K,--skip-lines= -l,--linenumbers
		--zero -y,--snifflimit= -I,--no-inference -n,--names -c,--columns= -V,--version:alone `
)

// documentPrograms read and convert documents, media and certificates.
var documentPrograms = []program{
	{
		Names: "pdfinfo pdffonts", Operands: "read", Preset: effects.ReadOnly, Traits: trait.OneDash, Hook: localOperands,
		Options: pdfOptions + "-box -meta -custom -js -struct -struct-text -url -isodates -rawdates -dests -enc= -subst",
	},
	{
		Names: "pdftotext", Operands: "read out", Preset: effects.ReadOnly, Traits: trait.OneDash, Hook: pdfToText,
		Options: pdfOptions + `-r= -x= -y= -W= -H= -layout -fixed= -raw -nodiag -htmlmeta -bbox -bbox-layout -tsv -cropbox
			-colspacing= -enc= -eol= -nopgbrk`,
	},
	{
		Names: "pdfimages", Operands: "read text", Traits: trait.OneDash, Hook: pdfToImages,
		Options: pdfOptions + "-list:read-only -png -tiff -j -jp2 -jbig2 -ccitt -all -p",
	},
	{
		Names: "pdftoppm", Operands: "read text", Traits: trait.OneDash, Hook: pdfToImages,
		Options: pdfOptions + `-o -e -singlefile -r= -rx= -ry= -scale-to= -scale-to-x= -scale-to-y= -x= -y= -W= -H= -sz=
			-cropbox -mono -gray -png -jpeg -jpegopt= -tiff`,
	},
	{
		Names: "qpdf",
		Options: `-check:read-only -check-linearization:read-only -is-encrypted:read-only -requires-password:read-only
			-show-npages:read-only -show-pages:read-only -show-encryption:read-only -show-xref:read-only
			-show-object=?:read-only -list-attachments:read-only -json=?:read-only -json-key=? -with-images -no-warn
			-password=? -password-file=?:read:load -replace-input:no-preset -version:alone`,
		Operands: "may...", Traits: trait.OneDash, Hook: qpdf,
	},
	{Names: "exiftool", Preset: effects.ReadOnly, Traits: trait.OwnGrammar, Hook: exiftool},
	{
		// ImageMagick picks a helper program by a file's content, and some builds take the list of helpers from the
		// current directory.
		Names: "identify", Options: "-format= -verbose -ping -quiet -regard-warnings -units= -precision= -version:alone",
		Operands: "read...", Preset: effects.Dev, Traits: trait.OneDash, Hook: plainFileNames,
	},
	{
		Names: "ffprobe", Operands: "read", Preset: effects.ReadOnly, Traits: trait.OneDash, Hook: plainFileNames,
		Options: `-i=:read -o=:out -f=:no-preset -v,-loglevel= -hide_banner -of,-print_format,-output_format= -pretty -unit
			-sexagesimal -select_streams= -show_entries= -show_format -show_streams -show_packets -show_frames
			-show_chapters -show_programs -show_error -count_frames -count_packets -read_intervals= -version:alone`,
	},
	{
		Names: "ffmpeg", Options: "-i=:may -f= -y -n -v,-loglevel= -hide_banner -version:alone", Operands: "text...",
		Traits: trait.OneDash, Hook: ffmpeg,
	},
	{
		Names: "mediainfo", Operands: "read...", Preset: effects.ReadOnly, Traits: trait.WholeNames, Hook: localOperands,
		Options: "-f,--Full --Output=? --Inform=? --LogFile=?:edit --Version:alone",
	},
	{
		// A document may include any file, and a format may be a script of the project's.
		Names: "pandoc", Operands: "read...", Preset: effects.Dev, Hook: localOperands,
		Options: `-f,-r,--from,--read= -t,-w,--to,--write= -o,--output=:out -s,--standalone --toc,--table-of-contents
			--toc-depth= -N,--number-sections --wrap= --columns= --sandbox --quiet --template=:may
			--reference-doc=:read --metadata-file=:read --bibliography=:read -H,--include-in-header=:read
			-B,--include-before-body=:read -A,--include-after-body=:read --extract-media=:edit:below --log=:edit
			-d,--defaults=:may:no-preset -F,--filter=:program -L,--lua-filter=:may:no-preset --pdf-engine=:no-preset
			-M,--metadata=:no-preset -V,--variable=:no-preset -v,--version:alone`,
	},
	{
		// The options that load entities, DTDs or schemas open whatever the document names.
		Names: "xmllint", Operands: "read...", Preset: effects.ReadOnly, Traits: trait.OneDash, Hook: localOperands,
		Options: `-noout -format -xpath= -html -nonet -recover -noblanks -nowarning -encode= -o,-output=:out
			-schema=:may:no-preset -relaxng=:may:no-preset -dtdvalid=:may:no-preset -version:alone`,
	},

	// The readers of csvkit.
	{
		Names: "csvcut", Options: csvOptions + "-C,--not-columns= -x,--delete-empty-rows", Operands: "read",
		Preset: effects.ReadOnly,
	},
	{
		Names: "csvgrep", Operands: "read", Preset: effects.ReadOnly,
		Options: csvOptions + "-m,--match= -r,--regex= -f,--file=:read -i,--invert-match -a,--any-match",
	},
	{
		Names: "csvlook", Options: csvOptions + "--max-rows= --max-columns= --max-column-width=", Operands: "read",
		Preset: effects.ReadOnly,
	},
	{
		Names: "csvstat", Operands: "read", Preset: effects.ReadOnly,
		Options: csvOptions + `--csv --type --nulls --unique --min --max --sum --mean --median --stdev --len --freq
			--freq-count= --count`,
	},
	{Names: "csvsort", Options: csvOptions + "-r,--reverse", Operands: "read", Preset: effects.ReadOnly},
	{
		Names: "csvjson", Options: csvOptions + "-i,--indent= -k,--key= --stream", Operands: "read",
		Preset: effects.ReadOnly,
	},
	{
		Names: "in2csv", Operands: "read", Preset: effects.ReadOnly,
		Options: csvOptions + "-f,--format= -s,--schema=:read -k,--key= --sheet=",
	},

	{
		Names: "man whatis apropos", Options: "-k,--apropos -f,--whatis -w,--where -a,--all", Operands: "text...",
		Preset: effects.ReadOnly, Traits: trait.WholeNames, Hook: namesPackages,
	},
	{Names: "openssl", Options: "-in=:read -out=:out", Traits: trait.OneDash | trait.SharesOptions, Subs: opensslCommands},
}

const digestOptions = "-md5 -sha1 -sha256 -sha384 -sha512 "

var opensslCommands = []program{
	{Names: "version", Options: "-a -b -d -v", Preset: effects.ReadOnly},
	{
		Names: "x509", Preset: effects.ReadOnly,
		Options: digestOptions + `-inform= -noout -text -subject -issuer -serial -dates -startdate -enddate -fingerprint
			-modulus -purpose -pubkey -hash -ext= -nameopt= -checkend= -checkhost=`,
	},
	{Names: "dgst", Options: digestOptions + "-hex -binary -c -r", Operands: "read...", Preset: effects.ReadOnly},
	{Names: "rand", Options: "-hex -base64", Operands: "text", Preset: effects.ReadOnly},
}
