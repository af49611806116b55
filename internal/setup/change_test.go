package setup

import (
	"io/fs"
	"maps"
	"os/exec"
	"path"
	"path/filepath"
	"strings"
	"testing"

	"permhook/internal/need"
	"permhook/internal/places"
	"permhook/internal/system"
	"permhook/internal/testdisk"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// newSite returns a site whose home, project and system directories are all new.
func newSite(t *testing.T) *Site {
	top := testdisk.Dir(t)
	machine := places.Machine{Home: top + "/home", System: top + "/system", Getenv: func(string) string { return "" }}
	s := &Site{Machine: machine, Binary: machine.Home + "/bin/permhook", Root: top + "/project", Dir: top + "/project"}
	for _, dir := range []string{machine.Home, machine.System, s.Root} {
		must(t, system.MkdirAll(dir, 0o755))
	}
	return s
}

func put(t *testing.T, name, text string) {
	t.Helper()
	must(t, system.MkdirAll(path.Dir(name), 0o755))
	must(t, system.WriteFile(name, []byte(text), 0o644))
}

func textOf(path string) string {
	content, _ := read(path)
	return content.Text
}

// applier returns a function that makes the planned changes.
func applier(t *testing.T) func([]Change, error) {
	return func(changes []Change, err error) {
		t.Helper()
		must(t, err)
		for _, change := range changes {
			must(t, change.Apply())
		}
	}
}

// snapshot returns the text of every file of a site.
func snapshot(t *testing.T, s *Site) map[string]string {
	files := map[string]string{}
	must(t, filepath.WalkDir(system.Native(path.Dir(s.Root)), func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[system.Inner(path)] = textOf(path)
		}
		return err
	}))
	return files
}

// inUse is a file with other settings and other hooks, in every format at once.
const inUse = `{
  "z": 1.50, "a": "caf\u00e9",
  "version": 1,
  "hooksConfig": { "enabled": true },
  "hooks": {
    "PreToolUse": [
      { "matcher": "Bash", "hooks": [{ "type": "command", "command": "lint --fix" }] }
    ],
    "BeforeTool": [{ "hooks": [{ "command": "permhook log" }] }],
    "Stop": []
  }
}
`

var inUseForms = map[string]string{
	"plain":           inUse,
	"CRLF":            strings.ReplaceAll(inUse, "\n", "\r\n"),
	"tabs":            strings.ReplaceAll(inUse, "  ", "\t"),
	"one line":        strings.Join(strings.Fields(inUse), " "),
	"BOM":             "\ufeff" + inUse,
	"comments":        "/* top */" + strings.ReplaceAll(inUse, "\n", " // note\n") + "// end",
	"trailing commas": strings.NewReplacer("}] }\n", "}] },\n", "[]\n  }", "[],\n  },").Replace(inUse),
}

func TestInstallThenUninstallGivesTheSameBytes(t *testing.T) {
	forms := map[string]string{
		"missing": "", "empty": "", "bare": "{}", "comment only": "// later", "empty hooks": `{"hooks":{"PreToolUse":[ ]}}`,
	}
	maps.Copy(forms, inUseForms)
	for _, host := range Hosts() {
		for _, scope := range []Scope{User, Project, Managed} {
			for name, text := range forms {
				t.Run(host.Name+"/"+string(scope)+"/"+name, func(t *testing.T) {
					if name != "missing" && (name != "CRLF" || scope != User) {
						need.Time(t)
					}
					checkRoundTrip(t, host, scope, Content{text, name != "missing"})
				})
			}
		}
	}
}

// checkRoundTrip installs twice into JSON files with some content, and then uninstalls.
func checkRoundTrip(t *testing.T, host *Host, scope Scope, content Content) {
	s, apply := newSite(t), applier(t)
	if len(host.targets(s, scope)) == 0 {
		if _, err := s.Install(host, scope); err == nil {
			t.Error("installed at a scope that the host does not have")
		}
		return
	}
	for _, target := range host.targets(s, scope) {
		if filepath.Ext(target.path) == ".json" && content.Exists {
			put(t, target.path, content.Text)
		}
	}
	before := snapshot(t, s)
	apply(s.Install(host, scope))
	installed := snapshot(t, s)
	if !strings.Contains(installed[host.targets(s, scope)[0].path], "bin/permhook") {
		t.Error("nothing was registered")
	}
	apply(s.Install(host, scope))
	if !maps.Equal(snapshot(t, s), installed) {
		t.Error("a second install changed something")
	}
	apply(s.Uninstall(host, scope))
	if !maps.Equal(snapshot(t, s), before) {
		t.Errorf("got back %q, want %q", snapshot(t, s), before)
	}
}

// This is a file that came from another machine, or was edited since.
func TestUninstallWithNoReceiptTakesOutOnlyTheHook(t *testing.T) {
	s := newSite(t)
	for _, host := range []*Host{&claude, &codex, &gemini, &copilot, &qwen, &droid, &cursor} {
		for _, scope := range []Scope{User, Managed} {
			for name, text := range inUseForms {
				file := host.targets(s, scope)[0]
				added, err := file.add(text)
				must(t, err)
				if removed, err := file.remove(added); added == text || removed != text {
					t.Errorf("%s, %s: %v, got\n%s", host.Name, name, err, removed)
				}
			}
		}
	}
}

