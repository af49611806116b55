package main

import "testing"

func TestJSONEscapesWhatATerminalActsOn(t *testing.T) {
	got, err := encodeVisibly([]string{"é<\u009b\x7f\u202e\U000e0041"})
	if want := `["é<\u009b\u007f\u202e\udb40\udc41"]`; got != want || err != nil {
		t.Errorf("got %s and %v, want %s", got, err, want)
	}
}
