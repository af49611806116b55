package cmdshell_test

import (
	"strings"
	"testing"

	"permhook/internal/disk"
	"permhook/internal/effects"
	"permhook/internal/follow"
	"permhook/internal/shells"
	"permhook/internal/testdisk"
)

func walk(dir, script string) (*effects.Line, error) {
	o := follow.Options{Dir: dir, Home: dir, Getenv: func(string) string { return "" }, Disk: new(disk.View)}
	return shells.Walk(script, effects.Cmd, shells.Options{Options: o})
}

// In want, "?" is an unknown command and "…" is a hole.
var commandCases = []struct{ script, want string }{
	{`a b "c d"e`, `a,b,c de`},
	{`a & b && c || d | e`, `a; b; c; d; e`},
	{`a "b & c" 2>&1 >nul d`, `a,b & c,d`},
	{`@a,b`, `a,b`},
	{`RD/s/q a,b`, `rd,/s/q,a,b`},
	{`rd a/s`, `rd,a,/s`},
	{`cd..`, `cd,..`},
	{`copy.bat a`, `copy.bat,a`},
	{`a 100% b!`, `a,100%,b!`},
	{"rem a & b\r\n:c & d\r\ne", `e`},
	{`a^b ^& c`, `?; ab,&,c`},
	{`a %B%\c !D! %1`, `?; a,…\c,…,…`},
	{`a \"b c\"`, `?; a,b c`},
	{`a "b & c`, `?; a,b & c`},
	{`a (b)`, `?; a,(b)`},
	{`if not exist a b c`, `?; b,c`},
	{`if "a" == "b" c`, `?; c`},
	{`a >`, `?; a`},
}

func TestCommands(t *testing.T) {
	dir := testdisk.Dir(t)
	for _, c := range commandCases {
		line, err := walk(dir, c.script)
		if err != nil {
			t.Fatal(err)
		}
		var shown []string
		for _, command := range line.Commands {
			if command.Unknown != "" {
				shown = append(shown, "?")
			} else {
				shown = append(shown, strings.Join(effects.Texts(command.Words), ","))
			}
		}
		got := strings.ReplaceAll(strings.Join(shown, "; "), effects.Hole, "…")
		if got != c.want || (line.Unread != "") != strings.HasPrefix(c.want, "?") {
			t.Errorf("%q gives %s (%s), want %s", c.script, got, line.Unread, c.want)
		}
	}
}

// A line that has a caret outside quotes, or text that is not known, is never allowed.
func FuzzRead(f *testing.F) {
	for _, c := range commandCases {
		f.Add(c.script)
	}
	f.Add(`for /f %i in ('type a') do start /d b call del /s c\* & set A=1 & mklink d e & copy f+g h & ren i j`)
	dir := testdisk.Dir(f)
	f.Fuzz(func(t *testing.T, script string) {
		line, err := walk(dir, script)
		isOdd := strings.Contains(script, effects.Hole) || strings.Contains(script, "^") && !strings.Contains(script, `"`)
		if err == nil && isOdd && !strings.Contains(script, "\n") && line.Unread == "" {
			t.Errorf("%q may be allowed", script)
		}
	})
}
