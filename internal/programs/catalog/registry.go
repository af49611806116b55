package catalog

import (
	"strings"

	"permhook/internal/effects"
	"permhook/internal/names"
	"permhook/internal/risk"
	"permhook/internal/wordlist"
)

// This file says what the keys of Windows' registry hold, for reg and for the cmdlets.

// A registryKey is the path of a key in lower case, with a slash before and after each name.
type registryKey string

func keyOf(word effects.Word) registryKey {
	parts := strings.FieldsFunc(strings.ToLower(word.Text), func(r rune) bool { return strings.ContainsRune(`/\:`, r) })
	return registryKey("/" + strings.Join(parts, "/") + "/")
}

func (k registryKey) matches(wildcards string) bool { return wordlist.Matches(string(k), wildcards) }

// startsPrograms reports whether a value of the key may name code that runs later.
func (k registryKey) startsPrograms() bool {
	return k.matches(`*/run/* */runonce*/* */runservices*/* */winlogon/* */services/* */environment/* */command/*
		*/command?processor/* */image?file?execution?options/* */silentprocessexit/* */*shell?folders/* */app?paths/*
		*/inprocserver32/* */localserver32/* */active?setup/* */taskcache/* */session?manager/*
		*/windows?nt/currentversion/windows/`)
}

// weakensDefences reports whether the key can switch off the virus scanner, or the prompt for an administrator.
func (k registryKey) weakensDefences() bool {
	return k.matches("*/windows?defender/* */currentversion/policies/system/ */control/lsa/* */wdigest/")
}

// holdsPasswords reports whether the key holds passwords, their hashes, or the key to those.
func (k registryKey) holdsPasswords() bool {
	return k.matches(`*hklm/sam/* *hklm/security/* *machine/sam/* *machine/security/* */winlogon/ */martin?prikryl/*
		*/simontatham/* */openssh/agent/* */*vnc*/*`)
}

// holdsHostPolicy reports whether the key holds a host's managed settings.
func (k registryKey) holdsHostPolicy() bool { return k.matches("*/policies/claude*") }

// isAboveHostPolicy reports whether removing the key may remove a host's managed settings.
func (k registryKey) isAboveHostPolicy() bool {
	return k.matches("*/software/ */software/policies/") ||
		k.matches("*/policies/*") && strings.ContainsAny(string(k), "*?["+effects.Hole)
}

// changeKey covers a change to a key or to one of its values.
func changeKey(c *command, word effects.Word) {
	key := keyOf(word)
	switch {
	case key.holdsHostPolicy():
		c.Facts |= effects.ChangesHostPolicy
	case key.startsPrograms(), strings.ContainsAny(string(key), "*?["):
		c.Risks.Add(risk.SystemPersist)
	case key.weakensDefences():
		lowerDefences(c)
	}
}

func lowerDefences(c *command) {
	c.Risks.AddWorded(risk.SystemPrivilege, risk.Words{Does: changesDefences})
}

const changesDefences = "changes how this machine is protected"

func removeKey(c *command, word effects.Word) {
	if key := keyOf(word); key.holdsHostPolicy() || key.isAboveHostPolicy() {
		c.Facts |= effects.ChangesHostPolicy
	}
}

// showKey covers the printing of a key's values, or of only some, and reports whether that may show a secret.
func showKey(c *command, word effects.Word, values []effects.Word) bool {
	key := keyOf(word)
	if key.holdsPasswords() {
		c.Prints = effects.Secret
		return true
	}
	if !key.matches("*/environment/") {
		return false
	}
	if len(values) == 0 {
		c.Prints = effects.Environment
	}
	for _, value := range values {
		if names.IsSecretName(strings.ToUpper(value.Text)) || strings.ContainsAny(value.Text, "*?["+effects.Hole) {
			c.Prints = effects.Secret
		}
	}
	return true
}

// queryRegistry covers reg query. A key that starts with two backslashes is on another machine.
func queryRegistry(c *command) {
	if len(c.Positional) == 0 {
		return
	}
	key := c.Positional[0]
	isLocal := key.Known() && !strings.HasPrefix(withSlashes(key).Text, "/")
	if !showKey(c, key, c.Values("-v")) && isLocal && !c.Has("-s") {
		c.Offer(effects.ReadOnly)
	}
}

// exportRegistry covers reg export and reg save, which copy all that is below a key to a file.
func exportRegistry(c *command) {
	const hives = `/hklm/ /hkcu/ /hku/ /hkey_local_machine/ /hkey_current_user/ /hkey_users/ /hklm/system/
		*machine/system/`
	if len(c.Positional) == 0 {
		return
	}
	if key := keyOf(c.Positional[0]); key.holdsPasswords() || key.matches(hives+" */environment/") {
		c.Risks.AddWorded(risk.SecretPrint, risk.Words{Does: "copies a part of the registry that holds secrets"})
	}
}

// addToRegistry covers reg add and reg copy.
func addToRegistry(c *command) {
	for _, key := range c.Positional {
		changeKey(c, key)
	}
}

func deleteFromRegistry(c *command) {
	for _, key := range c.Positional {
		removeKey(c, key)
	}
}
