package catalog

import (
	"strings"

	"permhook/internal/effects"
	"permhook/internal/names"
	"permhook/internal/programs"
	"permhook/internal/risk"
	"permhook/internal/wordlist"
)

// This file covers the cmdlets for files on the drives that hold none, such as Env: and HKCU:.

// nameItems covers a cmdlet that prints no item's value.
func nameItems(*command) {}

// showItems covers a cmdlet that prints the items. For Env: that is printenv.
func showItems(c *command) {
	if c.Has("-Name") && c.Name == "Get-ChildItem" {
		return
	}
	for _, item := range c.Items {
		if programs.DriveOf(item.Text) == "Env" {
			showVariable(c, variableName(item))
			continue
		}
		c.WithdrawPresets()
		if isLasting(item) {
			showKey(c, item, c.Values("-Name"))
		}
	}
}

func variableName(item effects.Word) string {
	_, name, _ := strings.Cut(item.Text, ":")
	return strings.Trim(name, `/\`)
}

// showVariable covers the printing of the environment variables that a name or a wildcard matches.
func showVariable(c *command, name string) {
	twin := c.Fill("printenv")
	if isOne := name != "" && !strings.ContainsAny(name, "*?["); isOne || !names.MaySelectSecret(strings.Trim(name, "*")) {
		twin = append(twin, effects.Word{Text: name})
	}
	c.ActLike(twin)
}

// changeItems covers a change, which matters for some keys of the registry.
func changeItems(c *command) {
	c.WithdrawPresets()
	for _, item := range c.Items {
		if isLasting(item) {
			changeKey(c, item)
		}
	}
}

// copyItems covers a copy or a move, after which a secret variable has a name that does not show it.
func copyItems(c *command) {
	changeItems(c)
	for _, item := range c.Items {
		name := variableName(item)
		if programs.DriveOf(item.Text) == "Env" && (names.IsSecretName(name) || strings.ContainsAny(name, "*?[")) {
			c.Prints = effects.Secret
		}
	}
}

// removeItems gives a risk to a removal from the registry or from the store of certificates.
func removeItems(c *command) {
	c.WithdrawPresets()
	for _, item := range c.Items {
		if isLasting(item) {
			removeKey(c, item)
			c.Risks.AddWorded(risk.DataDestroy, risk.Words{Does: "deletes from the registry or the store of certificates"})
		}
	}
}

// isLasting reports whether an item outlasts the shell.
func isLasting(item effects.Word) bool {
	return !wordlist.Among(programs.DriveOf(item.Text), "Env Variable Alias Function")
}
