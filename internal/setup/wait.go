package setup

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
)

// WaitFlag tells the hook that its host gives it the time to wait for a person's answer.
const WaitFlag = "--wait"

// MaxWait is the longest that the hook waits. A registration with [WaitFlag] gives it a minute more.
const MaxWait = 10 * time.Minute

// unclosed is what goes wrong without the event that follows a failed call.
const unclosed = "an ask stays pending if its call runs and fails"

// isWaitFlag reports whether a word is [WaitFlag], in any spelling and with any value.
func isWaitFlag(word string) bool {
	name, _, _ := strings.Cut(word, "=")
	return name == WaitFlag || "-"+name == WaitFlag
}

// waitOf returns how long a command lets a held call wait. The last flag counts, as it does for the hook.
func waitOf(words []string) (wait time.Duration) {
	for _, word := range words {
		if !isWaitFlag(word) {
			continue
		}
		wait = MaxWait
		_, value, _ := strings.Cut(word, "=")
		if given, err := time.ParseDuration(value); err == nil {
			wait = given
		}
	}
	return wait
}

// forMainEvent returns the editor of the entries that judge calls. Only those wait.
func (f hookFile) forMainEvent() hookFile {
	if f.waitTimeout.key == "" {
		return f
	}
	format := *f.hookFormat
	format.fields = slices.Clone(f.fields)
	for i := range format.fields {
		if format.fields[i].key == f.waitTimeout.key {
			format.fields[i] = f.waitTimeout
		}
	}
	return hookFile{&format, f.program.withFlags([]string{WaitFlag})}
}

// checkWaiting looks for a hook that would still be waiting when its host gives up on it.
func (in *inspection) checkWaiting(h *registered, format *hookFormat) {
	i := slices.IndexFunc(format.fields, func(f field) bool { return strings.HasPrefix(f.key, "timeout") })
	wait := waitOf(h.command.words)
	if i < 0 || wait == 0 {
		return
	}
	// The usual timeout is ten seconds, in the host's unit.
	usual := format.fields[i]
	tenSeconds, _ := strconv.ParseFloat(usual.value, 64)
	needed := tenSeconds / 10 * (wait + time.Minute).Seconds()
	if given, _ := strconv.ParseFloat(h.entry.node.Get(usual.key).Text(), 64); given < needed {
		const text = "%s needs a %q of %.0f, or the host may run a call that is still waiting for your answer"
		h.switchOff(fmt.Sprintf(text, WaitFlag, usual.key, needed), in.run("install", h.scope))
	}
}
