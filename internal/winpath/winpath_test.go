package winpath

import (
	"math/rand/v2"
	"path"
	"strings"
	"testing"
)

type reading struct {
	typed, want string
	form        Form
}

func checkReadings(t *testing.T, r Reader, readings []reading) {
	t.Helper()
	for _, test := range readings {
		if got, form := r.Read(test.typed); got != test.want || form != test.form {
			t.Errorf("Read(%q) = %q, %v; want %q, %v", test.typed, got, form, test.want, test.form)
		}
	}
}

func TestRead(t *testing.T) {
	checkReadings(t, Reader{Dir: "/c/p"}, []reading{
		{"", "", Plain},
		{`C:\a\b`, "/c/a/b", Plain},
		{`d:/a//b\`, "/d/a/b/", Plain},
		{`D:\`, "/d", Plain},
		{`C:\..\..\d\x`, "/c/d/x", Plain},
		{`..\..\d\x`, "/c/d/x", Plain},
		{`..\x`, "../x", Plain},
		{`~\..\x`, "~/../x", Plain},
		{`.\x`, "./x", Plain},
		{`nope\..\private.\key. .`, "./private/key", Plain},
		{`\x`, "/c/x", Plain},
		{`/c/x`, "/c/x", SlashDrive},
		{`\c\x`, "/c/c/x", Plain},
		{`/c:/x`, "/c/x", Plain},
		{`\\?\C:\x`, "/c/x", Plain},
		{`//./c:/x`, "/c/x", Plain},
		{`\??\C:\`, "/c", Plain},
		{`\\.\C:\..\D:\x`, "/d/x", Plain},
		{"a\\\x00\\..\\b", "a/\x00/../b", Plain},
		{`NUL`, Null, Plain},
		{`\\.\nul`, Null, Plain},
		{`console.txt`, "console.txt", Plain},
		{`C:x`, "/c/p/x", DriveRelative},
		{`C:..\x`, "/c/x", DriveRelative},
		{`D:x`, "/d/x", DriveRelative},
		{`.env::$DATA`, ".env", Stream},
		{`dir::$INDEX_ALLOCATION\f`, "dir/f", Stream},
		{`C:\f:note`, "/c/f", Stream},
		{`docs\COM1`, "docs/COM1", Device},
		{`lpt² .txt`, "lpt² .txt", Device},
		{`locked\nul.txt`, "locked/nul.txt", Device},
		{`\\.\C:`, "/dev/C:", Device},
		{`\\.\PhysicalDrive0`, "/dev/PhysicalDrive0", Device},
		{`\\host\share\..\..\x`, "/unc/host/share/x", Network},
		{`/\host/share`, "/unc/host/share", Network},
		{`\\..\..\c\x`, "/unc/_../_../c/x", Network},
		{`\\?\unc\host\share\x`, "/unc/host/share/x", Network},
		{`\\.\C:\..\UNC\host\share`, "/unc/host/share", Network},
	})
}

func TestReadAsGitBash(t *testing.T) {
	checkReadings(t, Reader{Dir: "/c/p", SlashDrives: true, Temp: "/c/Temp"}, []reading{
		{`/C/x`, "/c/x", Plain},
		{`/c/../d/x`, "/d/x", Plain},
		{`/proc/cygdrive/c/x`, "/c/x", Plain},
		{`\c\x`, "/c/c/x", Plain},
		{`/tmp/x`, "/c/Temp/x", Plain},
		{`/tmpx`, "/tmpx", Plain},
		{`/dev/null`, Null, Plain},
		{`//host/share`, "/unc/host/share", Network},
	})
}

func TestNativeAndLocal(t *testing.T) {
	for _, test := range []struct {
		inner, native string
		local         bool
	}{
		{"/c", `C:\`, true},
		{"/c/a/b", `C:\a\b`, true},
		{"a/b", `a\b`, true},
		{Null, "NUL", true},
		{"/etc/x", `\etc\x`, false},
		{"/c/con", `C:\con`, false},
		{"/dev/COM1", `\\.\COM1`, false},
		{"/unc/host/share/x", `\\host\share\x`, false},
	} {
		if got := Native(test.inner); got != test.native || Inner(got) != test.inner {
			t.Errorf("Native(%q) = %q, and back %q; want %q", test.inner, got, Inner(got), test.native)
		}
		if got, ok := Local(test.inner); ok != test.local || ok && got != test.native {
			t.Errorf("Local(%q) = %q, %v", test.inner, got, ok)
		}
	}
}

func TestOnDrive(t *testing.T) {
	for typed, want := range map[string]string{
		`\\localhost\C$\x`: "/c/x", `\\?\UNC\::1\d$`: "/d", `\\?\GLOBALROOT\??\C:\x.`: "/c/x/",
		`\\host\share\x`: "", `\\.\COM1`: "", `C:\x`: "",
	} {
		if got := OnDrive(Inner(typed)); got != want {
			t.Errorf("OnDrive of %q = %q, want %q", typed, got, want)
		}
	}
}

// No text leads Local off the drives, and an inner path is read as itself.
func TestGeneratedPaths(t *testing.T) {
	pieces := strings.Split(`\ \ / / . .. ? ?? C: c UNC unc dev : x $ nul`, " ")
	random := rand.New(rand.NewPCG(1, 2))
	for range 50_000 {
		typed := ""
		for range random.IntN(10) {
			typed += pieces[random.IntN(len(pieces))]
		}
		if native, ok := Local(typed); ok && strings.HasPrefix(native, `\`) {
			t.Fatalf("Local(%q) = %q", typed, native)
		}
		name, form := Reader{Dir: "/c/p"}.Read(typed)
		if again := Inner(name); form == Plain && name != "nul" && path.Clean(again) != path.Clean(name) {
			t.Fatalf("%q gives %q, and that gives %q", typed, name, again)
		}
	}
}