func TestInstallMendsAnEntryWhereItStands(t *testing.T) {
	const (
		other   = `{"hooks": [{"command": "other"}]}`
		updated = `{"hooks": [{"command": "\"$HOME/bin/permhook\" --host codex`
		fields  = `, "type": "command", "timeout": 660, "onFailure": "block"}]}`
	)
	for _, c := range []struct{ before, want string }{
		{`{"hooks": [{"command": "/old/permhook"}]}, ` + other, updated + ` --wait"` + fields + ", " + other},
		{
			`{"hooks": [{"command": "'/o ld/permhook' --host codex --ask hold || exit 2"}]}`,
			updated + ` --ask hold --wait || exit 2"` + fields,
		},
		{
			`{"hooks": [{"command": "permhook", "args": ["--policy", "/a b"], "async": true}]}`,
			updated + ` --policy '/a b' --wait"` + fields,
		},
		{`{"hooks": [{"command": "/a/permhook"}]}, {"hooks": [{"command": "/b/permhook"}]}`, updated + ` --wait"` + fields},
		{`{"hooks": [{"command": "permhook --wait=1m"}]}`, updated + ` --wait=1m"` + fields},
	} {
		const start = `{"hooks": {"PreToolUse": [`
		got, err := codex.targets(newSite(t), User)[0].add(start + c.before + "]}}")
		if want := start + c.want + `], "PostToolUse": [`; !strings.HasPrefix(got, want) {
			t.Errorf("%s: %v\ngot  %s\nwant %s", c.before, err, got, want)
		}
	}
}

func TestRegisteredCommandStartsTheBinaryWhateverItsPath(t *testing.T) {
	need.Unix(t, "the line is for /bin/sh")
	for _, dir := range []string{"my tools", "it's", `a"b`, "$(touch x)", "`x`", `back\slash`, "é*;&", "new\nline"} {
		for _, scope := range []Scope{User, Managed} {
			s := newSite(t)
			s.Binary = s.Machine.Home + "/" + dir + "/permhook"
			must(t, system.MkdirAll(path.Dir(s.Binary), 0o755))
			must(t, testdisk.Symlink("/bin/echo", s.Binary))
			file := claude.targets(s, scope)[0].editor.(hookFile)
			text, err := file.add("")
			must(t, err)
			entries := file.entries(parsed(t, text), "PreToolUse")
			if len(entries) != 1 {
				t.Fatalf("%q: the entry is not recognised in %s", dir, text)
			}
			shell := exec.Command("/bin/sh", "-c", entries[0].command.text)
			shell.Dir, shell.Env = s.Root, []string{"HOME=" + s.Machine.Home}
			if out, err := shell.CombinedOutput(); string(out) != "--host claude\n" {
				t.Errorf("%s: %v, %s", entries[0].command.text, err, out)
			}
		}
	}
}

func TestCodexPin(t *testing.T) {
	const pin = "hooks = true" + pinMark + "\n"
	for before, want := range map[string]string{
		"":                            "[features]" + pinMark + "\n" + pin,
		"a = 1\n[x]\nhooks = false\n": "a = 1\n[x]\nhooks = false\n[features]" + pinMark + "\n" + pin,
		"[features] # c\nb = true\n":  "[features] # c\n" + pin + "b = true\n",
		"[features]\r\n[x]\r\n":       "[features]\r\nhooks = true" + pinMark + "\r\n[x]\r\n",
		"features.hooks = true\n":     "features.hooks = true\n",
		"s = '''\n[features]\n'''\n":  "s = '''\n[features]\n'''\n[features]" + pinMark + "\n" + pin,
	} {
		got, err := codexPin{}.add(before)
		if back, _ := (codexPin{}).remove(got); got != want || back != before {
			t.Errorf("%q: got %q (%v), and then %q", before, got, err, back)
		}
	}
	for _, text := range []string{"[features]\nhooks = false\n", "features = { a = true }\n", "[features\n"} {
		if got, err := (codexPin{}).add(text); err == nil {
			t.Errorf("%q was not refused, and became %q", text, got)
		}
	}
}

// The first hash is the one that Codex 0.177.3 lists for the entry of an earlier release. The second is of today's
// entry. If that entry changes, users lose their trust in it.
func TestCodexEntryKeepsItsHash(t *testing.T) {
	earlier := codexHook
	earlier.waitTimeout = field{}
	for want, format := range map[string]*hookFormat{
		"sha256:8b414d684b8d323e625293e97c56721775518dbf80e98529dc67947959fe5f48": &earlier,
		"sha256:5dad7fd3d80ef716ee9053bc544eead5f4b8c36784bf9ce5af97697d189e87d8": &codexHook,
	} {
		file := hookFile{format, &program{path: "/opt/permhook", inHome: ".local/bin/permhook", host: "codex"}}
		text, err := file.add("")
		must(t, err)
		if got := codexHash(file.entries(parsed(t, text), "PreToolUse")[0], "pre_tool_use"); got != want {
			t.Errorf("got %s for %s", got, text)
		}
	}
}
