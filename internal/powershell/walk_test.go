package powershell_test

import (
	"path"
	"slices"
	"strings"
	"testing"

	"permhook/internal/disk"
	"permhook/internal/effects"
	"permhook/internal/follow"
	"permhook/internal/powershell/syntax"
	"permhook/internal/risk"
	"permhook/internal/shells"
	"permhook/internal/system"
	"permhook/internal/testdisk"
)

// A project is a scratch directory to walk lines in.
type project struct{ home, dir string }

func newProject(tb testing.TB) project {
	home := testdisk.Dir(tb)
	for _, name := range []string{"a.md", "B.MD", ".hidden.md", "src/a.go"} {
		file := path.Join(home, "project", name)
		if err := system.MkdirAll(path.Dir(file), 0o700); err != nil {
			tb.Fatal(err)
		}
		if err := system.WriteFile(file, nil, 0o600); err != nil {
			tb.Fatal(err)
		}
	}
	return project{home, home + "/project"}
}

func (p project) walk(text string) (*effects.Line, error) {
	o := follow.Options{Dir: p.dir, Home: p.home, Getenv: func(string) string { return "" }, Disk: new(disk.View)}
	return shells.Walk(text, effects.PowerShell, shells.Options{Options: o})
}

func (p project) mustWalk(t *testing.T, text string) *effects.Line {
	t.Helper()
	line, err := p.walk(text)
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	return line
}

// callsOfStub returns the distinct arguments of the program x in a line, with | between words and ; between calls.
// An unknown part is a ?, and any number of unknown words a *.
func (p project) callsOfStub(line *effects.Line) string {
	var calls []string
	for _, c := range line.Commands {
		if len(c.Words) == 0 || c.Words[0].Text != "x" || c.MayBeFunction {
			continue
		}
		var words []string
		for _, word := range c.Words[1:] {
			if word == effects.AnyWords {
				word.Text = "*"
			}
			words = append(words, word.Text)
		}
		text := strings.Join(words, "|")
		if c.Dir != p.dir {
			text += " in " + c.Dir
		}
		text = strings.NewReplacer(p.dir, "{project}", p.home, "{home}", effects.Hole, "?").Replace(text)
		if !slices.Contains(calls, text) {
			calls = append(calls, text)
		}
	}
	return strings.Join(calls, ";")
}

func hasUnknownCommand(line *effects.Line) bool {
	return slices.ContainsFunc(line.Commands, func(c *effects.Command) bool { return c.Unknown != "" })
}

func checkCalls(t *testing.T, rows [][2]string) {
	t.Helper()
	p := newProject(t)
	for _, row := range rows {
		if got := p.callsOfStub(p.mustWalk(t, row[0])); got != row[1] {
			t.Errorf("%s\n got %s\nwant %s", row[0], got, row[1])
		}
	}
}

func TestValuesAreFolded(t *testing.T) {
	checkCalls(t, [][2]string{
		{`$A = 'a'; x $a "$a-b" ($a + 'c') (1 + 2) ('1' + 2)`, "a|a-b|ac|3|12"},
		{`x ('{1}-{0}' -f 'a', 'b') ('a', 'b' -join '+') (-join ('c', 'd'))`, "b-a|a+b|cd"},
		{`x ' a '.Trim() ('ab'.Replace('a', 'c')) ('a,b' -split ',') ('a-b' -replace '-', '_')`, "a|cb|a|b|a_b"},
		{`$l = 'a', 'b'; $l += 'c'; x $l[-1] "$l" $l`, "c|a b c|a|b|c"},
		{`$a, $b = 1, 2, 3; x $a; x $b`, "1;2|3"},
		{`$h = @{k = 'v'}; $h.n = 'w'; x $h.K $h['n']`, "v|w"},
		{`[string]$s = 'a'; $s = 'b', 'c'; x $s`, "b c"},
		{`x $null '' $true 007`, "|True|007"},
		{`$HOME = 'a'; $true = 0; x $home $true $PWD.Path`, "{home}|True|{project}"},
		{`$env:A = 'a'; x $env:A "$env:B" $unset`, "a|?|*"},
		{`x "$([int])" "$(@{1 = 'a'}['1'])" "$(([pscustomobject]@{k = 'a'})['k'])" ('{+0}' -f 'a')`, "?|?|?|*"},
		{`x $(if ($a) { 'b' })`, "*|b|*"},
	})
}

