// Package history learns from the journal. A [Filter] selects calls, [Suggest] finds the rules that would have saved
// prompts, and [Replay] finds the calls that another config would decide differently. Nothing here writes state.
package history

import (
	"errors"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"permhook/internal/state"
	"permhook/pathnorm"
	"permhook/rules"
)

// A Filter selects entries of the journal. The zero value selects all.
type Filter struct {
	// Since is the first instant that is selected, and Until the first that is not. Either may be zero.
	Since, Until time.Time

	outcomes []rules.Effect
	dir      string
}

// AddOutcomes takes a comma-separated list of outcomes. Only calls with an outcome that was added are selected.
func (f *Filter) AddOutcomes(list string) error {
	for name := range strings.SplitSeq(list, ",") {
		var outcome rules.Effect
		if outcome.UnmarshalText([]byte(strings.TrimSpace(name))) != nil {
			return errors.New("the outcomes are deny, ask, pass and allow")
		}
		f.outcomes = append(f.outcomes, outcome)
	}
	return nil
}

// SetDir selects the calls of the project that dir is in, and of the projects below dir. It need not exist any more.
func (f *Filter) SetDir(dir, home string) error {
	dir, err := filepath.Abs(pathnorm.Expand(dir, home))
	if err != nil {
		return err
	}
	var resolver pathnorm.Resolver
	if dir, err = resolver.Resolve("/", dir); err != nil {
		return err
	}
	if home, err = resolver.Resolve("/", home); err != nil {
		return err
	}
	f.dir = pathnorm.Root(dir, home, nil)
	return nil
}

// Selects reports whether the filter lets an entry through.
func (f *Filter) Selects(e *state.Entry) bool {
	if _, inside := pathnorm.Within(f.dir, e.Project); f.dir != "" && !inside {
		return false
	}
	return (f.outcomes == nil || slices.Contains(f.outcomes, Effect(e.Decision))) &&
		!e.Time.Before(f.Since) && (f.Until.IsZero() || e.Time.Before(f.Until))
}

// Effect returns the effect that the journal calls by this name. An unknown name is a deny.
func Effect(name string) rules.Effect {
	var effect rules.Effect
	_ = effect.UnmarshalText([]byte(name))
	return effect
}

// ParseTime reads an age before now ("90s", "2h30m", "7d", "2w"), "today", "yesterday", or a date with or without a
// time of day. A time with no zone is in the zone of now.
func ParseTime(text string, now time.Time) (time.Time, error) {
	year, month, day := now.Date()
	switch text {
	case "today":
		return time.Date(year, month, day, 0, 0, 0, 0, now.Location()), nil
	case "yesterday":
		return time.Date(year, month, day-1, 0, 0, 0, 0, now.Location()), nil
	}
	if age, err := time.ParseDuration(text); err == nil && age >= 0 {
		return now.Add(-age), nil
	}
	for unit, days := range map[string]int{"d": 1, "w": 7} {
		number, found := strings.CutSuffix(text, unit)
		if n, err := strconv.ParseUint(number, 10, 16); found && err == nil {
			return now.AddDate(0, 0, -int(n)*days), nil
		}
	}
	for _, layout := range []string{time.DateOnly, "2006-01-02T15:04", "2006-01-02T15:04:05", time.RFC3339} {
		if t, err := time.ParseInLocation(layout, strings.Replace(text, " ", "T", 1), now.Location()); err == nil {
			return t, nil
		}
	}
	return time.Time{}, errors.New("expected an age such as 30m, 2h or 7d, or a date such as 2006-01-02 or 2006-01-02T15:04")
}
