package scene

import (
	"os"
	"os/exec"

	"permhook/internal/need"
	"permhook/internal/system"
)

// InitRepository makes the project a real git repository on a branch. The test needs git from here on.
func (s *Scene) InitRepository(branch string) {
	s.Check(system.RemoveAll(s.Project + "/.git"))
	s.Git("init", "--initial-branch", branch)
}

// Commit writes files with their text, and commits all that is in the project, even if git ignores it.
func (s *Scene) Commit(texts map[string]string) {
	for name, text := range texts {
		s.Write(name, text)
	}
	s.Git("add", "--force", "--all")
	s.Git("commit", "--allow-empty", "--message", "change")
}

// StartConflict leaves the repository in the middle of a merge, with these files in conflict.
func (s *Scene) StartConflict(names []string) {
	commitAs := func(text string) {
		for _, name := range names {
			s.Write(name, text)
		}
		s.Commit(nil)
	}
	s.Git("switch", "--create", "other")
	commitAs("theirs\n")
	s.Git("switch", "-")
	commitAs("ours\n")
	if output, _ := s.git("merge", "other").CombinedOutput(); s.Git("ls-files", "--unmerged") == "" {
		s.Fatalf("the merge left no conflict: %s", output)
	}
}

// Git runs git in the project and returns what it prints. A failure ends the test.
func (s *Scene) Git(args ...string) string {
	output, err := s.git(args...).CombinedOutput()
	if s.Helper(); err != nil {
		s.Fatalf("git %q: %v\n%s", args, err, output)
	}
	return string(output)
}

// git prepares a command that reads none of the machine's settings, and leaves no process behind.
func (s *Scene) git(args ...string) *exec.Cmd {
	settings := []string{"-c", "user.name=dev", "-c", "user.email=dev@example.com", "-c", "maintenance.auto=false"}
	cmd := exec.Command(need.Program(s.TB, "git"), append(settings, args...)...)
	cmd.Dir = system.Native(s.Project)
	cmd.Env = []string{"HOME=" + system.Native(s.Home), "PATH=" + os.Getenv("PATH"), "GIT_CONFIG_NOSYSTEM=1"}
	return cmd
}
