package syntax_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"permhook/internal/powershell/syntax"
)

// parseTests gives the commands in each text, outermost first, as outline prints them.
var parseTests = []struct{ src, want string }{
	{``, ``},
	{`git status; ls | wc -l`, `[git status] [ls] [wc «l»]`},
	{`echo "a\"; X; echo \"b"`, `[echo a\] [X] [echo \b]`},
	{"echo “a”; X ‘b’", `[echo a] [X b]`},
	{`echo 'a''b' "c""d" 'e'’f'`, `[echo a'b c"d e’f]`},
	{"rm –Recurse —fo a\u00a0b\u2003c", `[rm «Recurse» «fo» a b c]`},
	{"a\rb\r\nc\u2028d", `[a] [b] [c d]`},
	{"a`tb c`;d `u{41} e `\n f", "[a\tb c;d A e f]"},
	{`st'u'b 'a'b a'b'`, `[stub a b ab]`},
	{`x a>b c >d 2>&1 *>> e`, `[x a>b c 1>d 2>& *>>e]`},
	{"x a#b 'c'#d\ny <# e #> f", `[x a#b c] [y f]`},
	{`x (y) $(z 1) @(w)`, `[x <(y)> <$(z 1)> <@(w)>] [y] [z <1>] [w]`},
	{`$v = X; a & b`, `[X] [a] [b]`},
	{"a\n# c\n  | b |\n c", `[a] [b] [c]`},
	{`java -Dx=a.b -p:q --a=b.c -m'x y'`, `[java «Dx=a» .b «p:q» --a=b.c -mx y]`},
	{`git -C$dir -- -a --`, `[git «C$dir» «-» -a --]`},
	{`x $a.b $a[0] $a/b $a=b "$a.b" ${a}b`, `[x <$a.b> <$a[0]> <$a/b> <$a> =b <"$a.b"> <${a}b>]`},
	{`x 1kb 0x10 1.2.3 7z -1 a,b`, `[x <1kb> <0x10> 1.2.3 7z -1 <a,b>]`},
	{`7z a; 1+2; .\x; . y; & 'z'; .$f`, `[7z a] [.\x] [. y] [& z] [. <$f>]`},
	{`npm i @scope/p @rest`, `[npm i @scope/p <@rest>]`},
	{`x --% a; b "|" | y`, `[x <--% a; b "|" >] [y]`},
	{"x @'\r\n$(a)\r\n '@\r\n'@ @\"\n$(b)\n\"@", "[x $(a)\r\n '@ <@\"\n$(b)\n\"@>] [b]"},
	{`"a $(b "c $(d)")"`, `[b <"c $(d)">] [d]`},
	{`if (a) { b } elseif (c) { d } else { e } f`, `[a] [b] [c] [d] [e] [f]`},
	{`foreach ($i in a) { b }; c | foreach { d }`, `[a] [b] [c] [foreach <{ d }>] [d]`},
	{`for (a; b; c) { d }; while (e) {}; do { f } until (g)`, `[a] [b] [c] [d] [e] [g] [f]`},
	{`switch -Regex (a) { x { b } { c } { d } default { e } }`, `[a] [b] [c] [d] [e]`},
	{`try { a } catch [Exception] { b } finally { c }`, `[a] [b] [c]`},
	{`function f($p = (a)) { return b }; exit (c)`, `[a] [b] [c]`},
	{`$h = @{ k = a; (b) = 1 }; (c) ? (d) : (e) ?? (f)`, `[a] [b] [c] [d] [e] [f]`},
	{`[IO.File]::Delete((a)); $x.Where{ b }[(c)]`, `[a] [b] [c]`},
	{`a && b || exit 1`, `[a] [b] [exit <1>]`},
}

func TestParse(t *testing.T) {
	for _, test := range parseTests {
		script, err := syntax.Parse(test.src)
		if err != nil {
			t.Errorf("%q: %v", test.src, err)
		} else if got := outline(test.src, script); got != test.want {
			t.Errorf("%q\n got %q\nwant %q", test.src, got, test.want)
		}
	}
}

// outline prints each command in brackets: literal words by value, parameters as «name», and the rest as <source>.
func outline(src string, script *syntax.Script) string {
	var commands []string
	visit(script, nil, func(n, _ syntax.Node) {
		cmd, ok := n.(*syntax.Command)
		if !ok {
			return
		}
		words := append(strings.Fields(cmd.Op), outlineWord(src, cmd.Name))
		for _, arg := range cmd.Args {
			words = append(words, outlineWord(src, arg))
		}
		for _, r := range cmd.Redirects {
			words = append(words, string(r.Stream)+choose(r.Append, ">>", ">")+outlineWord(src, r.Target))
		}
		commands = append(commands, fmt.Sprint(words))
	})
	return strings.Join(commands, " ")
}

func outlineWord(src string, word syntax.Expr) string {
	switch word := word.(type) {
	case nil:
		return "&"
	case *syntax.String:
		return word.Value
	case *syntax.Parameter:
		if word.Value != nil {
			return "«" + word.Name + ":" + outlineWord(src, word.Value) + "»"
		}
		return "«" + word.Name + "»"
	}
	return "<" + word.Source().In(src) + ">"
}

