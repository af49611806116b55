package engine

import (
	"path"
	"slices"
	"strings"

	"permhook/hook"
	"permhook/internal/ascii"
	"permhook/internal/config"
	"permhook/internal/effects"
	"permhook/internal/mask"
	"permhook/internal/names"
	"permhook/internal/programs"
	"permhook/internal/programs/catalog"
	"permhook/internal/programs/trait"
	"permhook/internal/toolargs"
	"permhook/internal/wordlist"
	"permhook/pathnorm"
	"permhook/rules"
)

// OutputMasker returns what hides secrets in the output of a call that has run, or nil if the preset secrets is off.
// environ is the hook's environment, as NAME=VALUE.
func (e *Engine) OutputMasker(call *hook.Call, environ []string) *mask.Masker {
	j := e.newJudge(call, View(call))
	if !j.protectsSecrets() {
		return nil
	}
	return mask.New(func() mask.Sources { return j.sources(environ) })
}

func (j *judge) protectsSecrets() bool {
	return slices.ContainsFunc(j.protectingRules(), func(rule *rules.Rule) bool {
		return rule.Resource == config.SecretByName
	})
}

// sources says where the secrets in the call's output may come from.
func (j *judge) sources(environ []string) mask.Sources {
	s := mask.Sources{Disk: &j.Disk, Root: j.Config.Root, Home: j.Config.Home, Environ: environ}
	s.OnlyOrdinary = len(j.call.Requests) > 0 && !j.call.IsMCP()
	j.addDir(&s, j.call.Dir)
	for _, r := range j.call.Requests {
		switch {
		case r.Unknown:
			s.OnlyOrdinary = false
		case r.Action == rules.Shell:
			j.addLine(&s, r)
		case r.Action == rules.Read || r.Action == rules.Edit:
			j.addFile(&s, &effects.File{Dir: j.call.Dir, Path: j.requestedPath(r), Access: effects.Read})
		case !wordlist.Among(r.Action, "grep glob list "+rules.ExternalDirectory):
			s.OnlyOrdinary = false
		}
	}
	if j.call.IsMCP() {
		j.addArguments(&s)
	}
	return s
}

func (j *judge) addArguments(s *mask.Sources) {
	arguments, _ := toolargs.Classify(j.call, j.Config.Settings.ToolArgs, j.Machine.Home)
	for _, a := range arguments {
		switch a.Kind {
		case toolargs.ReadPath, toolargs.EditPath:
			j.addFile(s, &effects.File{Dir: j.call.Dir, Path: a.Value, Access: effects.Read})
		case toolargs.CommandLine:
			j.addLine(s, hook.Request{Resource: a.Value, Shell: hook.UnnamedShell()})
		default: // it names no file
		}
	}
}

func (j *judge) addDir(s *mask.Sources, dir string) {
	if !effects.Known(dir) {
		return
	}
	if resolved, err := j.Disk.Resolve("/", dir); err == nil && !slices.Contains(s.Dirs, resolved) {
		s.Dirs = append(s.Dirs, resolved)
		if worktree := j.Paths().WorktreeOf(resolved); worktree != "" {
			j.addDir(s, worktree)
		}
	}
}

func (j *judge) addLine(s *mask.Sources, r hook.Request) {
	line := j.walk(r)
	if line == nil {
		s.OnlyOrdinary = false
		return
	}
	isShellKnown := !r.Unparsed || r.Shell == hook.PowerShell
	s.OnlyOrdinary = s.OnlyOrdinary && isShellKnown && line.Unparsed == "" && line.Unread == "" &&
		!mayUseEnvironment(r.Resource)
	for _, c := range line.Commands {
		s.OnlyOrdinary = s.OnlyOrdinary && showsOnlyItsFiles(c)
		if dir, known := c.WorkDir(&j.Disk); known {
			j.addDir(s, dir)
		}
	}
	for i := range line.Files {
		if f := &line.Files[i]; f.Access != effects.List && f.Reach != effects.Elsewhere {
			j.addFile(s, f)
		}
	}
}

// showsOnlyItsFiles reports whether a command prints nothing but the files that it names, its input or its own words.
func showsOnlyItsFiles(c *effects.Command) bool {
	use := &c.Use
	switch {
	case c.Unknown != "" || c.Risks.Set != 0 || len(use.URLs) > 0 || use.Prints == effects.Secret:
		return false
	case c.Quiet || use.Wrapper:
		return true
	case use.Presets&effects.ReadOnly == 0 || len(c.Words) == 0:
		return false
	case use.Git != nil:
		return catalog.HasTrait(use, trait.ShowsRepository)
	}
	_, foreseen := catalog.Table.Output(use.Program, c.Words[1:], c.Dir)
	return use.Subcommand == "" && (len(use.Files) > 0 || c.IsPipedInto() || foreseen != programs.NotKnown)
}

// mayUseEnvironment reports whether a line expands what is named like a variable of the environment.
func mayUseEnvironment(line string) bool {
	if lower := strings.ToLower(line); strings.Contains(lower, "env:") || strings.Contains(lower, "environment]") {
		return true // as PowerShell names one
	}
	return slices.ContainsFunc(strings.Split(line, "$")[1:], func(rest string) bool {
		name := ascii.LeadingIdentifier(strings.TrimLeft(rest, "{!"))
		return name != strings.ToLower(name) && !wordlist.Among(name, "NF PWD HOME")
	})
}

// addFile notes a file that the call reads or changes.
func (j *judge) addFile(s *mask.Sources, f *effects.File) {
	const mostFiles = 64
	p, err := j.resolve(f)
	if err != nil || !effects.Known(p.Real) {
		s.OnlyOrdinary = false
		return
	}
	if pathnorm.IsDevice(p.Real) {
		return
	}
	holdsSecrets := f.Purpose == effects.Load || slices.ContainsFunc(j.protectingRules(), func(rule *rules.Rule) bool {
		return rule.Resource != config.RunsLater && j.rememberedKindOf(config.FileKindsOf(rule), p) != nil
	})
	if holdsSecrets || !j.Paths().Holds(p.Real) || !isOrdinaryName(j.FromTop(p.Real)) {
		s.OnlyOrdinary = false
	}
	file := mask.File{Path: p.Real, HoldsSecrets: holdsSecrets}
	if (holdsSecrets || len(s.Files) < mostFiles) && !slices.Contains(s.Files, file) {
		s.Files = append(s.Files, file)
		if dir := path.Dir(p.Real); j.Paths().Holds(dir) && len(s.Dirs) < mostFiles {
			j.addDir(s, dir)
		}
	}
}

// isOrdinaryName reports whether a path within the project is neither a log nor one of the hidden settings.
func isOrdinaryName(name string) bool {
	isHidden := strings.Contains("/"+strings.TrimPrefix(name, ".github/"), "/.") && name != "."
	return names.IsTestOrProse(name) || !isHidden && !names.IsLeftover(path.Base(name)) && path.Ext(name) != ".tfvars"
}
