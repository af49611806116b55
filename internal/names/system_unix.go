//go:build !windows

package names

const (
	// systemState are the directories in which the system keeps its settings, its state and its processes.
	systemState = `/etc /var /run /proc /sys /dev /boot /root /private /library /system /usr/local/etc /usr/local/var
		/opt/homebrew/etc /opt/homebrew/var /opt/local/etc /opt/local/var /nix/var`
	homeParents = "/home /users"
	// systemBuildOutput adds to the names of build output.
	systemBuildOutput = ""
)

// The secret files that only this system has. Those of Linux and macOS are all in [secretFiles].
// Empty lists are static data, while nil ones would be copied into that table at start-up.
var systemLogins, systemLoginNames, systemHives = []string{}, []string{}, []string{}

// onItsDrive returns a path as the lists of places spell it.
func onItsDrive(name string) string { return name }

// isSystemTempDir reports whether a clean path is a temporary directory that only this system has.
func isSystemTempDir(string) bool { return false }
