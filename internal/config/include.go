package config

import (
	"errors"
	pathpkg "path"
	"slices"

	"permhook/internal/disk"
	"permhook/internal/system"
	"permhook/pathnorm"
	"permhook/rules"
)

// maxIncludes keeps a few files that include each other twice from standing for millions.
const maxIncludes = 100

// include appends the rules that { "include": FILE } stands for, and takes over the rest of that file. Anything wrong
// with the entry is fatal, since the file may hold policies.
func (p *parser) include(list []rules.Rule, e *ruleEntry) []rules.Rule {
	e.severity = Fatal
	value := e.values[keyInclude]
	name, ok := p.text(e.at, value, "include", Fatal)
	others := []int{keyAction, keyResource, keyEffect, keyGlob, keyRisk, keyWhen, keyArgs, keyPreset}
	if !ok || !p.lacks(e, "an include", others...) {
		return list
	}
	optional := e.values[keyOptional]
	if !p.is(!e.has(keyOptional) || optional.IsBool(), optional, Fatal, "optional", "true or false") {
		return list
	}
	path := p.includedPath(name)
	data, err := p.readIncluded(path)
	if optional.Bool() && isMissing(path, err) {
		return list
	}
	if err != nil {
		p.report(Fatal, value, "cannot include "+system.Native(path)+": "+system.Cause(err), "fix or remove the include")
		return list
	}
	inner := newParser(path, p.file.Layer, p.getenv)
	inner.includer, inner.origin.Dir = p, p.origin.Dir
	inner.parse(data)
	if e.unknownKey != "" {
		markUnknownKey(inner.file.Rules, e.unknownKey)
		for _, agent := range inner.file.Agents {
			markUnknownKey(agent.Rules, e.unknownKey)
		}
	}
	p.absorb(inner.file)
	return append(list, inner.file.Rules...)
}

// isMissing reports whether a file could not be read because nothing is there. A dangling link is something.
func isMissing(path string, err error) bool {
	return disk.IsMissing(err) && system.IsAbsent(path)
}

// markUnknownKey makes the allows of an included file ask, since the key may have been meant to narrow them.
func markUnknownKey(list []rules.Rule, key string) {
	for i := range list {
		var limits rules.Limits
		if list[i].Limits != nil {
			limits = *list[i].Limits
		}
		limits.UnknownKey = key
		list[i].Limits = &limits
	}
}

// includedPath finds a name from the including file. If that is a link, as from someone's dotfiles, the name may also
// stand beside its target. Each path that it tries goes into [File.Included], since a file made there would count.
func (p *parser) includedPath(name string) string {
	top := p.outermost().file
	name = pathnorm.Expand(system.Inner(name), p.home())
	path := pathpkg.Clean(disk.Absolute(pathpkg.Dir(p.file.Path), name))
	top.Included = append(top.Included, path)
	if !system.IsAbsent(path) {
		return path
	}
	if target, err := system.EvalSymlinks(p.file.Path); err == nil {
		path = pathpkg.Clean(disk.Absolute(pathpkg.Dir(target), name))
	}
	if !slices.Contains(top.Included, path) {
		top.Included = append(top.Included, path)
	}
	return path
}

func (p *parser) home() string { return system.Inner(p.getenv(system.HomeVariable)) }

// outermost returns the parser of the file that no other includes.
func (p *parser) outermost() *parser {
	for p.includer != nil {
		p = p.includer
	}
	return p
}

// readIncluded reads a file, if it may be included.
func (p *parser) readIncluded(path string) ([]byte, error) {
	top := p.outermost()
	top.includes++
	target := realPath(path)
	switch {
	case top.includes > maxIncludes:
		return nil, errors.New("it is past the limit of 100 includes")
	case p.isReading(target):
		return nil, errors.New("it includes itself")
	case p.file.Layer == Project && !p.projectHolds(target):
		return nil, errors.New("a project's file may include only files in the project")
	}
	return readFile(path)
}

func (p *parser) isReading(target string) bool {
	return realPath(p.file.Path) == target || p.includer != nil && p.includer.isReading(target)
}

func (p *parser) projectHolds(target string) bool {
	root := pathnorm.Root(realPath(p.origin.Dir), realPath(p.home()), nil)
	_, inside := pathnorm.Within(root, target)
	return inside
}

// realPath resolves a name that may be relative to the working directory.
func realPath(name string) string {
	dir, _ := system.Getwd()
	if resolved, err := new(pathnorm.Resolver).Resolve(dir, name); err == nil {
		return resolved
	}
	return name
}

// absorb takes over all of an included file but its main list of rules.
func (p *parser) absorb(included *File) {
	f := p.file
	f.Policies = append(f.Policies, included.Policies...)
	f.Tests = append(f.Tests, included.Tests...)
	f.Problems = append(f.Problems, included.Problems...)
	f.givenEffect = append(f.givenEffect, included.givenEffect...)
	p.includedAgents = append(p.includedAgents, included.Agents...)
}

// mergeIncludedAgents puts the rules that included files give to each agent before the file's own.
func (p *parser) mergeIncludedAgents() {
	for _, included := range slices.Backward(p.includedAgents) {
		i := slices.IndexFunc(p.file.Agents, func(a Agent) bool { return a.Name == included.Name })
		if i < 0 {
			p.file.Agents = append(p.file.Agents, included)
			continue
		}
		own := &p.file.Agents[i]
		own.Rules = slices.Concat(included.Rules, own.Rules)
		own.Policies = slices.Concat(included.Policies, own.Policies)
	}
}
