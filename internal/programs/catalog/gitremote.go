package catalog

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"permhook/internal/effects"
	"permhook/internal/programs/tag"
	"permhook/internal/risk"
	"permhook/internal/wordlist"
)

// A Refspec says which ref a push or a fetch copies to which, as in +main:release.
type Refspec struct {
	// From is empty for a deletion. To is empty if the refspec has no colon.
	From, To string
	Forces   bool
}

// ParseRefspec reads a refspec. The lone colon, which stands for all branches that both sides have, gives "*:*".
func ParseRefspec(text string) Refspec {
	text, forces := strings.CutPrefix(text, "+")
	if text == ":" {
		text = "*:*"
	}
	from, to, _ := strings.Cut(text, ":")
	return Refspec{From: from, To: to, Forces: forces}
}

// Deletes reports whether the refspec removes a ref.
func (r Refspec) Deletes() bool { return r.From == "" && r.To != "" }

// Reaches reports whether a push of the refspec may change a branch of the remote.
func (r Refspec) Reaches(branch string) bool {
	target := r.To
	if target == "" {
		target = r.From
	}
	if strings.Contains(target, effects.Hole) {
		return true
	}
	before, after, wild := strings.Cut(target, "*")
	for _, name := range [...]string{branch, "heads/" + branch, "refs/heads/" + branch} {
		if name == target || wild && strings.HasPrefix(name, before) && strings.HasSuffix(name, after) {
			return true
		}
	}
	return false
}

// MainBranches returns the names that a repository's main branch has by custom.
func MainBranches() []string { return []string{"main", "master"} }

// PushToMain reports whether a push of a refspec may reach one of some main branches, and gives the words for that.
func PushToMain(refspec Refspec, mainBranches []string) (words risk.Words, reaches bool) {
	at := slices.IndexFunc(mainBranches, refspec.Reaches)
	if at < 0 {
		return words, false
	}
	words.Does = "pushes to the remote's " + mainBranches[at] + " branch"
	if strings.ContainsAny(refspec.From+refspec.To, "*"+effects.Hole) {
		words.Does = "may push to the remote's main branch"
	}
	words.Instead = "Pushing another branch by name would leave it alone"
	return words, true
}

func gitPush(c *command) {
	gitRunsHooks(c)
	gitDryRun(c)
	c.Risks.Add(risk.GitPush)
	push := &effects.GitPush{Remote: c.LastValue("--repo", "").Text}
	if len(c.Positional) > 0 {
		push.Remote, push.Refspecs = c.Positional[0].Text, effects.Texts(c.Positional[1:])
	}
	switch {
	case c.Has("--all --mirror"):
		push.Refspecs = append(push.Refspecs, ":")
	case c.Spilled || len(c.Positional) > 0 && c.Positional[0].Split:
		push.Refspecs = append(push.Refspecs, effects.Hole)
	case gitHas(c, "--tags"):
		push.Refspecs = append(push.Refspecs, "refs/tags/*")
	}
	c.Git.Push = push
	gitForcedPush(c)
	gitPublishingPush(c)
	for _, text := range push.Refspecs {
		pushRefspec(c, ParseRefspec(text))
	}
}

// PushesTags returns the words for a push of tags.
func PushesTags() risk.Words {
	return risk.Words{Does: "pushes a tag, which may start a release"}
}

// gitPublishingPush covers a push of tags, and one to an address in place of a remote.
func gitPublishingPush(c *command) {
	push := c.Git.Push
	namesTag := func(refspec string) bool {
		r := ParseRefspec(refspec)
		return refspec == "tag" || !r.Deletes() && wordlist.HasPrefix(cmp.Or(r.To, r.From), "refs/tags/ tags/")
	}
	switch {
	case strings.Contains(push.Remote, ":"):
		c.Risks.AddWorded(risk.Publish, risk.Words{Does: "pushes to an address instead of one of the project's remotes"})
	case c.Has("--delete"):
	case gitHas(c, "--tags") || gitHas(c, "--follow-tags") || slices.ContainsFunc(push.Refspecs, namesTag):
		c.Risks.AddWorded(risk.Publish, PushesTags())
	}
}

func gitTag(c *command) {
	if len(c.Positional) > 0 && !c.Has("--list --delete --verify") {
		gitOf(c).Tags = c.Positional[0].Text
	}
}

func gitForcedPush(c *command) {
	switch {
	case c.Has("--delete"):
		forcesPush(c, "deletes a branch or a tag on the remote", "")
	case c.Has("--mirror --prune"):
		forcesPush(c, "deletes every branch on the remote that is not here", "")
	case c.Has("--force --force-with-lease"):
		forcesPush(c, "overwrites commits on the remote", "A plain push would only add to them")
	}
}

