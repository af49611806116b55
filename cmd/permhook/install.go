package main

import (
	"errors"
	"flag"
	"io/fs"
	"slices"
	"strings"

	"github.com/rogpeppe/go-internal/diff"

	"permhook/internal/setup"
	"permhook/internal/system"
)

func installCommand() command {
	return command{
		name: "install", args: "HOST...",
		summary: "Register the hook with " + strings.Join(setup.HostNames(), ", "),
		define: func(flags *flag.FlagSet) func([]string) error {
			r := &registration{plan: (*setup.Site).Install, changed: "registered in", unchanged: "already registered in"}
			r.define(flags)
			flags.BoolVar(&r.confine, "confine", false, "have the kernel enforce the read and edit rules on each shell call")
			flags.BoolVar(&r.observe, "observe", false, "only record what the rules say, and enforce nothing")
			flags.BoolVar(&r.all, "all", false, "register the hook with each host that is installed or has settings")
			return r.install
		},
	}
}

func uninstallCommand() command {
	return command{
		name: "uninstall", args: "HOST...",
		summary: "Remove the hook from a host's settings",
		define: func(flags *flag.FlagSet) func([]string) error {
			r := &registration{plan: (*setup.Site).Uninstall, changed: "removed from", unchanged: "not registered in"}
			r.define(flags)
			flags.BoolVar(&r.all, "all", false, "remove the hook from every host")
			r.removes = true
			return r.uninstall
		},
	}
}

// A registration is a run of install or of uninstall.
type registration struct {
	plan func(*setup.Site, *setup.Host, setup.Scope) ([]setup.Change, error)
	// changed and unchanged say what became of a file.
	changed, unchanged string
	// removes is set for uninstall.
	removes bool

	// These are the flags.
	user, project, managed, print, confine, observe, all bool
	root                                                 string

	// prepare sets these.
	site  *setup.Site
	scope setup.Scope
	plans []hostPlan
}

// A hostPlan is what is to become of one host's files.
type hostPlan struct {
	host    *setup.Host
	changes []setup.Change
}

func (p hostPlan) changesAnything() bool {
	return slices.ContainsFunc(p.changes, func(c setup.Change) bool { return c.After != c.Before })
}

func (r *registration) define(flags *flag.FlagSet) {
	flags.BoolVar(&r.user, "user", false, "use your own settings (the default)")
	flags.BoolVar(&r.project, "project", false, "use this project's settings")
	flags.BoolVar(&r.managed, "managed", false, "use the administrator's settings, which apply to every user")
	flags.BoolVar(&r.print, "print", false, "show the change without making it")
	flags.StringVar(&r.root, "root", "", "with --managed, treat `DIR` as the file system's root")
}

func (r *registration) install(args []string) error {
	if r.observe && r.confine {
		return usagef("give --observe or --confine, not both: confinement always enforces the rules")
	}
	if err := r.prepare(args); err != nil {
		return err
	}
	for _, plan := range r.plans {
		observed := r.site.Observes(plan.host, r.scope)
		if err := r.apply(plan); err != nil {
			return err
		}
		if !r.print {
			printIndented(r.modeAdvice(plan.host, observed))
			printIndented(r.site.Advice(plan.host, r.scope, plan.changesAnything()))
		}
	}
	if r.managed && r.site.BinaryIsPrivate() {
		warnf("%s is in a home directory, where other users may not reach it and its owner can replace it",
			plain(system.Native(r.site.Binary)))
		warnf("hint: install it with `%s`, and register that one", installForAll)
	}
	return nil
}

// modeAdvice says that a registration observes, or that it has stopped doing so.
func (r *registration) modeAdvice(host *setup.Host, observed bool) string {
	switch {
	case r.observe:
		return "This hook only observes, and enforces nothing. To enforce, run `" +
			r.scope.Command("install", host.Name) + "`."
	case observed:
		return "The hook was only observing, and now enforces."
	}
	return ""
}

func (r *registration) uninstall(args []string) error {
	if err := r.prepare(args); err != nil {
		return err
	}
	for _, plan := range r.plans {
		if err := r.apply(plan); err != nil {
			return err
		}
		if !r.print && plan.changesAnything() {
			printIndented(plan.host.Removed)
		}
	}
	if r.all {
		r.printWhatIsLeft()
	}
	return nil
}

