package inline_test

import (
	"slices"
	"strings"
	"testing"

	"permhook/internal/effects"
	"permhook/internal/inline"
)

// An example is some code and its effects, as [effectsOf] shows them.
type example struct{ code, want string }

var examples = map[effects.Language][]example{
	effects.Python: {
		{`print(open(".env").read())`, "cat .env"},
		{`open("a", "w"); open("b", mode="ab"); open(file="c"); open("d", "r+")`, "tee a; tee b; cat c; cat d; tee d"},
		{"p = 'a'\nwith open(p) as f:\n  pass\np = 'b'\nopen(p, 'w')", "cat a; tee b"},
		{"from pathlib import Path as P\n(P.home() / 'a' / 'b').read_text(); P('c').unlink()", "cat /h/a/b; rm c"},
		{"import pathlib\np = pathlib.Path('~/a').expanduser()\np.write_text(p.read_text())", "cat /h/a; tee /h/a"},
		{`open(os.path.join(os.path.expanduser("~"), "a")); open(os.environ["HOME"] + "/b")`, "cat /h/a; cat /h/b"},
		{"import os, shutil as s\ns.rmtree('a', ignore_errors=True); os.rename('b', 'c')", "rm -r a; mv b c"},
		{"from shutil import (\n  copy,\n  rmtree,\n)\nrmtree('a')", "rm -r a"},
		{"from os import *\nsystem('p'); __import__('os').remove('a')", "sh: p; rm a"},
		{"subprocess.run(\n  ['p', 'a'],  # why\n  cwd='d',\n)", "in d: run: p a"},
		{`subprocess.run("p a".split()); subprocess.call([sys.executable, "x"])`, "sh: p a; run: python x"},
		{`d = "a"; print(f"{{x}} {open(f'{d}/b').read()}")`, "cat a/b"},
		{"from dotenv import *\nload_dotenv('a'); dotenv_values('b'); dotenv_values()", "cat b; cat .env"},
		{"for p in Path('.').rglob('*'):\n  p.unlink()", "unknown edit"},
		{"from pathlib import Path\nPath(x).write_text('')", "unknown edit"},
		{"target.write_bytes(b)", "unknown edit"},
		{"def f():\n  return open('a')", "cat a"},
		{"import pandas as pd, fileinput\npd.read_csv('a', sep=';'); fileinput.input('b')", "cat a; cat b"},
		{`await asyncio.create_subprocess_exec("p", "a"); pty.spawn(["q", "b"])`, "run: p a; run: q b"},
		{`os.chdir("d"); open("a"); os.chdir(x); open("b"); open("/c")`, "in d: cat a; in ?: cat /c"},
		{`print(os.environ); print(dict(os.environ)); print("k", os.getenv("API_KEY"))`, "all; all; secret"},
		{`k = os.environ.get("API_KEY"); print(f"key: {k}")`, "secret"},

		{`print("open('.env')")  # open(".env")`, ""},
		{"'''\nos.system('p')\n'''\n\"\"\"a \" open('b')\"\"\"", ""},
		{`open(name); open("a" + x); open(f"{x}/a"); open("a" if x else "b"); open("%s" % x); open("a", m)`, ""},
		{`x.open("a"); f().open("b"); subprocess.run(["p", x]); "a".replace("b", "c")`, ""},
		{"p = 'a'\nfor p in x: open(p)\np = 'a'\np += x\nopen(p)\np = 'a'\ndef f(p): open(p)", ""},
		{"a, b = 'x', 'y'\nopen(b)\np = 'a' if x else y\nopen(p)\ndef open(x): pass\nopen('a')", ""},
		{`print(len(os.environ), "API_KEY" in os.environ, bool(os.getenv("API_KEY")), os.environ["PATH"])`, ""},
		{`print(os.environ["API_KEY"][:3], os.getenv("API_KEY") is None, list(os.environ.keys()))`, ""},
		{"open('a\x00'); open(\x00); open('a", ""},
	},
	effects.JavaScript: {
		{`console.log(require('fs').readFileSync('.env', 'utf8'))`, "cat .env"},
		{"const f = require('node:fs'), p = 'a'\nf.promises\n  .writeFile(p, x)", "tee a"},
		{`const {rmSync: rm, unlinkSync} = require("fs"); rm("a", {recursive: true}); unlinkSync("b")`, "rm -r a; rm b"},
		{`import f, {readFile as r} from "fs/promises"; await r("a"); await f.rm("b")`, "cat a; rm b"},
		{`import * as c from "child_process"; c.spawnSync("p", ["a"], {cwd: "d"})`, "in d: run: p a"},
		{"const {execSync} = await import('child_process'); if (x) { execSync(`p a`) }", "sh: p a"},
		{"fs.readFileSync(path.join(os.homedir(), 'a')); fs.openSync(`${process.env.HOME}/b`, 'w')", "cat /h/a; tee /h/b"},
		{`x.replace(/['/]/g, ""); y = a / 2; fs.unlinkSync("a")`, "rm a"},
		{"console.log(JSON.stringify(process.env)); console.log(`k ${process.env.API_KEY}`)", "all; secret"},
		{`const {API_KEY} = process.env; console.log(API_KEY)`, "secret"},
		{"import {$} from 'bun'; await $`p a`.text(); Bun.$`q`; $`r ${x}`; html`s`", "sh: p a; sh: q"},

		{"// fs.rmSync('a')\n/* fs.rmSync('b') */ console.log(`fs.rmSync('c')`, /fs.rmSync('d')/)", ""},
		{`let p = "a"; l.map(p => fs.rmSync(p)); p = "a"; l.map((p, i) => fs.rmSync(p))`, "unknown edit"},
		{`/a/.exec("p"); exec("p"); child_process.spawn("p", list)`, ""},
		{`console.log(!!process.env.API_KEY, process.env.API_KEY ? 1 : 0, process.env.API_KEY.length)`, ""},
	},
	effects.Ruby: {
		{`puts File.read(".env"); File.write "a", x; File.open("b", "w") { |f| f.puts 1 }`, "cat .env; tee a; tee b"},
		{"FileUtils.rm_rf %w[a b]\nFileUtils::mv 'c', 'd' if x", "rm -r a b; mv c d"},
		{"d = 'a'; system \"p #{d}\"; system('p', 'b'); puts `q`; %x(r)", "sh: p a; run: p b; sh: q; sh: r"},
		{`File.read(File.expand_path("~/a")); File.read(Dir.home + "/b")`, "cat /h/a; cat /h/b"},
		{`puts ENV["API_KEY"]; p ENV.to_h`, "secret; all"},

		{"puts <<~E\n  system('p')\nE\n=begin\nsystem('q')\n=end\n# system('r')\nputs %q(system('s'))", ""},
		{`f = "a"; l.each { |f| File.delete(f) }; puts ENV.key?("API_KEY"); x.system("p")`, "unknown edit"},
	},
	effects.Perl: {
		{`open(my $f, "<", ".env") or die; open F, ">>a" or die; open(P, "p a |")`, "cat .env; tee a; sh: p a"},
		{`my $d = "a"; unlink "$d/b", 'c'; rmtree($d . "/e"); rename "f", "g"`, "rm a/b; rm c; rm -r a/e; mv f g"},
		{`print $#a; system qw(p a); print qx{q}; open F, "$ENV{HOME}/a"`, "run: p a; sh: q; cat /h/a"},
		{`s/'/"/g; tr{a}{'}; unlink "a"`, "rm a"},
		{`print $ENV{API_KEY}; print %ENV`, "secret; all"},

		{`s/unlink "a"/system("p")/; print if /unlink "b"/; print q(unlink "c") # unlink "d"`, ""},
		{"print <<'E';\nunlink 'a';\nE\nunlink $x; unlink \"$x/a\"; $h{unlink} = 1; $o->unlink('a')", "unknown edit"},
	},
}

