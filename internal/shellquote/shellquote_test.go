package shellquote_test

import (
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"permhook/internal/need"
	"permhook/internal/shellquote"
)

// randomWords returns words of up to five pieces each, and the empty word.
func randomWords(pieces ...string) []string {
	random := rand.New(rand.NewPCG(1, 2))
	words := make([]string, 500)
	for i := range words {
		for range i % 6 {
			words[i] += pieces[random.IntN(len(pieces))]
		}
	}
	return words
}

func awkwardWords() []string {
	return randomWords(strings.Split("a=é-./:,@%+ \t\r\n'\"\\$`*?[]{}()<>|&;#~!^\x01\xff", "")...)
}

func eachShell(t *testing.T, test func(t *testing.T, shell string)) {
	for _, name := range []string{"sh", "bash", "zsh"} {
		t.Run(name, func(t *testing.T) { test(t, need.Program(t, name)) })
	}
}

// run returns what a line prints. The shell finds no programs but those in dir.
func run(t *testing.T, shell, dir, line string) string {
	t.Helper()
	cmd := exec.Command(shell, "-c", line)
	cmd.Dir, cmd.Env = dir, []string{"HOME=" + dir, "PATH=" + dir}
	printed, err := cmd.Output()
	if err != nil {
		t.Fatalf("%q: %v", line, err)
	}
	return string(printed)
}

// wordsIn returns the words that a shell reads in the arguments of a command.
func wordsIn(t *testing.T, shell, arguments string) []string {
	t.Helper()
	printed := run(t, shell, t.TempDir(), `printf '%s\0' `+arguments)
	return strings.Split(strings.TrimSuffix(printed, "\x00"), "\x00")
}

func TestShellsReadTheWordsBack(t *testing.T) {
	want := awkwardWords()
	eachShell(t, func(t *testing.T, shell string) {
		for _, line := range []string{shellquote.Join(want...), shellquote.Readable(want...)} {
			if got := wordsIn(t, shell, line); !slices.Equal(got, want) {
				t.Errorf("got %q, want %q", got, want)
			}
		}
	})
}

func TestFirstWordNamesAProgram(t *testing.T) {
	dir, names := t.TempDir(), []string{"a=b", "if", "done", "function", "coproc", "select"}
	for _, name := range names {
		if err := os.WriteFile(filepath.Join(dir, name), []byte("#!/bin/sh\nprintf %s \"$1\"\n"), 0o700); err != nil {
			t.Fatal(err)
		}
	}
	eachShell(t, func(t *testing.T, shell string) {
		for _, name := range names {
			if got := run(t, shell, dir, shellquote.Readable(name, "ran")); got != "ran" {
				t.Errorf("%s printed %q", name, got)
			}
		}
	})
}

func TestReadableLeavesPlainWordsBare(t *testing.T) {
	got := shellquote.Readable("/opt/é/permhook", "--host=claude", "if", "a b", "")
	if want := "/opt/é/permhook --host=claude if 'a b' ''"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestUnquoteAgreesWithShells(t *testing.T) {
	written := randomWords("a", `\ `, `\\`, `\'`, `\"`, `\a`, "\\\n", `'a "\ $x'`, "'\\\n'", `"a' b"`, `"\a\"\\\$"`,
		"\"\\`\\\n\"")
	var want []string
	for i := range written {
		written[i] += `""` // so that an empty word counts too
		want = append(want, shellquote.Unquote(written[i]))
	}
	eachShell(t, func(t *testing.T, shell string) {
		if got := wordsIn(t, shell, strings.Join(written, " ")); !slices.Equal(got, want) {
			t.Errorf("the shell read %q, and Unquote %q", got, want)
		}
	})
}

func TestUnquoteUndoesQuote(t *testing.T) {
	for _, word := range awkwardWords() {
		if got := shellquote.Unquote(shellquote.Quote(word)); got != word {
			t.Errorf("got %q, want %q", got, word)
		}
	}
}

func TestUnquoteExpandsNothing(t *testing.T) {
	for word, want := range map[string]string{
		`"$HOME"/a\ b`: "$HOME/a b", `~/"${A}"*`: "~/${A}*", `'open`: "open", `a\`: `a\`,
	} {
		if got := shellquote.Unquote(word); got != want {
			t.Errorf("%s gave %q, want %q", word, got, want)
		}
	}
}