// printWhatIsLeft names the registrations at the other scopes, which --all does not touch.
func (r *registration) printWhatIsLeft() {
	if !slices.ContainsFunc(r.plans, hostPlan.changesAnything) {
		printf("No host has the hook in its %s settings.\n", r.scope)
	}
	for _, plan := range r.plans {
		for _, scope := range r.site.Scopes(plan.host) {
			if scope != r.scope {
				printf("%s: still in the %s settings; run `%s`\n",
					plan.host.Title, scope, scope.Command("uninstall", plan.host.Name))
			}
		}
	}
}

func printIndented(advice string) {
	if advice != "" {
		printf("  %s\n", advice)
	}
}

func (r *registration) chosenScope() (setup.Scope, error) {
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

// chosenHosts returns the hosts that are named, or those that --all stands for. There is at least one.
func (r *registration) chosenHosts(names []string) ([]*setup.Host, error) {
	known := strings.Join(setup.HostNames(), ", ")
	hosts, err := hostsNamed(names)
	switch {
	case r.all && len(names) > 0:
		return nil, usagef("give --all or name hosts, not both")
	case err != nil || len(hosts) > 0:
		return hosts, err
	case !r.all:
		return nil, usagef("name a host: %s", known)
	case r.removes:
		return setup.Hosts(), nil
	}
	if hosts = slices.DeleteFunc(r.site.HostsInUse(), r.skips); len(hosts) == 0 {
		return nil, withHint(errors.New("found no host on the PATH, and no host's settings"), "name a host: "+known)
	}
	return hosts, nil
}

// skips reports whether --all leaves out a host. It warns of one whose calls will go unchecked on this system.
func (r *registration) skips(host *setup.Host) bool {
	err := r.site.Unsupported(host)
	if err != nil {
		warnf("%s", plain(err.Error()))
	}
	return err != nil || !r.site.HasScope(host, r.scope)
}

// prepare plans for every host before anything is changed, so that one bad file leaves them all as they were.
func (r *registration) prepare(names []string) (err error) {
	if r.scope, err = r.chosenScope(); err != nil {
		return err
	}
	if r.site, err = currentSite(r.root); err != nil {
		return err
	}
	hosts, err := r.chosenHosts(names)
	if err != nil {
		return err
	}
	r.site.Confine, r.site.Observe = r.confine, r.observe
	r.site.Binary = r.site.PathOnTarget(r.site.Binary)
	for _, host := range hosts {
		changes, err := r.plan(r.site, host, r.scope)
		if err != nil {
			return withHint(err, "nothing was changed; fix that and run this again")
		}
		r.plans = append(r.plans, hostPlan{host, changes})
	}
	return nil
}

// apply makes a host's changes, unless they are only to be printed, and says what became of each file.
func (r *registration) apply(plan hostPlan) error {
	for i := range plan.changes {
		change := &plan.changes[i]
		if !r.print {
			err := change.Apply()
			if errors.Is(err, fs.ErrPermission) && r.managed {
				return withHint(err, managedHint)
			}
			if err != nil {
				return err
			}
		}
		r.report(plan.host, change)
	}
	return nil
}

func (r *registration) report(host *setup.Host, change *setup.Change) {
	if change.Warning != "" {
		warnf("%s: %s", plain(system.Native(change.Path)), change.Warning)
		warnf("hint: make the file plain JSON")
	}
	switch {
	case change.After == change.Before && r.all && r.removes:
	case change.After == change.Before:
		printf("%s: %s %s\n", host.Title, r.unchanged, plain(system.Native(change.Path)))
	case r.print:
		printChange(change)
	default:
		printf("%s: %s %s\n", host.Title, r.changed, plain(system.Native(change.Path)))
	}
}

// printChange shows a change as a unified diff.
func printChange(change *setup.Change) {
	name := system.Native(change.Path)
	unified := diff.Diff(name, []byte(change.Before.Text), name, []byte(change.After.Text))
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
