package catalog

import (
	"slices"
	"strings"

	"permhook/internal/effects"
	"permhook/internal/programs"
	"permhook/internal/wordlist"
)

// readKernelSettings covers sysctl, which sets what is given as NAME=VALUE.
func readKernelSettings(c *command) {
	mayAssign := func(w effects.Word) bool { return strings.ContainsAny(w.Text, "="+effects.Hole) }
	if slices.ContainsFunc(c.Positional, mayAssign) {
		c.WithdrawPresets()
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
	for word := range strings.FieldsFuncSeq(programs.Joined(c.Positional).Text, isSeparator) {
		if !wordlist.Among(word, keywords) && !isLocalAddress(word) {
			c.WithdrawPresets()
		}
	}
}

// showNetwork allows the forms of ip that list. It takes any start of a word, and "s" is "set" for a link.
func showNetwork(c *command) {
	const (
		showsByS = "a addr address r ro route n neigh neighbor neighbour ru rule"
		objects  = showsByS + " l link maddr maddress mroute tunnel tuntap netconf netns stats"
	)
	if len(c.Positional) == 0 {
		return
	}
	object, verb := c.Positional[0].Text, "show"
	if len(c.Positional) > 1 {
		verb = c.Positional[1].Text
	}
	lists := wordlist.Among(verb, "show sh list ls lst get") || verb == "s" && wordlist.Among(object, showsByS)
	if !wordlist.Among(object, objects) || !lists {
		c.WithdrawPresets()
	}
	if object == "netns" && verb == "exec" && len(c.Positional) > 3 {
		c.Run(effects.Run{Words: c.Positional[3:]})
	}
}

// readDefaults needs a domain: the settings of all programs together often hold a credential.
func readDefaults(c *command) {
	if len(c.Positional) > 0 || c.Has("-g -app") {
		c.Offer(effects.ReadOnly)
	}
}

// showNetworkSetup allows one command of networksetup that lists or gets. It would also carry out a second one.
func showNetworkSetup(c *command) {
	c.ParseAsText()
	mayBeCommand := func(w effects.Word) bool { return programs.IsOption(w) || !w.Known() }
	if len(c.Args) == 0 || slices.ContainsFunc(c.Args[1:], mayBeCommand) {
		return
	}
	if verb := c.Args[0]; verb.Known() && wordlist.HasPrefix(verb.Text, "-list -get -show") {
		c.Offer(effects.ReadOnly)
	}
}

// changeAttributes covers xattr, whose files follow a name and a value for -w, and a name for -d.
func changeAttributes(c *command) {
	first := 0
	switch {
	case c.Has("-w"):
		first = 2
	case c.Has("-d"):
		first = 1
	case !c.Has("-c"):
		return
	}
	for _, file := range c.Positional[min(first, len(c.Positional)):] {
		c.Add(effects.NamedFile{Path: file, Access: effects.Edit, Purpose: effects.SetMode, Tree: c.Has("-r")})
	}
}
