package catalog

import (
	"fmt"
	"strings"
	"testing"

	"permhook/internal/wordlist"
)

var effectCases = []struct{ line, want string }{
	{"head -n 3 a - b", "read a; read b"},
	{"head -n …… a", "read a; read ……"},
	{"column --table a", "read a"},
	{"ls", "list ."},
	{"sort --out=o a", "edit o; read a"},
	{"sort --files0-from l", "read l; read ……"},
	{"uniq -f 1 a b", "read a; edit b"},
	{"grep -e x a", "read a/**"},
	{"grep …… a", "read a/**; read ……/**"},
	{"grep -rn x --include=*.go", "read ./** only [*.go]"},
	{"grep -r x --exclude=*.md --include=*.go d", "read d/**"},
	{"grep -d recurse x d", "read d/**"},
	{"grep -3 x", "read ./**"},
	{"grep -r --include=[[:alpha:]]* --include=*.go x d", "read d/**"},
	{"grep -r --include=*.go -g .env x d", "read d/**"},
	{"grep -r --exclude=*.env --exclude=!a.env x d", "read d/**"},
	{"grep -r --include=*.go --all x d", "read d/**"},
	{"grep --filter=pdf:x a", "script x"},
	{"grep --save-config", "edit .ugrep"},
	{"zcat -rf d", "read d/**"},
	{"rg x", "list ."},
	{"rg x -g !*.md -t go d", "read d"},
	{"rg -uu x", "read ./**"},
	{"rg --no-ignore-vcs -g !*.md x d", "read d/** not [*.md]"},
	{"rg -g src/**/*.{js,ts} x", "read ./** only [*.js *.ts]"},
	{"rg --iglob *.E x", "read ./** only [*.[eE]]"},
	{"rg -g !.env -g d/** x", "read ./**"},
	{"rg --files --hidden d", "list d"},
	{"jq --run-tests a", "read a"},
	{"jq -n 'import \"a\" as $a; $a'", "read …"},
	{"markdownlint -f a.md", "read a.md; edit a.md/**"},
	{"tree -R -L 1 -H . d", "list d; edit d/?"},
	{"pytest --cov-report=xml:o --cov-report term:skip-covered", "edit o"},
	{"pylint -f json:o,text", "edit o"},
	{
		"ruff check --config fix=true a",
		"may fix=true; read a/** only [*.py *.pyi *.ipynb]; edit a/** only [*.py *.pyi *.ipynb]",
	},
	{"rg --pre p x a", "read a; run p ……"},
	{"jq --rawfile k f --arg a b . in", "read f; read in"},
	{"jq . in --args a b", "read in"},
	{"yq -i .a=1 f", "may .a=1; edit .a=1 if there; read f; edit f"},
	{"rm -r a -- -b", "edit a/**; edit -b/**"},
	{"chmod -x a b", "edit b; edit a"},
	{"chmod -R 755 d", "edit d/**"},
	{"cp -t d a", "read a; edit d gets a"},
	{"cp -aT a b", "read a/**; edit b/** as a"},
	{"mv a b", "edit a/**; may a/**; edit b/** from a"},
	{"ln -s ../a", "edit . as link gets ../a"},
	{"ln -s …… d/n", "edit d/n as link from ……; edit . as link gets d/n"},
	{"dd if=a of=b bs=1", "read a; edit b"},
	{"sed -i.bak s/a/b/ f", "read f; edit f; edit f.bak"},
	{"sed -i '' s/a/b/ f", "read f; edit f"},
	{"sed -i .bak s/a/b/ f", "read f; edit f; edit f.bak"},
	{"sed '1r x' f", "read f; read x"},
	{"sed 's/a/b/w x' f", "read f; edit x; unknown"},
	{"sed 'e make' f", "read f; script make; unknown"},
	{"awk -F: 1 n=2 f", "read f"},
	{"gawk -i inplace 1 f", "read f; edit f"},
	{"perl -0777 -pi.old -e s/a/b/ f", "read f; edit f; edit f.old"},
	{"python3.12 -u s.py f", "may s.py; may f"},
	{"tar czf o.tgz -C d a", "edit o.tgz; list d; read d/a/**"},
	{"tar -xf a.tar -C d", "read a.tar; list d; edit d/?"},
	{"tar cf o . --exclude=.env", "edit o; read ./**"},
	{"zip -r o d -x *.env", "edit o.zip; read d/**"},
	{"unzip a.zip -d d", "read a.zip; edit d/?"},
	{"gunzip a.gz", "read a.gz; edit a.gz; edit a"},
	{"rsync -a --delete a/ b", "read a//**; edit b/** as a/; edit b/**"},
	{"scp a host:b", "read a"},
	{"curl -sSLo o -F k=@f;type=x https://example.com/", "read f; edit o"},
	{"curl -O https://example.com/a/b.txt", "edit ./b.txt"},
	{"curl FILE://localhost/a/b", "read /a/b"},
	{"curl file:///a/%62", "read …"},
	{"curl --proto-default file /a/b", "read /a/b"},
	{"curl --url @l --output-dir d", "read l; edit d/?"},
	{"curl --ssl -o o --ssl-sessions s https://example.com/", "edit s; edit o"},
	{"curl --no-clobber -o d/o https://example.com/", "edit d/o; edit d/?"},
	{
		"curl --output-dir d -o a https://example.com/ --next -o b https://example.com/",
		"edit d/a; edit d/b; edit a; edit b",
	},
	{"curl --variable v=o --expand-output {{v}} https://example.com/", "read …; edit …"},
	{"curl --output-dir d -: -o b https://example.com/", "edit d/b; edit b"},
	{"curl -K c", "read c; read …; edit …"},
	{"wget -O- --hsts-file h --warc-file d/w https://example.com/", "edit h; edit d/?"},
	{"kubectl config view -o go-template-file=t", "read t"},
	{"kubectl events -otemplatefile=t", "read t"},
	{"gh pr checkout 1 --worktree d", "edit d/?"},
	{"yq --split-exp-file s . f", "read s; may .; read f; edit …"},
	{"yq --security-enable-system-operator . f", "may .; read f; unknown"},
	{"wget -qO- https://example.com/", ""},
	{"wget -P d https://example.com/", "edit d/?"},
	{"ssh -o ProxyCommand=x host rm a", "script x; script rm a"},
	{"gofmt -w d", "read d/** only [*.go]; edit d/** only [*.go]"},
	{"black --check a.py", "read a.py/** only [*.py *.pyi *.ipynb]"},
	{"npx prettier -w src/**/*.ts", "run prettier -w src/**/*.ts"},
	{"prettier -w src/**/*.ts", "read src/. only [*.ts]; edit src/./** only [*.ts]"},

	{"git -C a -C b rm c", "list a/b; edit a/b/c/**"},
	{"git rm --cached a", ""},
	{"git rm src/*.go", "edit src/** only [*.go]"},
	{"git restore --staged a", ""},
	{"git restore -SW :/", "edit top:./**"},
	{"git checkout main", "edit main/** if there"},
	{"git checkout main -- a", "edit a/**"},
	{"git clean -fd", "edit ./**"},
	{"git apply p", "read p; edit ./?"},
	{"git show HEAD:.env", "read top:.env"},
	{"git diff main -- a", "read main if there; read a"},
	{"git log -- a", ""},
	{"git clone https://example.com/a/b.git", "edit b/?"},
	{"git -c alias.x=!make x a", `may a; script make "$@"`},
	{"git -c alias.p=push p -f", "run git push -f"},
	{"git -c core.sshCommand=x fetch", "script x"},
	{"git -c core.hooksPath=h commit", "unknown"},
	{"git -c core.hooksPath=/dev/null commit", ""},
	{"git rebase -x make main", "script make"},
	{"git submodule foreach git push", "script git push in …"},

	{"find a b -name *.o -delete", "edit [a b] [*.o]; list a; list b"},
	{"find -name *.o -o -name *.a -delete", "edit [.] [*.a]; list ."},
	{"find . ( -name *.o -o -iname A ) ! -name b -rm", "edit [.] [*.o [aA]]; list ."},
	{"find . ( -name *.o -o -empty ) -delete", "edit [.] []; list ."},
	{"find . -not ( -name a ) -delete", "edit [.] []; list ."},
	{"find a -delete b", "edit [a b] []; list a; list b"},
	{"permhook -c make", "script make"},
	{"permhook run -- make", "run make"},
	{"find . ! -name *.o -exec rm {} ; -fprint l", "edit l; list .; run rm [.] []"},
	{"find . -execdir cp {} {}.bak ;", "list .; run cp [.] [] ….bak in …"},
	{"fd -e md . d -x wc -l", "list d; run wc -l [d] [*.[mM][dD]]"},
	{"xargs -n1 rm", "run rm ……"},
	{"xargs -I% mv % d/%", "run mv … d/…"},
	{"xargs -I X -J % sort", "run sort ……"},
	{"sha256 a", "read a"},
	{"timeout -s KILL 5 a b", "run a b"},
	{"timeout --frob 5 a", "unknown; run a"},
	{"env -i -C d A=1 a", "list d; run a in d with [A=1] afresh"},
	{"env -S 'A=1 a \"b c\"' d", "run env A=1 a b c d"},
	{"env -S '${X} a'", "unknown"},
	{"sudo -u x A=1 a", "run a with [A=1] afresh"},
	{"sudo -i", "stdin in … afresh"},
	{"su -c a x", "script a afresh"},
	{"command -v a", ""},
	{"watch -n 1 a |b", "script a |b"},
	{"flock l -c a", "edit l; script a"},
	{"flock -n 9", ""},
	{"parallel rm -r ::: a", `unknown; script rm -r "$1"; run rm -r a`},
	{"parallel 'cp {} d'", `unknown; script cp "$1" d`},
	{"parallel ::: a b", "unknown; script a; script b"},
	{"busybox rm a", "run rm a"},
	{"bash -eoc pipefail a", "script a"},
	{"bash -- s", "file s"},
	{"bash -s a", "stdin"},
	{"bash … a", "may a; unknown; file …"},
	{"bash -n s", "read s"},
}

