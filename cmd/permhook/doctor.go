package main

import (
	"flag"
	"fmt"
	"slices"
	"strings"

	"permhook/internal/config"
	"permhook/internal/setup"
	"permhook/internal/state"
	"permhook/pathnorm"
	"permhook/rules"
)

func doctorCommand() command {
	return command{
		name: "doctor", args: "[HOST...]",
		summary: "Check that the config loads and that each host really runs the hook",
		define: func(flags *flag.FlagSet) func([]string) error {
			asJSON := flags.Bool("json", false, "print one JSON object")
			root := flags.String("root", "", "look for managed settings with `DIR` as the top of the file system")
			return func(args []string) error { return doctor(args, *root, *asJSON) }
		},
	}
}

// A checkup is all that the doctor found, as --json prints it.
type checkup struct {
	OK       bool             `json:"ok"`
	Sections []checkupSection `json:"sections"`
}

// A checkupSection is about "config", one host, or "hosts" as a whole.
type checkupSection struct {
	Name     string          `json:"name"`
	Findings []setup.Finding `json:"findings"`
	title    string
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
	result := checkup{Sections: append([]checkupSection{{"config", examineConfig(site), "Config"}}, examineHosts(site, named)...)}
	result.OK = !slices.ContainsFunc(result.Sections, func(section checkupSection) bool {
		return slices.ContainsFunc(section.Findings, func(f setup.Finding) bool { return f.Level == setup.Fault })
	})
	if asJSON {
		err = printJSON(result)
	} else {
		printCheckup(result)
	}
	if err == nil && !result.OK {
		return exitCode(1)
	}
	return err
}

// examineHosts requires the hook in each named host or, if none is named, in any one.
func examineHosts(site *setup.Site, named []*setup.Host) []checkupSection {
	unregistered := func(text, hosts string) setup.Finding {
		return setup.Finding{Level: setup.Fault, Text: text, Fix: "run `permhook install " + hosts + "`"}
	}
	hosts := named
	if len(named) == 0 {
		hosts = setup.Hosts()
	}
	var sections []checkupSection
	anyRegistered := false
	for _, host := range hosts {
		report := site.Examine(host)
		anyRegistered = anyRegistered || report.Registered
		if len(named) > 0 && !report.Registered {
			report.Findings = slices.DeleteFunc(report.Findings, func(f setup.Finding) bool { return f.Level != setup.Fault })
			report.Findings = append(report.Findings, unregistered("the hook is not registered", host.Name))
		}
		if len(report.Findings) > 0 {
			sections = append(sections, checkupSection{host.Name, report.Findings, host.Title})
		}
	}
	if len(named) == 0 && !anyRegistered {
		finding := unregistered("no host is registered, so no call is checked", "HOST")
		finding.Fix += ", where HOST is one of " + strings.Join(setup.HostNames(), ", ")
		sections = append(sections, checkupSection{"hosts", []setup.Finding{finding}, "Hosts"})
	}
	return sections
}

// examineConfig says which files load in the working directory, and what is wrong in them.
func examineConfig(site *setup.Site) []setup.Finding {
	loaded := config.Load(config.Options{
		Machine: site.Machine, StartDir: site.Dir, Dir: site.Dir,
		Pinned: state.Open(site.Machine).Trusted, Resolver: new(pathnorm.Resolver),
	})
	if len(loaded.Files) == 0 {
		return []setup.Finding{{Level: setup.Note, Text: "there is no config file, so only the built-in rules apply", Fix: "run `permhook init`"}}
	}
	var findings []setup.Finding
	for _, file := range loaded.Files {
		hasRules := len(file.Rules)+len(file.Agents)+len(file.Policies) > 0
		switch {
		case slices.ContainsFunc(file.Problems, func(p config.Problem) bool { return p.Severity == config.Fatal }):
		case !file.Trusted && hasRules:
			text := file.Path + " (project) is not trusted, so it only tightens"
			findings = append(findings, setup.Finding{Level: setup.Note, Text: text, Fix: "read it, and run `permhook trust`"})
		case file.Layer == config.Project && hasRules:
			findings = append(findings, setup.Finding{Level: setup.OK, Text: file.Path + " (project) loads and is trusted"})
		default:
			findings = append(findings, setup.Finding{Level: setup.OK, Text: fmt.Sprintf("%s (%s) loads", file.Path, file.Layer)})
		}
		for _, p := range file.Problems {
			finding := setup.Finding{Level: setup.Note, Text: fmt.Sprintf("%s:%d:%d: %s", p.File, p.Line, p.Column, p.Text), Fix: p.Hint}
			if p.Effect().Restricts() {
				finding.Level = setup.Fault
			}
			findings = append(findings, finding)
		}
	}
	return findings
}

func printCheckup(result checkup) {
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
