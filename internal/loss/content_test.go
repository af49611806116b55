package loss

import (
	"testing"

	"permhook/internal/system"
)

func TestCheckoutWithCRLF(t *testing.T) {
	const blob = "422c2b7ab3b3c668038da977e4e93a5fc623169c" // of "a\nb\n"
	name := system.Inner(t.TempDir()) + "/file"
	for text, want := range map[string]bool{
		"a\nb\n": true, "a\r\nb\r\n": system.IsWindows,
		"a\r\nb\n": false, "a\r\nc\r\n": false, "a\r\r\nb\r\n": false, "a\r\nb": false,
	} {
		if err := system.WriteFile(name, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		info, _ := system.Lstat(name)
		if got := mayBeCheckout(info, 4) && new(Finder).hasContent(name, info, blob); got != want {
			t.Errorf("%q: got %t, want %t", text, got, want)
		}
	}
}
