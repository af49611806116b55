package main

import (
	"flag"
	"fmt"
	"slices"
	"strings"

	"permhook/internal/config"
	"permhook/internal/setup"
	"permhook/internal/state"
	"permhook/internal/system"
	"permhook/pathnorm"
	"permhook/rules"
)

func doctorCommand() command {
	return command{
		name: "doctor", args: "[HOST...]",
		summary: "Check that the config loads and that each host really runs the hook",
		define: func(flags *flag.FlagSet) func([]string) error {
			asJSON := flags.Bool("json", false, "print one JSON object")
			root := flags.String("root", "", "look for managed settings with `DIR` as the file system's root")
			return func(args []string) error { return doctor(args, *root, *asJSON) }
		},
	}
}

// A doctorReport is all that the doctor found, as --json prints it.
type doctorReport struct {
	OK bool `json:"ok"`
	// Version and RulesHash are what a journal entry made here would have.
	Version   string          `json:"version"`
	RulesHash string          `json:"rules_hash"`
	Sections  []doctorSection `json:"sections"`
}

// A doctorSection is about "config", one host, or "hosts" as a whole.
type doctorSection struct {
	Name     string          `json:"name"`
	Findings []setup.Finding `json:"findings"`
	// Observing marks a host in which the hook only observes.
	Observing bool `json:"observing,omitempty"`
	title     string
}

func doctor(names []string, root string, asJSON bool) error {
	named, err := hostsNamed(names)
	if err != nil {
		return err
	}
	site, err := currentSite(root)
	if err != nil {
		return err
	}
	loaded := config.Load(config.Options{
		Machine: site.Machine, StartDir: site.Dir, Dir: site.Dir,
		Pinned: state.Open(site.Machine).Trusted, Resolver: new(pathnorm.Resolver),
	})
	hosts, findings := inspectHosts(site, named), inspectConfig(site, loaded)
	if !loaded.Settings.Log && slices.ContainsFunc(hosts, func(s doctorSection) bool { return s.Observing }) {
		const text = `"log" is false, so a hook that observes records nothing`
		findings = append(findings, setup.Finding{Level: setup.Fault, Text: text, Fix: "remove that setting"})
	}
	result := doctorReport{Version: version, RulesHash: loaded.Hash()}
	result.Sections = append([]doctorSection{{Name: "config", Findings: findings, title: "Config"}}, hosts...)
	result.OK = !slices.ContainsFunc(result.Sections, func(section doctorSection) bool {
		return slices.ContainsFunc(section.Findings, func(f setup.Finding) bool { return f.Level == setup.Fault })
	})
	if asJSON {
		err = printJSON(result)
	} else {
		printDoctorReport(result)
	}
	if err == nil && !result.OK {
		return exitCode(1)
	}
	return err
}

// inspectHosts requires the hook in each named host or, if none is named, in any one.
func inspectHosts(site *setup.Site, named []*setup.Host) []doctorSection {
	unregistered := func(text, hosts string) setup.Finding {
		return setup.Finding{Level: setup.Fault, Text: text, Fix: "run `permhook install " + hosts + "`"}
	}
	hosts := named
	if len(named) == 0 {
		hosts = setup.Hosts()
	}
	var sections []doctorSection
	anyRegistered := false
	for _, host := range hosts {
		report := site.Inspect(host)
		anyRegistered = anyRegistered || report.Registered
		if len(named) > 0 && !report.Registered {
			report.Findings = slices.DeleteFunc(report.Findings, func(f setup.Finding) bool { return f.Level != setup.Fault })
			report.Findings = append(report.Findings, unregistered("the hook is not registered", host.Name))
		}
		if len(report.Findings) > 0 {
			sections = append(sections, doctorSection{host.Name, report.Findings, report.Observing, host.Title})
		}
	}
	if len(named) == 0 && !anyRegistered {
		finding := unregistered("no host is registered, so no call is checked", "HOST")
		finding.Fix += ", where HOST is one of " + strings.Join(setup.HostNames(), ", ")
		sections = append(sections, doctorSection{Name: "hosts", Findings: []setup.Finding{finding}, title: "Hosts"})
	}
	return sections
}

// inspectConfig says which files load in the working directory, and what is wrong in them.
func inspectConfig(site *setup.Site, loaded *config.Config) []setup.Finding {
	if len(loaded.Files) == 0 {
		const text = "there is no config file, so only the built-in rules apply"
		return []setup.Finding{{Level: setup.Note, Text: text, Fix: "run `permhook init`"}}
	}
	var findings []setup.Finding
	for _, file := range loaded.Files {
		if !slices.ContainsFunc(file.Problems, func(p config.Problem) bool { return p.Severity == config.Fatal }) {
			findings = append(findings, loadsFinding(file))
		}
		for _, problem := range file.Problems {
			findings = append(findings, problemFinding(problem))
		}
	}
	return append(findings, site.StarterUpgrades()...)
}

// loadsFinding says how far a file that loads is heeded.
func loadsFinding(file *config.File) setup.Finding {
	hasRules := len(file.Rules)+len(file.Agents)+len(file.Policies) > 0
	switch {
	case !file.Trusted && hasRules:
		text := system.Native(file.Path) + " (project) is not trusted, so only its asks and denies apply"
		return setup.Finding{Level: setup.Note, Text: text, Fix: "read it, and run `permhook trust`"}
	case file.Layer == config.Project && hasRules:
		return setup.Finding{Level: setup.OK, Text: system.Native(file.Path) + " (project) loads and is trusted"}
	}
	return setup.Finding{Level: setup.OK, Text: fmt.Sprintf("%s (%s) loads", system.Native(file.Path), file.Layer)}
}

// problemFinding is a fault if the problem stops calls. So is an unknown key in a managed file, such as a misspelt
// "policies": the administrator would never hear of it otherwise.
func problemFinding(p config.Problem) setup.Finding {
	text := fmt.Sprintf("%s:%d:%d: %s", p.File, p.Line, p.Column, p.Text)
	if p.Effect().Restricts() || p.TopKey {
		return setup.Finding{Level: setup.Fault, Text: text, Fix: p.Hint}
	}
	return setup.Finding{Level: setup.Note, Text: text, Fix: p.Hint}
}

func printDoctorReport(result doctorReport) {
	colours := map[setup.Level]rules.Effect{setup.OK: rules.Allow, setup.Note: rules.Ask, setup.Fault: rules.Deny}
	for _, section := range result.Sections {
		printf("%s\n", section.title)
		for _, f := range section.Findings {
			printf("  %s  %s\n", paint(colours[f.Level], fmt.Sprintf("%-5s", f.Level)), plain(f.Text))
			if f.Fix != "" {
				printf("         fix: %s\n", plain(f.Fix))
			}
		}
	}
}