func TestEffects(t *testing.T) {
	for _, c := range effectCases {
		if got := showEffects(describeLine(c.line)); got != c.want {
			t.Errorf("%s\n got %s\nwant %s", c.line, got, c.want)
		}
	}
}

func TestOptionsAndOperands(t *testing.T) {
	for _, c := range []struct{ line, want string }{
		{"rm -fR --verb a", "[-f --force] [-r -R --recursive] [-v --verbose] a"},
		{"rm -- -rf", "-rf"},
		{"rm … a… …… -…", "…:option a… ……:option -…:option"},
		{"head -5 -n3 --lines 2", "[-5] [-n --lines]=3 [-n --lines]=2"},
		{"git -C d push --force-w origin +main", "[-C]=d [--force-with-lease] [-f --force] push origin +main"},
		{"git branch -D a", "[-D] [-d --delete] [-f --force] branch a"},
		{"git checkout .", "[--] checkout ."},
		{"git --frob x push -f", "[--frob] [-f --force] x:value push"},
		{"npm i -D a", "[-D --save-dev --dev] install a"},
		{"go test --run=A -v", "[-run]=A [-v] test"},
		{"cargo +nightly b", "[+nightly] build"},
		{"sudo -u x rm -rf a", "[-u --user]=x rm -rf a"},
		{"frob -ab c --d=e -dry-run -- -f", "[-a] [-b] [--d]=e [-dry-run] c:value -f"},
	} {
		use := describeLine(c.line)
		var parts []string
		for _, o := range use.Options {
			if text := fmt.Sprint(o.Names); o.Valued {
				parts = append(parts, text+"="+o.Value)
			} else {
				parts = append(parts, text)
			}
		}
		for _, o := range use.Operands {
			switch text := showWords(o.Word); {
			case o.MayBeOption:
				parts = append(parts, text+":option")
			case o.MayBeValue:
				parts = append(parts, text+":value")
			default:
				parts = append(parts, text)
			}
		}
		if got := strings.Join(parts, " "); got != c.want {
			t.Errorf("%s\n got %s\nwant %s", c.line, got, c.want)
		}
	}
}