func TestBranchesAndLoops(t *testing.T) {
	checkCalls(t, [][2]string{
		{`$v = 'a'; if ($c) { $v = 'b'; x $v } else { x $v }; x "$v"`, "b;a"},
		{`$v = 'a'; if ($c) { $v = 'b'; exit }; x $v`, "a"},
		{`$v = if ($c) { 'a' } else { 'b' }; x "$v/c"`, "a/c;b/c"},
		{`$v = 'a'; while ($c) { $v += 'a' }; x "$v"`, "?"},
		{`$v = @('b', (1 / 0))[0]; x $v`, "*|b|*"},
		{`$n = $c ? 'x' : 'y'; & $n a`, "a"},
		{`foreach ($v in 'a', 'b') { x $v }`, "a;b"},
		{`$v = 'a'; while ($c) { x "$v"; $v = 'b' }`, "a;b"},
		{`$v = 'a'; foreach ($i in 1) { if ($c) { break }; $v = 'b' }; x "$v"`, "b;a"},
		{`$v = 'a'; try { $v = 'b'; y; $v = 'a' } catch { x "$v" }`, "a;b"},
		{`$v = 'a'; switch ($c) { 1 { $v = 'b' } default { x $_ } }; x "$v"`, "*;a;b"},
		{`$v = 'a'; $c -and ($v = 'b'); x "$v"`, "a;b"},
		{`$v = 'a'; $v = @('b', (1 / 0))[0]; x "$v"`, "b;a"},
		{`$v = 'a'; y (1 / 0) ($v = 'b'); x "$v"`, "b;a"},
		{`$v = 'a'; $($v = 'b') & x $v`, "a"},
		{`$v = 'a'; . { $v = 'b' } (1 / 0); x "$v"`, "b;a"},
		{`$v = 'a'; $e = & { }; $e | % { $v = 'b' }; x "$v"`, "a;b"},
		{`'a' | % { foreach ($i in 1) { 'b' | % { break } }; x $_ }`, "a"},
		{`'a', 'b' | ForEach-Object { x $_ }`, "a;b"},
		{`$v = 'a'; 1, 2 | % { x "$v"; 1 } | % { $v = 'b' }`, "a;b;?"},
		{`'a', 'b' | % { $v = $_; 1 } | % { x "$v" }`, "?"},
	})
}

func TestChangesInPlaceReachEveryHolder(t *testing.T) {
	checkCalls(t, [][2]string{
		{`$a = @{k = 'v'}; $b = $a; $b.k = 'w'; x "$($a.k)"`, "?"},
		{`$a = 'u', 'v'; function f($l) { $l[0] = 'w' }; f $a; x "$($a[0])"`, "?"},
		{`$a = 'u', 'v'; foreach ($e in $a) { $a[1] = 'w'; x "$e" }`, "u;v;?"},
		{`$a = 'u', 'v'; $b = $a.SyncRoot; $b[0] = 'w'; x "$($a[0])"`, "?"},
		{`$a = @{k = 'v'}; $a.Remove('k'); x "$($a.k)"`, "?"},
		{`$a = 'u', 'v'; $h = @{}; $h[$k] = 1; x $a`, "u|v"},
	})
}

func TestFunctionsAndScopes(t *testing.T) {
	checkCalls(t, [][2]string{
		{`function f($a, $bee = 'd') { x $a $bee }; f 1; f -b 2 3`, "1|d;3|2"},
		{`function f { x @args }; f -m 'a b'`, "-m|a b"},
		{`function f([switch]$s, $p) { x $p }; f -s a`, "a"},
		{`$v = 'a'; & { $v = 'b' }; x $v; . { $v = 'c' }; x $v`, "a;c"},
		{`$v = 'a'; function f { $script:v = 'b' }; f; x $v`, "b"},
		{`function f { 'a'; return 'b' }; x (f)`, "a|b"},
		{`filter f { x $_ }; 1, 2 | f`, "1;2"},
		{`function f($n) { x "$n"; f b }; f a`, "a;?"},
		{`function unused { x a }; $b = { x b }`, "a;b"},
		{`function x { }; x a`, ""},
		{`if ($c) { function x { } }; x a`, "a"},
		{`& { function x { } }; x a`, "a"},
		{`${alias:y} = 'x'; function y { }; y a`, "a"},
		{`${function:y} = 'x a'; y`, "a"},
		{`function Get-Y { x $args }; y a`, "a"},
		{`& ([scriptblock]::Create('x ' + 'a'))`, "a"},
		{`$n = 'x'; & $n a`, "a"},
		{`function x { }; x a &`, "a"},
		{`y { x a }`, "a"},
	})
}

