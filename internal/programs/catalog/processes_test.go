package catalog

import (
	"strings"
	"testing"

	"permhook/internal/effects"
)

func TestRisksOfKillingFound(t *testing.T) {
	for line, want := range map[string]bool{
		"pgrep node": true, "pidof node": true, "ps aux | rg node": true, "ps aux | fgrep node": true,
		"ps aux | grep node | grep -v grep | cut -f2": true,

		"pgrep -P 7 node": false, "pidof shop": false, "ps aux | grep node | fgrep shop": false,
		"lsof -i | grep node": false, "grep node": false,
	} {
		var commands [][]effects.Word
		for text := range strings.SplitSeq(line, "|") {
			var words []effects.Word
			for word := range strings.FieldsSeq(text) {
				words = append(words, effects.Word{Text: word})
			}
			commands = append(commands, words)
		}
		if got := RisksOfKillingFound(commands).Set != 0; got != want {
			t.Errorf("killing what %q finds has a risk: %v, want %v", line, got, want)
		}
	}
}
