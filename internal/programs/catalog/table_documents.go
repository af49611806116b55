package catalog

import "permhook/internal/effects"

const (
	pdfOptions = "-f= -l= -opw= -upw= -q -v:alone "
	csvOptions = `-d,--delimiter= -t,--tabs -q,--quotechar= -u,--quoting= -b,--no-doublequote -p,--escapechar=
		-z,--maxfieldsize= -e,--encoding= -S,--skipinitialspace -H,--no-header-row -K,--skip-lines= -l,--linenumbers
		--zero -y,--snifflimit= -I,--no-inference -n,--names -c,--columns= -V,--version:alone `
)

// documentPrograms read and convert documents, media and certificates.
var documentPrograms = []program{
	{
		names: "pdfinfo pdffonts", operands: "read", preset: effects.ReadOnly, traits: oneDash, hook: localOperands,
		options: pdfOptions + "-box -meta -custom -js -struct -struct-text -url -isodates -rawdates -dests -enc= -subst",
	},
	{
		names: "pdftotext", operands: "read out", preset: effects.ReadOnly, traits: oneDash, hook: pdfToText,
		options: pdfOptions + `-r= -x= -y= -W= -H= -layout -fixed= -raw -nodiag -htmlmeta -bbox -bbox-layout -tsv -cropbox
			-colspacing= -enc= -eol= -nopgbrk`,
	},
	{
		names: "pdfimages", operands: "read text", traits: oneDash, hook: pdfToImages,
		options: pdfOptions + "-list:looks -png -tiff -j -jp2 -jbig2 -ccitt -all -p",
	},
	{
		names: "pdftoppm", operands: "read text", traits: oneDash, hook: pdfToImages,
		options: pdfOptions + `-o -e -singlefile -r= -rx= -ry= -scale-to= -scale-to-x= -scale-to-y= -x= -y= -W= -H= -sz=
			-cropbox -mono -gray -png -jpeg -jpegopt= -tiff`,
	},
	{
		names: "qpdf", operands: "may...", traits: oneDash, hook: qpdf,
		options: `-check:looks -check-linearization:looks -is-encrypted:looks -requires-password:looks -show-npages:looks
			-show-pages:looks -show-encryption:looks -show-xref:looks -show-object=?:looks -list-attachments:looks
			-json=?:looks -json-key=? -with-images -no-warn -password=? -password-file=?:read:load -replace-input:no
			-version:alone`,
	},
	{names: "exiftool", preset: effects.ReadOnly, traits: ownGrammar, hook: exiftool},
	{
		// ImageMagick picks a helper program by a file's content, and some builds take the list of helpers from the
		// current directory.
		names: "identify", options: "-format= -verbose -ping -quiet -regard-warnings -units= -precision= -version:alone",
		operands: "read...", preset: effects.Dev, traits: oneDash, hook: plainFileNames,
	},
	{
		names: "ffprobe", operands: "read", preset: effects.ReadOnly, traits: oneDash, hook: plainFileNames,
		options: `-i=:read -o=:out -f=:no -v,-loglevel= -hide_banner -of,-print_format,-output_format= -pretty -unit
			-sexagesimal -select_streams= -show_entries= -show_format -show_streams -show_packets -show_frames
			-show_chapters -show_programs -show_error -count_frames -count_packets -read_intervals= -version:alone`,
	},
	{
		names: "ffmpeg", options: "-i=:may -f= -y -n -v,-loglevel= -hide_banner -version:alone", operands: "text...",
		traits: oneDash, hook: ffmpeg,
	},
	{
		names: "mediainfo", operands: "read...", preset: effects.ReadOnly, traits: wholeNames, hook: localOperands,
		options: "-f,--Full --Output=? --Inform=? --LogFile=?:edit --Version:alone",
	},
	{
		// A document may include any file, and a format may be a script of the project's.
		names: "pandoc", operands: "read...", preset: effects.Dev, hook: localOperands,
		options: `-f,-r,--from,--read= -t,-w,--to,--write= -o,--output=:out -s,--standalone --toc,--table-of-contents
			--toc-depth= -N,--number-sections --wrap= --columns= --sandbox --quiet --template=:may --reference-doc=:read
			--metadata-file=:read --bibliography=:read -H,--include-in-header=:read -B,--include-before-body=:read
			-A,--include-after-body=:read --extract-media=:edit:below --log=:edit -d,--defaults=:may:no
			-F,--filter=:program -L,--lua-filter=:may:no --pdf-engine=:no -M,--metadata=:no -V,--variable=:no
			-v,--version:alone`,
	},
	{
		// The options that load entities, DTDs or schemas open whatever the document names.
		names: "xmllint", operands: "read...", preset: effects.ReadOnly, traits: oneDash, hook: localOperands,
		options: `-noout -format -xpath= -html -nonet -recover -noblanks -nowarning -encode= -o,-output=:out
			-schema=:may:no -relaxng=:may:no -dtdvalid=:may:no -version:alone`,
	},

	// The readers of csvkit.
	{
		names: "csvcut", options: csvOptions + "-C,--not-columns= -x,--delete-empty-rows", operands: "read",
		preset: effects.ReadOnly,
	},
	{
		names: "csvgrep", operands: "read", preset: effects.ReadOnly,
		options: csvOptions + "-m,--match= -r,--regex= -f,--file=:read -i,--invert-match -a,--any-match",
	},
	{
		names: "csvlook", options: csvOptions + "--max-rows= --max-columns= --max-column-width=", operands: "read",
		preset: effects.ReadOnly,
	},
	{
		names: "csvstat", operands: "read", preset: effects.ReadOnly,
		options: csvOptions + `--csv --type --nulls --unique --min --max --sum --mean --median --stdev --len --freq
			--freq-count= --count`,
	},
	{names: "csvsort", options: csvOptions + "-r,--reverse", operands: "read", preset: effects.ReadOnly},
	{names: "csvjson", options: csvOptions + "-i,--indent= -k,--key= --stream", operands: "read", preset: effects.ReadOnly},
	{
		names: "in2csv", operands: "read", preset: effects.ReadOnly,
		options: csvOptions + "-f,--format= -s,--schema=:read -k,--key= --sheet=",
	},

	{
		names: "man whatis apropos", options: "-k,--apropos -f,--whatis -w,--where -a,--all", operands: "text...",
		preset: effects.ReadOnly, traits: wholeNames, hook: namesPackages,
	},
	{names: "openssl", options: "-in=:read -out=:out", traits: oneDash | sharesOptions, subs: opensslCommands},
}

const digestOptions = "-md5 -sha1 -sha256 -sha384 -sha512 "

var opensslCommands = []program{
	{names: "version", options: "-a -b -d -v", preset: effects.ReadOnly},
	{
		names: "x509", preset: effects.ReadOnly,
		options: digestOptions + `-inform= -noout -text -subject -issuer -serial -dates -startdate -enddate -fingerprint
			-modulus -purpose -pubkey -hash -ext= -nameopt= -checkend= -checkhost=`,
	},
	{names: "dgst", options: digestOptions + "-hex -binary -c -r", operands: "read...", preset: effects.ReadOnly},
	{names: "rand", options: "-hex -base64", operands: "text", preset: effects.ReadOnly},
}
