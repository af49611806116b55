package need

import "golang.org/x/sys/windows"

// IsWine reports whether the test runs under wine, whose ntdll has a function that Windows lacks.
func IsWine() bool {
	return windows.NewLazySystemDLL("ntdll.dll").NewProc("wine_get_version").Find() == nil
}
