package bash_test

import (
	"path"
	"slices"
	"strings"
	"testing"

	"permhook/internal/bash"
	"permhook/internal/effects"
	"permhook/internal/system"
)

// An example is a line and what it is expected to give, in the project that [scratch.reset] makes.
type example struct{ line, want string }

func (s *scratch) check(examples []example, show func(*effects.Line) []string) {
	s.Helper()
	short := strings.NewReplacer(s.dir+"/", "", s.dir, ".", s.home, "~", path.Dir(s.dir), "..", bash.Hole, "…")
	for _, e := range examples {
		if system.IsWindows && (strings.Contains(e.line, "l/..") || strings.HasPrefix(e.line, "cd l;")) {
			continue // there, .. goes before a link is followed
		}
		line, err := s.walk(e.line)
		s.must(err)
		var list []string
		for _, text := range show(line) {
			if text = short.Replace(text); !slices.Contains(list, text) {
				list = append(list, text)
			}
		}
		if got := strings.Join(list, "; "); got != e.want {
			s.Errorf("%q\n got: %s\nwant: %s", e.line, got, e.want)
		}
	}
}

// runs lists the commands that are not quiet, with the variables that count. An unknown command is a question mark,
// a word with a space is in brackets, and one that may be any number of words ends in a plus.
func runs(line *effects.Line) (list []string) {
	for _, c := range line.Commands {
		if c.Unknown != "" {
			list = append(list, "?")
		} else if !c.Quiet {
			list = append(list, c.Taint()+shownWords(c.Words))
		}
	}
	return list
}

func shownWords(words []bash.Word) string {
	texts := make([]string, len(words))
	for i, word := range words {
		switch texts[i] = word.Text; {
		case word.Split:
			texts[i] += "+"
		case word.Text == "" || strings.ContainsAny(word.Text, " \t\n"):
			texts[i] = "[" + word.Text + "]"
		}
	}
	return strings.Join(texts, " ")
}

// accessed lists the files that are touched in one way.
func accessed(access effects.Access) func(*effects.Line) []string {
	return func(line *effects.Line) (list []string) {
		for _, f := range line.Files {
			if name := f.Path; f.Access == access {
				if !path.IsAbs(name) && !strings.HasPrefix(name, bash.Hole) {
					name = f.Dir + "/" + name
				}
				list = append(list, name)
			}
		}
		return list
	}
}

func TestCommands(t *testing.T) {
	newScratch(t).check([]example{
		{"p a; q b && p c || q d | p e & q f", "p a; q b; p c; q d; p e; q f"},
		{"if p; then q a; elif no; then q b; else q c; fi", "p; q a; no; q b; q c"},
		{"case $(p) in a) q a;; $(q b)) q c;; esac", "p; q a; q b; q c"},
		{"p \"$(q a)\" `q b` <(q c)", "q a; q b; q c; p … …+ /dev/fd/63"},
		{"p <<E\n$(q a)\nE\np <<'E'\n$(q b)\nE", "q a; p"},
		{"p 'q a' # q b", "p [q a]"},
		{"exit; p", "p"},
		{"time -- p a", "p a"},
		{"timeout 5 env CI=1 nice p a", "p a"},
		{"PAGER=x p; q", "PAGER=x p; q"},
		{"export PAGER=x; p; PATH=y; q", "PAGER=x p; PAGER=x PATH=y q"},
		{`bash -c 'p "$1"' bash a`, "p a"},
		{"eval 'p a;' q", "eval [p a;] q; p a; q"},
		{"bash <<E\np a\nE", "bash; p a"},
		{"echo p a | sh", "echo p a; sh; p a"},
		{"q | sh", "q; sh; ?"},
		{"q | xargs p a", "q; xargs p a; p a …+"},
		{"p <<E\nq", "?; p"},
		{"p <<$'\\x45'\nE\nq\n\\x45", "?; p"},
		{"p <<E\nE\nq", "p; q"},
		{"((i = 2, j = i + 1)); p $((j))", "p …"},
		{"x=$({ p <<E\nE\n} || q; p a)", "p; q; ?; p a"},
		{"export V=a; V=b command p; q", "V=b p; V=… q"},
		{"$X a", "?"},
		{"$X rm a", "?; rm a"},
		{"p; ! ! q", "p; ?"},
		{"f() { p $1; }; f a; f b", "p a; p b"},
		{"f() { p $1; }", "p …+"},
		{"f() { p $1; f b; }; f a", "p a; p …+; f b"},
		{"x=a; f() { local x=b; p $x; }; f; q $x", "p b; q …+"},
		{"f() { :; } && x=a; p $x", "p …+"},
		{"x=b; f() { :; } && x=a && p $x", "p a"},
		{"x=a; no && f() { :; } || p $x", "no; p a"},
		{"f() { :; } & p", "p"},
		{"command_not_found_handle() { p; }", "?; p"},
		{"x=a; trap 'p $x' EXIT; q", "trap [p $x] EXIT; q; p a"},
		{"x=a; trap 'p $x' EXIT; ((x = 1))", "trap [p $x] EXIT; p …+"},
		{"x=a; trap 'p $x' EXIT; bash -c q", "trap [p $x] EXIT; q; p a"},
		{"x=a; trap 'p $x' ERR; trap 'x=b; no' EXIT", "trap [p $x] ERR; trap [x=b; no] EXIT; p a; no; ?"},
		{"x=a; trap x=a ERR; x=b; no; p $x", "trap x=a ERR; no; p b; ?"},
	}, runs)
}

