package git

import (
	"path"

	"permhook/internal/system"
)

const (
	// programName leaves out git.cmd and git.bat, whose arguments cmd would read as commands.
	programName = "git.exe"
	defaultPath = ""
)

// neutralDir is where git runs if there is no working tree.
func neutralDir() string { return system.WindowsDir() }

// noHooks returns a path below which there can be no hook: that of a file. Any user can create \dev\null here.
func noHooks(program string) string { return system.Native(program) }

// systemEnvironment returns the variables that any program needs here, and those that locate git's settings.
func (r *Runner) systemEnvironment(programDir string) []string {
	windows, home := system.Native(system.WindowsDir()), r.Home
	if moved := system.Inner(r.Getenv("HOME")); path.IsAbs(moved) && system.CheckLocal(moved) == nil {
		home = moved
	}
	env := []string{
		"SystemRoot=" + windows, "PATH=" + system.Native(programDir) + ";" + windows + `\System32`,
		"HOME=" + system.Native(home), "USERPROFILE=" + system.Native(r.Home),
	}
	for _, name := range [...]string{"APPDATA", "ProgramData"} {
		if value := r.Getenv(name); value != "" {
			env = append(env, name+"="+value)
		}
	}
	return env
}