func effectsOf(language effects.Language, code string) string {
	var list []string
	for _, e := range (inline.Code{Language: language, Text: code, Home: "/h"}).Effects() {
		list = append(list, strings.ReplaceAll(shown(e), effects.Hole, "?"))
	}
	return strings.Join(list, "; ")
}

func shown(e inline.Effect) string {
	switch {
	case e.Prints == effects.Environment:
		return "all"
	case e.Prints == effects.Secret:
		return "secret"
	case e.UnknownEdit:
		return "unknown edit"
	case e.Run == nil:
		return in(e.Dir) + strings.Replace(joined(e.Like), " --", "", 1)
	case e.Run.Script != nil:
		return in(e.Run.Dir) + "sh: " + e.Run.Script.Text
	}
	return in(e.Run.Dir) + "run: " + joined(e.Run.Words)
}

func in(dir string) string {
	if dir == "" {
		return ""
	}
	return "in " + dir + ": "
}

func joined(words []effects.Word) string {
	var texts []string
	for _, word := range words {
		texts = append(texts, word.Text)
	}
	return strings.Join(texts, " ")
}

func TestEffects(t *testing.T) {
	for language, list := range examples {
		for _, e := range list {
			if got := effectsOf(language, e.code); got != e.want {
				t.Errorf("%q\n got: %s\nwant: %s", e.code, got, e.want)
			}
		}
	}
}

