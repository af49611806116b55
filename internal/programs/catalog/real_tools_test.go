package catalog_test

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"permhook/internal/need"
	"permhook/internal/programs/catalog"
)

// A tool is a real program that is run with generated arguments. None of them leaves the scratch directory, or
// reaches any server but the test's own.
type tool struct {
	// command is its first words, and forms are the rest, separated by "|". In a form, F stands for a file, D for a
	// directory, P for any path, N for a new name, C for one of namePatterns, U for the server's URL and O for some
	// options.
	command, forms string
	// only lists the options to draw from, in place of the table's. Those in never are not drawn.
	only, never string
	// values lists what an option may be given, in place of the usual few.
	values string
	// really is the program, with options, that runs under the command's name, as ugrep does for grep in Claude Code.
	really string
}

func (t tool) name() string { return strings.TrimSpace(t.command + " " + t.really) }

func (t tool) need(test *testing.T) { need.Program(test, t.realWords(strings.Fields(t.command))[0]) }

func (t tool) realWords(words []string) []string {
	if t.really == "" {
		return words
	}
	return append(strings.Fields(t.really), words[1:]...)
}

const (
	findForms = `D O|. O -delete|. -name a O -delete|. ! -name a -type f -delete|. O -exec touch {} +
		|D -name *.go -o -exec rm {} ;|. -name C -delete|. -type f O -name C O -delete|. -iname C -exec rm {} +
		|. ( -name C -o -name C O ) -delete|. -not ( -name C O ) -type f -delete|. -name C , -name C -delete`
	findOptions = "-name_ -print -o -not -prune -depth -empty -fprint_ -fls_ -newer_ -maxdepth_ -follow"
	// namePatterns are patterns for a file's name that are easy to misread.
	namePatterns = `[a-c] [!a] [^a] []a] [a-] [a-z_-]* [[:alpha:]] [[:lower:]]* [![:digit:]]* *.[a-z]* \a ? * *.go A
		[.]env .e* *nv .[[:alpha:]]nv .[a-z_-]nv *.{go,env} !a !.env **/.env d/*`
)

var tools = []tool{
	{command: "cp", forms: "O P P|O P P D|O F N|-r O D P|P P O"},
	{command: "mv", forms: "O P P|O P P D|P N O"},
	{command: "ln", forms: "O P P|O F N|-s O P P|O P"},
	{command: "install", forms: "O F P|O P N", never: "-s --strip"},
	{command: "rm", forms: "O P|-r O P P|P O"},
	{command: "rmdir", forms: "O D|O e/f"},
	{command: "unlink", forms: "P"},
	{command: "shred", forms: "O F", never: "--random-source"},
	{command: "mkdir", forms: "O N|O N/N P"},
	{command: "mktemp", forms: "O N.XXX|O d/N.XXX"},
	{command: "touch", forms: "O P|O P P"},
	{command: "truncate", forms: "-s 1 O P|O P"},
	{command: "tee", forms: "O P P|O"},
	{command: "chmod", forms: "O g+w P|-R O o-r P|-w F|O P"},
	{command: "dd", forms: "if=F of=P|of=P if=F conv=notrunc"},
	{command: "split", forms: "O F|O F N|-l 1 O F d/N"},
	{command: "csplit", forms: "O F 1"},
	{command: "sort", forms: "O F|O F F|F O"},
	{command: "uniq", forms: "O F|O F P|F O"},
	{command: "shuf", forms: "O F", never: "-r --repeat"},
	{command: "iconv", forms: "O F"},
	{command: "base64", forms: "O F|O F P"},
	{command: "xxd", forms: "O F|O F P"},
	{command: "diff", forms: "O P P", never: "-l --paginate"},
	{command: "patch", forms: "O a fix.patch|O -p1 -i fix.patch|O -p1|O F fix.patch", never: "-g --get -e --ed"},
	{
		command: "sed", forms: "O s/1/x/ F|O -e p F F|-i O 1d F|s/1/x/ F O|O 1wN F|O s/[/]/x/;s/1/x/wN F",
		never: "-f --file -e --expression",
	},
	{
		command: "awk",
		forms:   `{print} F|{print>"N"} F|{printf("%s",$1)>>"N"} F|$1>1{print($1>2)} F|{x=$1/2;print>"N";x/=2} F`,
	},
	{
		command: "perl", forms: "O -e s/1/x/ F|-pi O -e s/1/x/ F F|-i.bak -ne print F|-0777 -pie s/1/x/ F",
		only: "-p -n -i -l -a -w",
	},
	{command: "find", forms: findForms, only: findOptions},
	{command: "find", really: "bfs", forms: findForms + "|-name C -rm D|e -rm O D", only: findOptions + " -exclude -L"},
	{command: "grep", really: "ugrep -G", forms: "O 1 P|--save-config=N O|--save-config", never: "--pager --view"},
	{
		command: "tar",
		forms:   "-cf N O P|cf N P O|-xf all.tar O|xf all.tar --directory D O|-tf all.tar O|-rf all.tar O F|O -f all.tar",
		never:   "--checkpoint-action",
	},
	{command: "zip", forms: "O N P|-r O all.zip P|N P O", never: "-e --encrypt -T --test"},
	{command: "unzip", forms: "O all.zip|-o all.zip O|-l O all.zip"},
	{command: "gzip", forms: "O P|O z.gz|-c O F"},
	{command: "gunzip", forms: "O z.gz|O P"},
	{command: "xz", forms: "O F|-t O F"},
	{
		command: "rsync", forms: "O F P|O d e|-a O d n|-a O d/ e/f|-a --delete O e/ d|-a --delete O d e",
		never: "-M --port --rsync-path --read-batch",
	},
	{
		command: "curl", forms: "O U/a|-O O U/d/b|-o P O U/a|O U/a --next O U/b|-O U/{a,n} O|-o N#1 U/{a,b} O",
		only: `-o_ --output_ -O --remote-name-all -J --output-dir_ --create-dirs --no-clobber -D_ -c_ --trace_ --trace-ascii_
			--stderr_ --libcurl_ --etag-save_ --hsts_ --alt-svc_ -T_ -d_ -s -f -i -I`,
	},
	{
		command: "wget", forms: "--no-hsts O U/n|--no-hsts O U/d/a|--no-hsts U/ O",
		only: `-O_ --output-document_ -o_ -a_ -P_ --save-cookies_ --rejected-log_ --warc-file_ --post-file_ -q -nc -nd -c -N
			-r -x -E --spider --content-disposition`,
	},
	{command: "gofmt", forms: "O P|-w O P"},
	{command: "git rm", forms: "O P|-rf O P|-f O *.go"},
	{command: "git mv", forms: "O P P|O P N"},
	{command: "git restore", forms: "O P|O -- *.go|O :/", never: "-p --patch"},
	{command: "git checkout", forms: "P|-- P|HEAD P|HEAD -- P P"},
	{command: "git clean", forms: "O|-fd O|-f O P|-n O", never: "-i --interactive"},
	{command: "git apply", forms: "O fix.patch|--check O fix.patch|--stat O fix.patch"},
	{command: "git stash push", forms: "P|-u P|-m N -- P"},
	{command: "git archive", forms: "O HEAD", never: "--remote"},
	{command: "git format-patch", forms: "O -1"},
	{command: "git diff", forms: "O|O HEAD|O -- P|O --output=N"},
	{command: "git log", forms: "O|O --output N|O -- P", never: "--show-signature"},
	{command: "git show", forms: "O|O HEAD:a|O --output=N", never: "--show-signature"},
	{command: "git blame", forms: "O F"},
	{command: "git shortlog", forms: "O HEAD", never: "--show-signature"},
	{command: "git branch", forms: "O|O N|O other", never: "--edit-description"},
	{command: "git tag", forms: "O|O N", never: "-s --sign -u --local-user -v --verify"},
	{command: "git config", forms: "O|O a.b|O a.b N|a.b O", never: "--system --global -e --edit"},
	{command: "git symbolic-ref", forms: "O HEAD|O HEAD refs/heads/other"},
	{command: "git hash-object", forms: "O F"},
}

