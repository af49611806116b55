package approval

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"permhook/internal/disk"
	"permhook/internal/effects"
	"permhook/internal/kube"
	"permhook/internal/programs"
	"permhook/internal/programs/catalog"
	"permhook/internal/risk"
	"permhook/internal/state"
	"permhook/internal/system"
)

// targetRisks are those whose harm depends on the cluster, the account or the database.
const targetRisks = risk.InfraChange | risk.InfraDestroy | risk.DataDestroy | risk.DataMigrate | risk.Publish |
	risk.SecretPrint | risk.GuessDestroy | risk.ProdChange

// A Setting is a command in its line, with the means to find what it works on.
type Setting struct {
	kube.Scope
	// Text is the line as it was written.
	Text string
}

// Targets stands for what a command works on that its words do not show: a cluster, a workspace, a profile, or SQL
// that the line writes for it. It leaves out what is not set, and reports whether all of it is known.
func (s *Setting) Targets() (targets []state.Fingerprint, known bool) {
	c := s.Command
	if c.Reach == effects.Elsewhere { // the limits name the command that starts it
		return nil, true
	}
	known = true
	add := func(name string, values ...string) {
		if text := strings.Join(values, ""); text != "" {
			known = known && effects.Known(text)
			targets = append(targets, state.Fingerprint{Name: name, Key: state.KeyOf(values...)})
		}
	}
	if slices.ContainsFunc(queryFiles(c), s.IsChangedByLine) {
		add("command line", s.Text)
	}
	if !c.Risks.Has(targetRisks) && c.Use.Presets != 0 {
		return targets, known
	}
	if c.Use.Kube.Uses {
		contexts := s.Contexts()
		name := strings.ReplaceAll(strings.Join(contexts, " or "), effects.Hole, "…")
		add("Kubernetes context ("+name+")", contexts...)
	}
	for _, selector := range catalog.SelectorsOf(c) {
		add(selector.Name, slices.Concat(s.variablesOf(selector), s.filesOf(selector), s.switchesOf(selector))...)
	}
	return targets, known
}

func (s *Setting) variablesOf(selector *programs.Selector) []string {
	var values []string
	for name := range strings.FieldsSeq(selector.Variables) {
		if value := s.Getenv(name); value != "" {
			values = append(values, name, value)
		}
	}
	return values
}

// filesOf returns the choices that a selector's files hold.
func (s *Setting) filesOf(selector *programs.Selector) []string {
	if selector.File == "" {
		return nil
	}
	dir, wildcard := s.folderOf(selector), path.Base(selector.File)
	if !effects.Known(dir) {
		return []string{effects.Hole}
	}
	if !strings.Contains(wildcard, "*") {
		return s.choiceIn(dir+"/"+wildcard, selector.Key)
	}
	entries, err := s.Disk.List(dir, new(disk.Budget))
	if err != nil {
		return []string{effects.Hole}
	}
	var values []string
	for _, entry := range entries {
		if matches, _ := path.Match(wildcard, entry.Name()); matches {
			values = append(values, s.choiceIn(dir+"/"+entry.Name(), selector.Key)...)
		}
	}
	return values
}

func (s *Setting) folderOf(selector *programs.Selector) string {
	dir := path.Dir(selector.File)
	if rest, inHome := strings.CutPrefix(dir, "~/"); inHome {
		dir = cmp.Or(system.Inner(s.Getenv(system.HomeVariable)), s.Home) + "/" + rest
	}
	if selector.FolderVariable != "" {
		dir = cmp.Or(s.Getenv(selector.FolderVariable), dir)
	}
	return disk.Absolute(s.Dir, dir)
}

func (s *Setting) choiceIn(file, key string) []string {
	if s.IsChangedByLine(file) {
		return []string{effects.Hole}
	}
	if !s.Disk.Exists(file) {
		return nil
	}
	text, err := s.Disk.ReadFile(file)
	if err != nil {
		return []string{effects.Hole}
	}
	if text = strings.TrimPrefix(text, "\uFEFF"); key != "" && gjson.Valid(text) {
		text = gjson.Get(text, key).Raw
	}
	if text = strings.TrimSpace(text); text == "" {
		return nil
	}
	return []string{text}
}

// switchesOf returns the line's other commands that change a selector's choice. In a loop, a later one counts too.
func (s *Setting) switchesOf(selector *programs.Selector) []string {
	var spellings []string
	for _, other := range s.Line.Commands {
		if other != s.Command && catalog.Switches(other, selector) {
			spellings = append(spellings, other.Spelling())
		}
	}
	return spellings
}

// queryFiles returns the absolute paths of the files whose queries a command runs.
func queryFiles(c *effects.Command) []string {
	var names []string
	for _, code := range c.Use.Code {
		if code.Language.IsQuery() && code.File != nil && effects.KnownPath(c.Dir, code.File.Text) {
			names = append(names, disk.Absolute(c.Dir, code.File.Text))
		}
	}
	return names
}

// namesQueryFiles reports whether some fingerprints stand for each file on the disk whose queries a command runs.
func (p *Project) namesQueryFiles(s *Setting, files []state.Fingerprint) bool {
	return !slices.ContainsFunc(queryFiles(s.Command), func(file string) bool {
		name := p.nameFrom(s.Command.LineCommand().Dir, file)
		isNamed := slices.ContainsFunc(files, func(f state.Fingerprint) bool { return f.Name == name })
		return !isNamed && s.Command.Reach != effects.Elsewhere && p.Disk.Exists(file) && !s.IsChangedByLine(file)
	})
}
