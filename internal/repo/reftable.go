package repo

import (
	"strings"

	"permhook/internal/git"
)

// UsesReftable reports whether the refs are in the reftable format, which only git reads.
func (r *Repo) UsesReftable() bool { return r.view.Exists(r.commonDir() + "/reftable") }

// AskBranch asks git for the branch that is checked out. It is not known for a detached HEAD.
func (r *Repo) AskBranch(runner *git.Runner) (branch string, known bool) {
	output, _ := runner.Output(r.Place(), "symbolic-ref", "--quiet", "HEAD")
	return strings.CutPrefix(strings.TrimSuffix(output, "\n"), "refs/heads/")
}

func (r *Repo) askDefaultBranches(runner *git.Runner) (branches []string, known bool) {
	output, err := runner.Output(r.Place(), "for-each-ref", "--format=%(symref:lstrip=3)", "refs/remotes/*/HEAD")
	return strings.Fields(output), err == nil
}
