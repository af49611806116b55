package setup

import (
	"cmp"
	"context"
	"errors"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"

	"permhook/internal/confine"
	"permhook/internal/system"
)

const (
	confineProbeRules = `{"permissions": [{"action": "edit", "resource": "./refused", "effect": "deny"}]}`
	confineProbeLine  = "echo >permitted; echo >refused"
	confineProbeLimit = 10 * time.Second
)

// examineConfinement finds out whether a host, started in s.Dir, would confine its shell calls. wanted says whether
// a registered hook expects that. There are no findings if confinement was never asked for.
func (s *Site) examineConfinement(host *Host, wanted bool) []Finding {
	if host.shell == nil {
		return nil
	}
	setting := shellSetting{hostShell: host.shell, binary: s.Binary}
	binary, source := setting.lastIn(setting.configs(s))
	ours := setting.isOurs(binary)
	reinstall := "run `permhook install --confine " + host.Name + "`"
	switch {
	case !ours && !wanted:
		return nil
	case source == "":
		return []Finding{{Fault, "shell calls are no longer confined, so the hook asks about each", reinstall}}
	case !ours:
		text := source + " switches confinement off, so the hook asks about each shell call"
		return []Finding{{Fault, text, `take "` + setting.key + `" out of it`}}
	case !sameFile(binary, s.Binary): // a project's file may name any program, so it is not started
		return []Finding{{Fault, source + " confines shell calls with " + binary + ", which is not this binary", reinstall}}
	}
	if err := tryConfined(binary, host.shell); err != nil {
		fix := "fix that, or run `permhook uninstall " + host.Name + "` and install it again without --confine"
		return []Finding{{Fault, "a confined test command failed: " + err.Error(), fix}}
	}
	return []Finding{{OK, "shell calls are confined by " + source + ": a test write was refused, as it should be", ""}}
}

// tryConfined starts a line as a host would, in a scratch home whose rules refuse one of the line's two writes.
func tryConfined(binary string, shell *hostShell) error {
	home, err := system.MkdirTemp("", "permhook-doctor-")
	if err != nil {
		return err
	}
	defer system.RemoveAll(home)
	project, config := home+"/project", home+"/.config/permhook"
	if err := errors.Join(system.MkdirAll(project, 0o700), system.MkdirAll(config, 0o700)); err != nil {
		return err
	}
	if err := system.WriteFile(config+"/config.jsonc", []byte(confineProbeRules), 0o600); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(context.Background(), confineProbeLimit)
	defer cancel()
	cmd := exec.CommandContext(ctx, binary, append(slices.Clip(shell.flags), confineProbeLine)...)
	cmd.Dir = project
	cmd.Env = []string{"HOME=" + home, "PATH=" + os.Getenv("PATH"), confine.PrefixVariable + "=" + binary}
	output, err := cmd.CombinedOutput()
	switch {
	case exists(project + "/refused"):
		return errors.New("it wrote a file that a rule denies")
	case exists(project + "/permitted"):
		return nil
	case len(output) == 0 && err != nil:
		return err
	}
	said, _, _ := strings.Cut(strings.TrimPrefix(string(output), "permhook: "), "\n")
	return errors.New(cmp.Or(said, "it could not write a file that no rule denies"))
}
