package effects

import (
	"encoding/base64"
	"encoding/binary"
	"strings"
	"unicode/utf16"
)

// EncodedCommand returns the arguments that PowerShell gives a program in place of a script block.
func EncodedCommand(script string) []Word {
	var data []byte
	for _, unit := range utf16.Encode([]rune(script)) {
		data = binary.LittleEndian.AppendUint16(data, unit)
	}
	return []Word{{Text: "-encodedCommand"}, {Text: base64.StdEncoding.EncodeToString(data)}}
}

// DecodeCommand returns the script in the value of -EncodedCommand, which is UTF-16LE in base64. It reports whether
// all of the value has that form.
func DecodeCommand(encoded string) (string, bool) {
	data, err := base64.StdEncoding.DecodeString(strings.Join(strings.Fields(encoded), ""))
	units := make([]uint16, len(data)/2)
	for i := range units {
		units[i] = binary.LittleEndian.Uint16(data[2*i:])
	}
	return string(utf16.Decode(units)), err == nil && len(data)%2 == 0
}