// pushRefspec also gives a refspec that forces or deletes the option that it stands for.
func pushRefspec(c *command, refspec Refspec) {
	switch {
	case refspec.Forces:
		c.Imply("-f", "--force")
		forcesPush(c, "overwrites commits on the remote", "Without the `+` it would only add to them")
	case refspec.Deletes():
		c.Imply("-d", "--delete")
		forcesPush(c, "deletes a branch or a tag on the remote", "")
	}
	if words, reaches := PushToMain(refspec, MainBranches()); reaches {
		c.Risks.AddWorded(risk.GitPushMain, words)
	}
}

func forcesPush(c *command, does, instead string) {
	c.Risks.AddWorded(risk.GitPushForce, risk.Words{Does: does, Instead: instead})
}

// gitNamedRemote allows only a remote that the repository names: an address can carry data anywhere, and some kinds
// run a program.
func gitNamedRemote(c *command) {
	remotes := c.Positional
	if !c.Has("--multiple") {
		remotes = remotes[:min(1, len(remotes))]
	}
	for _, remote := range remotes {
		gitOf(c).Remotes = append(gitOf(c).Remotes, remote.Text)
		if strings.ContainsAny(remote.Text, ":/~"+effects.Hole) {
			c.WithdrawPresets()
		}
	}
}

// gitRemote covers the forms that print the addresses of remotes.
func gitRemote(c *command) {
	switch name := c.Entry().Name(); {
	case name == "get-url" || name == "show" && len(c.Positional) > 0:
		showRemotes(c)
	case c.Has("--verbose") && (name == "remote" || name == "show"):
		showRemotes(c)
	}
}

func gitListRemote(c *command) {
	gitNamedRemote(c)
	if c.Has("--get-url") {
		showRemotes(c)
	}
}

func showRemotes(c *command) {
	remote := "*"
	if len(c.Positional) == 1 && c.Positional[0].Known() {
		remote = strings.ToLower(c.Positional[0].Text)
	}
	c.Shows = &effects.ShownSettings{GitKeys: "remote." + remote + ".*url"}
}

// gitFetch covers refspecs that force, or that are pruned, which can drop commits from a local branch.
func gitFetch(c *command) {
	gitNamedRemote(c)
	gitDryRun(c)
	forced := c.Has("--force --prune")
	for _, word := range c.Positional[min(1, len(c.Positional)):] {
		refspec := ParseRefspec(word.Text)
		local := refspec.To != "" && !strings.HasPrefix(refspec.To, "refs/remotes/")
		if local {
			gitOf(c).Creates = effects.Hole
		}
		if !forced && !refspec.Forces {
			continue
		}
		if local || !word.Known() {
			c.WithdrawPresets()
		}
		if local && !strings.HasPrefix(refspec.To, "refs/tags/") {
			losesBranch(c, strings.ReplaceAll(strings.TrimPrefix(refspec.To, "refs/heads/"), "*", effects.Hole))
			discardsWork(c, "overwrites a local branch, even if that leaves its commits unmerged", newBranchInstead)
		}
	}
}

func gitPull(c *command) {
	gitFetch(c)
	gitRunsHooks(c)
	onlyFastForwards := c.Has("--ff-only") && !c.Has("--ff --no-ff")
	gitOf(c).MayRebase = !c.Has("--no-rebase") && !onlyFastForwards
}

func gitAddRemote(c *command) {
	gitOf(c).Reroutes = c.Has("--mirror -m")
	if len(c.Positional) > 0 {
		c.Git.AddsRemote = c.Positional[0].Text
	}
}

// gitReroutes covers a subcommand that changes which remote a name stands for, or its default branch.
func gitReroutes(c *command) { gitOf(c).Reroutes = true }

func gitClone(c *command) {
	for _, setting := range c.Values("--config") {
		gitSetting(c, setting)
	}
	if len(c.Positional) == 0 {
		return
	}
	source := c.Positional[0]
	if !strings.Contains(source.Text, ":") {
		c.Apply(source, tag.List)
	}
	target := c.Positional[len(c.Positional)-1]
	if len(c.Positional) == 1 && source.Known() {
		name := strings.TrimSuffix(strings.TrimRight(source.Text, "/"), "/.git")
		target.Text = strings.TrimSuffix(path.Base(strings.ReplaceAll(name, ":", "/")), ".git")
		if c.Has("--bare --mirror") {
			target.Text += ".git"
		}
	}
	c.Apply(target, tag.Edit|tag.Below)
	gitOf(c).Switch = &effects.GitSwitch{Branch: c.LastValue("--branch", effects.Hole).Text, NewTree: target.Text}
}
