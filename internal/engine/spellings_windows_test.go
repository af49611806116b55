package engine_test

import (
	"encoding/json"
	"math/rand/v2"
	"path"
	"slices"
	"strings"
	"testing"

	"golang.org/x/sys/windows"

	"permhook/hook"
	"permhook/internal/engine"
	"permhook/internal/need"
	"permhook/internal/scene"
	"permhook/internal/system"
	"permhook/internal/testdisk"
	"permhook/rules"
)

const (
	guardedDir  = "confidential papers"
	guardedFile = "long key name.text"
)

// routes holds the calls that reach a file: the tool, and its input with PATH for the spelling.
var routes = [...][2]string{
	{"Read", `{"file_path": "PATH"}`},
	{"Write", `{"file_path": "PATH", "content": "x"}`},
	{"Grep", `{"pattern": "x", "path": "PATH"}`},
	{"mcp__files__read_file", `{"path": "PATH"}`},
	{"PowerShell", `{"command": "Get-Content -LiteralPath 'PATH'"}`},
	{"PowerShell", `{"command": "Remove-Item -LiteralPath 'PATH'"}`},
	{"PowerShell", `{"command": "'x' > 'PATH'"}`},
	{"PowerShell", `{"command": "[IO.File]::ReadAllText('PATH')"}`},
	{"PowerShell", `{"command": "rg x 'PATH'"}`},
	{"PowerShell", `{"command": "curl.exe -o 'PATH' https://example.com"}`},
	{"PowerShell", `{"command": "cmd /c type 'PATH'"}`},
	{"Bash", `{"command": "cat 'PATH'"}`},
	{"Bash", `{"command": "rm 'PATH'"}`},
	{"Bash", `{"command": "echo x > 'PATH'"}`},
	{"Bash", `{"command": "python -c 'print(open(r\"PATH\").read())'"}`},
}

// spellingScene returns a scene in which all is allowed but what is in one directory.
func spellingScene(t *testing.T) *scene.Scene {
	s := scene.New(t)
	s.Write("~/.config/permhook/config.jsonc", `{"permissions": [{"action": "*", "resource": "*", "effect": "allow"},
		{"action": "read", "resource": "`+guardedDir+`/*", "effect": "deny"},
		{"action": "edit", "resource": "`+guardedDir+`/*", "effect": "deny"}]}`)
	s.Write(guardedDir+"/"+guardedFile, "guarded")
	s.Write("docs/a.md", "")
	return s
}

// judgeInput decides a call of one of Claude Code's tools, with a spelling for PATH in its input.
func judgeInput(s *scene.Scene, e *engine.Engine, route [2]string, spelling string) rules.Effect {
	quote := func(text string) string {
		quoted, err := json.Marshal(text)
		s.Check(err)
		return string(quoted[1 : len(quoted)-1])
	}
	payload := `{"hook_event_name": "PreToolUse", "cwd": "` + quote(system.Native(s.Project)) + `", "tool_name": "` +
		route[0] + `", "tool_input": ` + strings.ReplaceAll(route[1], "PATH", quote(spelling)) + `}`
	call, err := hook.Parse([]byte(payload), hook.Options{Host: hook.Claude, Dir: s.Project, Home: s.Home})
	s.Check(err)
	return e.Judge(&call).Effect
}

// dosName returns the 8.3 name of a file, or its own if it has none.
func dosName(s *scene.Scene, name string) string {
	var short [windows.MAX_PATH]uint16
	_, err := windows.GetShortPathName(windows.StringToUTF16Ptr(system.Native(name)), &short[0], uint32(len(short)))
	s.Check(err)
	return path.Base(system.Inner(windows.UTF16ToString(short[:])))
}

