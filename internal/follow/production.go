package follow

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"permhook/internal/disk"
	"permhook/internal/effects"
	"permhook/internal/names"
	"permhook/internal/programs/catalog"
	"permhook/internal/query"
	"permhook/internal/risk"
	"permhook/internal/wordlist"
	"permhook/rules"
)

// assessTargets settles the risks that depend on where commands run and on whether they only read. A command comes
// after its parent in the list.
func (w *Walk) assessTargets() {
	var context dockerContext
	for _, c := range w.commands {
		targets := append(catalog.Targets(&c.Command), context.of(w, c))
		c.inProduction = c.inheritsProduction() || slices.ContainsFunc(targets, w.isProduction)
		if w.triesProgramInTempDir(c) {
			c.Risks.Remove(risk.GuessDestroy)
		}
		if c.inProduction && !w.onlyReads(c, true) {
			c.addRisk(risk.ProdChange, risk.Words{Does: "targets production, and may not be read-only"})
		}
		if c.remote && c.runsAsOrdinaryUser() && w.startsOnlyReaders(c) {
			c.Risks.Remove(risk.SystemPrivilege)
		}
	}
}

// A dockerContext is the current one as the line goes on: Docker's settings name it, until a command picks another.
type dockerContext struct {
	name string
	read bool
}

// of returns the context that a command takes without naming it, or "".
func (d *dockerContext) of(w *Walk, c *Command) string {
	selector, picked := catalog.CurrentContextOf(&c.Command)
	switch {
	case selector == nil || c.remote:
		return ""
	case picked != "":
		d.name, d.read = picked, true
		return ""
	case !d.read:
		folder := cmp.Or(w.Getenv(selector.FolderVariable), w.Home+path.Dir(selector.File[1:]))
		text, _ := w.Disk.ReadFile(disk.Absolute(w.Dir, folder) + "/" + path.Base(selector.File))
		d.name, d.read = gjson.Get(text, selector.Key).Str, true
	}
	return d.name
}

// triesProgramInTempDir reports whether a program in a temporary directory works in another, on nothing that it
// names. That is how a new build's "reset" is tried.
func (w *Walk) triesProgramInTempDir(c *Command) bool {
	return c.Risks.Has(risk.GuessDestroy) && !c.remote && len(c.Use.Operands) == 1 &&
		w.startsInTempDir(c.Words[0].Text) && w.startsInTempDir(c.Dir) && !w.holdsWork(c.Dir)
}

func (w *Walk) isProduction(target string) bool {
	return names.SaysProduction(target) || target != "" && slices.ContainsFunc(w.Production, func(wildcard string) bool {
		return rules.Match(strings.ToLower(wildcard), strings.ToLower(target))
	})
}

// inheritsProduction reports whether a command runs at its parent's target, unlike the ProxyCommand of ssh.
func (c *Command) inheritsProduction() bool {
	if c.parent == nil || !c.parent.inProduction {
		return false
	}
	goesElsewhere := func(run effects.Run) bool { return run.Scope == effects.Remote }
	return c.remote || catalog.OnlyPassesOn(&c.parent.Use) && !slices.ContainsFunc(c.parent.Use.Runs, goesElsewhere)
}

// runsAsOrdinaryUser reports whether a command is like sudo -u postgres.
func (c *Command) runsAsOrdinaryUser() bool {
	return c.Risks.Set == risk.SystemPrivilege && slices.ContainsFunc(c.Use.Options, func(o effects.Option) bool {
		return wordlist.AnyAmong(o.Names, "-u --user") && effects.Known(o.Value) && !wordlist.Among(o.Value, "root #0")
	})
}

// startsOnlyReaders reports whether a command starts others, and all of them are known to only read.
func (w *Walk) startsOnlyReaders(c *Command) bool {
	return len(c.children) > 0 && !slices.ContainsFunc(c.children, func(child *Command) bool {
		return !w.onlyReads(child, false) || len(child.children) > 0 && !w.startsOnlyReaders(child)
	})
}

// onlyReads reports whether a command itself leaves its target as it is. What it starts is judged separately. With
// byName, the name of its operation may say so.
func (w *Walk) onlyReads(c *Command, byName bool) bool {
	const ofOthers = risk.SystemPrivilege | risk.SecretPrint
	isQuery := func(code effects.Code) bool { return code.Language.IsQuery() }
	switch {
	case c.Unknown != "" || c.Risks.Has(^ofOthers) || c.writesRemotely:
		return false
	case c.Quiet || len(c.Words) == 0 || catalog.OnlyReads(&c.Use):
		return true
	case catalog.OnlyPassesOn(&c.Use):
		runsUnseen := func(run effects.Run) bool { return run.ScriptFile != nil || run.Stdin && c.hasInput() }
		return len(c.children) > 0 || !slices.ContainsFunc(c.Use.Runs, runsUnseen)
	case slices.ContainsFunc(c.Use.Code, isQuery):
		return !slices.ContainsFunc(c.Use.Code, func(code effects.Code) bool { return !w.queryOnlyReads(c, code) })
	}
	return byName && catalog.SeemsToRead(&c.Use)
}

func (c *Command) hasInput() bool {
	return c.Stdin.Known && c.Stdin.Text != "" || !c.Stdin.Known && (c.Stdin.Redirected || c.Stdin.from != nil)
}

// queryOnlyReads reports whether all that a client is given in one place is known, and changes nothing.
func (w *Walk) queryOnlyReads(c *Command, code effects.Code) bool {
	if code.Stdin && !c.hasInput() {
		return true
	}
	given := w.contentOfCode(c, code)
	texts := slices.Clone(given.allTexts())
	for _, file := range given.stored {
		if !effects.KnownPath(file.dir, file.name) {
			return false
		}
		text, cut, err := w.Disk.ReadStart(disk.Absolute(file.dir, file.name))
		if cut || err != nil && !file.overwritten {
			return false
		}
		texts = append(texts, text)
	}
	return len(texts) > 0 && !slices.ContainsFunc(texts, func(text string) bool {
		return !query.OnlyReads(code.Language, text)
	})
}
