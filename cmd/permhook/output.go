package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"

	"golang.org/x/term"

	"permhook/internal/system"
	"permhook/rules"
)

// Results go to stdout. Errors and warnings go to stderr after "permhook:", with the next step on a line below.
// Text that came from a call or a file goes through plain first.

// An exitCode ends a command that has already said all there is to say.
type exitCode int

func (c exitCode) Error() string { return "exit status " + strconv.Itoa(int(c)) }

// A usageError is a mistake on the command line.
type usageError struct{ error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// A hintedError carries what to do next.
type hintedError struct {
	error
	hint string
}

func withHint(err error, hint string) error { return hintedError{err, hint} }

// report prints what a command returned, and gives the exit code.
func report(name string, err error) int {
	if err == nil {
		return 0
	}
	if code, ok := errors.AsType[exitCode](err); ok {
		return int(code)
	}
	warnf("%s", plain(err.Error()))
	if hinted, ok := errors.AsType[hintedError](err); ok {
		warnf("hint: %s", plain(hinted.hint))
	} else if errors.As(err, new(usageError)) {
		warnf("hint: run `permhook %s --help`", name)
	}
	return 1
}

func printf(format string, args ...any) { _, _ = fmt.Fprintf(os.Stdout, format, args...) }

func warnf(format string, args ...any) {
	_, _ = fmt.Fprintf(os.Stderr, "permhook: "+format+"\n", args...)
}

// printJSON writes value as one line.
func printJSON[T any](value T) error {
	text, err := encodeVisibly(value)
	if err == nil {
		_, err = fmt.Fprintln(os.Stdout, text)
	}
	return err
}

// encodeVisibly returns value as JSON, with an escape for whatever a terminal would act on or hide.
func encodeVisibly[T any](value T) (string, error) {
	var encoded, out strings.Builder
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		return "", err
	}
	for _, r := range strings.TrimSpace(encoded.String()) {
		if unicode.IsGraphic(r) {
			out.WriteRune(r)
			continue
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			fmt.Fprintf(&out, `\u%04x`, unit)
		}
	}
	return out.String(), nil
}

// plain escapes whatever a terminal would act on or hide, so that text stays text.
func plain(text string) string {
	var out strings.Builder
	for _, r := range text {
		if unicode.IsGraphic(r) {
			out.WriteRune(r)
		} else {
			out.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		}
	}
	return out.String()
}

func isTerminal(file *os.File) bool { return term.IsTerminal(int(file.Fd())) }

// followsEscapes reports whether standard output is a terminal that follows escape sequences.
func followsEscapes() bool {
	return isTerminal(os.Stdout) && os.Getenv("TERM") != "dumb" && system.EnableEscapes(os.Stdout)
}

// paint gives text the colour of an effect, on a terminal only.
func paint(effect rules.Effect, text string) string {
	if os.Getenv("NO_COLOR") != "" || !followsEscapes() {
		return text
	}
	colours := [...]string{rules.Deny: "31", rules.Ask: "33", rules.Pass: "2", rules.Allow: "32"}
	return "\x1b[" + colours[effect] + "m" + text + "\x1b[0m"
}

// effectColumn is an effect's name, padded and painted.
func effectColumn(effect rules.Effect) string { return paint(effect, fmt.Sprintf("%-5s", effect)) }
