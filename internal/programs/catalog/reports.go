package catalog

import (
	"slices"
	"strings"

	"permhook/internal/effects"
	"permhook/internal/wordlist"
)

// readKernelSettings covers sysctl, which sets what is given as NAME=VALUE.
func readKernelSettings(c *command) {
	if slices.ContainsFunc(c.operands, func(w effects.Word) bool { return strings.ContainsAny(w.Text, "="+effects.Hole) }) {
		c.veto()
	}
}

// isLocalAddress reports whether text, as HOST or HOST:PORT, needs no question to a name server.
func isLocalAddress(text string) bool {
	host, _, _ := strings.Cut(text, ":")
	return host == "localhost" || strings.Trim(host, "0123456789./*[") == ""
}

// listSockets allows a filter of ss that names no host, which it would look up.
func listSockets(c *command) {
	const keywords = `state exclude src dst sport dport and or not eq ne gt lt ge le all connected established listening
		closed closing time-wait close-wait syn-sent syn-recv`
	isSeparator := func(r rune) bool { return strings.ContainsRune(" ()=!<>&|", r) }
	for word := range strings.FieldsFuncSeq(joined(c.operands).Text, isSeparator) {
		if !wordlist.Among(word, keywords) && !isLocalAddress(word) {
			c.veto()
		}
	}
}

// showNetwork allows the forms of ip that list. It takes any start of a word, and "s" is "set" for a link.
func showNetwork(c *command) {
	const (
		showsByS = "a addr address r ro route n neigh neighbor neighbour ru rule"
		objects  = showsByS + " l link maddr maddress mroute tunnel tuntap netconf netns stats"
	)
	if len(c.operands) == 0 {
		return
	}
	object, verb := c.operands[0].Text, "show"
	if len(c.operands) > 1 {
		verb = c.operands[1].Text
	}
	lists := wordlist.Among(verb, "show sh list ls lst get") || verb == "s" && wordlist.Among(object, showsByS)
	if !wordlist.Among(object, objects) || !lists {
		c.veto()
	}
	if object == "netns" && verb == "exec" && len(c.operands) > 3 {
		c.run(effects.Run{Words: c.operands[3:]})
	}
}

// readDefaults needs a domain: the settings of all programs together often hold a credential.
func readDefaults(c *command) {
	if len(c.operands) > 0 || c.has("-g -app") {
		c.preset = effects.ReadOnly
	}
}

// showNetworkSetup allows one command of networksetup that lists or gets. It would also carry out a second one.
func showNetworkSetup(c *command) {
	onlyText(c)
	mayBeCommand := func(w effects.Word) bool { return isOption(w) || !w.Known() }
	if len(c.args) == 0 || slices.ContainsFunc(c.args[1:], mayBeCommand) {
		return
	}
	if verb := c.args[0]; verb.Known() && wordlist.HasPrefix(verb.Text, "-list -get -show") {
		c.preset = effects.ReadOnly
	}
}

// changeAttributes covers xattr, whose files follow a name and a value for -w, and a name for -d.
func changeAttributes(c *command) {
	first := 0
	switch {
	case c.has("-w"):
		first = 2
	case c.has("-d"):
		first = 1
	case !c.has("-c"):
		return
	}
	for _, file := range c.operands[min(first, len(c.operands)):] {
		c.add(effects.NamedFile{Path: file, Access: effects.Edit, Purpose: effects.SetMode, Tree: c.has("-r")})
	}
}
