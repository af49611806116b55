package catalog

import (
	"path"
	"slices"
	"strings"

	"permhook/internal/effects"
	"permhook/internal/programs"
	"permhook/internal/risk"
	"permhook/internal/wordlist"
	"permhook/rules"
)

// webRequest is curl, which follows redirects. The words of -Headers and -Form are written as curl takes them.
func webRequest(c *command) {
	twin := c.Fill("curl -L -g -X=$CustomMethod -H=$Headers --data-raw=$Body -F=$Form -T=$InFile -o=$OutFile")
	for _, method := range c.Values("-Method") {
		if namesMember(method, "delete") {
			method.Text = "DELETE"
		}
		twin = append(twin, effects.Word{Text: "-X"}, effects.Word{Text: strings.ToUpper(method.Text)})
	}
	c.ActLike(append(twin, c.Fill("-- $Uri")...))
	if c.Has("-PassThru") {
		c.Prints = effects.Download
	}
}

// startProcess runs a program. The words of -Environment are written NAME: VALUE.
func startProcess(c *command) {
	words := append(c.Fill("$FilePath"), programs.SplitCommandLine(effects.Join(c.Values("-ArgumentList")))...)
	if !c.Has("-FilePath") {
		return
	}
	if verb := strings.ToLower(c.LastValue("-Verb", "").Text); strings.HasPrefix(verb, "runas") {
		c.ActLike(programs.Prepend("sudo", words))
		return
	}
	run := effects.Run{Words: words, Dir: c.LastValue("-WorkingDirectory", "").Text, Reset: c.Has("-UseNewEnvironment")}
	for _, variable := range c.Values("-Environment") {
		run.Env = append(run.Env, strings.Replace(variable.Text, ": ", "=", 1))
	}
	c.Run(run)
	if file := words[0].Text; !strings.Contains(file, "/") && path.Ext(file) != "" { // it looks here too
		c.Start(programs.Prepend("./"+file, words[1:]), effects.Launched)
	}
}

// invokeItem opens each file, and runs it if it is a program.
func invokeItem(c *command) {
	for _, file := range c.ValuesOf("-Path") {
		if !strings.Contains(file.Text, "/") {
			file.Text = "./" + file.Text
		}
		c.Start([]effects.Word{{Text: file.Text}}, effects.Launched)
	}
}

// setExecutionPolicy has a risk unless the change ends with the process.
func setExecutionPolicy(c *command) {
	if !namesMember(c.LastValue("-Scope", ""), "process") {
		c.Risks.AddWorded(risk.SystemPersist, risk.Words{
			Does: "changes which scripts may run from now on", Instead: "`-Scope Process` changes it for one shell",
		})
	}
}

func stopProcess(c *command) {
	if name, general := generalProcessAmong(c.Values("-Name")); general {
		c.Risks.AddWorded(risk.SystemKill, stopsByName(name))
	}
	if !c.Has("-Name") {
		c.ActLike(c.Fill("kill -9?Force -- $InputObject $Id"))
	}
}

func stopsByName(name string) risk.Words {
	return risk.Words{Does: killsByName(name).Does, Instead: "`Stop-Process -Id` would stop only that one"}
}

// generalProcessAmong returns the first of some wildcards that matches a general name.
func generalProcessAmong(wildcards []effects.Word) (name string, found bool) {
	for _, wildcard := range wildcards {
		matches := func(general string) bool { return rules.Match(strings.ToLower(wildcard.Text), general) }
		if wildcard.Known() && (isGeneralProcess(wildcard.Text) ||
			slices.ContainsFunc(strings.Fields(generalProcesses), matches)) {
			return wildcard.Text, true
		}
	}
	return "", false
}

// StopsUnknownProcesses reports whether a command is a Stop-Process of processes that another command finds.
func StopsUnknownProcesses(use *effects.Use) bool {
	isUnknown := func(word effects.Word) bool { return !word.Known() }
	return use.Cmdlet && use.Program == "Stop-Process" &&
		slices.ContainsFunc(use.Equivalents, func(words []effects.Word) bool { return slices.ContainsFunc(words, isUnknown) })
}

// RisksOfStoppingFound is [RisksOfKillingFound] for Get-Process, with the filters that follow it.
func RisksOfStoppingFound(commands []*effects.Command) (found risk.Found) {
	var filters []*effects.Command
	for _, c := range slices.Backward(commands) {
		switch c.Use.Program {
		case "Where-Object":
			filters = append(filters, c)
		case "Get-NetTCPConnection":
			return found
		case "Get-Process":
			if name, general := generalProcessFound(&c.Use, filters); general {
				found.AddWorded(risk.SystemKill, stopsByName(name))
			}
			return found
		}
	}
	return found
}

// generalProcessFound returns the general name of what Get-Process finds, unless a filter ties that to one job.
func generalProcessFound(search *effects.Use, filters []*effects.Command) (name string, general bool) {
	const ofOneJob = "path commandline mainwindowtitle starttime id parent"
	var wildcards []effects.Word
	for _, operand := range search.Operands {
		wildcards = append(wildcards, operand.Word)
	}
	listsAll, picksByName := len(wildcards) == 0 && !search.HasOption("-Id -InputObject"), false
	for _, filter := range filters {
		text := strings.ToLower(effects.Join(filter.Words[1:]))
		words := strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(" \t\n{}(),'\"$.", r) })
		if wordlist.AnyAmong(words, ofOneJob) && !wordlist.AnyAmong(words, "-ne -notlike -notmatch -notin -or") {
			return "", false
		}
		if listsAll && wordlist.AnyAmong(words, "name processname") && !wordlist.AnyAmong(words, "-ne -notlike -notmatch") {
			picksByName = true
			for _, word := range words {
				wildcards = append(wildcards, effects.Word{Text: word})
			}
		}
	}
	if listsAll && !picksByName {
		return "*", true
	}
	return generalProcessAmong(wildcards)
}

func changeAccount(c *command) {
	c.Risks.AddWorded(risk.SystemPrivilege, risk.Words{Does: "changes an account"})
}
