package main

import (
	"errors"
	"flag"
	"io/fs"
	"slices"
	"strings"

	"github.com/rogpeppe/go-internal/diff"

	"permhook/internal/setup"
)

func installCommand() command {
	return command{
		name: "install", args: "HOST...",
		summary: "Register the hook with " + strings.Join(setup.HostNames(), ", "),
		define: func(flags *flag.FlagSet) func([]string) error {
			r := registration{plan: (*setup.Site).Install, changed: "registered in", unchanged: "already registered in", installs: true}
			return r.define(flags)
		},
	}
}

func uninstallCommand() command {
	return command{
		name: "uninstall", args: "HOST...",
		summary: "Take the hook out of a host's settings",
		define: func(flags *flag.FlagSet) func([]string) error {
			r := registration{plan: (*setup.Site).Uninstall, changed: "removed from", unchanged: "not registered in"}
			return r.define(flags)
		},
	}
}

// A registration is a run of install or of uninstall.
type registration struct {
	plan func(*setup.Site, *setup.Host, setup.Scope) ([]setup.Change, error)
	// changed and unchanged say what became of a file.
	changed, unchanged string
	installs           bool

	user, project, managed, print bool
	root                          string
}

func (r *registration) define(flags *flag.FlagSet) func([]string) error {
	flags.BoolVar(&r.user, "user", false, "use your own settings (the default)")
	flags.BoolVar(&r.project, "project", false, "use this project's settings")
	flags.BoolVar(&r.managed, "managed", false, "use the administrator's settings, which hold for every user")
	flags.BoolVar(&r.print, "print", false, "show the change and do not make it")
	flags.StringVar(&r.root, "root", "", "with --managed, take `DIR` for the top of the file system")
	return r.run
}

func (r *registration) scope() (setup.Scope, error) {
	switch {
	case r.user && r.project, r.user && r.managed, r.project && r.managed:
		return "", usagef("give only one of --user, --project and --managed")
	case r.managed:
		return setup.Managed, nil
	case r.root != "":
		return "", usagef("--root needs --managed")
	case r.project:
		return setup.Project, nil
	}
	return setup.User, nil
}

// run plans for every host before it changes anything, so that one bad file leaves them all as they were.
func (r *registration) run(args []string) error {
	scope, err := r.scope()
	if err != nil {
		return err
	}
	hosts, err := hostsNamed(args)
	if err != nil {
		return err
	}
	if len(hosts) == 0 {
		return usagef("name a host: %s", strings.Join(setup.HostNames(), ", "))
	}
	site, err := currentSite(r.root)
	if err != nil {
		return err
	}
	plans := make([][]setup.Change, len(hosts))
	for i, host := range hosts {
		if plans[i], err = r.plan(site, host, scope); err != nil {
			return withHint(err, "nothing was changed; mend that and run this again")
		}
	}
	for i, host := range hosts {
		if err := r.apply(host, plans[i]); errors.Is(err, fs.ErrPermission) && r.managed {
			return withHint(err, "managed settings belong to root: run this with sudo")
		} else if err != nil {
			return err
		}
		if advice := host.Advice(scope); advice != "" && r.installs && !r.print {
			printf("  %s\n", advice)
		}
	}
	if r.installs && r.managed && site.BinaryIsPrivate() {
		warnf("%s is in a home directory, where other users may not reach it and its owner can replace it", plain(site.Binary))
		warnf("hint: install it with `install.sh --prefix /usr/local`, and register that one")
	}
	return nil
}

func (r *registration) apply(host *setup.Host, changes []setup.Change) error {
	for i := range changes {
		change := &changes[i]
		if change.Warning != "" {
			warnf("%s: %s", plain(change.Path), change.Warning)
			warnf("hint: make the file plain JSON")
		}
		outcome := r.changed
		if change.After == change.Before {
			outcome = r.unchanged
		} else if r.print {
			printChange(change)
			continue
		}
		if !r.print {
			if err := change.Apply(); err != nil {
				return err
			}
		}
		printf("%s: %s %s\n", host.Title, outcome, plain(change.Path))
	}
	return nil
}

// printChange shows a change as a unified diff.
func printChange(change *setup.Change) {
	unified := diff.Diff(change.Path, []byte(change.Before.Text), change.Path, []byte(change.After.Text))
	for line := range strings.Lines(string(unified)) {
		cells := strings.Split(strings.TrimRight(line, "\r\n"), "\t")
		for i := range cells {
			cells[i] = plain(cells[i])
		}
		printf("%s\n", strings.Join(cells, "\t"))
	}
}

// hostsNamed returns each host once. Names may also be joined by commas.
func hostsNamed(args []string) ([]*setup.Host, error) {
	var hosts []*setup.Host
	for _, name := range strings.Fields(strings.ReplaceAll(strings.Join(args, " "), ",", " ")) {
		host := setup.HostNamed(strings.ToLower(name))
		if host == nil {
			return nil, usagef("unknown host %q; the hosts are %s", name, strings.Join(setup.HostNames(), ", "))
		}
		if !slices.Contains(hosts, host) {
			hosts = append(hosts, host)
		}
	}
	return hosts, nil
}