func TestArgumentsOfPrograms(t *testing.T) {
	checkCalls(t, [][2]string{
		{`x *.md '*.md' none*`, "a.md|B.MD|*.md|none*"},
		{`$g = 's*/*.go'; x $g "$g"`, "src/a.go|s*/*.go"},
		{`x ~ ~/a '~/a' ~a`, "{home}|{home}/a|~/a|~a"},
		{`x a,b c, d`, "a,b|c,|d"},
		{`$l = 'a', 'b'; x -p:$l -q: r`, "-p:a|-p:b|-q:|r"},
		{`$b = 1; x a,$b`, "a|1|*;a,$b"},
		{`x 's p',a`, "s p|a|*;s p|'s|p',a"},
		{`x (,('a', 'b')) c`, "a b|c"},
		{`x -p:$null a`, "a"},
		{`function f { x @args }; f –r`, "–r"},
		{"x '`[a`]' s` *", "`[a`]|s *"},
		{`$h = @{a = 1}; x @h`, "-a:1"},
		{`x --% a; $b %V%`, "a;|$b|*"},
		{`x --% "a b"`, `"a|b";a b`},
		{`$PSNativeCommandArgumentPassing = 'Legacy'; x '' 'a b" "c'`, `|a b" "c;a b|c`},
	})
}

func TestLocation(t *testing.T) {
	checkCalls(t, [][2]string{
		{`cd src; x a`, "a in {project}/src"},
		{`cd none; x a`, "a in {project}/none;a"},
		{`cd none && x a`, "a in {project}/none"},
		{`cd none || x a`, "a"},
		{`cd..; x a`, "a in {home}"},
		{`Push-Location src; Pop-Location; x a`, "a"},
		{`& { cd src }; x a`, "a in {project}/src"},
		{`cd src & x a`, "a"},
	})
}

func TestTextThatDoesNotParseIsStillLookedAt(t *testing.T) {
	checkCalls(t, [][2]string{
		{`class A { }; x a`, "a"},
		{"x a < b", "a|b"},
		{"class A { }; y 'b\nx b'; x a # ; x c", "a"},
		{"class A { }; $s = @'\nx b\n'@; y \"$(x a)", "a"},
		{"y \"b; x a", "a"},
		{`if ($c) { $v = x 'a' `, "a"},
	})
}

func TestOnlyListedExpressionsAreHarmless(t *testing.T) {
	p := newProject(t)
	for _, text := range []string{
		`[math]::Round(1.5); [int]'1'; [string[]]$a; [datetime]::Now.AddDays(1).ToString('o')`,
		`$s = "$a"; $s.Replace('a', 'b').Split(',')[0].Trim(); $s -match 'a'; $Matches[0]`,
		`$l = [Collections.Generic.List[string]]::new(); $l.Add('a'); [pscustomobject]@{a = 1}`,
		`$ErrorActionPreference = 'Stop'; [Console]::OutputEncoding = [Text.Encoding]::UTF8`,
		`(1, 2).Where{ $_ }.Count; [IO.Path]::GetFileName($a)`,
	} {
		if line := p.mustWalk(t, text); hasUnknownCommand(line) {
			t.Errorf("%s: something is unknown", text)
		}
	}
	for _, text := range []string{
		`$a.Replace('a', 'b')`, `$a.Delete()`, `$a.$b()`, `$a.IsReadOnly = $true`, `$a.ForEach('Delete')`,
		`[IO.StreamWriter]'f'`, `'f' -as [IO.StreamWriter]`, `'f' -as $t`, `[IO.StreamWriter[]]'f'`,
		`[IO.StreamWriter]$w = 'f'`, `function f([IO.StreamWriter]$w) { }`, `$t::Start('a')`, `([xml]$a).Save('f')`,
		`([IO.FileInfo]'f').Replace('a', 'b')`, `[Environment]::CurrentDirectory = 'a'`, `[Environment]::Exit(1)`,
		`[Environment]::SetEnvironmentVariable('CI', '1', 'User')`, `$OFS = '/'`, `$global:WhatIfPreference = 1`,
		`$PSDefaultParameterValues['*:Force'] = $true`, `$env:PSModulePath = '.'`, `function Out-Default { }`,
		`& $a`, `. $a`, `$ExecutionContext.InvokeCommand.InvokeScript($a)`, `class A { }`,
		`@(Get-Service).Stop()`, `(Get-Item a.md, b).IsReadOnly = $true`,
		`[Collections.Generic.List[IO.StreamWriter]]::new().Add('f')`,
		`$f = [IO.FileInfo]'f'; $f++; $f.Replace('a', 'b')`, `$f = [IO.FileInfo]'f'; [int]$f = 'a'; $f.Replace('a', 'b')`,
	} {
		if !hasUnknownCommand(p.mustWalk(t, text)) {
			t.Errorf("%s: nothing is unknown", text)
		}
	}
}

