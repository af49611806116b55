package tag

import "testing"

func TestEachTagHasItsWord(t *testing.T) {
	if Invalid != 1<<len(words) || Parse("destroys") != Destroys || Parse("edit:below:publish") != Edit|Below {
		t.Error("the words are out of step with the tags")
	}
	if !Parse("frob").Has(Invalid) {
		t.Error("a misspelt tag is accepted")
	}
}
