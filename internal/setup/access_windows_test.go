package setup

import (
	"testing"

	"golang.org/x/sys/windows"
)

func TestWhoMayWrite(t *testing.T) {
	const locked = "D:(A;OICI;FA;;;SY)(A;OICI;FA;;;BA)(A;OICIIO;GA;;;CO)(A;OICI;0x1200a9;;;BU)"
	for text, want := range map[string]bool{
		"O:BA" + locked:                       false,
		"O:BA" + locked + "(D;;FA;;;BU)":      false,
		"O:BU" + locked:                       true,
		"O:SY" + locked + "(A;CI;0x116;;;BU)": true, // as ProgramData is
		"O:SY" + locked + "(A;;0x10000;;;WD)": true,
	} {
		descriptor, err := windows.SecurityDescriptorFromString(text)
		must(t, err)
		if got := letsOthersWrite(descriptor); got != want {
			t.Errorf("%s: got %v", text, got)
		}
	}
}