func TestErrors(t *testing.T) {
	for _, test := range []struct{ src, want string }{
		{"a\r\nb\rc 'd", "3:3: the string is not closed"},
		{"a < b", "1:3: unexpected '<'"},
		{"a |", "1:4: unexpected end of text"},
		{"a | 1", "1:5: an expression can only start a pipeline"},
		{"a >b >c", "1:6: the stream is redirected twice"},
		{"a\n#Requires -Modules m", "2:1: #requires is not supported"},
		{"using module m", "1:1: using is not supported here"},
		{"trap { a }", "1:1: trap is not supported here"},
		{"class A {}", "1:1: class is not supported here"},
		{"[CmdletBinding()]param()", "1:15: attributes are not supported"},
		{"a$b", "1:1: a command's name must be plain text, or follow &"},
		{"x '--%' a", "1:3: --% is not supported here"},
		{"x a'{0}'$b", "1:3: a word with both a variable and this brace is not supported"},
		{"\"$(a `\"b`\")\"", "1:6: an escaped quote in a string's subexpression is not supported"},
		{`"$(a '(' ) b)"`, "1:11: unbalanced parentheses in a string's subexpression"},
		{"$a<##>.b()", "1:3: a comment directly after a value is not supported"},
		{"x $a.b[[int]]()", "1:14: a generic method is not supported"},
		{"$a#it's", "1:3: this comment needs a space before it"},
		{"!0x1", "1:1: unexpected '!'"},
		{"@a/b", "1:1: unexpected '@'"},
		{"[int]$_ = 1", "1:1: the type of $_ cannot be changed"},
		{"1 = 2", "1:1: = cannot change this"},
		{"a\x00b", "1:2: the text has a NUL character"},
		{"a\xffb", "1:2: the text is not valid UTF-8"},
		{"\ufeffa", "1:1: the text starts with a byte order mark"},
	} {
		if script, err := syntax.Parse(test.src); script != nil || err == nil || err.Error() != test.want {
			t.Errorf("%q: got %v, want %s", test.src, err, test.want)
		}
	}
}

func TestLimits(t *testing.T) {
	const deep, long = "the text is nested too deeply", "too many operators in a row"
	for _, test := range []struct{ start, repeated, want string }{
		{"", "(", deep}, {"x ", "{x ", deep}, {"", "$a=", deep}, {"", "!", deep}, {"", "[a]", deep},
		{"", "[a", deep}, {"", "@{a=", deep}, {"", "1 ? 1 : ", deep}, {"", "if(1){", deep}, {"", "$a[", deep},
		{"", "1+", long}, {"", "a&&", long}, {"$a", ".b", long},
		{"", strings.Repeat("a", 600), "the text is longer than 1 MiB"},
	} {
		_, err := syntax.Parse(test.start + strings.Repeat(test.repeated, 2000))
		if failure, ok := errors.AsType[*syntax.Error](err); !ok || failure.Text != test.want {
			t.Errorf("%.20q repeated: got %v, want %s", test.repeated, err, test.want)
		}
	}
}

// FuzzParse checks that any text gives an error with a position in it, or a tree whose spans nest.
func FuzzParse(f *testing.F) {
	for _, test := range parseTests {
		f.Add(test.src)
	}
	for seed := range uint64(100) {
		f.Add(generate(seed))
	}
	f.Fuzz(func(t *testing.T, src string) {
		script, err := syntax.Parse(src)
		if err != nil {
			if failure, ok := errors.AsType[*syntax.Error](err); !ok || failure.Offset > len(src) {
				t.Fatalf("bad error %#v", err)
			}
			return
		}
		visit(script, script, func(n, parent syntax.Node) {
			inner, outer := n.Source(), parent.Source()
			// The parameters after a function's name come before its body.
			if inner.Start > inner.End || inner.End > outer.End || inner.Start < outer.Start && !is[*syntax.Param](n) {
				t.Fatalf("%T at %v is outside %T at %v", n, inner, parent, outer)
			}
		})
	})
}

// BenchmarkShapes shows that the time per byte does not grow with the size of the text.
func BenchmarkShapes(b *testing.B) {
	for _, shape := range []struct{ name, start, repeated, end string }{
		{"statements", "", "git commit -m 'a b' | Out-Null\n", ""},
		{"arguments", "x", " -a $b,c", ""},
		{"word", "x a", "$b'c'", ""},
		{"comments", "if (1) {1}", "\n# c", ""},
		{"strings", strings.Repeat(`"$(`, 50), "a;", strings.Repeat(`)"`, 50)},
	} {
		for _, count := range []int{1000, 10000} {
			src := shape.start + strings.Repeat(shape.repeated, count) + shape.end
			b.Run(fmt.Sprint(shape.name, "/", count), func(b *testing.B) {
				b.SetBytes(int64(len(src)))
				for b.Loop() {
					if _, err := syntax.Parse(src); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
