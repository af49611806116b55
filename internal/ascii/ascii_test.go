package ascii

import "testing"

func TestTexts(t *testing.T) {
	for _, c := range []struct {
		text               string
		number, identifier bool
		leading            string
	}{
		{"", false, false, ""},
		{"09", true, false, "09"},
		{"1a1", false, false, "1a1"},
		{"_a1", false, true, "_a1"},
		{"a-b", false, false, "a"},
		{"aé", false, false, "a"},
		{"-1", false, false, ""},
	} {
		number, identifier, leading := IsNumber(c.text), IsIdentifier(c.text), LeadingIdentifier(c.text)
		if number != c.number || identifier != c.identifier || leading != c.leading {
			t.Errorf("got %v, %v and %q, want %+v", number, identifier, leading, c)
		}
	}
}
