// Package need lets a test say what it needs of the machine. Without that the test is skipped, or it fails if
// PERMHOOK_TEST_ALL is set, as it is in CI.
package need

import (
	"os"
	"os/exec"
	"runtime"
	"strings"
	"testing"
)

// Program returns the path of a program that a test cannot do without.
func Program(tb testing.TB, name string) string {
	tb.Helper()
	path, err := exec.LookPath(name)
	if err != nil {
		Lacks(tb, name+" is not installed")
	}
	return path
}

// Lacks ends a test for which the machine lacks something.
func Lacks(tb testing.TB, why string) {
	tb.Helper()
	if os.Getenv("PERMHOOK_TEST_ALL") != "" {
		tb.Fatal(why)
	}
	tb.Skip(why)
}

// NotWine skips a test that only real Windows can judge, when it runs under wine.
func NotWine(tb testing.TB, why string) {
	if tb.Helper(); IsWine() {
		tb.Skip("wine cannot judge this: " + why)
	}
}

// Unix skips, on Windows, a test of something that Windows does not have.
func Unix(tb testing.TB, why string) {
	if tb.Helper(); runtime.GOOS == "windows" {
		tb.Skip("not for Windows: " + why)
	}
}

// VisibleLinks skips, under wine, a test in which a symlink must be told from the file that it leads to.
func VisibleLinks(tb testing.TB) {
	tb.Helper()
	NotWine(tb, "it follows a link, but does not show that there is one")
}

// GitToJudge skips a test of a line that pushes or pulls if there is no git, whose settings decide the line.
func GitToJudge(tb testing.TB, line string) {
	if tb.Helper(); strings.Contains(line, "git") && (strings.Contains(line, "push") || strings.Contains(line, "pull")) {
		Program(tb, "git")
	}
}

// Time skips, with -short under wine, a test that takes minutes there.
func Time(tb testing.TB) {
	if tb.Helper(); testing.Short() && IsWine() {
		tb.Skip("this is slow under wine, so it runs only without -short")
	}
}
