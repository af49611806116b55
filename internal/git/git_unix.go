//go:build unix

package git

const (
	programName = "git"
	defaultPath = "/usr/bin:/bin"
)

// neutralDir is where git runs if there is no working tree.
func neutralDir() string { return "/" }

// noHooks returns a path below which there can be no hook.
func noHooks(string) string { return "/dev/null" }

// systemEnvironment returns the variables that any program needs here.
func (r *Runner) systemEnvironment(programDir string) []string {
	return []string{"HOME=" + r.Home, "PATH=" + programDir + ":" + defaultPath}
}
