package query

import (
	"slices"
	"testing"
)

func TestDecode(t *testing.T) {
	for _, content := range []string{"go", "\uFEFFgo", "\xff\xfeg\x00o\x00", "\xfe\xff\x00g\x00o\x00"} {
		if got := Decode(content); got != "go" {
			t.Errorf("Decode(%q) = %q", content, got)
		}
	}
}

func TestIncludes(t *testing.T) {
	got := Includes("\\i a.sql\r\n-- \\i no.sql\nselect 1; \\ir 'b c.sql'\nSOURCE d.sql;\n")
	want := []Include{{"a.sql", false}, {"b c.sql", true}, {"d.sql", false}}
	if !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
