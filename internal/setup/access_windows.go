package setup

import (
	"strings"
	"unsafe"

	"golang.org/x/sys/windows"

	"permhook/internal/system"
	"permhook/internal/winpath"
)

// othersMayWrite reports whether anyone but the administrators and Windows itself owns a file or may change it.
// The root of a drive does not count, since every user may create a folder there.
func othersMayWrite(path string) bool {
	if _, err := system.Stat(path); err != nil || path == winpath.Drive(path) {
		return false
	}
	const wanted = windows.OWNER_SECURITY_INFORMATION | windows.DACL_SECURITY_INFORMATION
	descriptor, err := windows.GetNamedSecurityInfo(system.Native(path), windows.SE_FILE_OBJECT, wanted)
	return err == nil && letsOthersWrite(descriptor)
}

func letsOthersWrite(descriptor *windows.SECURITY_DESCRIPTOR) bool {
	const changes = windows.FILE_WRITE_DATA | windows.FILE_APPEND_DATA | windows.DELETE | windows.WRITE_DAC |
		windows.WRITE_OWNER | windows.GENERIC_WRITE | windows.GENERIC_ALL
	owner, _, _ := descriptor.Owner()
	list, _, _ := descriptor.DACL()
	if owner == nil || !isAdministrative(owner) || list == nil { // with no list, anyone may do anything
		return true
	}
	for i := range uint32(list.AceCount) {
		var entry *windows.ACCESS_ALLOWED_ACE
		if windows.GetAce(list, i, &entry) != nil || entry.Header.AceType != windows.ACCESS_ALLOWED_ACE_TYPE {
			continue
		}
		if entry.Mask&changes != 0 && !isAdministrative((*windows.SID)(unsafe.Pointer(&entry.SidStart))) {
			return true
		}
	}
	return false
}

func isAdministrative(account *windows.SID) bool {
	const services = "S-1-5-80-" // such as TrustedInstaller
	return account.IsWellKnown(windows.WinBuiltinAdministratorsSid) || account.IsWellKnown(windows.WinLocalSystemSid) ||
		account.IsWellKnown(windows.WinCreatorOwnerSid) || strings.HasPrefix(account.String(), services)
}

// restrictAdvice says how to keep others from writing to a file. Other programs need ProgramData to stay as it is.
func restrictAdvice(path string) string {
	if strings.EqualFold(path, winpath.Drive(path)+"/ProgramData") {
		return "have the host read its system settings from a folder in Program Files, and install again"
	}
	return "let only Administrators and SYSTEM own and change " + system.Native(path)
}