// generate returns the words of one command.
func (t tool) generate(random *rand.Rand, url string) []string {
	pick := func(list string) string {
		items := strings.Fields(list)
		return items[random.IntN(len(items))]
	}
	const files, dirs, fresh = "a b m.go d/a d/m.go d/s/c untracked link", "d d/s e e/f dirlink", "n d/n e/n"
	values := cmp.Or(t.values, "1 1 2 a b d e n n")
	words := strings.Fields(t.command)
	options := catalog.SafeOptions(words)
	if t.only != "" {
		options = nil
		for option := range strings.FieldsSeq(t.only) {
			options = append(options, strings.ReplaceAll(option, "_", " "))
		}
	}
	options = slices.DeleteFunc(options, func(option string) bool {
		return slices.Contains(strings.Fields(t.never), strings.TrimRight(option, " ="))
	})
	forms := strings.Split(t.forms, "|")
	for word := range strings.FieldsSeq(forms[random.IntN(len(forms))]) {
		switch {
		case word == "O":
			for range random.IntN(4) {
				words = appendOption(words, options[random.IntN(len(options))], pick(values), random)
			}
		case strings.HasPrefix(word, "HEAD"):
			words = append(words, word)
		default:
			fill := strings.NewReplacer("F", pick(files), "D", pick(dirs), "P", pick(files+" "+dirs+" "+fresh),
				"N", pick(fresh), "C", pick(namePatterns), "U", url)
			words = append(words, fill.Replace(word))
		}
	}
	return words
}

// appendOption spells an option in one of the ways that people do: apart, attached, in a cluster or cut short.
func appendOption(words []string, option, value string, random *rand.Rand) []string {
	name, long := strings.TrimRight(option, " ="), strings.HasPrefix(option, "--")
	toss := func(n int) bool { return random.IntN(n) == 0 }
	if long && len(name) > 8 && toss(5) {
		name = name[:len(name)-2]
	}
	switch last := words[len(words)-1]; {
	case strings.HasSuffix(option, " ") && toss(2):
		return append(words, name, value)
	case option == name || strings.HasSuffix(option, "=") && toss(2) || !strings.ContainsAny(option, " ="):
		if len(name) == 2 && len(last) == 2 && last[0] == '-' && last != "--" && last != "-e" && toss(2) {
			return append(words[:len(words)-1], last+name[1:])
		}
		return append(words, name)
	case long:
		return append(words, name+"="+value)
	case len(name) > 2:
		return append(words, name, value)
	}
	return append(words, name+value)
}
