package engine_test

import (
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/sys/windows"

	"permhook/internal/scene"
	"permhook/internal/state"
	"permhook/internal/system"
	"permhook/internal/testdisk"
)

// profile is the home that the cases for Windows spell out.
const profile = "/c/Users/dev"

// TestCasesInTheProfile plays the cases for Windows in C:\Users\dev itself, where a home usually is. It removes files
// there, so it runs only where scripts/wine says that the profile is a throwaway one.
func TestCasesInTheProfile(t *testing.T) {
	if system.Inner(os.Getenv("PERMHOOK_TEST_PROFILE")) != profile {
		t.Skip("the profile may be a person's")
	}
	cases, err := os.ReadFile("../../testdata/cases/windows.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(cases)) {
		t.Run(strings.Split(line, `"`)[3], func(t *testing.T) {
			t.Cleanup(func() { emptyProfile(t) })
			playIn(scene.NewAt(t, profile, testdisk.Dir(t)), line)
		})
	}
}

// emptyProfile removes all but the temporary folder, which the test itself uses.
func emptyProfile(t *testing.T) {
	for _, dir := range []string{profile, profile + "/AppData", profile + "/AppData/Local"} {
		names, _ := filepath.Glob(system.Native(dir) + `\*`)
		for _, name := range names {
			if strings.HasPrefix(system.TempDir()+"/", system.Inner(name)+"/") {
				continue
			}
			if err := testdisk.RemoveAll(system.Inner(name)); err != nil {
				t.Error(err)
			}
		}
	}
}

// useUnixPlaces gives a case for every system the state directory that it names.
func useUnixPlaces(s *scene.Scene) {
	if !isForWindows(s) {
		s.Env["XDG_STATE_HOME"] = system.Native(s.Home + "/.local/state")
		s.Options.Store = state.Open(s.Options.Machine)
	}
}

// spelledProfile matches the profile in a line of JSON: its drive, if it has one, and its first separator.
var spelledProfile = regexp.MustCompile(`(?i)(c:|/c)?(/|\\\\)users(?:/|\\\\)dev\b`)

// fillCase puts the scene's directories into a line of JSON, as a person would write them in that case.
func fillCase(s *scene.Scene, line string) string {
	if s.Home != profile {
		line = spelledProfile.ReplaceAllStringFunc(line, func(spelled string) string { return respell(s.Home, spelled) })
	}
	spell := func(dir string) string { return filepath.ToSlash(system.Native(dir)) }
	if isForWindows(s) {
		spell = func(dir string) string { return strings.ReplaceAll(system.Native(dir), `\`, `\\`) }
	}
	return strings.NewReplacer("{home}", spell(s.Home), "{project}", spell(s.Project)).Replace(line)
}

// respell writes a home with the kind of drive, the separator and the wrong case that a spelling of the profile has.
func respell(home, spelled string) string {
	parts := spelledProfile.FindStringSubmatch(spelled)
	drive := strings.NewReplacer("c", home[1:2], "C", strings.ToUpper(home[1:2])).Replace(parts[1])
	folders := strings.ReplaceAll(home[2:], "/", parts[2])
	if !strings.Contains(spelled, "Users") || !strings.HasSuffix(spelled, "dev") {
		folders = strings.ToLower(folders)
	}
	return drive + folders
}

var shortName = regexp.MustCompile(`\{short:[^}]+\}`)

// fillShortNames asks the system for each 8.3 name in the input, since wine makes other names than Windows does.
func (c *testCase) fillShortNames(s *scene.Scene) {
	c.Input = shortName.ReplaceAllFunc(c.Input, func(field []byte) []byte {
		name := string(field[len("{short:") : len(field)-1])
		long, err := windows.UTF16PtrFromString(system.Native(s.Path(name)))
		s.Check(err)
		buffer := make([]uint16, windows.MAX_LONG_PATH)
		_, err = windows.GetShortPathName(long, &buffer[0], uint32(len(buffer)))
		s.Check(err)
		short := filepath.Base(windows.UTF16ToString(buffer))
		if short == path.Base(name) {
			s.Skip("this volume makes no 8.3 names")
		}
		return []byte(short)
	})
}
