// Package codex reads Codex's .rules files.
//
// A prefix_rule matches the first words of a command, and the strictest rule that matches wins.
package codex

import (
	"fmt"
	"strings"

	"permhook/hook"
	"permhook/internal/config"
	"permhook/internal/importer/draft"
	"permhook/internal/places"
	"permhook/rules"
)

const keepInCodex = "keep it in Codex's rules"

// Usual returns the files that Codex reads for the project at root when it is started in dir.
func Usual(m places.Machine, root, dir string) draft.Whereabouts {
	return draft.Whereabouts{
		User:    draft.FilesIn(".rules", m.HostDir(hook.Codex)+"/rules"),
		Project: draft.FilesIn(".rules", root+"/.codex/rules", dir+"/.codex/rules"),
		Managed: draft.FilesIn(".rules", managedDir(m)),
	}
}

func managedDir(m places.Machine) string { return m.HostManagedDir(hook.Codex) + "/rules" }

type importer struct {
	draft.Draft
	rules []*prefixRule
	// redirects holds a pattern for each allowed command that writes to a file.
	redirects []string
}

// Import converts rules files together.
func Import(m places.Machine, paths []string) (*draft.Draft, error) {
	var im importer
	for _, path := range paths {
		if err := im.read(path, draft.IsIn(path, managedDir(m))); err != nil {
			return nil, err
		}
	}
	for _, r := range im.rules {
		if r.Effect == rules.Allow {
			im.allow(r)
		} else {
			im.restrict(r)
		}
		im.addTests(r)
	}
	im.Bound(draft.Redirects, rules.Ask, rules.Shell, im.redirects...).Reason = draft.RedirectReason
	return &im.Draft, nil
}

func (im *importer) read(path string, managed bool) error {
	source, err := config.ReadText(path)
	if err != nil {
		return err
	}
	calls, err := parse(path, source)
	if err != nil {
		return err
	}
	for _, c := range calls {
		c.Managed = managed
		if err := im.call(c); err != nil {
			return err
		}
	}
	return nil
}

func (im *importer) call(c call) error {
	if err := c.readDecision(); err != nil {
		return err
	}
	switch c.function {
	case "network_rule":
		return im.network(c)
	case "host_executable":
		c.Text = "host_executable(" + c.arguments["name"].text + ")"
		im.Note(c.Source, draft.Skipped, "permhook resolves a program's full path itself", keepInCodex)
		return nil
	}
	r, err := newPrefixRule(c)
	im.rules = append(im.rules, r)
	return err
}

// readDecision sets the call's effect and reason.
func (c call) readDecision() error {
	decision := c.arguments["decision"]
	isNetworkDeny := c.function == "network_rule" && decision.text == "deny"
	switch {
	case decision.kind == none || decision.text == "allow":
		c.Effect = rules.Allow
	case decision.text == "prompt":
		c.Effect = rules.Ask
	case decision.text == "forbidden" || isNetworkDeny:
		c.Effect = rules.Deny
	default:
		return c.Fault(fmt.Sprintf("unknown decision %q", decision.text), `write "allow", "prompt" or "forbidden"`)
	}
	c.Reason = strings.Join(strings.Fields(c.arguments["justification"].text), " ")
	return nil
}

// network converts a rule for the proxy of Codex's sandbox.
func (im *importer) network(c call) error {
	name := c.arguments["host"].text
	c.Text = "network_rule(" + name + ")"
	host, isHost := draft.HostName(name)
	if !isHost {
		host, isHost = draft.HostName(draft.HostIn(name)) // it may have a port
	}
	switch {
	case name == "" || !isHost:
		return c.Fault("the rule names no host", `write host = "example.com"`)
	case c.Effect == rules.Allow:
		im.Note(c.Source, draft.Skipped, "it opens the sandbox to a host, and allows no call", keepInCodex)
	default:
		const message = "permhook sees only fetches and the URLs of curl and wget, on any protocol"
		im.Note(c.Source, draft.Changed, message, keepInCodex+" too")
		im.AddHost(c.Source, host)
	}
	return nil
}
