package follow

import (
	"slices"
	"strings"

	"permhook/internal/effects"
	"permhook/internal/programs/catalog"
	"permhook/internal/repo"
	"permhook/internal/risk"
)

// followPush adds the risks of a push that come from the current branch and the repository's settings.
func (w *Walk) followPush(c *Command) {
	push := c.Use.Git.Push
	route := pushRoute{remote: push.Remote, current: w.branches(c), settings: new(repo.Settings), line: &w.git}
	mainBranches, mainIsKnown := []string(nil), true
	if found := w.repository(c); found != nil {
		route.settings = w.gitSettings(found)
		mainBranches, mainIsKnown = found.DefaultBranches(w.gitRunner())
	}
	if err := route.settings.Err; err != nil { // a setting can also force the push
		w.Unknown("git's settings are not known: " + err.Error())
	}
	route.unknown = !mainIsKnown || w.git.rerouted || c.Use.Git.Reroutes || w.mayHaveOtherSettings(c, route.settings)
	mainBranches = append(mainBranches, catalog.MainBranches()...)
	refspecs := route.refspecs(push.Refspecs)
	if !mainIsKnown {
		refspecs = append(refspecs, catalog.Refspec{From: effects.Hole})
	}
	for _, refspec := range refspecs {
		if refspec.Forces || refspec.Deletes() {
			c.Risks.Add(risk.GitPushForce)
		}
		if words, reaches := catalog.PushToMain(refspec, mainBranches); reaches {
			c.Risks.AddWorded(risk.GitPushMain, words)
		}
	}
	w.followPublishingPush(c, route.settings)
	if c.Risks.Has(risk.GitPushForce) && c.Risks.Has(risk.GitPushMain) {
		nameMainInForcedPush(c)
	}
}

// nameMainInForcedPush adds the main branch to the words for a forced push, since a reason tells of only one risk.
func nameMainInForcedPush(c *Command) {
	_, forced := c.Risks.Tell(risk.GitPushForce)
	_, toMain := c.Risks.Tell(risk.GitPushMain)
	forced.Does = toMain.Does + ", and " + forced.Does
	var reworded risk.Found
	reworded.AddWorded(risk.GitPushForce, forced)
	reworded.Merge(c.Risks)
	c.Risks = reworded
}

// A pushRoute is what decides where a push goes, apart from its own refspecs.
type pushRoute struct {
	// remote is empty if the settings choose it.
	remote   string
	current  effects.Branches
	settings *repo.Settings
	line     *gitLine
	// unknown is set if the settings may be other than those that were read.
	unknown bool
}

// refspecs returns all that a push may come to, given those that it names.
func (r *pushRoute) refspecs(named []string) []catalog.Refspec {
	var all []catalog.Refspec
	if slices.ContainsFunc(r.remoteSetting("mirror"), isTrue) {
		all = append(all, catalog.ParseRefspec("+:"))
	}
	if len(named) == 0 {
		return append(all, r.byDefault()...)
	}
	for _, text := range named {
		all = append(all, r.completed(catalog.ParseRefspec(text))...)
	}
	return all
}

// byDefault returns what a push may come to that names no refspec.
func (r *pushRoute) byDefault() []catalog.Refspec {
	var all []catalog.Refspec
	for _, text := range r.remoteSetting("push") {
		all = append(all, r.completed(catalog.ParseRefspec(text))...)
	}
	if r.defaultIs("matching") {
		all = append(all, catalog.ParseRefspec(":"))
	}
	for _, branch := range r.current {
		all = append(all, r.ofBranch(branch)...)
	}
	return all
}

// completed returns what a refspec may come to. One with no colon leaves its target to the settings.
func (r *pushRoute) completed(refspec catalog.Refspec) []catalog.Refspec {
	all := []catalog.Refspec{refspec}
	switch {
	case refspec.To != "" || strings.HasPrefix(refspec.From, "refs/tags/"):
	case refspec.From == "HEAD" || refspec.From == "@":
		for _, branch := range r.current {
			all = append(all, catalog.Refspec{From: branch})
		}
	default:
		all = append(all, r.ofBranch(strings.TrimPrefix(refspec.From, "refs/heads/"))...)
	}
	return all
}

// ofBranch returns where a local branch may be pushed: to its own name, or where the settings say.
func (r *pushRoute) ofBranch(branch string) []catalog.Refspec {
	if r.unknown {
		return []catalog.Refspec{{From: effects.Hole}}
	}
	all := []catalog.Refspec{{From: branch}}
	for _, text := range r.remoteSetting("push") {
		mapping := catalog.ParseRefspec(text)
		if (catalog.Refspec{From: mapping.From}).Reaches(branch) {
			mapping.To = strings.Replace(mapping.To, "*", branch, 1)
			all = append(all, mapping)
		}
	}
	if !r.defaultIs("upstream") && !r.defaultIs("tracking") {
		return all
	}
	upstreams := r.settings.Values("branch", branch, "merge")
	if r.line.mayHaveCreated(branch) { // perhaps from the remote's main branch
		upstreams = append(upstreams, effects.Hole)
	}
	for _, upstream := range upstreams {
		all = append(all, catalog.Refspec{From: branch, To: upstream})
	}
	return all
}

func (r *pushRoute) defaultIs(mode string) bool {
	value, _ := r.settings.Value("push", "", "default")
	return value == mode
}

// remoteSetting returns the values of a setting of the remote, or of any remote if the push names none.
func (r *pushRoute) remoteSetting(name string) []string {
	if r.remote == "" || !effects.Known(r.remote) {
		return r.settings.Values("remote", "*", name)
	}
	return r.settings.Values("remote", r.remote, name)
}