func TestVariables(t *testing.T) {
	newScratch(t).check([]example{
		{`x='a b'; p $x "$x" $y "$y"`, "p a b [a b] …+ …"},
		{"x=a; no && x=b; p $x", "no; p …+"},
		{"x=a; (x=b); x=c | x=d; x=e & p $x", "p a"},
		{"shopt -s lastpipe; x=a; : | x=b; p $x", "shopt -s lastpipe; p …+"},
		{"x=a; while no; do p $x; x=b; done", "no; p a; p …+"},
		{"for x in a b; do p $x; done; q $x", "p a; p b; q b"},
		{"for x in a b; do no && break; done; q $x", "no; q …+"},
		{"set -- a 'b c'; for x; do p \"$x\"; done; shift; q \"$@\" $#", "p a; p [b c]; q [b c] …"},
		{`r=(a 'b c'); r+=(d); p "${r[@]}" ${r[2]} "${r[*]}"`, "p a [b c] d d [a b c d]"},
		{"x=a:b; IFS=:; p $x", "IFS=: p …+"},
		{"x=a; IFS= read -r y; p $x", "p a"},
		{"x=d/a.tar.gz; p ${x%.*} ${x%%.*} ${x#*.} ${x##*.}", "p d/a.tar d/a tar.gz gz"},
		{"x=d/a.tar.gz; p ${x/a/n} ${x//a/} ${x^^}", "p d/n.tar.gz d/.tr.gz D/A.TAR.GZ"},
		{`x='d*/a' y='d*'; p "${x#"$y"}" "${x#$y}"`, "p /a */a"},
		{"x=a y=; p ${x:-n} ${y:-n} ${z:-n}", "p a n …+"},
		{"x=a.t\ny=${x%.t}\ni=$((1 + 2))\np $y $((i / 2))", "p a …"},
		{"x=a; : $((1 / 0)); x=b\np $x\nx=c\nq $x", "p …+; q c"},
		{"x=a; f() { local x=b; : ${y:?}; }; f; x=b\np $x", "p …+"},
		{"x=a; declare x+=b x+=c; p $x", "p …+"},
		{"x=a; UID=1; x=b\np $x", "p …+"},
		{"x=a; r[-5]=b; x=b\np $x", "p …+"},
		{"x=a; for i in 1; do break --help; x=b; done; p $x", "p …+"},
		{"x='\ta'; p \"$(cat <<-E\n\t$x\n\tE\n)\"", "p [\ta]"},
		{"for y in $z a; do x=$y; no && break; done; p $x", "no; p …+"},
		{"export x=a; env -u x bash -c 'p $x'", "x=a p …+"},
		{"readonly x=a; declare x=b; p $x", "p …+"},
		{"x=a; y=b; export y; bash -c 'p $x $y'", "y=b p …+ b"},
		{"read x; f() { local x=$1; }; f \"$y\"", ""},
	}, runs)
}

func TestWords(t *testing.T) {
	newScratch(t).check([]example{
		{`\p "a"'b'\c $'\x61\142\e' $'\47' ""`, "p abc ab\x1b … []"},
		{"p ~ ~/a a=~/b '~' ~nobody", "p ~ ~/a a=~/b ~ …"},
		{"p {a,b{,c}} n{08..10} {c..a..2} {a} {1..-1}", "p a b bc n08 n09 n10 c a {a} 1 0 -1"},
		{"p *.t d/* n* '*' [!a] l/../c*", "p a.t b.t d/c d/c.t d/e n* * b d l l/../c l/../c.t"},
		{`p ["!"a] [a"-"d]`, "p a a d"},
		{`p *.t "$(touch n.t)"`, "touch n.t; p a.t b.t n.t …; p a.t b.t …"},
		{"touch n.t; p *.t", "touch n.t; p a.t b.t n.t; p a.t b.t"},
		{"rm a.t; p a.*", "rm a.t; p a.t a.*; p a.*; p a.t; p"},
		{"echo >>a.t; p *.t", "echo; p a.t b.t"},
		{"rm a b a.t b.t; p [ab]*", "rm a b a.t b.t; p a a.t b b.t [ab]*; p …+"},
		{`touch "$x"; p *.t`, "touch …; p a.t b.t *.t …+; p …+"},
		{"while no; do p *.t; touch n.t; done", "no; p a.t b.t; touch n.t; p a.t b.t n.t"},
		{"p *.t | touch n.t", "p a.t b.t; touch n.t; p a.t b.t n.t"},
		{"p *.t & touch n.t", "p a.t b.t; touch n.t; p a.t b.t n.t"},
		{"ln -s d n; p n/*", "ln -s d n; p n/* …+; p …+"},
		{"shopt -s nullglob; p n*", "shopt -s nullglob; p n*; p"},
		{"bash -O dotglob -c 'p *.t'", "bash -O dotglob -c [p *.t]; p a.t b.t *.t …+; p …+"},
		{`p pus[h]"$x" "$x"*.t`, "p pus…+ ….t+"},
		{"p \"$(cat <<'E'\na $b\nE\n)\"", "p [a $b]"},
		{"p $(echo a) $(basename d/c) $(dirname d/c) $(seq 2)", "echo a; basename d/c; dirname d/c; seq 2; p a c d 1 2"},
		{"p $(echo a <n)", "echo a; p …+"},
		{"x=; p $(echo a ${x:?})", "echo a; p …+"},
		{"n=$(grep -c a b); [ $n -gt 1 ]; for i in $(seq 500); do p $((i + n)); done", "grep -c a b; seq 500; p …"},
	}, runs)
}

func TestHiddenForms(t *testing.T) {
	s := newScratch(t)
	for _, text := range grammar["hidden"] {
		line, err := s.walk(text)
		if s.must(err); !hasUnknown(line) && !slices.Contains(commandsOf(line), "p hidden") {
			t.Errorf("%q is taken to hide nothing", text)
		}
	}
}
