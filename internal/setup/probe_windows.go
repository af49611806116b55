package setup

import (
	"os/exec"
	"strings"
)

// passLineToCmd gives cmd its last argument as Node does. Package exec would escape quotes, which cmd does not read.
func passLineToCmd(cmd *exec.Cmd) {
	if last := len(cmd.Args) - 1; cmd.Args[0] == "cmd" {
		cmd.SysProcAttr.CmdLine = strings.Join(cmd.Args[:last], " ") + ` "` + cmd.Args[last] + `"`
	}
}
