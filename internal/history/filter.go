// Package history learns from the journal. A [Filter] selects calls, [Count] sums them up, [Suggest] finds the rules
// that would have saved prompts, and [Replay] finds the calls that another config would decide differently. Nothing
// here writes state.
package history

import (
	"errors"
	"slices"
	"strconv"
	"strings"
	"time"

	"permhook/internal/state"
	"permhook/internal/system"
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
	dir, err := system.Abs(pathnorm.Expand(system.Inner(dir), home))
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
	_, inside := pathnorm.Within(f.dir, e.Project)
	switch {
	case f.dir != "" && !inside:
		return false
	case f.outcomes != nil && (!e.IsCall() || !slices.Contains(f.outcomes, Effect(e.Decision))):
		return false
	case !f.Until.IsZero() && !e.Time.Before(f.Until):
		return false
	}
	return !e.Time.Before(f.Since)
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
	if days, ok := parseDays(text); ok {
		return now.AddDate(0, 0, -days), nil
	}
	for _, layout := range []string{time.DateOnly, "2006-01-02T15:04", "2006-01-02T15:04:05", time.RFC3339} {
		if t, err := time.ParseInLocation(layout, strings.Replace(text, " ", "T", 1), now.Location()); err == nil {
			return t, nil
		}
	}
	const expected = "expected an age such as 30m, 2h or 7d, or a date such as 2006-01-02 or 2006-01-02T15:04"
	return time.Time{}, errors.New(expected)
}

// ParseLength reads a length of time above zero and up to a year: "90s", "2h30m", "7d", "2w".
func ParseLength(text string) (time.Duration, error) {
	const day, mostDays = 24 * time.Hour, 366
	length, _ := time.ParseDuration(text)
	if days, ok := parseDays(text); ok && days <= mostDays {
		length = time.Duration(days) * day
	}
	if length <= 0 || length > mostDays*day {
		return 0, errors.New("expected a length of time such as 30m, 2h or 7d, up to a year")
	}
	return length, nil
}

// parseDays reads a number of days or weeks, such as "7d" or "2w".
func parseDays(text string) (days int, ok bool) {
	number, daysInUnit := "", 1
	if weeks, found := strings.CutSuffix(text, "w"); found {
		number, daysInUnit = weeks, 7
	} else if days, found := strings.CutSuffix(text, "d"); found {
		number = days
	}
	n, err := strconv.ParseUint(number, 10, 16)
	return int(n) * daysInUnit, err == nil
}