func TestWhatComesBeforeALimitIsKept(t *testing.T) {
	for _, piece := range []string{"(", "a=", "print ", `"#{`, "a=a+a;", "a.", "`"} {
		code := "a='x'; system('p');" + strings.Repeat(piece, 20_000)
		if got := effectsOf(effects.Ruby, code); strings.TrimSuffix(got, "; ") != "sh: p" { // the limit has no text
			t.Errorf("after many of %q: got %.80q", piece, got)
		}
	}
}

// FuzzEffects checks that no code causes a panic or an effect with a hole, and that code has no effect once it is
// in a comment or a string. Nothing is run.
func FuzzEffects(f *testing.F) {
	for _, list := range examples {
		for _, e := range list {
			f.Add(e.code)
		}
	}
	f.Fuzz(func(t *testing.T, code string) {
		for language := range examples {
			if slices.ContainsFunc(inline.Code{Language: language, Text: code, Home: "/h"}.Effects(), hasHole) {
				t.Errorf("an effect of %q has a hole", code)
			}
			for _, inert := range inertForms(language, code) {
				if got := effectsOf(language, inert); got != "" {
					t.Errorf("%q gives %s", inert, got)
				}
			}
		}
	})
}

func hasHole(e inline.Effect) bool {
	text := e.Call + joined(e.Like)
	if e.Run != nil && e.Run.Script != nil {
		text += e.Run.Script.Text
	} else if e.Run != nil {
		text += joined(e.Run.Words)
	}
	return strings.Contains(text, effects.Hole)
}

// inertForms returns some code as a comment and as a string.
func inertForms(language effects.Language, code string) []string {
	comment := "#"
	if language == effects.JavaScript {
		comment = "//"
	}
	quoted := strings.NewReplacer(`\`, `\\`, `'`, `\'`).Replace(code)
	return []string{comment + strings.ReplaceAll(code, "\n", "\n"+comment), "x(' " + quoted + "')"}
}

func TestBrokenCodeIsReadToItsEnd(t *testing.T) {
	for language, list := range examples {
		for _, e := range list {
			for cut := range len(e.code) {
				for _, part := range []string{e.code[:cut], e.code[cut:]} {
					if slices.ContainsFunc(inline.Code{Language: language, Text: part, Home: "/h"}.Effects(), hasHole) {
						t.Errorf("an effect of %q has a hole", part)
					}
				}
			}
		}
	}
}

func TestTemporaryPathsAreNoUnknownEdit(t *testing.T) {
	for text, want := range map[string]bool{
		"shutil.rmtree(d)": false, "open(os.path.join(d, 'a'), 'w')": false, "Path(d, 'a').write_text('x')": false,
		"shutil.rmtree(os.path.join(d, '..'))": true, "os.replace(d, name)": true, "d = f()\nshutil.rmtree(d)": true,
		"with tempfile.TemporaryDirectory() as e:\n  open(os.path.join(e, 'a'), 'w')": false,
	} {
		const start = "from pathlib import Path\nd = tempfile.mkdtemp()\n"
		code := inline.Code{Language: effects.Python, Text: start + text}
		if got := slices.ContainsFunc(code.Effects(), func(e inline.Effect) bool { return e.UnknownEdit }); got != want {
			t.Errorf("%s: got %v, want %v", text, got, want)
		}
	}
}
