package hook

import (
	"fmt"
	"strings"
)

// A Shell is the language of a command line. The zero value is the host's POSIX shell: Bash, zsh or dash.
type Shell string

// PowerShell is the language of a host's PowerShell tool.
const PowerShell Shell = "powershell"

// ParseShell returns the shell that a person means by "bash", "powershell" or "pwsh", in any case.
func ParseShell(name string) (Shell, error) {
	switch strings.ToLower(name) {
	case "bash":
		return "", nil
	case "powershell", "pwsh":
		return PowerShell, nil
	}
	return "", fmt.Errorf("unknown shell %q: expected bash or powershell", name)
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
