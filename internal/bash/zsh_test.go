package bash_test

import (
	"os/exec"
	"slices"
	"strings"
	"testing"

	"permhook/internal/need"
)

func zshScratch(t *testing.T) *scratch {
	s := newScratch(t)
	s.env = map[string]string{"SHELL": "/bin/zsh"}
	s.host.ClaudeCode = true
	return s
}

func TestZshReadsWordsItsOwnWay(t *testing.T) {
	newScratch(t).check([]example{
		{`zsh -c 'x="a b"; p $x'`, "p a b; p [a b]"},
		{"zsh -c 'r=(a b); p ${r[1]} $r'", "p b a; p …+ …+"},
		{"zsh -c 'x=d/c; p $x:h'", "p d/c:h; ?"},
		{"zsh -c 'q | sh <<<p'", "q; sh; p; ?"},
		{"x=a; : | x=b; p $x", "p a"},
	}, runs)
	s := zshScratch(t)
	s.check([]example{
		{"x=a; : | x=b; p $x", "p …+"},
		{`x=a; p $x:/b "$x" *.t; [ a = b ]`, "p a:/b a a.t b.t"},
		{"x='*.t'; p $x", "p a.t b.t; p *.t"},
		{"r=(a b); p x$r%{1,2}", "p xa%1 xa%2; p …+ …+"},
		{"r=(a b); p {x,y}$r%", "p xa% ya%; p …+ …+"},
		{"p {,a}", "p a; p [] a"},
		{`match=a; [[ b =~ b ]]; p "$match"`, "p …"},
		{`x='d*' y='d*/a'; p "${y#$x}"`, "p …"},
		{"x=a; eval 'x=b; : *.none; x=a'; p $x", "eval [x=b; : *.none; x=a]; p a; p …+"},
		{">n", "cat"},
		{"x=a; x=b && x=c & p $x", "p a; p b"},
		{`f() { p "$1"; } && f a & f b`, "p a; f b; p b"},
		{"x=a; time x=b; p $x", "p …+"},
		{"x+='a b'; p ${x}c", "p …a+ bc; p …c+"},
	}, runs)
	s.expectUnknown(true,
		`p ""~/a`, `p ~"/a"`, "x=; p $x~/a", "x=a:=p", "p {-../}h", "p a<->b", "p >!n", "p >&2-", "<a", `p $"a"`, "p $10",
		"p $xé", "p {a} >n", "r=(a b); p ${r[@]}{c,d}", "p $(echo a b){c,d}",
		`f() { p; } >"$x"`, "p 2&>n", "for 1 in a; do p; done", "p {$r,a}", `p {"1..3"}`,
		"p ${x^^}", "command cd d", "cd -e d", "set -T", "unset path", "local path", "read -A r", "read 'x?a'",
		"f() { trap x=b EXIT; }; f", "chpwd_functions=(f)", ">n time p", "zsh -T -c p", "f() { :; }; exec f",
	)
}

func TestOrdinaryLinesInZsh(t *testing.T) {
	zshScratch(t).expectUnknown(false,
		`printf '%s\n' "$x" $y`, `printf '%5d %s\n' "$(wc -l <a)" "$x"`, `printf '\033[1m%s: %.1f%%\n' "$x" 1.5`,
		`printf "$x\n"`, "p; rc=$?; q; exit $rc", "shift 2", "[ -t 1 ]", `[ "$x" = "$y" ]`, `[ -n "$x" -a "$y" -gt 1 ]`,
		`while IFS= read -r -d '' f; do p "$f"; done`, "COLUMNS=200 p", "i=0; ((i++)); i=$((i + 1))", "set -Eeuo pipefail",
		`p "$f: $n" $HOST:$PORT "$f:1" ${x}:h "${x}[1]" "$#"`, `p "${x:-(none)}" ${x%.*} ${x##*/} ${x/a/b} ${x:0:7}`,
		`p '$x[1] $=x' "^a$" "a$\|b" \$x:h`, "p <<'E'\n$x[1] $x:h }\nE", "p HEAD~1 HEAD@{1}..HEAD @{u} {} {a,b} {1..3}",
		"echo ===; echo a=b", "p 2>&1 >&2 &>/dev/null", "command -v p", "which p", "export A=b; local c=d; unset e",
		`echo "${PIPESTATUS[0]}"`, "prompt=a status=b", `p "$(<a)"`, "exec p", "time p",
	)
}

// TestHiddenInZsh checks that each line does run a command in real zsh, and that the walker does not take it for safe.
func TestHiddenInZsh(t *testing.T) {
	s := newScratch(t)
	s.install("zsh")
	for _, template := range hiddenInZsh {
		text := strings.ReplaceAll(template, "«h»", "'path[$(p hidden)]'")
		if !slices.ContainsFunc(s.run(text), isHidden) {
			t.Errorf("zsh runs nothing hidden in %q", text)
		}
		s.expectUnknown(true, text)
	}
}

// askZsh returns the words that real zsh prints.
func askZsh(t *testing.T, script string) []string {
	cmd := exec.Command(need.Program(t, "zsh"), "-f", "-c", script)
	cmd.Env = []string{"HOME=" + t.TempDir()}
	out, err := cmd.Output()
	if err != nil || len(out) == 0 {
		t.Fatalf("%s printed %q: %v", script, out, err)
	}
	return strings.Fields(string(out))
}

// TestZshBuiltinsAreListed holds the walker to the builtins that real zsh has.
func TestZshBuiltinsAreListed(t *testing.T) {
	takeOnlyText := strings.Fields(`. : [ bg builtin cd chdir command dirs disown echo eval exec false fg hash history jobs
		kill log popd print printf pushd pwd rehash set source test times trap true type ulimit umask unalias wait whence
		where which alias getopts`)
	s := zshScratch(t)
	for _, name := range askZsh(t, "print -rl -- ${(k)builtins}") {
		if !slices.Contains(takeOnlyText, name) {
			s.expectUnknown(true, quote(name)+" 'r[a]'")
		}
	}
}

// TestZshVariablesAreListed holds the walker to the variables that real zsh keeps as numbers, lists or tables.
func TestZshVariablesAreListed(t *testing.T) {
	s := zshScratch(t)
	for _, name := range askZsh(t, "zmodload zsh/parameter; print -rl -- ${(k)parameters[(R)(integer|float|ar|as)*]}") {
		if len(name) == 1 { // $# and similar parameters cannot be assigned
			continue
		}
		line, err := s.walk(name + `=a; p "$` + name + `"`)
		s.must(err)
		if !hasUnknown(line) && slices.Contains(runs(line), "p a") {
			t.Errorf("%s is taken for an ordinary variable", name)
		}
	}
}
