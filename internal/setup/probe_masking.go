package setup

import (
	"errors"
	"slices"
	"strings"

	"permhook/internal/setup/document"
)

// AfterFlag marks the entry for the after-call event. With it, the hook withholds the output even if it cannot read
// the payload.
const AfterFlag = "--after"

const (
	// The test call's output has the value of a made-up secret, which the hook finds in its environment.
	probeVariable = "PERMHOOK_DOCTOR_SECRET"
	probeSecret   = "q7Zk2Vw9Xr4Tb6Ny8Lm3"
	probeOutput   = "the doctor printed "
	maskingRules  = `{"permissions": [{"preset": "secrets"}]}`
)

const unmasked = "secrets in output are not masked"

// afterCall returns the companion for a host's after-call event.
func afterCall(event string, fields []field) companion {
	return companion{event: event, fields: fields, flags: []string{AfterFlag}, without: unmasked}
}

func (c companion) isAfterCall() bool { return slices.Contains(c.flags, AfterFlag) }

// probeMasking sends an output that holds a secret through the command for the after-call event, if there is one.
func (in *inspection) probeMasking(h *registered) {
	if h.after == nil {
		return
	}
	for _, reason := range h.after.off {
		in.add(reason.Level, reason.Fix, "%s: %s", unmasked, reason.Text)
	}
	binary, ok := in.probedBinary(h.after)
	if !ok {
		return
	}
	line := h.after.command.text
	if err := in.callAfter(h.after, binary); err != nil {
		in.add(Fault, "fix that, or "+in.run("install", h.scope), "a test of masking through `%s` failed: %v", line, err)
		return
	}
	in.add(OK, "", "a secret in a test call's output was masked by `%s`", line)
}

func (in *inspection) callAfter(h *registered, binary string) error {
	probe := in.host.maskProbe
	payload := strings.ReplaceAll(probe.payload, "OUTPUT", document.Quote(probeOutput+probeSecret))
	stdout, stderr, err := in.send(h, binary, maskingRules, payload)
	if err != nil {
		return err
	}
	lines := strings.Split(strings.TrimSpace(stdout), "\n") // a notice may come before the answer
	answer, _ := document.ParseJSON(lines[len(lines)-1])
	output := answer.Get(probe.verdict...).Text()
	if strings.Contains(output, probeOutput) && !strings.Contains(stdout, probeSecret) {
		return nil
	}
	for _, said := range []string{stderr, answer.Get("systemMessage").Text(), answer.Get("reason").Text()} {
		if first, _, _ := strings.Cut(strings.TrimSpace(said), "\n"); first != "" {
			return errors.New(first)
		}
	}
	return errors.New("it did not mask a secret")
}
