package catalog

// ClaudeAllowsOnlyExactly reports whether Claude Code's own rules allow a program only if they have no wildcard.
// These run another command, which Claude Code does not look into.
func ClaudeAllowsOnlyExactly(name string) bool {
	switch name {
	case "watch", "setsid", "ionice", "flock":
		return true
	}
	return false
}