func TestSecretsAreARiskOnlyWhereShown(t *testing.T) {
	p := newProject(t)
	for text, want := range map[string]bool{
		`$env:API_TOKEN`: true,
		`$t = $env:API_TOKEN; "it is $($t.Trim())"`:               true,
		`@{k = $env:API_TOKEN}`:                                   true,
		`function f { $env:API_TOKEN }; f`:                        true,
		`$t = gh auth token; $t`:                                  true,
		`gh auth token | % { $_ }`:                                true,
		`$env:API_TOKEN -match '.*' > $null; $Matches`:            true,
		`$null = $Host.UI.WriteLine($env:API_TOKEN)`:              true,
		`$m = $l = [hashtable]::new(); $l.k = $env:API_TOKEN; $m`: true,
		`throw $env:API_TOKEN`:                                    true,
		`$env:API_TOKEN | cat`:                                    true,
		`$env:API_TOKEN.Length; [bool]$env:API_TOKEN`:             false,
		`if ($env:API_TOKEN) { 'set' }`:                           false,
		`$env:API_TOKEN -ne $null`:                                false,
		`x --token $env:API_TOKEN`:                                false,
		`$env:OTHER_TOKEN = gh auth token`:                        false,
		`$env:API_TOKEN | docker login --password-stdin`:          false,
		`function f { $env:API_TOKEN }; $t = f; $t.Length > a`:    false,
	} {
		prints := func(c *effects.Command) bool { return c.Risks.Has(risk.SecretPrint) }
		if got := slices.ContainsFunc(p.mustWalk(t, text).Commands, prints); got != want {
			t.Errorf("%s: prints a secret: %v, want %v", text, got, want)
		}
	}
}

func TestGrowthStaysWithinTheBudget(t *testing.T) {
	p := newProject(t)
	for _, text := range []string{
		`$a = 'ab';` + strings.Repeat(`$a = $a + $a;`, 200),
		`$a = 1, 2;` + strings.Repeat(`$a = $a, $a;`, 200),
		`$a = @{};` + strings.Repeat(`$a = @{a = $a; b = $a};`, 200),
		strings.Repeat(`foreach ($i in 1..30) {`, 12) + `y $i` + strings.Repeat(`}`, 12),
		strings.Repeat(`while ($c) { $v += 'a'; `, 20) + strings.Repeat(`}`, 20),
		`function f { f; f; g }; function g { f; g; cd a }; f`,
		`$s = 'iex $s; iex $s'; iex $s`,
	} {
		line, err := p.walk(text + "\nx last")
		if err == nil && !strings.Contains(p.callsOfStub(line), "last") {
			t.Errorf("%.40s: the last command is not listed", text)
		}
	}
}

// FuzzWalk checks that no line causes a panic, and that none can hide the command on the next line. Nothing is run.
func FuzzWalk(f *testing.F) {
	for _, text := range []string{
		`$a, $b = 1, 'c'; $h = @{k = $a}; $h.k += 1; y @h -p:$b "$($h['k'])" *.md 2>&1 > f`,
		`function f($p = 1) { try { return $p } catch { throw } finally { cd .. } }; f | % { $_.Trim() }`,
		`for ($i = 0; $i -lt 2; $i++) { switch -regex ($i) { a { break } default { continue } } }`,
		`[IO.File]::Copy('a', ('{0}' -f 'b')); (gi a.md).Delete(); ${env:A} = [int[]](1..3) -join ','`,
		`gci -r | ? { $_.Name -match 'a' } | % { gc $_ } | select -f 1 && iex 'y --% "a" %B%' &`,
	} {
		f.Add(text)
	}
	p := newProject(f)
	f.Fuzz(func(t *testing.T, text string) {
		line, err := p.walk(text + "\n\nzz last")
		if _, invalid := syntax.Parse(text + "\n"); err != nil || invalid != nil || hasUnknownCommand(line) {
			return
		}
		isLast := func(c *effects.Command) bool { return len(c.Words) == 2 && c.Words[1].Text == "last" }
		if !slices.ContainsFunc(line.Commands, isLast) && !strings.Contains(text, "zz") {
			t.Errorf("the last command is not listed after %q", text)
		}
	})
}