func TestGlobalOptions(t *testing.T) {
	for _, c := range []struct{ line, plain, bare string }{
		{"git log -C", "", ""},
		{"git -C d --no-pager log -p", "log -p", "log -p"},
		{"git -C d -c a.b=c log", "-c a.b=c log", "log"},
		{"git -C …… log", "", "log"},
		{"kubectl -n prod delete pod a", "", "delete pod a"},
	} {
		use := describeLine(c.line)
		if plain, bare := showWords(use.Plain...), showWords(use.Bare...); plain != c.plain || bare != c.bare {
			t.Errorf("%s: got %q and %q, want %q and %q", c.line, plain, bare, c.plain, c.bare)
		}
	}
}

func TestKinds(t *testing.T) {
	for _, c := range []struct {
		line      string
		operation int
		kinds     string
	}{
		{"git push origin", 1, ""},
		{"git push -f", 1, "destructive"},
		{"git frob a", 1, ""},
		{"gh pr create", 2, ""},
		{"npm run build a", 2, ""},
		{"aws s3 ls a", 2, ""},
		{"rm a", 0, "destructive"},
		{"python a.py", 0, "interpreter"},
		{"timeout 5 a", 0, "wrapper"},
		{"timeout … a", 0, ""},
		{"time -o f a", 0, ""},
		{"env", 0, ""},
		{"bash -lc a", 0, "wrapper interpreter"},
		{"bash -O extglob -c a", 0, "interpreter"},
		{"bash a.sh", 0, "interpreter"},
	} {
		use := describeLine(c.line)
		if use.Operation != c.operation || use.Wrapper != wordlist.Among("wrapper", c.kinds) ||
			use.Interpreter != wordlist.Among("interpreter", c.kinds) ||
			use.Destructive != wordlist.Among("destructive", c.kinds) {
			t.Errorf("%s: got %+v, want operation %d and %q", c.line, use, c.operation, c.kinds)
		}
	}
}