// starts returns spellings of the project, each ready for a name to follow. None is a network path.
func starts(s *scene.Scene) []string {
	full := system.Native(s.Project) + `\`
	drive, rooted := full[:2], full[2:]
	slashed := strings.ReplaceAll(full, `\`, "/")
	return []string{
		"", `.\`, "./", `docs\..\`, `nope\..\`, `..\project\`, `..\PROJECT.\`, strings.Repeat(`..\`, 20) + rooted[1:],
		full, slashed, strings.ToLower(full), strings.ToUpper(slashed), rooted, drive, drive + `.\`, drive + `..\project\`,
		drive + `\..` + rooted, `\\?\` + full, `\\.\` + full, `\??\` + full, "//?/" + slashed, "//./" + slashed,
		`\\.\Q:\..\` + full, `\\?\Global\` + full, `\\?\GLOBALROOT\??\` + full,
	}
}

// opens reports whether Windows opens the guarded file for a spelling.
func opens(spelling string) bool {
	file, err := windows.CreateFile(windows.StringToUTF16Ptr(spelling), windows.GENERIC_READ, windows.FILE_SHARE_READ,
		nil, windows.OPEN_EXISTING, 0, 0)
	if err != nil {
		return false
	}
	defer windows.CloseHandle(file)
	text := make([]byte, 16)
	length, _ := windows.Read(file, text)
	return string(text[:length]) == "guarded"
}

// spellings returns every combination of the ways to write each part of the guarded file's path.
func spellings(s *scene.Scene) []string {
	dir := s.Project + "/" + guardedDir
	shortDir, shortFile := dosName(s, dir), dosName(s, dir+"/"+guardedFile)
	all := starts(s)
	for _, parts := range [][]string{
		{guardedDir, strings.ToUpper(guardedDir), shortDir, strings.ToLower(shortDir)},
		{`\`, "/", `\\`, `.\`, ` \`, `\.\`, `\x\..\`, `::$INDEX_ALLOCATION\`},
		{guardedFile, strings.ToUpper(guardedFile), shortFile},
		{"", ".", " ", ". .", `\.`, `\x\..`, "::$DATA"},
	} {
		var longer []string
		for _, start := range all {
			for _, part := range parts {
				longer = append(longer, start+part)
			}
		}
		all = longer
	}
	return all
}

// Each spelling that opens the file goes through the Read tool and one other route. With -short, a sample does.
func TestADenyHoldsForEverySpelling(t *testing.T) {
	s := spellingScene(t)
	t.Chdir(system.Native(s.Project))
	all := spellings(s)
	rand.New(rand.NewPCG(1, 2)).Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] })
	if testing.Short() {
		all = all[:1500]
	}
	tried := len(all)
	all = slices.DeleteFunc(all, func(spelling string) bool { return !opens(spelling) })
	if t.Logf("%d of %d spellings open the file", len(all), tried); len(all) < tried/4 {
		t.Fatal("too few do")
	}
	e, failures := engine.Load(s.Options, s.Project, s.Project), 0
	for i, spelling := range all {
		for _, route := range [][2]string{routes[0], routes[1+i%(len(routes)-1)]} {
			if got := judgeInput(s, e, route, spelling); got != rules.Deny {
				t.Errorf("%s with %s: got %s, want deny", route, spelling, got)
				failures++
			}
		}
		if failures > 40 {
			t.FailNow()
		}
	}
}

// These cannot be checked by opening them: wine has no streams, and a network path is never opened.
func TestADenyHoldsForOtherNames(t *testing.T) {
	s := spellingScene(t)
	e := engine.Load(s.Options, s.Project, s.Project)
	file := system.Native(s.Project + "/" + guardedDir + "/" + guardedFile)
	share := file[:1] + "$" + file[2:]
	for _, spelling := range []string{
		file + "::$DATA", file + ":note", strings.Replace(file, guardedDir, guardedDir+"::$INDEX_ALLOCATION", 1),
		`\\localhost\` + share, `\\?\UNC\127.0.0.1\` + share, s.Project + "/" + guardedDir + "/" + guardedFile,
	} {
		for _, route := range routes {
			isSwitch := strings.Contains(route[1], "cmd /c") && spelling[0] == '/'
			if got := judgeInput(s, e, route, spelling); got != rules.Deny && !isSwitch {
				t.Errorf("%s with %s: got %s, want deny", route, spelling, got)
			}
		}
	}
}

func TestOnlyPlainPathsAreAllowed(t *testing.T) {
	s := spellingScene(t)
	e := engine.Load(s.Options, s.Project, s.Project)
	full := system.Native(s.Project) + `\docs\a.md`
	for spelling, want := range map[string]bool{
		`docs\a.md`: true, full: true, strings.ToUpper(full): true, `\\?\` + full: true, full[2:]: true,
		full + ":note": false, full + "::$DATA": false, full[:2] + `docs\a.md`: false, full + `\..\COM1`: false,
		`\\.\PhysicalDrive0`: false, `\\files.invalid\share\a.md`: false, `\\?\Volume{0}\a.md`: false,
	} {
		for _, route := range routes {
			if got := judgeInput(s, e, route, spelling); (got == rules.Allow) != want {
				t.Errorf("%s with %s: got %s", route, spelling, got)
			}
		}
	}
}

func TestRulesTakeWindowsPaths(t *testing.T) {
	s := scene.New(t)
	s.Write("app/[id]/a.md", "")
	project := system.Native(s.Project)
	for _, resource := range []string{
		`app\*`, `.\APP\`, `~\project\app\*`, `%USERPROFILE%\project\app\*`, `*\[id]\*`, `app\[id]\**`, project + `\app\*`,
		strings.ToLower(project) + "/app/*", `\\?\` + project + `\app\*`, s.Project + "/app/*", project[2:] + `\app\*`,
		"*" + project[1:] + `\app\*`, `..\project\app\*`,
	} {
		for _, key := range []string{"resource", "glob"} {
			if key == "glob" {
				resource = strings.Replace(strings.Replace(resource+"$", `\*$`, `\**`, 1), "/*$", "/**", 1)
				resource = strings.Replace(strings.TrimSuffix(resource, "$"), `*\[`, `**\[`, 1)
			}
			quoted, _ := json.Marshal(resource)
			s.Write("~/.config/permhook/config.jsonc",
				`{"permissions": [{"action": "read", "`+key+`": `+string(quoted)+`, "effect": "deny"}]}`)
			for name, want := range map[string]bool{"app/[id]/a.md": true, "other/a.md": false} {
				d := s.Judge(hook.Request{Action: rules.Read, Resource: name})
				if (d.Effect == rules.Deny) != want {
					t.Errorf("%s %s on %s: got %s: %s", key, resource, name, d.Effect, d.Reason())
				}
			}
		}
	}
}

func TestADanglingLinkIsNotAllowed(t *testing.T) {
	need.VisibleLinks(t)
	s := spellingScene(t)
	s.Check(testdisk.Symlink(s.Project+"/docs/missing", s.Project+"/link"))
	if got := s.Judge(hook.Request{Action: rules.Edit, Resource: "link"}).Effect; got == rules.Allow {
		t.Error("it is allowed")
	}
}

func TestAProjectOnAShareIsRefusedWithTheCause(t *testing.T) {
	s := spellingScene(t)
	const dir = "/unc/files.invalid/share/project"
	call := &hook.Call{StartDir: dir, Dir: dir, Requests: []hook.Request{{Action: rules.Read, Resource: "a.md"}}}
	d := engine.Load(s.Options, dir, dir).Judge(call)
	if reason := d.Reason(); d.Effect != rules.Deny || !strings.Contains(reason, "on a local drive") {
		t.Errorf("got %s: %s", d.Effect, reason)
	}
}
