package hook

import (
	"strings"

	"permhook/rules"
)

// exitDeny is the exit code that blocks a call on every host, given text on standard error.
const exitDeny = 2

// Answer puts a decision as the call's host expects it: at most one JSON object on standard output, and for a deny
// also the reason on standard error and exit code 2. With no host there is no JSON.
//
// An ask is answered as a deny if c.Hold is set, and also where the host would run the call without asking.
// A hook event that is not a tool call gets the empty answer.
func (c *Call) Answer(d Decision) Answer {
	if c.otherEvent {
		return Answer{}
	}
	if d.Effect > rules.Allow || d.Effect == rules.Ask && (c.Hold || !c.CanAsk()) {
		d.Effect = rules.Deny
	}
	if !d.Effect.Restricts() {
		d.Reason = ""
	} else if strings.TrimSpace(d.Reason) == "" { // Codex and Gemini ignore a deny that has no reason
		d.Reason = "permhook: " + d.Effect.String()
	}
	var a Answer
	if reply := c.reply(d); reply != "" {
		a.Stdout = []byte(reply + "\n")
	}
	if d.Effect == rules.Deny {
		a.Stderr, a.Exit = []byte(d.Reason+"\n"), exitDeny
	}
	return a
}

// CanAsk reports whether the host stops a call that the hook asks about.
// Where it does not, clearing c.Hold has no effect.
func (c *Call) CanAsk() bool {
	switch c.Host {
	case Claude, Gemini, Copilot:
		return true
	default:
		return c.mayAsk
	}
}

func (c *Call) reply(d Decision) string {
	switch c.Host {
	case Claude:
		return claudeReply(d)
	case Codex:
		return codexReply(d)
	case Gemini:
		return geminiReply(d)
	case Copilot:
		return copilotReply(d)
	case OpenCode:
		return openCodeReply(d)
	case Cursor:
		return cursorReply(d)
	}
	return ""
}

// verdict is the effect's name, or "" for a pass, which no host has a word for.
func (d Decision) verdict() string {
	if d.Effect == rules.Pass {
		return ""
	}
	return d.Effect.String()
}

// forUser is the reason and the notice together, for a host that has one place to show them.
func (d Decision) forUser() string { return strings.TrimSpace(d.Reason + "\n" + d.Notice) }

// textMember returns a member with a string value, or one that jsonObject leaves out if the string is empty.
func textMember(key, text string) member {
	if text == "" {
		return member{}
	}
	return member{key, quote(text)}
}

// jsonObject writes the members that have a value. If none has, it returns "".
func jsonObject(all ...member) string {
	var kept object
	for _, m := range all {
		if m.value != "" {
			kept = append(kept, m)
		}
	}
	if kept == nil {
		return ""
	}
	return kept.compact()
}
