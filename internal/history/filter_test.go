package history

import (
	"testing"
	"time"
)

func TestParseTime(t *testing.T) {
	now := time.Date(2026, 3, 10, 12, 30, 0, 0, time.FixedZone("", 2*60*60))
	for text, want := range map[string]string{
		"90s":                      "2026-03-10T10:28:30Z",
		"2h30m":                    "2026-03-10T08:00:00Z",
		"7d":                       "2026-03-03T10:30:00Z",
		"2w":                       "2026-02-24T10:30:00Z",
		"today":                    "2026-03-09T22:00:00Z",
		"yesterday":                "2026-03-08T22:00:00Z",
		"2026-01-02":               "2026-01-01T22:00:00Z",
		"2026-01-02 15:04":         "2026-01-02T13:04:00Z",
		"2026-01-02 15:04:05":      "2026-01-02T13:04:05Z",
		"2026-01-02T15:04:05.000Z": "2026-01-02T15:04:05Z",
	} {
		if got, err := ParseTime(text, now); err != nil || got.UTC().Format(time.RFC3339) != want {
			t.Errorf("ParseTime(%q) = %v, %v; want %s", text, got.UTC(), err, want)
		}
	}
	for _, text := range []string{"", "d", "7", "-1h", "-1d", "2026-13-01", "soon"} {
		if got, err := ParseTime(text, now); err == nil {
			t.Errorf("ParseTime(%q) = %v, want an error", text, got)
		}
	}
}
