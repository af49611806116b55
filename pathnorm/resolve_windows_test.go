package pathnorm_test

import (
	"errors"
	"os"
	"strings"
	"testing"

	"golang.org/x/sys/windows"

	"permhook/internal/need"
	"permhook/internal/system"
	"permhook/internal/testdisk"
	"permhook/pathnorm"
)

func wantResolved(t *testing.T, dir string, wants map[string]string) {
	t.Helper()
	for name, want := range wants {
		if got, err := new(pathnorm.Resolver).Resolve(dir, name); got != want || err != nil {
			t.Errorf("Resolve(%q, %q) = %q, %v; want %q", dir, name, got, err, want)
		}
	}
}

func makeDir(t *testing.T, dir string) {
	t.Helper()
	if err := system.MkdirAll(dir, 0o700); err != nil {
		t.Fatal(err)
	}
}

func TestResolveNativePaths(t *testing.T) {
	top := testdisk.Dir(t)
	makeDir(t, top+"/Docs/Inner")
	if err := testdisk.Symlink(top+"/Docs/Inner", top+"/link"); err != nil {
		t.Fatal(err)
	}
	native := system.Native(top)
	wantResolved(t, native, map[string]string{
		`docs\INNER\New`:                  top + "/Docs/Inner/New",
		strings.ToUpper(native) + `\DOCS`: top + "/Docs",
		native[2:] + `\docs.`:             top + "/Docs",
		`link\New`:                        top + "/Docs/Inner/New",
		`link\..\New`:                     top + "/New",
		strings.Repeat(`..\`, 30):         top[:2],
		`\\host.invalid\share\..\x`:       "/unc/host.invalid/share/x",
	})
	if rel, inside := pathnorm.Within(native, strings.ToUpper(native)+`\a\b`); rel != "a/b" || !inside {
		t.Errorf("Within gives %q, %v", rel, inside)
	}
	if got := pathnorm.Root(native+`\Docs`, "", func(dir string) bool { return dir == top[:2] }); got != top+"/Docs" {
		t.Errorf("the root is %s: a drive counts only as the start", got)
	}
}

// defineDrive gives a target the letter Q. That lasts beyond the test's process, so it is done only in wine's prefix.
func defineDrive(t *testing.T, target string) {
	if !need.IsWine() || os.Getenv("USERPROFILE") != `C:\Users\dev` {
		t.Skip("it would change the drives of this login")
	}
	drive, device := windows.StringToUTF16Ptr("Q:"), windows.StringToUTF16Ptr(target)
	if err := windows.DefineDosDevice(windows.DDD_RAW_TARGET_PATH, drive, device); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = windows.DefineDosDevice(windows.DDD_RAW_TARGET_PATH|windows.DDD_REMOVE_DEFINITION, drive, nil)
	})
}

func TestResolveASubstitutedDrive(t *testing.T) {
	top := testdisk.Dir(t)
	makeDir(t, top+"/Docs")
	defineDrive(t, `\??\`+system.Native(top))
	wantResolved(t, top, map[string]string{`q:\docs\a`: top + "/Docs/a", `Q:\..`: top})
}

func TestAMappedDriveIsANetworkPath(t *testing.T) {
	defineDrive(t, `\Device\LanmanRedirector\;Q:0000000000012345\host.invalid\share`)
	wantResolved(t, "/c", map[string]string{`Q:\a`: "/unc/host.invalid/share/a"})
	if _, err := system.Stat("/q/a"); !errors.Is(err, system.ErrNotLocal) {
		t.Errorf("Stat gives %v", err)
	}
}

func TestALinkToAShareIsNotFollowed(t *testing.T) {
	need.VisibleLinks(t)
	top := testdisk.Dir(t)
	// os.Symlink would look at the target.
	link, target := windows.StringToUTF16Ptr(system.Native(top+"/link")), windows.StringToUTF16Ptr(`\\host.invalid\share`)
	const unprivileged = 2
	if err := windows.CreateSymbolicLink(link, target, windows.SYMBOLIC_LINK_FLAG_DIRECTORY|unprivileged); err != nil {
		t.Fatal(err)
	}
	wantResolved(t, top, map[string]string{`link\a`: "/unc/host.invalid/share/a"})
	if _, err := system.Stat(top + "/link/a"); !errors.Is(err, system.ErrNotLocal) {
		t.Errorf("Stat gives %v", err)
	}
}
