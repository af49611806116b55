package follow

import (
	"slices"
	"strings"

	"permhook/internal/ascii"
	"permhook/internal/effects"
	"permhook/internal/programs/catalog"
	"permhook/internal/repo"
	"permhook/internal/risk"
)

// followPublishingPush adds the risk of a push that only the repository or the line shows to publish.
func (w *Walk) followPublishingPush(c *Command, settings *repo.Settings) {
	push := c.Use.Git.Push
	if c.Risks.Has(risk.Publish | risk.GitPushForce) {
		return
	}
	isNewRemote := func(name string) bool { return name == push.Remote || push.Remote == "" || !effects.Known(name) }
	followsTags, _ := settings.Value("push", "", "followtags")
	isTag := func(refspec string) bool { return w.isTag(c, catalog.ParseRefspec(refspec).From) }
	switch {
	case slices.ContainsFunc(w.git.remotes, isNewRemote):
		c.Risks.AddWorded(risk.Publish, risk.Words{Does: "pushes to a remote that the line has only just added"})
	case slices.ContainsFunc(push.Refspecs, isTag), isTrue(followsTags) && len(w.git.tags) > 0:
		c.Risks.AddWorded(risk.Publish, catalog.PushesTags())
	}
}

// isTag reports whether the source of a refspec is a tag. A version that is no branch is taken for one, since a
// release tool earlier in the line may make it.
func (w *Walk) isTag(c *Command, name string) bool {
	found := w.repository(c)
	if slices.Contains(w.git.tags, name) || found != nil && found.HasTag(name) {
		return true
	}
	major, _, dotted := strings.Cut(strings.TrimPrefix(name, "v"), ".")
	isBranch := slices.Contains(w.git.created, name) || found != nil && found.HasBranch(name)
	return dotted && ascii.IsNumber(major) && !isBranch
}

// followPost adds the risk of a change to a repository on GitHub that is not one of the project's remotes.
func (w *Walk) followPost(c *Command) {
	post := c.Use.Git.Posts
	named := post.Repositories
	if i := effects.IndexOfAssignment(c.Env, post.Variable); i >= 0 && len(named) == 0 {
		named = []string{c.Env[i].Value}
	}
	for _, address := range named {
		if name := ownerAndName(address); effects.Known(name) && w.lacksRemote(name) {
			c.addRisk(risk.Publish, risk.Words{Does: "writes to " + name + ", which is not one of the project's remotes"})
			return
		}
	}
}

// lacksRemote reports whether the project is on this disk, and none of its remotes is the repository OWNER/NAME.
func (w *Walk) lacksRemote(name string) bool {
	found := repo.Find(w.Disk, w.Root)
	if found == nil {
		return w.Disk.IsDir(w.Root)
	}
	settings := w.gitSettings(found)
	addresses := slices.Concat(settings.Values("remote", "*", "url"), settings.Values("remote", "*", "pushurl"))
	return !slices.ContainsFunc(addresses, func(address string) bool {
		return strings.EqualFold(ownerAndName(address), name)
	})
}

// ownerAndName returns the last two elements of a repository's address. The host is left out, since an alias in ssh's
// or git's settings may stand for it.
func ownerAndName(address string) string {
	parts := strings.FieldsFunc(address, func(r rune) bool { return r == '/' || r == ':' })
	return strings.TrimSuffix(strings.Join(parts[max(0, len(parts)-2):], "/"), ".git")
}
