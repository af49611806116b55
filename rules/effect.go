package rules

import (
	"fmt"
	"strings"
)

// An Effect is what a rule says of a check, and what a call comes to.
// A smaller effect is stricter, so min gives the stricter of two, and the zero value denies.
type Effect uint8

// The four effects, strictest first.
const (
	Deny  Effect = iota // blocked
	Ask                 // a person decides
	Pass                // no objection: the host carries on, prompts included
	Allow               // runs without the host's prompt
)

var effectNames = [...]string{Deny: "deny", Ask: "ask", Pass: "pass", Allow: "allow"}

// Restricts reports whether e is Deny or Ask.
func (e Effect) Restricts() bool { return e <= Ask }

// String returns "deny", "ask", "pass" or "allow". A value that is none of the four prints as "deny".
func (e Effect) String() string {
	if e > Allow {
		e = Deny
	}
	return effectNames[e]
}

// MarshalText writes e as [Effect.String] does.
func (e Effect) MarshalText() ([]byte, error) { return []byte(e.String()), nil }

// UnmarshalText reads an effect's name in any case. On an error e is set to Deny.
func (e *Effect) UnmarshalText(text []byte) error {
	for effect, name := range effectNames {
		if strings.EqualFold(name, string(text)) {
			*e = Effect(effect)
			return nil
		}
	}
	*e = Deny
	return fmt.Errorf("unknown effect %q", string(text))
}
