package hook

import (
	"fmt"
	"strings"

	"permhook/internal/system"
)

// A Shell is the language of a command line. The zero value is the host's POSIX shell: Bash, zsh or dash.
type Shell string

// The languages besides that of a POSIX shell.
const (
	// PowerShell is the language of a host's PowerShell tool.
	PowerShell Shell = "powershell"
	// AnyShell is PowerShell, cmd or Bash, where a host on Windows does not say which it starts.
	AnyShell Shell = "any"
)

// Shell returns the language of the host's usual shell tool on this system.
func (h Host) Shell() Shell { return h.adapter().shell() }

func (a *adapter) shell() Shell {
	if system.IsWindows {
		return a.windowsShell
	}
	return ""
}

// UnnamedShell returns the language of a command line that a tool gives to a shell of its own choice on this system.
func UnnamedShell() Shell {
	if system.IsWindows {
		return AnyShell
	}
	return ""
}

// ParseShell returns the shell that a person means by "bash", "powershell", "pwsh" or "any", in any case.
func ParseShell(name string) (Shell, error) {
	switch strings.ToLower(name) {
	case "bash":
		return "", nil
	case "powershell", "pwsh":
		return PowerShell, nil
	case "any":
		return AnyShell, nil
	}
	return "", fmt.Errorf("unknown shell %q: expected bash, powershell or any", name)
}

// Shell returns the language of the call's command line. It is the zero value for a call that has none.
func (c *Call) Shell() Shell {
	for _, r := range c.Requests {
		if r.Shell != "" {
			return r.Shell
		}
	}
	return ""
}
